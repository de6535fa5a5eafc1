"""Which word translates which, learned from the segment pairs alone.

Words are cut into pieces, so that "rotor blade" meets "Rotorblatt" piece by piece. Both directions
of IBM Model 2 are trained to agree (Liang, Taskar and Klein 2006), and a hidden Markov model
(Vogel, Ney and Tillmann 1996) then draws the links. Segments of like length are padded into blocks,
with the segment as the last axis, so that a forward-backward step is one matrix product.
"""

import logging
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
from scipy import sparse

from termlab.alignment.sentences import cognates
from termlab.arrays import Array, column, group, number, ranges, starts_of
from termlab.candidates import Candidates
from termlab.errors import TermlabError
from termlab.progress import progress
from termlab.tokens import has_tag
from termlab.words import compound_splitter

log = logging.getLogger(__name__)

LONGEST_SEGMENT = 500
"""In pieces. The cost of a pair grows with the cube of its length."""
BLOCK_CELLS = 200_000
MODEL_CELLS = 5_000_000
"""Past so many word pairs, a memory is cut into parts with a model each, to bound the RAM."""
MOST_THREADS = 4
ROUNDS = 3
DISSENT = 0.1
"""What a link counts that only one direction makes, as from "wind" and "turbine" to "éolienne"."""
OTHER_CLASS = 0.3
"""Against a link from a noun or adjective to another kind of word."""
UNALIGNED, DIAGONAL, JUMP_POWER = 0.1, 3.0, 1.5
SMOOTHING = 0.00005
COGNATE_COUNT = 0.5
WEAKEST_LINK = 0.02


class Pieces(NamedTuple):
    """One language's segments as a sequence of lower-case lemmas and parts of compounds."""

    vocabulary: list[str]
    word: Array
    """Index into the vocabulary."""
    token: Array
    is_nominal: Array
    share: Array
    """The share of all pieces that are this word."""
    start: Array
    """Of each segment."""
    length: Array

    def padded(self, segments: Array) -> Array:
        """Return the pieces of each segment as a column, filled up with -1."""
        place = np.arange(self.length[segments].max())[:, None]
        return np.where(place < self.length[segments], self.start[segments] + place, -1)


def cut_words(terms: Candidates, left_out: str) -> Pieces:
    """Cut at hyphens and, in a language that writes compounds solid, between their parts.

    Tokens with one of the `left_out` tags have no pieces.
    """
    lexicon = terms.lexicon
    lemmas = [lemma.lower() for lemma in lexicon.lemmas]
    is_nominal = has_tag(lexicon.tags, "NOUN PROPN ADJ X")
    split = compound_splitter(terms.language, set(compress(lemmas, is_nominal)))

    def pieces_of(lemma: str, nominal: bool) -> list[str]:
        return list(filter(None, split(lemma) if nominal else lemma.split("-"))) or [lemma]

    cut = list(map(pieces_of, lemmas, is_nominal))
    vocabulary, ids = number(piece for pieces in cut for piece in pieces)
    sizes = column(len, cut, int)
    size = (sizes * ~has_tag(lexicon.tags, left_out))[lexicon.entry]
    token = np.repeat(np.arange(len(size)), size)
    word = ids[ranges(starts_of(sizes)[lexicon.entry], size)]
    length = np.bincount(terms.tokens.document[token], minlength=len(terms.corpus.documents))
    nominal, share = is_nominal[lexicon.entry[token]], np.bincount(word)[word] / len(word)
    return Pieces(vocabulary, word, token, nominal, share.astype("f"), starts_of(length), length)


def link_words(source: Pieces, target: Pieces, wanted: Array) -> tuple[sparse.csr_array, ...]:
    """Align the wanted segments. Return two matrices of source pieces by target pieces.

    They hold the probability that the target piece comes from the source piece, and the reverse.
    """
    cells = source.length * target.length
    too_long = np.maximum(source.length, target.length) > LONGEST_SEGMENT
    usable = np.flatnonzero(wanted & (cells > 0) & ~too_long)
    advice = f"segments of over {LONGEST_SEGMENT} words are not aligned; split them into sentences"
    if not len(usable):
        raise TermlabError(advice)
    if too_long.any():
        log.warning("%d %s", too_long.sum(), advice)
    parts = np.array_split(usable, 1 + cells[usable].sum() // MODEL_CELLS)
    link = partial(_link_part, source, target, cognates(source.vocabulary, target.vocabulary))
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS)) as pool:
        found = progress(pool.map(link, parts), "Aligning", unit="parts", total=len(parts))
        rows, columns, *chances = map(np.concatenate, zip(*chain.from_iterable(found), strict=True))
    shape = len(source.word), len(target.word)
    return tuple(sparse.csr_array((values, (rows, columns)), shape) for values in chances)


