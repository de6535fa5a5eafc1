"""The few array idioms that every stage uses."""

import ctypes
import sys
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

BLOCK = 1 << 15
BASE = 0x9E3779B97F4A7C15
"""Of all 64-bit hashes."""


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


def blocks(size: int, step: int = BLOCK) -> list[slice]:
    """Cut a range into blocks. Work on one stays in the processor's cache, and needs no memory.

    >>> blocks(3, 2)
    [slice(0, 2, None), slice(2, 4, None)]
    """
    return [slice(start, start + step) for start in range(0, max(size, 1), step)]


def run_starts(values: Array) -> Array:
    """Mark each value that differs from the one before it.

    >>> run_starts(np.array([4, 4, 7]))
    array([ True, False,  True])
    """
    starts = np.ones(len(values), bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def distinct(values: Array) -> Array:
    """Return `np.unique`, whose hash table takes up to a hundred times as long as sorting."""
    values = np.sort(values)
    return values.compress(run_starts(values))


def stable_order(keys: Array) -> Array:
    """Return the stable `np.argsort` of whole numbers.

    Plain sorting is far quicker, so each key's place is packed into its last bits. Where that
    costs the keys some bits, a second sort mends the few that are out of order.

    >>> stable_order(np.array([7, -4, 7]))
    array([1, 0, 2])
    """
    packed = np.subtract(keys, keys.min(initial=0), dtype=np.uint64, casting="unsafe")
    bits = len(keys).bit_length()
    lost = max(int(packed.max(initial=0)).bit_length() + bits - 64, 0)
    packed >>= lost
    packed <<= bits
    packed |= np.arange(len(keys), dtype=np.uint32)
    packed.sort()
    packed &= (1 << bits) - 1
    order = packed.view(np.int64)
    return order.take(np.argsort(keys.take(order), kind="stable")) if lost else order


def group(keys: Array) -> tuple[Array, Array]:
    """Return where each distinct key first stands, in key order, and each key's group.

    >>> group(np.array([7, 4, 7]))
    (array([1, 0]), array([1, 0, 1], dtype=int32))
    """
    order = stable_order(keys)
    starts = run_starts(keys.take(order))
    groups = np.empty(len(keys), np.int32)
    groups[order] = np.cumsum(starts, dtype=np.int32) - 1
    return order.compress(starts), groups


def count_marked(ids: Array, marked: Array, size: int) -> Array:
    """Return for each id how many of its places are marked. It is quicker than weights."""
    return np.bincount(ids.compress(marked), minlength=size)


def count_runs(values: Array) -> tuple[Array, Array]:
    """Return the distinct ones of sorted values, and how often each occurs."""
    first = np.flatnonzero(run_starts(values))
    return values.take(first), np.diff(first, append=len(values))


def count_pairs(left: Array, right: Array) -> tuple[Array, Array, Array]:
    """Return the distinct pairs of two columns of ids, sorted, and how often each occurs."""
    pairs, counts = count_runs(_sorted_pairs(left, right))
    return pairs >> 32, pairs & 0xFFFFFFFF, counts


def count_distinct(left: Array, right: Array) -> Array:
    """Return for each id on the left how many distinct ids it has on the right."""
    pairs = _sorted_pairs(left, right)
    is_new = run_starts(pairs)
    pairs >>= 32
    return np.bincount(pairs[is_new])


def _sorted_pairs(left: Array, right: Array) -> Array:
    pairs = np.left_shift(left, 32, dtype=np.int64)
    pairs |= right
    pairs.sort()
    return pairs


def find(sorted_keys: Array, keys: Array) -> Array:
    """Return the index of each key among the sorted keys, or -1.

    >>> find(np.array([4, 7]), np.array([7, 5]))
    array([ 1, -1])
    """
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    index = np.searchsorted(sorted_keys, keys).clip(max=len(sorted_keys) - 1)
    return np.where(sorted_keys[index] == keys, index, -1)


def paired_keys(keys: Array, numbers: Array) -> Array:
    """Return a key for each pair. It is not linear, so that sums of them do not meet by design."""
    mixed = keys * BASE + numbers.astype(np.uint64) * 0xD6E8FEB86659FD93
    mixed = (mixed ^ mixed >> 31) * BASE
    return mixed ^ mixed >> 29


def sieve(keys: Array) -> Callable[[Array], Array]:
    """Return a quick test that passes these 64-bit hash keys, and few others."""
    bits = max(len(keys).bit_length() + 3, 20)
    shift, table = np.uint64(64 - bits), np.zeros(1 << bits, bool)
    table[keys >> shift] = True
    return lambda others: table.take((others >> shift).view(np.int64))


def is_among(keys: Array, others: Array) -> Array:
    """Return `np.isin` of 64-bit hash keys, without sorting them."""
    marked = sieve(others)(keys)
    marked[marked] = find(np.sort(others), keys[marked]) >= 0
    return marked


def starts_of(lengths: Array) -> Array:
    """Return where each of these lengths begins when they are laid end to end.

    >>> starts_of(np.array([2, 3, 1]))
    array([0, 2, 5])
    """
    return np.cumulative_sum(lengths, dtype=np.int64, include_initial=True)[:-1]


def ranges(starts: Array, lengths: Array) -> Array:
    """Join the ranges of these starts and lengths.

    >>> ranges(np.array([5, 0]), np.array([2, 3]))
    array([5, 6, 0, 1, 2])
    """
    shift = np.repeat(starts - starts_of(lengths), lengths)
    shift += np.arange(len(shift))
    return shift


def release_memory(items: int) -> None:
    """After work on millions of items, give back the free memory that Linux's C library keeps."""
    if items > 1e6 and sys.platform == "linux" and hasattr(ctypes.CDLL(None), "malloc_trim"):
        ctypes.CDLL(None).malloc_trim(0)


def shifted(values: Array, by: int, fill: Any = 0) -> Array:
    """Return for each position the value `by` places further on.

    >>> shifted(np.array([1, 2, 3]), -1)
    array([0, 1, 2])
    """
    padded = np.pad(values, abs(by), constant_values=fill)
    return padded[abs(by) + by :][: len(values)]
