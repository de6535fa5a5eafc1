"""Which word translates which, learned from the segment pairs alone.

Words are cut into pieces, so that "rotor blade" meets "Rotorblatt" piece by piece. Two hidden
Markov models, one for each direction (Vogel, Ney and Tillmann 1996), are trained to agree (Liang,
Taskar and Klein 2006). Segments of like length are padded into blocks, with the segment as the last
axis, so that each step of the forward-backward algorithm is one matrix product.
"""

import logging
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
from scipy import sparse

from termlab.alignment.sentences import cognates
from termlab.arrays import Array, column, number, ranges, run_starts, starts_of
from termlab.candidates import Candidates, map_shards
from termlab.errors import TermlabError
from termlab.tokens import TAG
from termlab.words import compound_splitter

log = logging.getLogger(__name__)

NOMINAL = [TAG[name] for name in ("NOUN", "PROPN", "ADJ", "X")]
LONGEST_SEGMENT = 500
"""In pieces. The cost of a pair grows with the cube of its length."""
BLOCK_CELLS = 200_000
MODEL_CELLS = 5_000_000
"""Past so many word pairs, a memory is cut into parts with a model each, to bound the RAM."""
UNORDERED_ROUNDS, ORDERED_ROUNDS = 3, 1
DISSENT = 0.1
"""What a link counts that only one model makes, as from "wind" and "turbine" to "éolienne"."""
OTHER_CLASS = 0.3
"""Against a link from a noun or adjective to another kind of word."""
UNALIGNED, DIAGONAL, JUMP_POWER = 0.1, 3.0, 1.5
SMOOTHING = 0.00005
COGNATE_COUNT = 0.5
WEAKEST_LINK = 0.02

Posteriors = Callable[[Array, Array, Array], Array]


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


def cut_words(terms: Candidates) -> Pieces:
    """Cut at hyphens and, in a language that writes compounds solid, between their parts.

    Punctuation has no pieces.
    """
    lexicon = terms.lexicon
    lemmas = [lemma.lower() for lemma in lexicon.lemmas]
    is_nominal = np.isin(lexicon.tags, NOMINAL)
    split = compound_splitter(terms.language, set(compress(lemmas, is_nominal)))

    def pieces_of(lemma: str, nominal: bool) -> list[str]:
        return list(filter(None, split(lemma) if nominal else lemma.split("-"))) or [lemma]

    cut = list(map(pieces_of, lemmas, is_nominal))
    vocabulary, ids = number(piece for pieces in cut for piece in pieces)
    sizes = column(len, cut, int)
    size = (sizes * (lexicon.tags != TAG["PUNCT"]))[lexicon.entry]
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
    found = chain.from_iterable(map_shards(link, parts, "Aligning"))
    rows, columns, *chances = map(np.concatenate, zip(*found, strict=True))
    shape = len(source.word), len(target.word)
    return tuple(sparse.csr_array((values, (rows, columns)), shape) for values in chances)


class Block(NamedTuple):
    """Segment pairs of like length. A cell is a source piece, a target piece and a segment."""

    left: Array
    right: Array
    pair: Array
    """Each cell's pair of words."""
    weight: Array
    """Each cell's prior: by the words' classes, and 0 in the padding."""


