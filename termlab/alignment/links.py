"""Which word translates which, learned from the segment pairs alone.

Two hidden Markov models, one for each direction (Vogel, Ney and Tillmann 1996), are trained to
agree (Liang, Taskar and Klein 2006). Segments of like length are padded into blocks, so that each
step of the forward-backward algorithm is one matrix product.
"""

import logging
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from termlab.arrays import Array, group, number
from termlab.counts import Terms
from termlab.errors import TermlabError
from termlab.progress import progress

log = logging.getLogger(__name__)

LONGEST_SEGMENT = 500
"""In tokens. The cost of a pair grows with the cube of its length."""
BLOCK_CELLS = 100_000
MODEL_CELLS = 20_000_000
"""Past so many word pairs, a memory is cut into parts with a model each, to bound the RAM."""
UNORDERED_ROUNDS = 6
ORDERED_ROUNDS = 2
UNALIGNED = 0.1
SMOOTHING = 0.00005
COGNATE_COUNT = 0.5
COGNATE_LETTERS = 4
JUMP_POWER = 1.5
DIAGONAL = 3.0
WEAKEST_LINK = 0.02


class Side(NamedTuple):
    """One language's segments as numbered words."""

    word: Array
    stem: list[str]
    """Of each numbered word: words with one stem in two languages are taken for cognates."""
    start: Array
    length: Array

    @classmethod
    def of(cls, terms: Terms) -> "Side":
        lemmas, word = number(lemma.lower() for lemma in terms.lexicon.lemmas)
        length = np.bincount(terms.tokens.document, minlength=len(terms.corpus.documents))
        stems = list(map(_stem, lemmas))
        return cls(word[terms.lexicon.entry], stems, np.cumsum(length) - length, length)

    def padded(self, segments: Array) -> Array:
        """Return the tokens of each segment as a row, filled up with -1."""
        length = self.length[segments, None]
        place = np.arange(length.max())
        return np.where(place < length, self.start[segments, None] + place, -1)


class Links(NamedTuple):
    """Probabilities, with a row for each source token and a column for each target token."""

    forward: sparse.csr_array
    """That the target token comes from the source token. A column adds up to at most 1."""
    backward: sparse.csr_array
    """That the source token comes from the target token. A row adds up to at most 1."""


