"""Terms that are linked to a term but keep rows of their own."""

import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from functools import wraps
from itertools import pairwise
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from termlab.arrays import Array, column, distinct, group, number, ranges
from termlab.candidates import MAX_WORDS, Counts
from termlab.tokens import FUNCTION_TAGS, TAGS, has_tag
from termlab.words import compound_splitter, find_head, modifier_lemma

SLIP = 4
"""A long form is a slip if another is so many times as common."""

T = TypeVar("T")


def once_per_corpus(function: Callable[[Counts], T]) -> Callable[[Counts], T]:
    """Keep a function's result for as long as the counts live."""
    results: WeakKeyDictionary[Counts, T] = WeakKeyDictionary()

    @wraps(function, updated=())
    def remembered(counts: Counts) -> T:
        if counts not in results:
            results[counts] = function(counts)
        return results[counts]

    return remembered


class Variant(NamedTuple):
    row: int
    relation: str
    """What that row is to the term: its "abbreviation", "long form", "phrasal twin",
    "permutation", "part", a "compound" with it, or a term with the "same head"."""


def find_variants(counts: Counts, row: int, *, skip: Container[str] = ()) -> list[Variant]:
    """Return each linked row once: the closest relation first, and within it the commonest row."""
    relations: dict[int, str] = {}
    for relation, some in _index_of(counts).links(row).items():
        if relation in skip:
            continue
        rows = distinct(np.fromiter(some, np.int64))
        for other in rows[np.argsort(-counts.frequency[rows], kind="stable")].tolist():
            relations.setdefault(other, relation)
    return [Variant(other, relation) for other, relation in relations.items() if other != row]


class VariantIndex:
    """Each row's head and its bag of content words, and the rows that the text defines."""

    def __init__(self, counts: Counts) -> None:
        self.language = language = counts.language
        lexicon, self.length = counts.lexicon, counts.length
        self.lemmas, lemma_of_entry = number(lemma.lower() for lemma in lexicon.lemmas)
        words = counts.by_word(lemma_of_entry[lexicon.entry])
        tags = counts.by_word(lexicon.token_tags)
        self.first_word = words[:, 0]
        self.is_whole = (self.length == 1) | (counts.independent > 0)

        first, shape = group(np.c_[tags, self.length] @ len(TAGS) ** np.arange(MAX_WORDS + 1))
        shapes = (tuple(tags[row, : self.length[row]].tolist()) for row in first)
        place = np.array([find_head(shape, language) for shape in shapes])[shape]
        self.head = np.where(place < 0, -1, words[np.arange(len(words)), place])

        is_content = ~has_tag(tags, FUNCTION_TAGS) & (np.arange(MAX_WORDS) < self.length[:, None])
        self.bag = (column(_bag, self.lemmas, np.int64)[words] * is_content).sum(axis=1)

        singles = np.flatnonzero((self.length == 1) & has_tag(tags[:, 0], "ADJ NOUN PROPN"))
        singles = singles[np.argsort(counts.frequency[singles], kind="stable")].tolist()
        self.single = {self.lemmas[self.first_word[row]]: row for row in singles}
        self.split = compound_splitter(language, self.single.keys())
        self.short, self.long = abbreviation_rows(counts)
        self._forwards = sorted(self.single)
        self._backwards = sorted(lemma[::-1] for lemma in self.lemmas)
        self._lemma_index = {lemma: index for index, lemma in enumerate(self.lemmas)}
        self._by_head = np.argsort(self.head, kind="stable")
        self._head_bounds = np.searchsorted(
            self.head[self._by_head], np.arange(len(self.lemmas) + 1)
        )

    def links(self, row: int) -> dict[str, Iterable[int]]:
        same_head, word = self._same_head(row), self._word(row)
        same_bag = same_head[self.bag[same_head] == self.bag[row]].tolist()
        parts = (part for cut in self._cuts(word) for part in cut)
        return {
            "abbreviation": self.short[self.long == row],
            "long form": self.long[self.short == row],
            "phrasal twin": self._twins(row, same_head) if self.language.linking_elements else (),
            "permutation": (other for other in same_bag if self._head(other) == self._head(row)),
            "part": (self.single[part] for part in parts if part in self.single),
            "compound": self._compounds(word),
            "same head": same_head[self.is_whole[same_head]],
        }

    def _word(self, row: int) -> str:
        """Return the lemma of a single word, and nothing for a phrase."""
        return self.lemmas[self.first_word[row]] if self.length[row] == 1 else ""

    def _cuts(self, word: str) -> Iterator[tuple[str, str]]:
        """Yield the ways to cut a compound into a modifier and a head, as lemmas."""
        end = 0
        pieces = [piece for part in word.split("-") if part for piece in self.split(part)]
        for piece, following in pairwise(pieces):
            start = word.index(piece, end)
            end = start + len(piece)
            modifier = word[:start] + modifier_lemma(piece, self.language)
            yield modifier, word[word.index(following, end) :]

    def _twins(self, row: int, same_head: Array) -> Iterable[int]:
        def bags(compound: int) -> list[int]:
            return [_bag("-".join(cut)) for cut in self._cuts(self._word(compound))]

        is_phrase = self.length[same_head] > 1
        if self._word(row):
            return same_head[is_phrase & np.isin(self.bag[same_head], bags(row))]
        return [other for other in same_head[~is_phrase].tolist() if self.bag[row] in bags(other)]

    def _compounds(self, word: str) -> Iterator[int]:
        if stem := word.removesuffix("e"):
            for other in {*_starting_with(stem, self._forwards), *self._ending_in(word)}:
                if other in self.single and any(word in cut for cut in self._cuts(other)):
                    yield self.single[other]

    def _ending_in(self, ending: str) -> Iterator[str]:
        return (lemma[::-1] for lemma in _starting_with(ending[::-1], self._backwards))

    def _head(self, row: int) -> str:
        return self.lemmas[self.head[row]].rpartition("-")[2]

    def _same_head(self, row: int) -> Array:
        """Of a compound, the last part counts: "Handelsabkommen" is an "Abkommen"."""
        if self.head[row] < 0:
            return np.array([], np.int64)
        head = self.split(self._head(row))[-1]
        lemmas = (
            one for one in self._ending_in(head) if self.split(one.rpartition("-")[2])[-1] == head
        )
        alike = np.fromiter(map(self._lemma_index.__getitem__, lemmas), int)
        first, stop = self._head_bounds[alike], self._head_bounds[alike + 1]
        return self._by_head[ranges(first, stop - first)]


