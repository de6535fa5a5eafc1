"""Mentions: the spans of tokens at which candidates occur."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from termlab.arrays import Array, ranges, run_starts, shifted
from termlab.tokens import Tokens

MAX_WORDS = 6


def continues_phrase(tokens: Tokens) -> Array:
    """Mark the words that a phrase can run on to: none does past punctuation or a sentence."""
    return np.append(tokens.is_word & ~run_starts(tokens.sentence), [False])


@dataclass(frozen=True, eq=False)
class Mentions:
    """One entry per occurrence, nested ones included, by start and then by length."""

    start: Array
    length: Array
    matched: Array
    """It matches the pattern, and is not only of the wider set."""
    independent: Array
    """It matches the pattern, and lies inside no longer match."""

    @classmethod
    def from_grid(cls, matches: Array) -> Self:
        """Make mentions of a grid in which `matches[i, n - 1]` marks n words from token i."""
        start, column = np.divmod(np.flatnonzero(matches), MAX_WORDS)
        end = start + column + 1
        longest_from_here = shifted(run_starts(start), 1, True)
        passes_earlier_ones = end > shifted(np.maximum.accumulate(end), -1)
        independent = longest_from_here & passes_earlier_ones
        length, matched = (column + 1).astype(np.int8), np.ones(len(start), bool)
        return cls(start.astype(np.int32), length, matched, independent)

    def widened(self, spans: Array) -> "Mentions":
        """Add the spans of a grid. The pattern alone still says what is independent."""
        own = self.start, self.length - 1
        matched, independent = np.zeros((2, *spans.shape), bool)
        matched[own], independent[own] = True, self.independent
        grid = spans | matched
        wide = Mentions.from_grid(grid)
        return Mentions(wide.start, wide.length, matched[grid], independent[grid])

    def inside(self, start: Array, end: Array) -> tuple[Array, Array]:
        """Pair each mention that lies within one of these spans with that span's index."""
        first, stop = np.searchsorted(self.start, [start, end])
        mention, span = ranges(first, stop - first), np.repeat(np.arange(len(start)), stop - first)
        fits = self.end[mention] <= end[span]
        return mention[fits], span[fits]

    @cached_property
    def end(self) -> Array:
        return self.start + self.length

    def __len__(self) -> int:
        return len(self.start)
