"""Which word translates which, learned from the segment pairs alone.

Two hidden Markov models, one for each direction (Vogel, Ney and Tillmann 1996), are trained to
agree (Liang, Taskar and Klein 2006). Segments of like length are padded into blocks, so that each
step of the forward-backward algorithm is one matrix product.
"""

import logging
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from termlab.alignment.pieces import Pieces
from termlab.alignment.posteriors import in_any_order, in_order
from termlab.arrays import Array, group, number
from termlab.candidates import map_shards
from termlab.errors import TermlabError

log = logging.getLogger(__name__)

LONGEST_SEGMENT = 500
"""In pieces. The cost of a pair grows with the cube of its length."""
BLOCK_CELLS = 100_000
MODEL_CELLS = 10_000_000
"""Past so many word pairs, a memory is cut into parts with a model each, to bound the RAM."""
UNORDERED_ROUNDS = 6
ORDERED_ROUNDS = 2
DISSENT = 0.1
"""What a link counts that only one model makes, as from "wind" and "turbine" to "éolienne"."""
OTHER_CLASS = 0.3
"""Against a link from a noun or adjective to another kind of word."""
SMOOTHING = 0.00005
COGNATE_COUNT = 0.5
COGNATE_LETTERS = 4
WEAKEST_LINK = 0.02


class Links(NamedTuple):
    """Probabilities, with a row for each source piece and a column for each target piece."""

    forward: sparse.csr_array
    """That the target piece comes from the source piece. A column adds up to at most 1."""
    backward: sparse.csr_array
    """That the source piece comes from the target piece. A row adds up to at most 1."""


class Block(NamedTuple):
    """Segment pairs of like length: a row of pieces for each side, and the cells not padded."""

    left: Array
    right: Array
    real: Array


def link_words(source: Pieces, target: Pieces) -> Links:
    """Align the words of all segment pairs of at most `LONGEST_SEGMENT` pieces."""
    cells = source.length * target.length
    too_long = np.maximum(source.length, target.length) > LONGEST_SEGMENT
    usable = np.flatnonzero((cells > 0) & ~too_long)
    advice = f"segments of over {LONGEST_SEGMENT} words are not aligned; split them into sentences"
    if not len(usable):
        raise TermlabError(advice)
    if too_long.any():
        log.warning("%d %s", too_long.sum(), advice)
    parts = np.array_split(usable, 1 + cells[usable].sum() // MODEL_CELLS)
    found = chain.from_iterable(map_shards(partial(_link_part, source, target), parts, "Aligning"))
    rows, columns, *chances = map(np.concatenate, zip(*found, strict=True))
    shape = len(source.word), len(target.word)
    return Links(*(sparse.csr_array((values, (rows, columns)), shape) for values in chances))


def _link_part(source: Pieces, target: Pieces, segments: Array) -> list[tuple[Array, ...]]:
    return list(Model(source, target, segments).train().links())


def _stem(word: str) -> str:
    """Return the first letters, without accents and with c for k and z. A code stays whole.

    >>> _stem("épidémie") == _stem("epidemic"), _stem("kontrolle") == _stem("control")
    (True, True)
    """
    if not word.isalpha():
        return word
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFD", word)))
    return letters.replace("k", "c").replace("z", "c")[:COGNATE_LETTERS]


def _blocks(source: Pieces, target: Pieces, segments: Array) -> Iterator[Block]:
    longer = np.maximum(source.length, target.length)[segments]
    order = np.argsort(longer, kind="stable")
    block = np.cumsum(longer[order] ** 2) // BLOCK_CELLS
    for some in np.split(segments[order], np.flatnonzero(np.diff(block)) + 1):
        left, right = source.padded(some), target.padded(some)
        yield Block(left, right, (left >= 0)[:, :, None] & (right >= 0)[:, None])


class Model:
    """The expected number of links between each two words that share a segment, by direction."""

    def __init__(self, source: Pieces, target: Pieces, segments: Array) -> None:
        self.source, self.target = source, target
        self.blocks = list(_blocks(source, target, segments))
        keys = [
            (source.word[left, None].astype(np.int64) << 32 | target.word[right][:, None])[real]
            for left, right, real in self.blocks
        ]
        all_keys = np.concatenate(keys)
        first, pair = group(all_keys)
        self.pairs = np.split(pair, np.cumsum([len(some) for some in keys[:-1]], dtype=int))
        self.words = all_keys[first] >> 32, all_keys[first] & 0xFFFFFFFF
        _, stem = number(map(_stem, source.vocabulary + target.vocabulary))
        is_cognate = stem[self.words[0]] == stem[len(source.vocabulary) + self.words[1]]
        self.prior = COGNATE_COUNT * is_cognate
        self.counts = [self.prior, self.prior]

    def train(self) -> "Model":
        """Maximise the expectation. A link counts in full only if both directions make it."""
        pair = np.concatenate(self.pairs)
        for posteriors in [in_any_order] * UNORDERED_ROUNDS + [in_order] * ORDERED_ROUNDS:
            forward, backward = map(np.concatenate, zip(*self._expect(posteriors), strict=True))
            agreed = forward * (backward + DISSENT), backward * (forward + DISSENT)
            self.counts = [self.prior + np.bincount(pair, links) for links in agreed]
        return self

    def links(self) -> Iterator[tuple[Array, Array, Array, Array]]:
        """Yield source pieces, target pieces and the two probabilities, block by block."""
        for block, (forward, backward) in zip(self.blocks, self._expect(in_order), strict=True):
            strong = np.maximum(forward, backward) > WEAKEST_LINK
            at, i, j = (index[strong] for index in np.nonzero(block.real))
            yield block.left[at, i], block.right[at, j], forward[strong], backward[strong]

    def _expect(self, posteriors: Callable[..., Array]) -> Iterator[tuple[Array, Array]]:
        source, target = self.source, self.target
        to_target = _translation_table(self.counts[0], self.words[0], len(target.vocabulary))
        to_source = _translation_table(self.counts[1], self.words[1], len(source.vocabulary))
        for (left, right, real), pairs in zip(self.blocks, self.pairs, strict=True):
            tables = np.zeros((2, *real.shape), np.float32)
            tables[0][real], tables[1][real] = to_target[pairs], to_source[pairs]
            same_class = source.is_nominal[left, None] == target.is_nominal[right][:, None]
            tables *= np.where(same_class, 1, np.float32(OTHER_CLASS))
            forward = posteriors(tables[0].swapaxes(1, 2), target.chance[right], left >= 0)
            backward = posteriors(tables[1], source.chance[left], right >= 0)
            yield forward.swapaxes(1, 2)[real], backward[real]


def _translation_table(counts: Array, given: Array, vocabulary: int) -> Array:
    """Return P(word | given word) for each pair. Smoothing keeps rare words from claiming all."""
    totals = np.bincount(given, counts) + SMOOTHING * vocabulary
    return ((counts + SMOOTHING) / totals[given]).astype(np.float32)
