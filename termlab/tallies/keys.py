"""64-bit keys for phrases, so that counting never builds a string.

A key is a polynomial hash of the phrase's letters, without spaces and hyphens: "wind turbine",
"wind-turbine" and "windturbine" have one key. Stored reference tables hold these keys.
"""

import re
from collections.abc import Sequence
from typing import Self

import numpy as np

from termlab.arrays import Array, column, starts_of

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
        solid = [JOINING_HYPHEN.sub("", text) if "-" in text else text for text in vocabulary]
        lengths = column(len, solid, np.int32)
        letters = np.frombuffer("".join(solid).encode("utf-32-le"), "<u4")
        word_keys = cls(letters)(starts_of(lengths), lengths)
        return cls(word_keys[word], lengths[word])

    def __call__(self, start: Array, length: Array | int) -> Array:
        end: Array = start + length
        return (self._sums[end] - self._sums[start]) * self._unshift[start]


def _powers(base: int, widths: Array) -> Array:
    """Raise the base to the total width before each position, modulo 2**64."""
    steps = np.uint64(base) ** np.arange(widths.max(initial=0) + 1, dtype=np.uint64)
    powers = np.ones(len(widths), np.uint64)
    np.cumprod(steps[widths[:-1]], out=powers[1:])
    return powers
