"""All that a measure may ask of the corpus itself, worked out when it first does."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from termlab.arrays import Array, column, count_distinct, count_marked, count_pairs, stable_order
from termlab.candidates.candidates import Candidates
from termlab.candidates.nesting import (
    count_containers,
    count_contexts,
    count_degrees,
    count_halves,
    count_neighbours,
    count_parts,
)
from termlab.candidates.patterns import wide_spans

LARGE_CORPUS = 1_000_000  # words


@dataclass(frozen=True, eq=False)
class Counts(Candidates):
    """Arrays with one entry per candidate term."""

    @cached_property
    def size(self) -> int:
        """The number of words in the corpus."""
        return int(self.tokens.is_word.sum())

    @property
    def document_count(self) -> int:
        return len(self.corpus.documents)

    @cached_property
    def independent(self) -> Array:
        """Occurrences that are not inside a longer candidate."""
        return count_marked(self.term, self.mentions.independent, len(self))

    @cached_property
    def postings(self) -> tuple[Array, Array, Array]:
        """Each row, a document that it occurs in, and how often."""
        return count_pairs(self.term, self.tokens.document[self.mentions.start])

    @cached_property
    def documents(self) -> Array:
        """The number of documents that hold the term."""
        return count_distinct(self.term, self.tokens.document[self.mentions.start])

    @cached_property
    def nesting(self) -> tuple[Array, Array, Array]:
        """Each row, a longer row that holds it, and how often that one does so on its own."""
        return count_containers(self)

    @property
    def containers(self) -> Array:
        """The number of longer candidates that hold the term and occur on their own."""
        return self._containers[0]

    @property
    def container_frequency(self) -> Array:
        """The independent occurrences of those longer candidates."""
        return self._containers[1]

    @cached_property
    def left_neighbours(self) -> Array:
        """For each of the term's words, how often another stands before it in a candidate."""
        return self.by_word(self._neighbours[0])

    @cached_property
    def right_neighbours(self) -> Array:
        """For each of the term's words, how often another stands after it in a candidate."""
        return self.by_word(self._neighbours[1])

    @cached_property
    def longer_terms(self) -> Array:
        """The number of longer candidates that hold a term of two words or more, as in ATR4S."""
        return np.bincount(self._parts[1], minlength=len(self)) * (self.length > 1)

    @cached_property
    def shorter_terms(self) -> Array:
        """The number of candidates that the term holds."""
        return np.bincount(self._parts[0], minlength=len(self))

    @property
    def left_half(self) -> Array:
        """The frequency of the words before the term's weakest point."""
        return self._halves[0]

    @property
    def right_half(self) -> Array:
        """The frequency of the words after it."""
        return self._halves[1]

    @cached_property
    def contexts(self) -> tuple[Array, Array, Array]:
        """Each row, the number of a noun, verb or adjective beside it, and how often it is."""
        return count_contexts(self)

    @cached_property
    def word_uses(self) -> Array:
        """For each of the term's words, its occurrences in independent candidates."""
        return self.by_word(self._degrees[0])

    @cached_property
    def word_degrees(self) -> Array:
        """For each of the term's words, the lengths of those candidates added up."""
        return self.by_word(self._degrees[1])

    @cached_property
    def word_frequencies(self) -> Array:
        """For each of the term's words, its frequency in the corpus, in any inflection."""
        word = self.normal_words[1]
        return self.by_word(np.bincount(word)[word])

    def words_of(self, row: int) -> list[str]:
        """Return the lemmas of a term's words."""
        entries = self.lexicon.entry[self.start[row] :][: self.length[row]]
        return [self.lexicon.lemmas[entry] or self.lexicon.words[entry] for entry in entries]

    @cached_property
    def wide(self) -> Self:
        """The same counts with the rows of the wider set of candidates added.

        In a large corpus a phrase outside the pattern must occur twice. Those that do not would
        be half of all rows, and next to none is selected.
        """
        mentions = self.mentions.widened(wide_spans(self.tokens, self.language))
        wide = replace(self, mentions=mentions)
        if self.size <= LARGE_CORPUS:
            return wide
        is_kept = wide.frequency > 1
        is_kept[wide.term[mentions.matched | (mentions.length == 1)]] = True
        return replace(self, mentions=mentions.only(is_kept[wide.term]))

    @cached_property
    def tie_order(self) -> Array:
        """The rows in the order that settles equal scores: by frequency, then alphabetically."""
        lemmas = [lemma.lower() for lemma in self.lexicon.lemmas]
        place = {lemma: index for index, lemma in enumerate(sorted(set(lemmas)), 1)}
        words = self.by_word(column(place.__getitem__, lemmas, np.int32).take(self.lexicon.entry))
        order = np.arange(len(self))
        pairs_of_words = words[:, ::2] * np.int64(len(place) + 1) + words[:, 1::2]
        for keys in *pairs_of_words.T[::-1], -self.frequency:
            order = order.take(stable_order(keys.take(order)))
        return order

    @cached_property
    def _containers(self) -> tuple[Array, Array]:
        inner, _, frequency = count_containers(self)
        total = np.bincount(inner, frequency, len(self)).astype(np.int64)
        return np.bincount(inner, minlength=len(self)), total

    @cached_property
    def _neighbours(self) -> tuple[Array, Array]:
        return count_neighbours(self)

    @cached_property
    def _parts(self) -> tuple[Array, Array]:
        return count_parts(self)

    @cached_property
    def _halves(self) -> tuple[Array, Array]:
        return count_halves(self)

    @cached_property
    def _degrees(self) -> tuple[Array, Array]:
        return count_degrees(self)

    @cached_property
    def normal_words(self) -> tuple[Array, Array]:
        """The sorted tagless keys of the tokens, and each token's index among them."""
        return np.unique(self.normal_keys(np.arange(len(self.tokens)), 1), return_inverse=True)