class Block:
    """Segment pairs of like length. A cell is a source piece, a target piece and a segment."""

    def __init__(self, source: Pieces, target: Pieces, segments: Array) -> None:
        self.left, self.right = left, right = source.padded(segments), target.padded(segments)
        self.words = source.word[left][:, None], target.word[right]
        self.shares = source.share[left], target.share[right]
        self.is_real = real_left, real_right = left >= 0, right >= 0
        same_class = source.is_nominal[left][:, None] == target.is_nominal[right]
        self.by_class = OTHER_CLASS + same_class * np.float32(1 - OTHER_CLASS)
        self.by_class *= real_left[:, None] & real_right
        places = [((real.cumsum(0) - 0.5) / real.sum(0)).astype("f") for real in self.is_real]
        self.by_place = self.by_class * np.exp(-DIAGONAL * abs(places[0][:, None] - places[1]))

    def agreed_links(self, to_target: Array, to_source: Array) -> Array:
        """Return what each cell counts under Model 2: in full only if both directions link it."""
        forward, backward = to_target * self.by_place, to_source * self.by_place
        lengths = [real.sum(0, dtype="f") for real in self.is_real]
        forward /= forward.sum(0) + UNALIGNED * self.shares[1] * lengths[0]
        backward /= (backward.sum(1) + UNALIGNED * self.shares[0] * lengths[1])[:, None]
        return forward * backward + DISSENT * (forward + backward)

    def likely_links(self, to_target: Array, to_source: Array) -> tuple[Array, ...]:
        """Return the two pieces of each link, and its probability in each direction."""
        forward, backward = to_target * self.by_class, to_source * self.by_class
        forward = in_order(forward.swapaxes(0, 1), self.shares[1], self.is_real[0]).swapaxes(0, 1)
        backward = in_order(backward, self.shares[0], self.is_real[1])
        likely = np.flatnonzero(np.maximum(forward, backward) > WEAKEST_LINK)
        i, j, at = cells = np.unravel_index(likely, forward.shape)
        return self.left[i, at], self.right[j, at], forward[cells], backward[cells]


def _link_part(source: Pieces, target: Pieces, stems: list[Array], segments: Array) -> list[tuple]:
    """Learn how often each pair of words is linked, and return the links, block by block."""
    longer = np.maximum(source.length, target.length)[segments]
    order = np.argsort(longer, kind="stable")
    cuts = np.flatnonzero(np.diff(np.cumsum(longer[order] ** 2) // BLOCK_CELLS)) + 1
    blocks = [Block(source, target, some) for some in np.split(segments[order], cuts)]
    height, width = len(source.vocabulary), len(target.vocabulary)
    by_block = (block.words[0] * np.int64(width) + block.words[1] for block in blocks)
    first, numbers = group(keys := np.concatenate([some.ravel() for some in by_block]))
    pairs = np.split(numbers, np.cumsum([block.by_class.size for block in blocks[:-1]], dtype=int))
    left, right = np.divmod(keys[first], width)

    def translation_probabilities(counts: Array) -> Iterator[tuple[Array, Array]]:
        """Yield them for each block. Smoothing keeps rare words from claiming all."""
        per_source = (1 / (np.bincount(left, counts, height) + SMOOTHING * width)).astype("f")
        per_target = (1 / (np.bincount(right, counts, width) + SMOOTHING * height)).astype("f")
        for block, pair in zip(blocks, pairs, strict=True):
            both = counts.take(pair).reshape(block.by_class.shape) + SMOOTHING
            yield both * per_source[block.words[0]], both * per_target[block.words[1]]

    counts = prior = np.float32(COGNATE_COUNT) * (stems[0][left] == stems[1][right])
    for _ in range(ROUNDS):
        probabilities, counts = translation_probabilities(counts), prior.copy()
        for block, pair, both in zip(blocks, pairs, probabilities, strict=True):
            np.add.at(counts, pair, block.agreed_links(*both).ravel())
    probabilities = translation_probabilities(counts)
    return [block.likely_links(*both) for block, both in zip(blocks, probabilities, strict=True)]


def in_order(emission: Array, share: Array, real: Array) -> Array:
    """Return P(origin | word) by word, origin and segment, given the origin of the word before.

    `emission` is P(word | origin), and 0 in the padding. `share` is each word's probability if it
    has no origin, and `real` marks the origins that are not padding. The state is the last origin,
    which an unaligned word leaves as it is.
    """
    place = np.arange(len(real), dtype=np.float32)
    jump = (1 + abs(place - place[:, None] - 1)) ** -JUMP_POWER
    spread, unaligned = 1 / (jump @ real), UNALIGNED * share
    arrives, scale = np.empty_like(emission), np.empty_like(unaligned)
    state = real / (1 + place[:, None]) ** JUMP_POWER
    for at in range(len(emission)):
        arrives[at] = arrived = jump.T @ (state * spread) * emission[at]
        state = arrived + state * unaligned[at]
        scale[at] = 1 / state.sum(0)
        state *= scale[at]
    rest = np.ones_like(state)
    for at in reversed(range(len(emission))):
        rest *= scale[at]
        arrives[at] *= rest
        rest = jump @ (rest * emission[at]) * spread + rest * unaligned[at]
    return arrives
