"""The few array idioms that every stage uses."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
T = TypeVar("T")
H = TypeVar("H", bound=Hashable)


def column(function: Callable[[T], Any], items: Sequence[T], dtype: DTypeLike = bool) -> Array:
    """Apply a function to each item, typically each distinct word, and return an array."""
    return np.fromiter(map(function, items), dtype, len(items))


def number(items: Iterable[H]) -> tuple[list[H], Array]:
    """Return the distinct items in order of appearance, and each item's index among them.

    >>> number("abca")
    (['a', 'b', 'c'], array([0, 1, 2, 0], dtype=int32))
    """
    index: dict[H, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(index.__getitem__, items), np.int32)
    return list(index), ids


def run_starts(values: Array) -> Array:
    """Mark each value that differs from the one before it.

    >>> run_starts(np.array([4, 4, 7]))
    array([ True, False,  True])
    """
    starts = np.ones(len(values), bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def group(keys: Array) -> tuple[Array, Array]:
    """Return where each distinct key first stands, in key order, and each key's group.

    This is `np.unique` with index and inverse, without its slow stable sort.

    >>> group(np.array([7, 4, 7]))
    (array([1, 0]), array([1, 0, 1], dtype=int32))
    """
    order = np.argsort(keys)
    starts = run_starts(keys[order])
    groups = np.empty(len(keys), np.int32)
    groups[order] = np.cumsum(starts, dtype=np.int32) - 1
    return np.minimum.reduceat(order, np.flatnonzero(starts)), groups


def count_pairs(left: Array, right: Array) -> tuple[Array, Array, Array]:
    """Return the distinct pairs of two columns of ids, sorted, and how often each occurs."""
    pairs, counts = np.unique(left.astype(np.int64) << 32 | right, return_counts=True)
    return pairs >> 32, pairs & 0xFFFFFFFF, counts


def find(sorted_keys: Array, keys: Array) -> Array:
    """Return the index of each key among the sorted keys, or -1.

    >>> find(np.array([4, 7]), np.array([7, 5]))
    array([ 1, -1])
    """
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    index = np.searchsorted(sorted_keys, keys).clip(max=len(sorted_keys) - 1)
    return np.where(sorted_keys[index] == keys, index, -1)


def is_among(keys: Array, others: Array) -> Array:
    """Return `np.isin` of 64-bit hash keys. Most are ruled out by their first bits, unsorted."""
    shift, table = np.uint64(42), np.zeros(1 << 22, bool)
    table[others >> shift] = True
    marked = table[keys >> shift]
    marked[marked] = find(np.sort(others), keys[marked]) >= 0
    return marked


def starts_of(lengths: Array) -> Array:
    """Return where each of these lengths begins when they are laid end to end.

    >>> starts_of(np.array([2, 3, 1]))
    array([0, 2, 5])
    """
    return np.cumsum(lengths, dtype=np.int64) - lengths


def ranges(starts: Array, lengths: Array) -> Array:
    """Join the ranges of these starts and lengths.

    >>> ranges(np.array([5, 0]), np.array([2, 3]))
    array([5, 6, 0, 1, 2])
    """
    shift = np.repeat(starts - starts_of(lengths), lengths)
    return shift + np.arange(len(shift))


def shifted(values: Array, by: int, fill: Any = 0) -> Array:
    """Return for each position the value `by` places further on.

    >>> shifted(np.array([1, 2, 3]), -1)
    array([0, 1, 2])
    """
    padded = np.pad(values, abs(by), constant_values=fill)
    return padded[abs(by) + by :][: len(values)]