def _link_part(source: Pieces, target: Pieces, stems: list[Array], segments: Array) -> list[tuple]:
    """Train both models by expectation maximisation, and return their links, block by block."""
    blocks, words = _blocks(source, target, segments)
    prior = COGNATE_COUNT * (stems[0][words[0]] == stems[1][words[1]])
    sizes = len(target.vocabulary), len(source.vocabulary)

    def expect(counts: Array, posteriors: Posteriors) -> Iterator[tuple[Block, Array, Array]]:
        table = np.stack(list(map(_translation_table, counts.T, words, sizes)), axis=1)
        for block in blocks:
            both = table.take(block.pair, axis=0)
            to_target, to_source = both[..., 0] * block.weight, both[..., 1] * block.weight
            left, right = block.left, block.right
            forward = posteriors(to_target.swapaxes(0, 1), target.share[right], left >= 0)
            backward = posteriors(to_source, source.share[left], right >= 0)
            yield block, forward.swapaxes(0, 1), backward

    counts = prior = np.stack([prior, prior], axis=1).astype(np.float32)
    for posteriors in [in_any_order] * UNORDERED_ROUNDS + [in_order] * ORDERED_ROUNDS:
        expected = prior.copy()
        for block, forward, backward in expect(counts, posteriors):
            # A link counts in full only if both directions make it. One complex sum adds both.
            agreed = np.stack([forward * (backward + DISSENT), backward * (forward + DISSENT)], -1)
            np.add.at(expected.view("F").ravel(), block.pair.ravel(), agreed.ravel().view("F"))
        counts = expected
    found = []
    for block, forward, backward in expect(counts, in_order):
        i, j, at = cells = np.nonzero(np.maximum(forward, backward) > WEAKEST_LINK)
        found.append((block.left[i, at], block.right[j, at], forward[cells], backward[cells]))
    return found


def _blocks(source: Pieces, target: Pieces, segments: Array) -> tuple[list[Block], Array]:
    """Return the blocks, and the two words of each pair that shares a segment."""
    longer = np.maximum(source.length, target.length)[segments]
    order = np.argsort(longer, kind="stable")
    cuts = np.flatnonzero(np.diff(np.cumsum(longer[order] ** 2) // BLOCK_CELLS)) + 1
    sides = [(source.padded(some), target.padded(some)) for some in np.split(segments[order], cuts)]
    width = len(target.vocabulary)
    keys = [source.word[a][:, None].astype(np.int64) * width + target.word[b] for a, b in sides]
    distinct, pairs = _number_keys(np.concatenate([some.ravel() for some in keys]))
    ends = np.cumsum([some.size for some in keys[:-1]], dtype=int)
    blocks = []
    for (left, right), pair in zip(sides, np.split(pairs, ends), strict=True):
        same_class = source.is_nominal[left][:, None] == target.is_nominal[right]
        real = (left >= 0)[:, None] & (right >= 0)
        weight = np.where(same_class, 1, np.float32(OTHER_CLASS)) * real
        blocks.append(Block(left, right, pair.reshape(weight.shape), weight))
    return blocks, np.array(np.divmod(distinct, width))


def _number_keys(keys: Array) -> tuple[Array, Array]:
    """Return `np.unique` with its inverse, by one plain sort of each key with its place."""
    bits = len(keys).bit_length()
    keys <<= bits
    keys |= np.arange(len(keys), dtype=np.int32)
    keys.sort()
    place, ids = keys & ((1 << bits) - 1), np.empty(len(keys), np.int32)
    keys >>= bits
    is_new = run_starts(keys)
    ids[place] = np.cumsum(is_new, dtype=np.int32) - 1
    return keys[is_new], ids


def _translation_table(counts: Array, given: Array, vocabulary: int) -> Array:
    """Return P(word | given word) for each pair. Smoothing keeps rare words from claiming all."""
    totals = np.bincount(given, counts) + SMOOTHING * vocabulary
    return ((counts + SMOOTHING) / totals[given]).astype(np.float32)


def in_any_order(emission: Array, share: Array, real: Array) -> Array:
    """Return P(origin | word) by word, origin and segment, with a mild pull to the diagonal.

    `emission` is P(word | origin), and 0 in the padding. `share` is each word's probability if it
    has no origin, and `real` marks the origins that are not padding.
    """
    has_word = emission[:, 0] > 0
    places = [((mask.cumsum(0) - 0.5) / mask.sum(0)).astype("f") for mask in (has_word, real)]
    prior = np.exp(-DIAGONAL * abs(places[0][:, None] - places[1])) * real
    aligned = emission * prior
    return aligned / (aligned.sum(1) + UNALIGNED * share * prior.sum(1))[:, None]


def in_order(emission: Array, share: Array, real: Array) -> Array:
    """Return the same where a word's origin depends on the origin of the word before it.

    The state is the last origin, which an unaligned word leaves as it is.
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
