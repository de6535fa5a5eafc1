"""64-bit keys for phrases, so that counting never builds a string.

A key is a polynomial hash of the phrase's letters, without spaces and hyphens: "wind turbine",
"wind-turbine" and "windturbine" have one key. Stored reference tables hold these keys.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np

from termlab.arrays import BASE, Array, blocks, column, count_marked, distinct, ranges
from termlab.tokens import Tokens

INVERSE = pow(BASE, -1, 2**64)
JOINING_HYPHEN = re.compile(r"-(?:(?<=\w-)(?=[^\W\d])|(?<=[^\W\d]-)(?=\d))")


class SpanKeys:
    """The keys of the spans of a sequence."""

    def __init__(self, keys: Array, widths: Array | None = None, item: Array | None = None) -> None:
        """Take each item's key and number of letters, and the sequence as indices into those."""
        self._keys = keys.astype(np.uint64)
        self._steps = _powers(np.ones(len(keys), int) if widths is None else widths)
        self._item = np.arange(len(keys)) if item is None else item

    @classmethod
    def of_words(cls, vocabulary: Sequence[str], word: Array) -> Self:
        """Key the spans of a sequence of words, given as indices into a vocabulary."""
        return cls(*word_keys(vocabulary), word)

    def __call__(self, start: Array, length: Array | int) -> Array:
        length = np.broadcast_to(length, len(start))
        return np.concatenate([self._of(start[some], length[some]) for some in blocks(len(start))])

    def _of(self, start: Array, length: Array) -> Array:
        """Add one item after another to all the spans that go on."""
        keys = np.zeros(len(start), np.uint64)
        at = np.flatnonzero(length)
        token, left, shift = start.take(at), length.take(at), np.ones(len(at), np.uint64)
        while len(at):
            item = self._item.take(token)
            keys[at] += shift * self._keys.take(item)
            on = np.flatnonzero(left > 1)
            shift = shift.take(on) * self._steps.take(item.take(on))
            at, token, left = at.take(on), token.take(on) + 1, left.take(on) - 1
        return keys

    def of_items(self, marked: Array) -> Array:
        """Return the distinct keys of the single items at the marked places, sorted."""
        return distinct(self._keys[count_marked(self._item, marked, len(self._keys)) > 0])

    def every_span(self, longest: int) -> Iterator[tuple[int, int, Array]]:
        """Yield a first start and a length, and the keys of the spans from there on, in turn."""
        for block in blocks(len(self._item)):
            items = self._item[block.start : block.stop + longest]
            first, step = self._keys.take(items), self._steps.take(items)
            keys: Array = first
            for length in range(1, longest + 1):
                yield block.start, length, keys[: block.stop - block.start]
                keys = first[:-length] + step[:-length] * keys[1:]


def text_keys(texts: Sequence[str]) -> Array:
    """Return a key for each text exactly as it is spelled."""
    letters = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<u4")
    lengths = column(len, texts, int)
    terms = letters * _powers(ranges(np.zeros_like(lengths), lengths))
    sums = np.cumulative_sum(terms, include_initial=True)
    return np.diff(sums.take(np.cumulative_sum(lengths, include_initial=True)))


def word_keys(vocabulary: Sequence[str]) -> tuple[Array, Array]:
    """Return each word's key and length, without the hyphens that join its parts."""
    solid = [JOINING_HYPHEN.sub("", text) if "-" in text else text for text in vocabulary]
    return text_keys(solid), column(len, solid, int)


def spelling_keys(tokens: Tokens, start: Array, length: Array) -> Array:
    """Return the `text_keys` of spans of tokens, without building their strings."""
    words, widths = text_keys(tokens.vocabulary), column(len, tokens.vocabulary, int)
    space, spaced = np.uint64(ord(" ")), tokens.follows_space
    bare_or_spaced = np.c_[words, space + BASE * words].ravel(), np.c_[widths, widths + 1].ravel()
    keys = SpanKeys(*bare_or_spaced, 2 * tokens.word + spaced)(start, length)
    return np.where(spaced.take(start), (keys - space) * INVERSE, keys)


def _powers(exponents: Array) -> Array:
    """Raise the base to these powers, modulo 2**64."""
    bases = np.full(exponents.max(initial=0), BASE, np.uint64)
    return np.cumulative_prod(bases, include_initial=True).take(exponents)
