"""A gold standard: one or several lists, as the keys by which their terms are matched."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Any, Literal
from zlib import crc32

import numpy as np

from termlab.arrays import Array, column
from termlab.candidates import term_keys
from termlab.corpus import Document, read_corpus
from termlab.evaluation.metrics import ratio
from termlab.termbase import TermList

Match = Literal["lemma", "strict"]
Combine = Literal["union", "intersection"]
Length = Literal["all", "single", "multi"]

_remembered_keys = lru_cache(4)(term_keys)  # a study scores many runs against one gold list


@dataclass(frozen=True, eq=False)
class GoldStandard:
    lists: Mapping[str, TermList]
    given_lang: str | None
    match: Match
    combine: Combine
    names: bool
    length: Length

    @cached_property
    def lang(self) -> str:
        """The language, guessed from the terms if need be."""
        terms = (term for listed in self.lists.values() for term in listed)
        return self.given_lang or read_corpus([Document(", ".join(terms))]).lang

    def keys_of(self, phrases: Sequence[str]) -> Array:
        """Return keys that are equal for the phrases that match."""
        if self.match == "lemma":
            return _remembered_keys(tuple(phrases), self.lang)
        return column(hash, [phrase.lower() for phrase in phrases], np.int64).view(np.uint64)

    @cached_property
    def spelling(self) -> dict[int, str]:
        """For the key of every listed term, the way in which it is first written."""
        terms = [term for listed in self.lists.values() for term in listed][::-1]
        return dict(zip(self.keys_of(terms).tolist(), terms, strict=True))

    @cached_property
    def keys(self) -> Array:
        """The keys of the terms that count, in the alphabetical order of the terms."""
        join = set.union if self.combine == "union" else set.intersection
        keys = join(*self._keys_by_list.values())
        return np.array(sorted(keys, key=self.spelling.__getitem__), np.uint64)

    @cached_property
    def terms(self) -> list[str]:
        return [self.spelling[key] for key in self.keys.tolist()]

    @property
    def listed_names(self) -> list[str]:
        return [row.term for listed in self.lists.values() for row in listed.rows if row.is_name]

    @property
    def signature(self) -> str:
        """The number of terms, and a checksum of them."""
        return f"{len(self.terms)}-terms-{crc32(repr(self.terms).encode()):08x}"

    def has_wanted_length(self, key: int, phrase: str) -> bool:
        """Spaces part words. A phrase that matches a listed term has that term's length."""
        several_words = " " in self.spelling.get(key, phrase)
        return self.length != ("single" if several_words else "multi")

    def agreement(self, candidates: Array) -> Iterator[dict[str, Any]]:
        """Compare each pair of lists. Candidates that neither has count as rejected by both."""
        listed = np.fromiter(set.union(*self._keys_by_list.values()), np.uint64)
        items = len(np.union1d(candidates, listed))
        for (name, one), (other_name, other) in combinations(self._keys_by_list.items(), 2):
            shared = len(one & other)
            yield {
                "list": name,
                "other": other_name,
                "terms": len(one),
                "other's terms": len(other),
                "shared": shared,
                "Jaccard": ratio(shared, len(one | other)),
                "F1": ratio(2 * shared, len(one) + len(other)),
                "kappa": cohens_kappa(len(one), len(other), shared, items),
            }

    @cached_property
    def _keys_by_list(self) -> dict[str, set[int]]:
        def wanted(listed: TermList) -> set[int]:
            terms = [row.term for row in listed.rows if self.names or not row.is_name]
            pairs = zip(self.keys_of(terms).tolist(), terms, strict=True)
            return {key for key, term in pairs if self.has_wanted_length(key, term)}

        return {name: wanted(listed) for name, listed in self.lists.items()}


def cohens_kappa(one: int, other: int, shared: int, items: int) -> float:
    """Return 1 - observed / expected disagreement, for two lists picked from so many items.

    >>> round(cohens_kappa(25, 30, 20, 50), 2)
    0.4
    """
    by_chance = ratio(one * (items - other) + other * (items - one), items)
    return 1 - ratio(one + other - 2 * shared, by_chance)
