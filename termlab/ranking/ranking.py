"""A ranking: the candidates of a corpus in the order of one measure."""

import logging
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from termlab.arrays import Array, release_memory
from termlab.candidates import count_candidates
from termlab.corpus import Corpus
from termlab.display import escape, html_table, text_table
from termlab.errors import TermlabError, choose
from termlab.measures import Explanation, Measure, Scores, get_measure
from termlab.ranker import KINDS, Prediction, kinds_by_rule
from termlab.ranking.contexts import Line, concordance_lines, example_sentences
from termlab.ranking.definitions import definitions_of_phrases
from termlab.ranking.entries import make_entries
from termlab.ranking.presets import PRESETS
from termlab.ranking.settings import LIMITS, WISHES, Settings
from termlab.ranking.variants import find_variants
from termlab.references import ContrastiveCounts
from termlab.termbase import Entry, check_format, entry_columns, without_collection, write_glossary
from termlab.tokens import tagger_name
from termlab.version import __version__

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

COLUMNS = ["rank", "term", "score", "frequency", "documents", "forms", "selected", "kind",
           "long_form", "definition"]  # fmt: skip
PREVIEW_ROWS = 10
FEW_DOCUMENTS = 5


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    """Terms, best first. It iterates as strings."""

    pattern_counts: ContrastiveCounts
    settings: Settings
    result: Scores
    """What the measure returned: a score for each row of `counts`, whatever the limits."""
    order: Array
    """The rows of `counts`, best first, whatever the limits."""

    @property
    def measure(self) -> Measure:
        return self.settings.scorer

    @property
    def counts(self) -> ContrastiveCounts:
        return self.pattern_counts.wide if self.measure.wide else self.pattern_counts

    @property
    def all_scores(self) -> Array:
        return self.result.values

    @cached_property
    def rows(self) -> Array:
        """The row of `counts` at each rank."""
        rows, top, percent = self._kept, self.settings.top, self.settings.top_percent
        if percent is not None:
            rows = rows[: math.ceil(len(rows) * percent / 100)]
        return rows if top is None or top == "all" else rows[: int(top)]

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

    @cached_property
    def kinds(self) -> list[str]:
        """Each rank's kind: term, abbreviation, name or identifier."""
        return self.kinds_of(self.rows)

    def kinds_of(self, rows: Array) -> list[str]:
        """Return the kinds of any rows of `counts`."""
        return [KINDS[kind] for kind in self._kinds(rows).tolist()]

    @property
    def label(self) -> str:
        """The name in a table or chart. A preset is termlab's version of a method, not the tool."""
        preset, language = self.settings.preset, self.counts.language
        is_preset = preset and PRESETS[preset](language).measure == self.measure.name
        return f"{preset} style" if is_preset else self.measure.name

    @property
    def target_lang(self) -> str | None:
        """The language of the translations, which only an `Alignment` has."""
        return None

    @property
    def signature(self) -> str:
        """The settings and versions that made this ranking, on one line."""
        counts, finder = self.counts, self.settings.finder()
        tagger = tagger_name(counts.corpus.documents, counts.language, finder.tagger)
        parts = {"termlab": __version__, **self.settings.described(tagger)}
        if self.measure.contrasts(counts):
            parts["reference"] = counts.contrast.signature
        return "|".join(f"{name.replace('_', '-')}:{_brief(one)}" for name, one in parts.items())

    def where(self, **limits: Any) -> Self:
        """Set thresholds: `top`, `top_percent`, `min_score`, `min_freq`, `min_length`,
        `max_length`, `kind`, or `known`, a term list to hide as well. None lifts one."""
        for name in limits:
            choose(dict.fromkeys(LIMITS), name, "limit")
        settings = self.settings.updated(**limits)
        return self._wanting(settings) if "kind" in limits else replace(self, settings=settings)

    def rescore(self, measure: str, **options: Any) -> "Ranking":
        """Rank by another measure with the same settings, and without counting again.

        The ranking's own measure keeps those of its options that are not given.
        """
        get_measure(measure).check({name: options[name] for name in options if name not in WISHES})
        settings = self.settings.updated(measure=measure, **options)
        if settings.scorer is self.measure and not options:
            return self
        is_predicted = isinstance(self.result, Prediction) and settings.scorer is self.measure
        if is_predicted and options.keys() <= {"names", "kind"}:
            return self._wanting(settings)
        if type(settings.method.tagger) is not type(self.settings.method.tagger):
            return rank(count(self.counts.corpus, settings), settings)  # Rainbow has no tags
        return rank(self.pattern_counts, settings)

    def row(self, term: str) -> int:
        """Return a term's row of `counts`. Any inflected form will do."""
        row = int(self.counts.find([term])[0])
        if row < 0:
            raise TermlabError(f"{term!r} is not a candidate in this corpus; see to_frame()")
        return row

    def explain(self, term: str | int) -> Explanation:
        """Show the measure's formula with the numbers of this term, or this row of `counts`."""
        row = self.row(term) if isinstance(term, str) else term
        return self.measure.explain(self.counts, row, self.result, **self.settings.measure_options)

    def concordance(
        self, term: str, *, width: int = 45, limit: int | None = None
    ) -> "pd.DataFrame":
        """List a term's occurrences, with their documents and the text on either side."""
        import pandas as pd

        lines = concordance_lines(self.counts, self.row(term), width=width, limit=limit)
        return pd.DataFrame(lines, columns=list(Line._fields))

    def example(self, term: str) -> str:
        """Return one good sentence with this term."""
        return example_sentences(self.counts, np.array([self.row(term)]))[0][0]

    def definition(self, term: str) -> str:
        """Return the passage of the corpus that defines a term, or "" if there is none."""
        return definitions_of_phrases(self.counts, [term])[0]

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
        columns = self.rows, self.scores, self.selected, self.kinds
        return make_entries(self.counts, *columns, examples=examples)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        frame = pd.DataFrame(entry_columns(self.entries(), self._columns))
        frame.attrs["signature"] = self.signature
        return frame

    def shortlist(self) -> Self:
        """Return the selected rows, unless `top`, `top_percent` or `min_score` chose others."""
        limits = self.settings.top, self.settings.top_percent, self.settings.min_score
        return self if limits != (None, None, None) else self.where(top=int(self.selected.sum()))

    @property
    def files(self) -> list[object]:
        """What this was made from, and what no export may replace."""
        return [self.counts.corpus, self.settings, self.settings.reference, self.settings.options]

    @without_collection()
    def export(self, path: str | Path, *, format: str | None = None) -> None:
        """Write the shortlist in the format of the path's suffix."""
        chosen = check_format(path, format)
        examples = chosen.examples or bool(self.target_lang and chosen.name == "jsonl")
        entries = self.shortlist().entries(examples=examples)
        release_memory(len(self.counts.tokens))
        write_glossary(
            entries,
            path,
            lang=self.counts.language.code,
            target_lang=self.target_lang,
            format=format,
            signature=self.signature,
            inputs=self,
        )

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
        """The rows within all limits but `top` and `top_percent`, best first."""
        counts, limits = self.counts, self.settings
        keep = counts.frequency >= (limits.min_freq or 0)
        keep &= counts.length >= (limits.min_length or 0)
        if limits.max_length is not None:
            keep &= counts.length <= limits.max_length
        if limits.min_score is not None:
            keep &= self.all_scores >= limits.min_score
        if limits.kind:
            wanted = np.isin(KINDS, [*limits.kind, *["name"] * limits.names])
            keep &= wanted[self._kinds(np.arange(len(counts)))]
        known = counts.find(limits.known)
        keep[known[known >= 0]] = False
        return self.order[keep[self.order]]

    def _kinds(self, rows: Array) -> Array:
        if isinstance(self.result, Prediction):
            return self.result.kinds[rows]
        return kinds_by_rule(self.counts, rows)

    def _wanting(self, settings: Settings) -> Self:
        """Change the kinds that are wanted, without running the measure again."""
        if not isinstance(self.result, Prediction):
            return replace(self, settings=settings)
        result = self.result.wanting(settings.names, settings.kind)
        order = sort_scores(self.pattern_counts, settings, result).order
        return replace(self, settings=settings, result=result, order=order)

    @property
    def _columns(self) -> list[str]:
        return COLUMNS

    @property
    def _preview(self) -> list[dict[str, Any]]:
        entries = self.where(top=min(len(self), PREVIEW_ROWS)).entries()
        return [{name: entry[name] for name in self._columns[:5]} for entry in entries]

    @property
    def _caption(self) -> str:
        return f"{len(self):,} candidates, {self.selected.sum():,} selected"


