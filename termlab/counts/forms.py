"""The different ways in which the text writes each term."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Self, TypeVar

import numpy as np

from termlab.arrays import Array, group, ranges
from termlab.tallies import Mentions, SpanKeys

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Forms:
    """One entry per form, by term and then with the commonest first."""

    start: Array
    """The token at which it first occurs."""
    end: Array
    frequency: Array
    bounds: Array
    """The forms of term i stand from `bounds[i]` to `bounds[i + 1]`."""

    @classmethod
    def count(cls, mentions: Mentions, term: Array, symbol: Array) -> Self:
        """Group each term's mentions by the symbols that their tokens have."""
        keys = SpanKeys(symbol + 1)(mentions.start, mentions.length)
        first, form = group(keys ^ term.astype(np.uint64) << np.uint64(32))
        frequency = np.bincount(form)
        order = np.lexsort((first, -frequency, term[first]))
        first = first[order]
        bounds = np.append([0], np.cumsum(np.bincount(term[first])))
        return cls(mentions.start[first], mentions.end[first], frequency[order], bounds)

    def of(self, rows: Array, read: Callable[[Array], list[T]]) -> list[list[T]]:
        """Read the forms of these terms all at once, and return a list for each term."""
        sizes = self.bounds[rows + 1] - self.bounds[rows]
        items = read(ranges(self.bounds[rows], sizes))
        return [items[a:b] for a, b in pairwise([0, *np.cumsum(sizes).tolist()])]