def link_words(source: Side, target: Side) -> Links:
    """Align the words of all segment pairs of at most `LONGEST_SEGMENT` tokens."""
    cells = source.length * target.length
    too_long = np.maximum(source.length, target.length) > LONGEST_SEGMENT
    usable = np.flatnonzero((cells > 0) & ~too_long)
    advice = f"segments of over {LONGEST_SEGMENT} words are not aligned; split them into sentences"
    if not len(usable):
        raise TermlabError(advice)
    if too_long.any():
        log.warning("%d %s", too_long.sum(), advice)
    parts = np.array_split(usable, 1 + cells[usable].sum() // MODEL_CELLS)
    found = [
        links
        for part in progress(parts, "Aligning", unit="parts")
        for links in _align(source, target, part)
    ]
    rows, columns, *chances = map(np.concatenate, zip(*found, strict=True))
    shape = len(source.word), len(target.word)
    return Links(*(sparse.csr_array((values, (rows, columns)), shape) for values in chances))


def _stem(word: str) -> str:
    """Return the first letters, without accents and with c for k and z. A code stays whole.

    >>> _stem("épidémie") == _stem("epidemic"), _stem("kontrolle") == _stem("control")
    (True, True)
    """
    if not word.isalpha():
        return word
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFD", word)))
    return letters.replace("k", "c").replace("z", "c")[:COGNATE_LETTERS]


def _blocks(source: Side, target: Side, segments: Array) -> Iterator[tuple[Array, Array]]:
    longer = np.maximum(source.length, target.length)[segments]
    order = np.argsort(longer, kind="stable")
    block = np.cumsum(longer[order] ** 2) // BLOCK_CELLS
    for some in np.split(segments[order], np.flatnonzero(np.diff(block)) + 1):
        yield source.padded(some), target.padded(some)


def _align(source: Side, target: Side, segments: Array) -> Iterator[tuple[Array, ...]]:
    """Train by expectation maximisation, and yield each block's links."""
    blocks = list(_blocks(source, target, segments))
    real = [(left >= 0)[:, :, None] & (right >= 0)[:, None] for left, right in blocks]
    keys = np.concatenate([
        (source.word[left][:, :, None].astype(np.int64) << 32 | target.word[right][:, None])[cells]
        for (left, right), cells in zip(blocks, real, strict=True)
    ])  # fmt: skip
    first, pair = group(keys)
    words = keys[first] >> 32, keys[first] & 0xFFFFFFFF
    pairs_by_block = np.split(pair, np.cumsum([cells.sum() for cells in real])[:-1])

    _, stem = number(source.stem + target.stem)
    cognate = stem[words[0]] == stem[len(source.stem) + words[1]]
    chance = [np.bincount(side.word)[side.word] / len(side.word) for side in (source, target)]

    def expect(counts: Array, ordered: bool) -> Iterator[tuple[Array, Array]]:
        counts = counts + COGNATE_COUNT * cognate
        to_target = _translation_table(counts, words[0], len(target.stem))
        to_source = _translation_table(counts, words[1], len(source.stem))
        for (left, right), cells, pairs in zip(blocks, real, pairs_by_block, strict=True):
            tables = np.zeros((2, *cells.shape), np.float32)
            tables[0][cells], tables[1][cells] = to_target[pairs], to_source[pairs]
            posteriors = _in_order if ordered else _in_any_order
            forward = posteriors(tables[0].swapaxes(1, 2), chance[1][right], left >= 0)
            backward = posteriors(tables[1], chance[0][left], right >= 0)
            yield forward.swapaxes(1, 2)[cells], backward[cells]

    counts = np.zeros(len(first))
    for ordered in [False] * UNORDERED_ROUNDS + [True] * ORDERED_ROUNDS:
        agreed = [forward * backward for forward, backward in expect(counts, ordered)]
        counts = np.bincount(pair, np.concatenate(agreed))
    for (left, right), cells, (forward, backward) in zip(
        blocks, real, expect(counts, True), strict=True
    ):
        strong = np.maximum(forward, backward) > WEAKEST_LINK
        segment, i, j = (index[strong] for index in np.nonzero(cells))
        yield left[segment, i], right[segment, j], forward[strong], backward[strong]


def _translation_table(counts: Array, given: Array, vocabulary: int) -> Array:
    """Return P(word | given word) for each pair. Smoothing keeps rare words from claiming all."""
    totals = np.bincount(given, counts) + SMOOTHING * vocabulary
    return ((counts + SMOOTHING) / totals[given]).astype(np.float32)


def _in_any_order(emission: Array, chance: Array, real: Array) -> Array:
    """Return P(origin | word) by segment, word and origin, with a mild pull to the diagonal."""
    has_word = emission.any(axis=2)
    places = [(mask.cumsum(1) - 0.5) / mask.sum(1, keepdims=True) for mask in (has_word, real)]
    distance = abs(places[0][:, :, None] - places[1][:, None]).astype(np.float32)
    prior = np.exp(-DIAGONAL * distance) * real[:, None]
    aligned = emission * prior / prior.sum(2, keepdims=True)
    return aligned / (aligned.sum(2, keepdims=True) + UNALIGNED * chance[:, :, None])


def _in_order(emission: Array, chance: Array, real: Array) -> Array:
    """Return the same where a word's origin depends on the origin of the word before it.

    The state is the last origin, which an unaligned word leaves as it is.
    """
    _, words, origins = emission.shape
    place = np.arange(origins, dtype=np.float32)
    jump = (1 + abs(place - place[:, None] - 1)) ** -JUMP_POWER
    reach = real @ jump.T
    unaligned = (UNALIGNED * chance[:, :, None]).astype(np.float32)

    arrives = np.empty(emission.shape, np.float32)
    scale = np.empty(unaligned.shape, np.float32)
    state = real / (1 + place) ** JUMP_POWER
    for at in range(words):
        arrives[:, at] = (state / reach) @ jump * emission[:, at]
        state = arrives[:, at] + state * unaligned[:, at]
        scale[:, at] = state.sum(1, keepdims=True)
        state /= scale[:, at]

    rest = np.ones_like(state)
    for at in reversed(range(words)):
        rest /= scale[:, at]
        arrives[:, at] *= rest
        rest = (rest * emission[:, at]) @ jump.T / reach + rest * unaligned[:, at]
    return arrives
