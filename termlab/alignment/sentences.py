"""Which sentence translates which, by lengths (Gale and Church 1993) and by shared words."""

import unicodedata
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import sparse

from termlab.arrays import Array, number
from termlab.tokens import Tokens

COGNATE_LETTERS = 4
KEPT = 0.7
"""How often a translation keeps a name, a number or a cognate."""
BEADS = {(1, 1): 0.0, (1, 2): -3.0, (2, 1): -3.0, (1, 3): -6.0, (3, 1): -6.0, (2, 2): -7.0}
"""So many source and target sentences can form a pair, with these log odds."""
UNMATCHED = -2.0
CHANCE_ODDS = 0.8
"""The best pairs of two unrelated texts stay below these mean log odds."""
BAND = 250
"""How many sentences a translation may run ahead or behind, besides the difference in size."""
SHIFTS = (0, 1, -1, 2, -2, 3, -3)
NEIGHBOURS = 9


def cognates(source: list[str], target: list[str]) -> list[Array]:
    """Number two vocabularies by their first letters, without accents. A code stays whole.

    >>> cognates(["epidemic", "control"], ["Kontrolle", "H1N1", "épidémie"])
    [array([0, 1], dtype=int32), array([1, 2, 0], dtype=int32)]
    """

    def stem(word: str) -> str:
        if not word.isalpha():
            return word.lower()
        letters = "".join(filter(str.isalpha, unicodedata.normalize("NFD", word.lower())))
        return letters.replace("k", "c").replace("z", "c")[:COGNATE_LETTERS]

    return np.split(number(map(stem, source + target))[1], [len(source)])


class Likeness:
    """The log odds that runs of units, sentences or segments, translate each other."""

    def __init__(self, tokens: tuple[Tokens, Tokens], units: tuple[Array, Array]) -> None:
        """`units` numbers each token's unit."""
        stems = cognates(tokens[0].vocabulary, tokens[1].vocabulary)
        self.sizes, self.words, width = [], [], max(side.max() for side in stems) + 1
        for side, unit, stem in zip(tokens, units, stems, strict=True):
            self.sizes.append(np.bincount(unit, side.end - side.offset + 1))
            cells = np.ones(len(unit)), (unit, stem[side.word])
            self.words.append(sparse.csr_array(cells, (unit[-1] + 1, width)).sign())
        self.sizes[1] *= np.clip(self.sizes[0].mean() / self.sizes[1].mean(), 0.7, 1.4)
        self.weigh()

    def weigh(self) -> None:
        """A word says more the rarer it is, and the more alike its two frequencies are."""
        fewer, more = np.sort([side.sum(0) for side in self.words], axis=0)
        chance = (more + 1) / (max(map(len, self.sizes)) + 2)
        kept = np.maximum(KEPT * fewer / more.clip(1), chance)
        self.missed = np.log((1 - kept) / (1 - chance))
        self.shared = np.log(kept / chance) - self.missed

    def learn(self, left: Array, right: Array) -> None:
        """Take words that mostly stand together in these pairs of units for cognates."""
        source, target = self.words[0][left], self.words[1][right]
        both = (source.T @ target).tocoo()
        dice = 2 * both.data / (source.sum(0)[both.row] + target.sum(0)[both.col])
        best = np.flatnonzero((both.data >= 3) & (dice > 0.5))
        best = best[np.argsort(dice[best], kind="stable")]
        partner = np.arange(width := source.shape[1])
        partner[both.col[best]] = both.row[best]
        self.words[1] = (self.words[1] @ sparse.eye_array(width, format="csr")[partner]).sign()
        self.weigh()

    def runs(self, side: int, length: int) -> tuple[sparse.csr_array, Array, Array]:
        """Return the words, size and odds with no word shared of the run ending in each unit."""
        count = len(self.sizes[side])
        join = sum(sparse.eye_array(count, k=-k, format="csr") for k in range(min(length, count)))
        words = (join @ self.words[side]).sign()
        return words, join @ self.sizes[side], words @ self.missed / 2

    def of_pairs(self, left: Array, right: Array) -> Array:
        source, target = self.words[0][left], self.words[1][right]
        words = source.multiply(target) @ self.shared + (source + target) @ self.missed / 2
        return words + _length_odds(self.sizes[0][left], self.sizes[1][right])


