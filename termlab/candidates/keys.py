"""64-bit keys for phrases, so that counting never builds a string.

A key is a polynomial hash of the phrase's letters, without spaces and hyphens: "wind turbine",
"wind-turbine" and "windturbine" have one key. Stored reference tables hold these keys.
"""

import re
from collections.abc import Callable, Sequence
from typing import Self

import numpy as np

from termlab.arrays import Array, column, shifted, starts_of
from termlab.tokens import Tokens

BASE = 0x9E3779B97F4A7C15
INVERSE = pow(BASE, -1, 2**64)
JOINING_HYPHEN = re.compile(r"(?<=\w)-(?=[^\W\d])|(?<=[^\W\d])-(?=\d)")


class SpanKeys:
    """The key of any span of a sequence, in constant time, from running sums."""

    def __init__(self, values: Array, widths: Array | None = None) -> None:
        widths = np.ones(len(values), np.int32) if widths is None else widths
        self._sums = np.zeros(len(values) + 1, np.uint64)
        np.cumsum(values.astype(np.uint64) * _powers(BASE, widths), out=self._sums[1:])
        self._unshift = np.append(_powers(INVERSE, widths), np.uint64(0))

    @classmethod
    def of_words(cls, vocabulary: Sequence[str], word: Array) -> Self:
        """Key the spans of a sequence of words, given as indices into a vocabulary."""
        keys, widths = word_keys(vocabulary)
        return cls(keys[word], widths[word])

    def __call__(self, start: Array, length: Array | int) -> Array:
        end: Array = start + length
        return (self._sums[end] - self._sums[start]) * self._unshift[start]

    def of_length(self, length: int) -> Array:
        """Return the key of every span of this length, by its start."""
        return (self._sums[length:] - self._sums[:-length]) * self._unshift[:-length]


def text_keys(texts: Sequence[str]) -> Array:
    """Return a key for each text exactly as it is spelled."""
    lengths = column(len, texts, np.int32)
    letters = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<u4")
    return SpanKeys(letters)(starts_of(lengths), lengths)


def phrase_keys(vocabulary: Sequence[str], word: Array, start: Array, length: Array) -> Array:
    """Return what `SpanKeys.of_words` gives for short spans, without sums over the whole text."""
    by_word, widths = word_keys(vocabulary)
    steps, keys = np.uint64(BASE) ** widths.astype(np.uint64), np.zeros(len(start), np.uint64)
    for place in reversed(range(length.max(initial=0))):
        at = np.flatnonzero(length > place)
        words = word[start[at] + place]
        keys[at] = by_word[words] + steps[words] * keys[at]
    return keys


def paired_keys(keys: Array, numbers: Array) -> Array:
    """Return a key for each pair. It is not linear, so that sums of them do not meet by design."""
    mixed = keys * np.uint64(BASE) + numbers.astype(np.uint64) * np.uint64(0xD6E8FEB86659FD93)
    mixed = (mixed ^ mixed >> np.uint64(31)) * np.uint64(BASE)
    return mixed ^ mixed >> np.uint64(29)


def spelling_keys(tokens: Tokens, start: Array, length: Array) -> Array:
    """Return the `text_keys` of spans of tokens, without building their strings."""
    space, base = np.uint64(ord(" ")), np.uint64(BASE)
    words = text_keys(tokens.vocabulary)[tokens.word]
    spaced = tokens.offset > shifted(tokens.end, -1)
    widths = tokens.end - tokens.offset + spaced
    keys = SpanKeys(np.where(spaced, space + base * words, words), widths)(start, length)
    return np.where(spaced[start], (keys - space) * np.uint64(INVERSE), keys)


def sieve(keys: Array) -> Callable[[Array], Array]:
    """Return a quick test that passes these keys, and few others."""
    bits = max(len(keys).bit_length() + 3, 20)
    shift, table = np.uint64(64 - bits), np.zeros(1 << bits, bool)
    table[keys >> shift] = True
    return lambda others: table[others >> shift]


def word_keys(vocabulary: Sequence[str]) -> tuple[Array, Array]:
    """Return each word's key and length, without the hyphens that join its parts."""
    solid = [JOINING_HYPHEN.sub("", text) if "-" in text else text for text in vocabulary]
    return text_keys(solid), column(len, solid, np.int32)


def _powers(base: int, widths: Array) -> Array:
    """Raise the base to the total width before each position, modulo 2**64."""
    steps = np.uint64(base) ** np.arange(widths.max(initial=0) + 1, dtype=np.uint64)
    powers = np.ones(len(widths), np.uint64)
    np.cumprod(steps[widths[:-1]], out=powers[1:])
    return powers
