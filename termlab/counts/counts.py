"""All that a measure may ask for, worked out when it first does."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from termlab.arrays import Array, count_pairs
from termlab.counts.contrast import Contrast, Reference
from termlab.counts.nesting import count_containers, count_neighbours
from termlab.counts.terms import Terms
from termlab.tallies import cast_net


@dataclass(frozen=True, eq=False)
class Counts(Terms):
    """Arrays with one entry per candidate term."""

    reference: Reference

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
        return np.bincount(self.term[self.mentions.independent], minlength=len(self))

    @cached_property
    def postings(self) -> tuple[Array, Array, Array]:
        """Each row, a document that it occurs in, and how often."""
        return count_pairs(self.term, self.tokens.document[self.mentions.start])

    @cached_property
    def documents(self) -> Array:
        """The number of documents that hold the term."""
        return np.bincount(self.postings[0])

    @cached_property
    def nesting(self) -> tuple[Array, Array, Array]:
        """Each row, a longer row that holds it, and how often that one does so on its own."""
        return count_containers(self)

    @cached_property
    def containers(self) -> Array:
        """The number of longer candidates that hold the term and occur on their own."""
        return np.bincount(self.nesting[0], minlength=len(self))

    @cached_property
    def container_frequency(self) -> Array:
        """The independent occurrences of those longer candidates."""
        inner, _, frequency = self.nesting
        return np.bincount(inner, frequency, len(self)).astype(np.int64)

    @cached_property
    def left_neighbours(self) -> Array:
        """For each of the term's words, how often another stands before it in a candidate."""
        return self.by_word(self._neighbours[0])

    @cached_property
    def right_neighbours(self) -> Array:
        """For each of the term's words, how often another stands after it in a candidate."""
        return self.by_word(self._neighbours[1])

    @cached_property
    def contrast(self) -> Contrast:
        return self.reference.contrast(self)

    @cached_property
    def wide(self) -> "Counts":
        """The same counts with the rows of the wide net added."""
        return replace(self, mentions=self.mentions.widened(cast_net(self.tokens, self.language)))

    @cached_property
    def tie_order(self) -> Array:
        """The rows in the order that settles equal scores: by frequency, then alphabetically."""
        lemmas = [lemma.lower() for lemma in self.lexicon.lemmas]
        place = {lemma: index for index, lemma in enumerate(sorted(set(lemmas)), 1)}
        words = self.by_word(np.array([place[lemma] for lemma in lemmas])[self.lexicon.entry])
        pairs_of_words = words[:, ::2] << 32 | words[:, 1::2]
        return np.lexsort((*pairs_of_words.T[::-1], -self.frequency))

    @cached_property
    def _neighbours(self) -> tuple[Array, Array]:
        return count_neighbours(self)
