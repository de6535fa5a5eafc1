"""Mentions: the spans of tokens at which candidates occur."""

from dataclasses import dataclass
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
        start, length = _spans(matches)
        end = start + length
        longest_from_here = shifted(run_starts(start), 1, True)
        passes_earlier_ones = end > shifted(np.maximum.accumulate(end), -1)
        independent = longest_from_here & passes_earlier_ones
        return cls(start, length, np.ones(len(start), bool), independent)

    def widened(self, spans: Array) -> "Mentions":
        """Add the spans of a grid. The pattern alone still says what is independent."""
        kind = spans.astype(np.uint8)
        kind[self.start, self.length - 1] = 2 + self.independent
        found = kind[kind > 0]
        return Mentions(*_spans(kind), matched=found >= 2, independent=found == 3)

    def only(self, kept: Array) -> "Mentions":
        columns = self.start, self.length, self.matched, self.independent
        return Mentions(*(values[kept] for values in columns))

    def inside(self, start: Array, end: Array) -> tuple[Array, Array]:
        """Pair each mention that lies within one of these spans with that span's index."""
        first, stop = self.start.searchsorted(np.array([start, end], self.start.dtype))
        mention, span = ranges(first, stop - first), np.repeat(np.arange(len(start)), stop - first)
        fits = self.start[mention] + self.length[mention] <= end[span]
        return mention[fits], span[fits]

    @property
    def end(self) -> Array:
        return self.start + self.length

    def __len__(self) -> int:
        return len(self.start)


def _spans(grid: Array) -> tuple[Array, Array]:
    start, column = np.divmod(np.flatnonzero(grid).astype(np.uint32), MAX_WORDS)
    return start.view(np.int32), column.astype(np.int8) + 1
