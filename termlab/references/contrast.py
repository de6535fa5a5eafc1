"""The matrix of candidates by fields that contrastive measures read."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol, Self
from zlib import crc32

import numpy as np

from termlab.arrays import Array
from termlab.candidates import Candidates, Counts, Tally
from termlab.errors import TermlabError
from termlab.languages import Language

MINOR_SHARE = 0.25


class Field(NamedTuple):
    field: str
    words: int
    nearness: float
    """From 0, for another subject, to 1, for the target's."""
    left_out: bool


@dataclass(frozen=True, eq=False)
class Contrast:
    """Each candidate's frequency in the target and in each other field, counted alike."""

    target_frequency: Array
    target_size: int
    field_names: list[str]
    field_frequencies: Array
    """A row per candidate and a column per field. It may have 32 bits, to save memory."""
    field_sizes: Array
    fields: tuple[Field, ...] = ()
    """Nearest first, with those left out. Empty where sizes are not in words (`mdp-paper`)."""
    tallies: tuple[Tally, ...] = ()
    """Of the fields in use; they also hold each word of the target."""

    @property
    def left_out(self) -> tuple[str, ...]:
        """Fields that share the target's subject, and so would sink its core terms."""
        return tuple(one.field for one in self.fields if one.left_out)

    @property
    def note(self) -> str:
        names = ", ".join(self.left_out)
        return names and f"Left out of the reference, as they share the corpus's subject: {names}."

    @cached_property
    def reference_frequency(self) -> Array:
        """In the fields pooled, which are the general corpus of measures that need just one."""
        return self.field_frequencies.sum(axis=1)

    @property
    def reference_size(self) -> int:
        return int(self.field_sizes.sum())

    def pooled_counts(self, sorted_keys: Array) -> Array:
        """Return the frequency of some of the target's words in the fields pooled."""
        if not self.tallies:
            raise TermlabError("mdp-paper counts no single words in the reference; leave it out")
        return np.sum([tally.counts_of(sorted_keys) for tally in self.tallies], axis=0)

    @property
    def signature(self) -> str:
        """The number of fields, and a checksum of their sizes and counts."""
        totals = np.sort([self.field_sizes, self.field_frequencies.sum(axis=0)]).tolist()
        return f"fields-{len(self.field_names)}-{crc32(repr(totals).encode()):08x}"

    @classmethod
    def of_tallies(cls, terms: Candidates, target: Tally, fields: Mapping[str, Tally]) -> Self:
        """Add up, for each term, the tallies of the word sequences that its forms come to."""
        keys, term, key = terms.normal_forms

        def frequency(tally: Tally) -> Array:
            counts = tally.counts_of(keys).take(key)
            at = np.flatnonzero(counts)
            return np.bincount(term[at], counts[at], len(terms)).astype(np.int64)

        matrix = np.empty((len(terms), len(fields)), np.int32, order="F")
        for column, tally in zip(matrix.T, fields.values(), strict=True):
            column[:] = frequency(tally)
        sizes = np.array([tally.size for tally in fields.values()])
        own = frequency(target)
        # The acronym "BE" must not score by the verb "be": a term that makes up little of its
        # sequence's occurrences gets only its share of them, in the target and the fields alike.
        minor = terms.frequency < MINOR_SHARE * own
        matrix[minor] = np.rint(matrix[minor] * (terms.frequency[minor] / own[minor])[:, None])
        own[minor] = terms.frequency[minor]
        return cls(own, target.size, list(fields), matrix, sizes)


class Reference(Protocol):
    """The other fields that a target is set against."""

    def covers(self, language: Language) -> bool:
        """Tell whether there are any fields for a target in this language."""

    def contrast(self, terms: Candidates) -> Contrast: ...


@dataclass(frozen=True, eq=False)
class ContrastiveCounts(Counts):
    """A corpus's own counts together with those in other fields: all that a measure may read."""

    reference: Reference

    @classmethod
    def of(cls, counts: Counts, reference: Reference) -> Self:
        own = counts.corpus, counts.tokens, counts.lexicon, counts.mentions
        return cls(*own, reference, cache=counts.cache)

    @cached_property
    def contrast(self) -> Contrast:
        return self.reference.contrast(self)

    @property
    def has_contrast(self) -> bool:
        """Whether there is a reference: the user's, or a shipped table of the language."""
        return self.reference.covers(self.language)

    @cached_property
    def word_reference_frequencies(self) -> Array:
        """For each of the term's words, its frequency in the other fields pooled."""
        keys, word = self.normal_words
        return self.by_word(self.contrast.pooled_counts(keys)[word])