_index_of = once_per_corpus(VariantIndex)


def _starting_with(start: str, words: list[str]) -> list[str]:
    return words[bisect_left(words, start) : bisect_left(words, start + chr(sys.maxunicode))]


def _bag(lemma: str) -> int:
    """Return a number whose sums are equal for the same words in any order."""
    return sum(hash(part) >> 12 for part in lemma.split("-"))


@once_per_corpus
def _spelled_out(counts: Counts) -> list[tuple[int, int, str]]:
    """Return each abbreviation's row with a long form's row, or -1, and text: commonest first."""
    short, start, end = counts.lexicon.abbreviations
    short, long = counts.rows_at(short, short + 1), counts.rows_at(start, end)
    rows = distinct(long[long >= 0])
    cited = dict(zip(rows.tolist(), counts.citation_forms(rows), strict=True))
    texts = map(cited.get, long.tolist(), counts.quote(start, end))
    times = Counter(zip(short.tolist(), long.tolist(), texts, strict=True))
    found = sorted((one for one in times if one[0] >= 0), key=lambda one: (-times[one], one[2]))
    most = {one[0]: times[one] for one in reversed(found)}
    return [one for one in found if SLIP * times[one] > most[one[0]]]


def abbreviation_rows(counts: Counts) -> tuple[Array, Array]:
    """Return the rows of each abbreviation and its long form, where both are candidates."""
    pairs = [(short, long) for short, long, _ in _spelled_out(counts) if long >= 0]
    short, long = np.array(pairs, np.int64).reshape(-1, 2).T
    return short, long


def long_forms(counts: Counts, rows: Array) -> list[str]:
    """Return what the corpus says that each row stands for, or "" if it is no abbreviation."""
    texts = {short: text for short, _, text in reversed(_spelled_out(counts))}
    return [texts.get(row, "") for row in rows.tolist()]