def count(corpus: Corpus, settings: Settings) -> ContrastiveCounts:
    reference = settings.other_fields()
    return ContrastiveCounts.of(count_candidates(corpus, settings.finder()), reference)


def rank(pattern_counts: ContrastiveCounts, settings: Settings, *, quiet: bool = False) -> Ranking:
    """Score the candidates, and sort them. Equal scores go by frequency, then alphabetically."""
    measure, documents = settings.scorer, pattern_counts.document_count
    if {"documents", "postings"} & set(measure.inputs) and documents < FEW_DOCUMENTS and not quiet:
        message = "%s uses document frequency, which says little with only %d document(s)"
        log.warning(message, measure.name, documents)
    counts = pattern_counts.wide if measure.wide else pattern_counts
    return sort_scores(pattern_counts, settings, measure.score(counts, **settings.measure_options))


def sort_scores(pattern_counts: ContrastiveCounts, settings: Settings, result: Scores) -> Ranking:
    counts = pattern_counts.wide if settings.scorer.wide else pattern_counts
    rows = counts.tie_order
    if settings.has_own_pattern:
        rows = rows[np.bincount(counts.term, counts.mentions.matched)[rows] > 0]
    order = rows[np.argsort(-result.values[rows], kind="stable")]
    return Ranking(pattern_counts, settings, result, order)


def _brief(value: Any) -> str:
    """Write 5 and 5.0 alike, so that equal settings have equal signatures."""
    return f"{value:g}" if isinstance(value, float) else str(value)
