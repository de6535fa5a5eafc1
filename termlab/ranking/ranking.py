"""A ranking: the candidates of a corpus in the order of one measure."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from termlab.arrays import Array
from termlab.counts import Counts
from termlab.display import escape, html_table, text_table
from termlab.errors import TermlabError, choose
from termlab.glossary import Entry, check_format, write_glossary
from termlab.measures import Explanation, Measure, get_measure
from termlab.ranking.contexts import Line, concordance_lines, example_sentences
from termlab.ranking.entries import make_entries
from termlab.ranking.limits import LIMIT_NAMES, Limits, read_known
from termlab.ranking.variants import find_variants
from termlab.version import __version__

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ["rank", "term", "score", "frequency", "documents", "forms", "selected"]
PREVIEW_ROWS = 10


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    """Terms, best first. It iterates as strings."""

    pattern_counts: Counts
    measure: Measure
    options: dict[str, Any]
    all_scores: Array
    """One for each row of `counts`, whatever the limits."""
    limits: Limits
    settings: dict[str, Any]
    """How the candidates were found, for the signature."""

    @property
    def counts(self) -> Counts:
        return self.pattern_counts.wide if self.measure.wide else self.pattern_counts

    @cached_property
    def rows(self) -> Array:
        """The row of `counts` at each rank."""
        return self._kept[: self.limits.head(len(self._kept))]

    @cached_property
    def scores(self) -> Array:
        return self.all_scores[self.rows]

    @cached_property
    def selected(self) -> Array:
        """Whether each rank is above the measure's own cut-off."""
        return np.arange(len(self)) < self.measure.cut_off(self.all_scores[self._kept])

    @cached_property
    def terms(self) -> list[str]:
        return self.counts.citation_forms(self.rows)

    @cached_property
    def forms(self) -> list[list[str]]:
        """Each term's spellings in the text, commonest first."""
        return self.counts.spellings(self.rows)

    @property
    def signature(self) -> str:
        """The settings and versions that made this ranking, on one line."""
        parts = {"termlab": __version__, **self.settings, "measure": self.measure.name}
        parts |= self.measure.defaults | self.options | self.limits.settings()
        if self.measure.contrasts(self.counts):
            parts["reference"] = self.counts.contrast.signature
        shown = ((name, value) for name, value in parts.items() if value is not None)
        return "|".join(f"{name.replace('_', '-')}:{_brief(value)}" for name, value in shown)

    def where(self, **limits: Any) -> "Ranking":
        """Set thresholds: `top`, `top_percent`, `min_score`, `min_freq`, `min_length`,
        `max_length`, or `known`, a term list to hide."""
        for name in limits:
            choose(dict.fromkeys(sorted(LIMIT_NAMES)), name, "limit")
        if "known" in limits:
            limits["known"] = read_known(limits["known"], self.counts.language.code)
        return replace(self, limits=replace(self.limits, **limits))

    def rescore(self, measure: str, **options: Any) -> "Ranking":
        """Rank by another measure, within the same limits. Nothing is tagged or counted again.

        The ranking's own measure keeps those of its options that are not given.
        """
        chosen = get_measure(measure)
        if chosen is self.measure and not options:
            return self
        kept = self.options if chosen is self.measure else {}
        return rank(self.pattern_counts, chosen, kept | options, self.limits, self.settings)

    def row(self, term: str) -> int:
        """Return a term's row of `counts`. Any inflected form will do."""
        row = int(self.counts.find([term])[0])
        if row < 0:
            raise TermlabError(f"{term!r} is not a candidate in this corpus; see to_frame()")
        return row

    def explain(self, term: str | int) -> Explanation:
        """Show the measure's formula with the numbers of this term, or this row of `counts`."""
        row = self.row(term) if isinstance(term, str) else term
        return self.measure.explain(self.counts, row, self.all_scores[row], **self.options)

    def concordance(
        self, term: str, *, width: int = 45, limit: int | None = None
    ) -> "pd.DataFrame":
        """List a term's occurrences, with their documents and the text on either side."""
        import pandas as pd

        lines = concordance_lines(self.counts, self.row(term), width=width, limit=limit)
        return pd.DataFrame(lines, columns=list(Line._fields))

    def example(self, term: str) -> str:
        """Return one good sentence with this term."""
        return example_sentences(self.counts, np.array([self.row(term)]))[0].sentence

    def variants(self, term: str) -> "pd.DataFrame":
        """List the candidates that are linked to a term, such as its abbreviation or its parts."""
        import pandas as pd

        linked = find_variants(self.counts, self.row(term))
        rows = np.array([variant.row for variant in linked], int)
        return pd.DataFrame(
            {
                "term": self.counts.citation_forms(rows),
                "relation": [variant.relation for variant in linked],
                "frequency": self.counts.frequency[rows],
            }
        )

    def entries(self, *, examples: bool = False) -> list[Entry]:
        return make_entries(self.counts, self.rows, self.scores, self.selected, examples=examples)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        frame = pd.DataFrame(self.entries(), columns=COLUMNS)
        frame.attrs["signature"] = self.signature
        return frame

    def shortlist(self) -> "Ranking":
        """Return the selected rows, unless `top`, `top_percent` or `min_score` chose others."""
        chosen = {"top", "top_percent", "min_score"} & self.limits.settings().keys()
        return self if chosen else self.where(top=int(self.selected.sum()))

    def export(self, path: str | Path, *, format: str | None = None) -> None:
        """Write the shortlist in the format of the path's suffix."""
        entries = self.shortlist().entries(examples=check_format(path, format).examples)
        lang = self.counts.language.code
        write_glossary(entries, path, lang=lang, format=format, signature=self.signature)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, ranks: int | slice) -> str | list[str]:
        return self.terms[ranks]

    def __iter__(self) -> Iterator[str]:
        return iter(self.terms)

    def __repr__(self) -> str:
        return f"{text_table(self._preview)}\n{self._caption}\n{self.signature}"

    def _repr_html_(self) -> str:
        caption = f"<p>{self._caption}<br><small>{escape(self.signature)}</small></p>"
        return html_table(self._preview) + caption

    @cached_property
    def _kept(self) -> Array:
        ties = self.counts.tie_order
        if self.settings["pattern"]:  # the user's own pattern also bounds a wide measure
            ties = ties[np.isin(self.counts.keys[ties], self.pattern_counts.keys)]
        best_first = ties[np.argsort(-self.all_scores[ties], kind="stable")]
        return self.limits.apply(self.counts, self.all_scores, best_first)

    @property
    def _preview(self) -> list[dict[str, Any]]:
        entries = self.where(top=min(len(self), PREVIEW_ROWS)).entries()
        return [{name: dict(entry)[name] for name in COLUMNS[:5]} for entry in entries]

    @property
    def _caption(self) -> str:
        return f"{len(self):,} candidates, {self.selected.sum():,} selected"


def rank(
    counts: Counts,
    measure: Measure,
    options: dict[str, Any],
    limits: Limits,
    settings: dict[str, Any],
) -> Ranking:
    measure.check(options)
    scores = measure.score(counts.wide if measure.wide else counts, **options)
    return Ranking(counts, measure, options, scores, limits, settings)


def _brief(value: Any) -> str:
    """Write 5 and 5.0 alike, so that equal settings have equal signatures."""
    return f"{value:g}" if isinstance(value, float) else str(value)