def _length_odds(source: Array, target: Array) -> Array:
    """The log ratio of two lengths is Laplace-distributed, and narrowly so for a translation."""
    ratio, scale = abs(np.log((source + 5) / (target + 5))), 0.06 + 0.6 / np.sqrt(source + 5)
    return np.log(0.6 / scale) - ratio / scale + ratio / 0.6


def neighbourhoods(values: Array, padding: Literal["constant", "symmetric"]) -> Array:
    """Return a row for each value, with it in the middle of its neighbours."""
    return sliding_window_view(np.pad(values, NEIGHBOURS // 2, padding), NEIGHBOURS)


def shifted_pairs(likeness: Likeness) -> tuple[Array, Array]:
    """Return each pair's log odds, and by how many rows the target is off round that pair."""
    rows = np.arange(count := min(map(len, likeness.sizes)))
    odds = np.array([likeness.of_pairs(rows, (rows + shift) % count) for shift in SHIFTS])
    near = np.array([neighbourhoods(one, "constant").sum(1) for one in odds.clip(-4, 4)])
    near[0] += NEIGHBOURS  # a shift must win by a point for each pair
    best = near.argmax(0)
    is_off = (near.max(0) > NEIGHBOURS) & (odds[best, rows] > odds[0] - 2)
    return odds[0], np.array(SHIFTS)[best] * is_off


def pair_sentences(likeness: Likeness) -> Array:
    """Return each pair's first and last source sentence, and the same for the target.

    There are none if the texts are no more alike than any two.
    """
    pairs = _best_path(likeness)
    single = pairs[(pairs[:, 0] == pairs[:, 1]) & (pairs[:, 2] == pairs[:, 3])]
    if likeness.of_pairs(single[:, 0], single[:, 2]).sum() < CHANCE_ODDS * (len(pairs) - 10):
        return pairs[:0]
    likeness.learn(single[:, 0], single[:, 2])
    return _best_path(likeness)


def _best_path(likeness: Likeness) -> Array:
    """Find the likeliest beads by dynamic programming, a row at a time, near the diagonal."""
    rows, columns = map(len, likeness.sizes)
    runs = [{length: likeness.runs(side, length) for length in (1, 2, 3)} for side in (0, 1)]
    reach, beads = BAND + abs(rows - columns), [*BEADS, (1, 0), (0, 1)]
    totals = [UNMATCHED * np.arange(columns + 1)]  # of the last three rows
    steps = [(0, np.full(columns + 1, len(beads) - 1))]
    for first, stop in pairwise([*range(0, rows, BAND), rows]):
        low = max(0, first * columns // rows - reach)
        high = min(columns, stop * columns // rows + reach)
        odds = []
        for (a, b), prior in BEADS.items():
            (left, size, cost), (right, sizes, costs) = runs[0][a], runs[1][b]
            shared = (left[first:stop].multiply(likeness.shared) @ right[low:high].T).toarray()
            shared += prior + cost[first:stop, None] + costs[low:high]
            odds.append(shared + _length_odds(size[first:stop, None], sizes[low:high]))
        ends = np.arange(low, high + 1)
        for row in range(stop - first):
            options = np.full((len(beads), len(ends)), -np.inf)
            for bead, (a, b) in enumerate(BEADS):
                if a <= len(totals):
                    options[bead, b:] = totals[-a][ends[:-b]] + odds[bead][row, b - 1 :]
            options[-2] = totals[-1][ends] + UNMATCHED
            best = np.maximum.accumulate(options.max(0) - UNMATCHED * ends) + UNMATCHED * ends
            options[-1, 1:] = best[:-1] + UNMATCHED
            steps.append((low, options.argmax(0).astype(np.int8)))
            totals = [*totals[-2:], np.pad(best, (low, columns - high), constant_values=-np.inf)]
    pairs = []
    while rows and columns:
        a, b = beads[steps[rows][1][columns - steps[rows][0]]]
        pairs += [(rows - a, rows - 1, columns - b, columns - 1)] * bool(a and b)
        rows, columns = rows - a, columns - b
    return np.array(pairs[::-1], int).reshape(-1, 4)
