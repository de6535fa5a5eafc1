"""Two corpora whose documents translate each other, with the links between their tokens."""

import logging
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from termlab.alignment.inventory import Inventory, has_noun, take_inventory
from termlab.alignment.links import link_words
from termlab.alignment.pieces import Pieces, cut_words
from termlab.arrays import Array, column
from termlab.candidates import Counts
from termlab.tokens import TAG

log = logging.getLogger(__name__)

FUNCTION_WORD_WEIGHT = 0.3
VERB_VOICE = 0.25
WELL_KNOWN = 5
"""So many occurrences show what a word's translation is."""


@dataclass(frozen=True, eq=False)
class Bitext:
    source: Counts
    target: Counts
    inventory: Inventory
    shares: sparse.csr_array
    """Each source token's share of each target token."""
    lands: sparse.csr_array
    """The share of each source token that lands on each target token."""
    piece_shares: sparse.csr_array
    """Each source token's share of each target piece."""
    is_sound: Array
    """For each segment pair, whether its sides seem to translate each other."""

    @cached_property
    def segment(self) -> Array:
        """Of each mention in the source."""
        return self.source.tokens.document[self.source.mentions.start]

    @cached_property
    def voice(self) -> Array:
        """What each mention's vote counts: a glossary wants "cough" the noun before the verb."""
        tokens, mentions = self.source.tokens, self.source.mentions
        is_verb = (mentions.length == 1) & (tokens.tag[mentions.start] == TAG["VERB"])
        return np.where(is_verb, VERB_VOICE, 1) * self.is_sound[self.segment]

    @cached_property
    def is_noun(self) -> Array:
        """Of each row of the source."""
        return has_noun(self.source)

    @cached_property
    def claimed(self) -> Array:
        """The share of each target token that the source has in all."""
        return self.shares.sum(0)

    @cached_property
    def source_weights(self) -> Array:
        return _word_weights(self.source)

    @cached_property
    def target_weights(self) -> Array:
        return _word_weights(self.target)


def link_corpora(source: Counts, target: Counts) -> Bitext:
    """Align the pieces of words, and add up their links to links between tokens."""
    left, right = cut_words(source), cut_words(target)
    forward, backward = link_words(left, right)
    shares = (forward + backward).multiply(1 / (1 + backward.sum(0)))
    (left_sum, left_mean), (right_sum, right_mean) = _to_tokens(left), _to_tokens(right)
    return Bitext(
        source,
        target,
        take_inventory(target, right),
        shares=(left_sum @ shares @ right_mean.T).tocsr(),
        lands=(left_mean @ backward @ right_sum.T).tocsr(),
        piece_shares=(left_sum @ shares).tocsr(),
        is_sound=_sound_segments(source, left, forward.multiply(backward).sum(1)),
    )


def _sound_segments(source: Counts, pieces: Pieces, linked: Array) -> Array:
    """Tell misaligned pairs: most of their well-known nouns and adjectives find no partner."""
    segment = source.tokens.document[pieces.token]
    known = pieces.is_nominal & (np.bincount(pieces.word)[pieces.word] >= WELL_KNOWN)
    found, sought = (np.bincount(segment, n, len(pieces.start)) for n in (linked * known, known))
    is_sound = (found + 1) / (sought + 1) >= 0.5
    if len(unsound := np.flatnonzero(~is_sound)):
        first = source.corpus.documents[unsound[0]].source
        log.info("passed over %d pairs that seem misaligned, such as %s", len(unsound), first)
    return is_sound


def _to_tokens(pieces: Pieces) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Return the matrices that sum and that average over each token's pieces."""
    cells = pieces.token, np.arange(len(pieces.token))
    size = np.bincount(pieces.token)[pieces.token].astype(np.float32)
    return sparse.csr_array((np.ones_like(size), cells)), sparse.csr_array((1 / size, cells))


def _word_weights(counts: Counts) -> Array:
    """Function words count for little: their links are guesses."""
    stop_words, tokens = counts.language.stop_words, counts.tokens
    is_function = column(lambda word: word.lower() in stop_words, tokens.vocabulary)[tokens.word]
    return np.where(is_function | ~tokens.is_word, FUNCTION_WORD_WEIGHT, 1)
