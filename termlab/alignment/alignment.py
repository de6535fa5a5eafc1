"""A bilingual glossary from segment pairs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from termlab.alignment.bitext import Bitext, link_corpora
from termlab.alignment.segments import read_sides
from termlab.alignment.translations import translate
from termlab.alignment.votes import vote
from termlab.arrays import Array
from termlab.candidates import count_candidates
from termlab.display import escape, html_table, text_table
from termlab.ranking import Ranking, extract
from termlab.termbase import Entry, check_format, entry_columns, write_glossary

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ["rank", "term", "translation", "confidence", "inconsistent", "alternatives", "score",
           "frequency", "documents", "forms", "translation_forms", "selected"]  # fmt: skip
PREVIEW_ROWS = 10


@dataclass(frozen=True, eq=False, repr=False)
class Alignment:
    """The source side's ranking, with a translation for each term. A document is a segment."""

    ranking: Ranking
    bitext: Bitext

    @property
    def target_lang(self) -> str:
        return self.bitext.target.language.code

    @property
    def signature(self) -> str:
        return f"{self.ranking.signature}|target:{self.target_lang}"

    def where(self, **limits: Any) -> "Alignment":
        """Set the thresholds of `Ranking.where`."""
        return replace(self, ranking=self.ranking.where(**limits))

    def shortlist(self) -> "Alignment":
        return replace(self, ranking=self.ranking.shortlist())

    def translate(self, rows: Array, *, examples: bool = False) -> list[dict[str, Any]]:
        """Return the fields to add to the entries of these rows of `ranking.counts`.

        The translation is empty where nothing in the target matches the term.
        """
        return translate(self.bitext, rows, examples=examples)

    def entries(self, *, examples: bool = False) -> list[Entry]:
        entries = self.ranking.entries(examples=examples)
        halves = self.translate(self.ranking.rows, examples=examples)
        return [replace(entry, **half) for entry, half in zip(entries, halves, strict=True)]

    def to_frame(self, *, examples: bool = False) -> "pd.DataFrame":
        import pandas as pd

        extras = ["example", "example_translation", "source"] if examples else []
        frame = pd.DataFrame(entry_columns(self.entries(examples=examples), COLUMNS + extras))
        frame.attrs["signature"] = self.signature
        return frame

    def concordance(self, term: str) -> "pd.DataFrame":
        """List the segment pairs that hold a term, with the translation that each one uses."""
        import pandas as pd

        source, target = self.bitext.source, self.bitext.target
        row = self.ranking.row(term)
        votes = vote(self.bitext, np.array([row]))
        texts = self.bitext.inventory.citation_forms(votes.translation)
        used = dict(zip(votes.mention, texts, strict=True))
        lines = []
        for mention in np.flatnonzero(source.term == row):
            segment = source.tokens.document[source.mentions.start[mention]]
            left, right = source.corpus.documents[segment], target.corpus.documents[segment]
            lines.append((left.source, used.get(mention, ""), left.text, right.text))
        return pd.DataFrame(lines, columns=["segment", "translation", "source", "target"])

    def export(self, path: str | Path, *, format: str | None = None) -> None:
        """Write the shortlist in the format of the path's suffix."""
        chosen = check_format(path, format)
        write_glossary(
            self.shortlist().entries(examples=chosen.examples or chosen.name == "jsonl"),
            path,
            lang=self.bitext.source.language.code,
            target_lang=self.target_lang,
            format=format,
            signature=self.signature,
        )

    def __getitem__(self, term: str) -> Entry:
        """Look up a term, in any inflection."""
        rows = np.array([self.ranking.row(term)])
        entry = Entry(term=self.ranking.counts.citation_forms(rows)[0])
        return replace(entry, **self.translate(rows, examples=True)[0])

    def __iter__(self) -> Iterator[str]:
        return iter(self.ranking)

    def __len__(self) -> int:
        return len(self.ranking)

    def __repr__(self) -> str:
        return f"{text_table(self._preview())}\n{len(self):,} terms\n{self.signature}"

    def _repr_html_(self) -> str:
        caption = f"<p>{len(self):,} terms<br><small>{escape(self.signature)}</small></p>"
        return html_table(self._preview()) + caption

    def _preview(self) -> list[dict[str, Any]]:
        entries = self.where(top=min(len(self), PREVIEW_ROWS)).entries()
        return [{name: entry[name] for name in COLUMNS[:4]} for entry in entries]


def align(pairs: Any, *, source: str, target: str, **settings: Any) -> Alignment:
    """Rank the source terms of a translation memory, and find the translation of each.

    `pairs` is TMX or XLIFF files, tables of segment pairs, a DataFrame, or a list of pairs of
    strings. `source` and `target` are languages. Further settings are those of `extract`.

    >>> pairs = [("The rotor turns.", "Der Rotor dreht sich."), ("A rotor", "Ein Rotor")]
    >>> align(pairs, source="en", target="de")["rotors"]["translation"]
    'Rotor'
    """
    left, right = read_sides(pairs, source, target)
    ranking = extract(left, **settings)
    candidates = count_candidates(right).wide
    return Alignment(ranking, link_corpora(ranking.counts, candidates))
