"""A ranking with translations: of a memory's own terms, or of a new document's."""

import logging
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from termlab.alignment.memory import Memory
from termlab.alignment.pairs import Pairs, read_pairs
from termlab.alignment.translations import Translator, Usage
from termlab.arrays import Array
from termlab.candidates import TermIndex, count_candidates
from termlab.corpus import Corpus
from termlab.ranking import Ranking, extract
from termlab.termbase import Entry

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

COLUMNS = ["rank", "term", "translation", "confidence", "inconsistent", "alternatives", "score",
           "frequency", "documents", "forms", "translation_forms", "selected", "kind", "long_form",
           "definition"]  # fmt: skip
CONTEXT_WORDS = 100_000
"""In a larger memory, the context model would be most of the wait."""


@dataclass(frozen=True, eq=False, repr=False)
class Alignment(Ranking):
    """A ranking whose terms have the translations that a memory gives them."""

    translator: Translator

    @classmethod
    def of(cls, ranking: Ranking, memory: Memory) -> Self:
        own = {field.name: getattr(ranking, field.name) for field in fields(Ranking)}
        return cls(**own, translator=Translator(ranking.counts, memory))

    @property
    def ranking(self) -> Ranking:
        """The same terms without their translations."""
        return Ranking(*(getattr(self, field.name) for field in fields(Ranking)))

    @property
    def target_lang(self) -> str:
        return self.translator.memory.target.language.code

    @property
    def signature(self) -> str:
        return f"{super().signature}|target:{self.target_lang}"

    @property
    def files(self) -> list[object]:
        return [*super().files, self.translator.memory.source.corpus]

    def rescore(self, measure: str, **options: Any) -> Self:
        return self.of(self.ranking.rescore(measure, **options), self.translator.memory)

    def usages(self, term: str | int) -> list[Usage]:
        """Return the translations of a term or a row, the best first, each with its segments."""
        row = self.row(term) if isinstance(term, str) else int(term)
        return self.translator.usages(np.array([row])).get(row, [])

    def inconsistencies(self) -> dict[str, list[Usage]]:
        """Return the terms that are translated in several ways: the usual way, then its rivals."""
        found = self.translator.usages(self.rows[self.translator.segment_count[self.rows] > 2])
        rivals = {row: [one for one in usages if one.is_rival] for row, usages in found.items()}
        rows = [row for row in self.rows.tolist() if rivals.get(row)]
        terms = zip(self.counts.citation_forms(np.array(rows, int)), rows, strict=True)
        return {term: [found[row][0], *rivals[row]] for term, row in terms}

    def translate(self, rows: Array, *, examples: bool = False) -> list[dict[str, Any]]:
        """Return the fields to add to the entries of these rows of `counts`."""
        found, added = self.translator.usages(rows), []
        for row in rows.tolist():
            usages = found.get(row, [])
            own = _fields(usages[0], examples) if usages else {"translation": "", "confidence": 0.0}
            own["alternatives"] = [one.translation for one in usages[1:]]
            own["inconsistent"] = any(one.is_rival for one in usages)
            if self._is_new_text:
                own["in_memory"] = bool(self.translator.frequency[row])
            added.append(own)
        return added

    def translate_as(self, row: int, translation: str) -> dict[str, Any]:
        """Return a row's fields for a translation that was picked or typed, with its example."""
        usages = self.usages(row)
        spellings = [[one.translation, *one.forms] for one in usages]
        at = TermIndex.of(spellings, self.target_lang).find([translation])[0] if usages else -1
        unused = {"translation_forms": (), "confidence": None, "example_translation": ""}
        others = [one.translation for place, one in enumerate(usages) if place != at]
        found = _fields(usages[at], examples=True) if at >= 0 else unused
        return found | {"translation": translation, "alternatives": others if translation else []}

    def entries(self, *, examples: bool = False) -> list[Entry]:
        both = super().entries(examples=examples), self.translate(self.rows, examples=examples)
        return [replace(entry, **added) for entry, added in zip(*both, strict=True)]

    def segments(self, term: str) -> "pd.DataFrame":
        """List the memory's pairs that hold a term, with the translation that each one uses."""
        import pandas as pd

        translator, row = self.translator, self.row(term)
        votes = translator.vote(np.array([row]))
        texts = translator.memory.translations.describe(votes.translation)
        used = {
            at: texts[one][0] for at, one in zip(votes.occurrence, votes.translation, strict=True)
        }
        lines = []
        for at in np.flatnonzero(translator.term == row):
            pair = translator.memory.segments[translator.segment[at]]
            lines.append((pair.origin, used.get(at, ""), pair.source, pair.target))
        return pd.DataFrame(lines, columns=["segment", "translation", "source", "target"])

    def concordance(self, term: str, **options: Any) -> "pd.DataFrame":
        """List a term's occurrences in a new document, or else its `segments`."""
        return super().concordance(term, **options) if self._is_new_text else self.segments(term)

    def __getitem__(self, term: str | int | slice) -> Any:
        """Return the entry of a term in any inflection, or the terms at some ranks."""
        if not isinstance(term, str):
            return super().__getitem__(term)
        rows = np.array([self.row(term)])
        return Entry(self.counts.citation_forms(rows)[0], **self.translate(rows, examples=True)[0])

    @property
    def _is_new_text(self) -> bool:
        return self.counts.corpus is not self.translator.memory.source.corpus

    @property
    def _columns(self) -> list[str]:
        return COLUMNS + ["in_memory"] * self._is_new_text


def _fields(usage: Usage, examples: bool) -> dict[str, Any]:
    own = dict(zip(("translation", "translation_forms", "confidence"), usage, strict=False))
    if examples:
        own["example"], own["example_translation"], own["source"], *_ = usage.example
    return own


def align(pairs: Pairs, *, source: str, target: str, **settings: Any) -> Alignment:
    """Rank the source terms of a translation memory, and find the translation of each.

    `pairs` is memory files, a document and its translation, a DataFrame, or a list of pairs of
    strings. `source` and `target` are languages. Further settings are those of `extract`, but
    `context` is off unless asked for if the source has over 100,000 words.

    >>> pairs = [("The rotor turns.", "Der Rotor dreht sich."), ("A rotor", "Ein Rotor")]
    >>> align(pairs, source="en", target="de", measure="c-value")["rotors"].translation
    'Rotor'
    """
    segments, left, right = read_pairs(pairs, source, target)
    ranking = extract(left, **{"context": left.words <= CONTEXT_WORDS, **settings})
    return Alignment.of(ranking, Memory(segments, ranking.counts, count_candidates(right).wide))


def extract_with_memory(corpus: Corpus, memory: Pairs, target: str, **settings: Any) -> Alignment:
    """Rank a corpus's terms, and give them the translations that a memory has for them."""
    segments, left, right = read_pairs(memory, corpus.lang, target)
    ranking = extract(corpus, **settings)
    source = count_candidates(left, ranking.settings.finder())
    result = Alignment.of(ranking, Memory(segments, source, count_candidates(right).wide))
    held = result.translator.frequency[result.shortlist().rows] > 0
    log.info("the memory holds %d of the %d terms on the shortlist", held.sum(), len(held))
    return result
