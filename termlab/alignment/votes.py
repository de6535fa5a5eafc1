"""From links between words to translations of terms.

Each mention of a term chooses among the target candidates round its best-linked word. A span
suits it if the span's words belong to the term, and hold all of the term. The choice is then made
again in the light of the term's other mentions, which settles the contest between nested spans.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from termlab.alignment.bitext import Bitext
from termlab.arrays import Array, count_pairs, group, ranges, run_starts
from termlab.candidates import MAX_WORDS

REACH = MAX_WORDS - 1
# The spans of a window of 2 * REACH + 1 tokens that hold its middle one.
FIRST, LENGTH = np.transpose(
    [(REACH - before, n) for n in range(1, MAX_WORDS + 1) for before in range(n)]
)

DOUBT = 0.05
"""Added to probabilities, so that no single link is decisive."""
PART_WEIGHT = 0.55
"""Too little for a clear vote: a part of a compound never makes a term inconsistent."""
OWN_SUPPORT = 0.3
"""What a span has before any other mention votes for it."""
ROUNDS = 2


class Votes(NamedTuple):
    """Target candidates for mentions of source terms."""

    mention: Array
    translation: Array
    """A row of the inventory."""
    odds: Array
    """Against the mention's other candidates."""
    weight: Array
    """From 0 to 1: how well the two spans hold each other's words and nothing else."""
    is_part: Array
    """Whether the translation stands inside a compound."""


class Windows(NamedTuple):
    """For each mention that has links, the target tokens round the best-linked one."""

    mention: Array
    words: sparse.csr_array
    """Marks the mention's own tokens."""
    tokens: Array
    share: Array
    """The mention's share of each token."""
    lands: Array
    """The share of the mention that lands on each token."""


def vote(bitext: Bitext, rows: Array) -> Votes:
    """Return the candidate that each mention of these terms settles on, if it has any."""
    source, inventory = bitext.source, bitext.inventory
    mention = np.flatnonzero(np.isin(source.term, rows) & (bitext.voice > 0))
    windows = _windows(bitext, mention)
    both = zip(_spans(bitext, windows), _parts(bitext, windows), strict=True)
    options = Votes(*map(np.concatenate, both))
    if not len(options.mention):
        return options
    term, translation = source.term[options.mention], options.translation
    _, pair = group(term.astype(np.int64) << 32 | translation)
    _, voter = group(options.mention)

    together = np.bincount(count_pairs(pair, bitext.segment[options.mention])[0])[pair]
    as_part = (np.bincount(pair, options.is_part)[pair] > 0) * inventory.in_compounds[translation]
    dice = 2 * together / (source.documents[term] + inventory.segments[translation] + as_part)

    belief = odds = options.odds * dice
    for _ in range(ROUNDS):
        support = options.weight * belief / np.bincount(voter, belief)[voter]
        belief = odds * (np.bincount(pair, support)[pair] - support + OWN_SUPPORT)
    best = best_of_each(voter, belief)
    return Votes(*(values[best] for values in options))


def _windows(bitext: Bitext, mention: Array) -> Windows:
    mentions = bitext.source.mentions
    length = mentions.length[mention]
    voter = np.repeat(np.arange(len(mention)), length)
    token = ranges(mentions.start[mention], length)
    shape = len(mention), len(bitext.source.tokens)
    weights = bitext.source_weights[token]
    weights = weights / np.bincount(voter, weights)[voter]
    words = sparse.csr_array((np.ones(len(token)), (voter, token)), shape)
    share = words @ bitext.shares
    lands = sparse.csr_array((weights, (voter, token)), shape) @ bitext.lands

    linked = (share + lands).tocoo()
    best = best_of_each(linked.row, linked.data * bitext.target_weights[linked.col])
    voter, tokens = linked.row[best], linked.col[best, None] + np.arange(-REACH, REACH + 1)
    cells = voter[:, None], tokens.clip(0, len(bitext.target.tokens) - 1)
    return Windows(
        mention[voter],
        words[voter],
        tokens,
        share[cells].toarray().clip(0, 1),
        lands[cells].toarray(),
    )


def _spans(bitext: Bitext, windows: Windows) -> Votes:
    """List the target's spans that hold each window's middle token."""
    first = windows.tokens[:, FIRST]
    found = np.where(first >= 0, bitext.inventory.grid[first.clip(0), LENGTH - 1], -1)
    at, span = np.nonzero(found >= 0)

    def sums(values: Array) -> Array:
        running = np.pad(values.cumsum(1), ((0, 0), (1, 0)))
        return running[at, FIRST[span] + LENGTH[span]] - running[at, FIRST[span]]

    importance, share = bitext.target_weights.take(windows.tokens, mode="clip"), windows.share
    fit = np.exp(sums(importance * np.log(_odds(share))))
    purity = sums(importance * share) / sums(importance)
    cover = _doubted(sums(windows.lands))
    mention, odds = windows.mention[at], fit * cover**2
    return Votes(mention, found[at, span], odds, purity * cover, np.zeros(len(at), bool))


def _parts(bitext: Bitext, windows: Windows) -> Votes:
    """List the parts of each middle token that a nested term shares with other words."""
    token, first_piece = windows.tokens[:, REACH], bitext.inventory.first_piece
    is_nested = ~bitext.source.mentions.independent[windows.mention]
    size = (first_piece[token + 1] - first_piece[token]) * is_nested
    at, piece = np.repeat(np.arange(len(token)), size), ranges(first_piece[token], size)
    is_part = bitext.inventory.part[piece] >= 0
    at, piece = at[is_part], piece[is_part]

    shares = windows.words @ bitext.piece_shares
    share = shares[at[:, None], piece[:, None]].toarray().ravel().clip(0, 1)
    others = (bitext.claimed[token] - windows.share[:, REACH]).clip(0)[at]
    cover = _doubted(windows.lands[at, REACH])
    odds = _odds(share) * cover**2 * _doubted(others)
    weight = PART_WEIGHT * share * cover
    return Votes(
        windows.mention[at], bitext.inventory.part[piece], odds, weight, np.ones(len(at), bool)
    )


def _doubted(share: Array) -> Array:
    return (share + DOUBT) / (1 + DOUBT)


def _odds(share: Array) -> Array:
    return _doubted(share) / _doubted(1 - share)


def best_of_each(groups: Array, values: Array) -> Array:
    """Return where each group has its highest value, in the order of the groups.

    >>> best_of_each(np.array([1, 0, 1]), np.array([2, 5, 7]))
    array([1, 2])
    """
    order = np.lexsort((-values, groups))
    return order[run_starts(groups[order])]
