"""The metrics of one ranked list. `hits` says for each rank whether it holds a gold term."""

import numpy as np
from numpy.typing import ArrayLike

from termlab.arrays import Array


def ratio(part: float, whole: float) -> float:
    """Divide, with 0 for a share of nothing."""
    return float(part / whole) if whole else 0.0


def precision_at_ranks(hits: ArrayLike) -> Array:
    """Return P@k, the share of hits among the first k, for every k.

    >>> precision_at_ranks([1, 0, 1, 1, 0]).round(2)
    array([1.  , 0.5 , 0.67, 0.75, 0.6 ])
    """
    found = np.cumsum(np.asarray(hits))
    return found / np.arange(1, len(found) + 1)


def f1_at_ranks(hits: Array, gold_size: int) -> Array:
    """Return 2PR / (P + R), which is 2 * found / (k + gold size), for every k."""
    return 2 * np.cumsum(hits) / (np.arange(1, len(hits) + 1) + gold_size)


def average_precision(hits: ArrayLike, gold_size: int) -> float:
    """Return the usual AP: the sum of P@k over the ranks with a hit, divided by the gold size.

    Unlike scikit-learn's, it counts the gold terms that the list lacks.

    >>> round(average_precision([1, 0, 1, 1, 0], 6), 4)
    0.4028
    """
    return ratio(precision_at_ranks(hits)[np.asarray(hits, bool)].sum(), gold_size)


def metrics_at(hits: Array, gold_size: int, k: int) -> dict[str, float]:
    """Return every metric of the first k ranks. Ranks past the end of the list are misses.

    "AP ranks" is the mean of P@k over all ranks (Brkic Bakaric et al., equation 3), and "AP hits"
    the mean over the ranks with a hit (Schone and Jurafsky's). Neither depends on recall.

    >>> figures = metrics_at(np.array([1, 0, 1, 1, 0]), 6, 5)
    >>> round(figures["AP ranks"], 4), round(figures["AP hits"], 4)
    (0.7033, 0.8056)
    """
    hits = np.pad(hits[:k], (0, max(k - len(hits), 0)))
    found = int(hits.sum())
    return {
        "P": ratio(found, k),
        "R": ratio(found, gold_size),
        "F1": ratio(2 * found, k + gold_size),
        "AP": average_precision(hits, gold_size),
        "AP ranks": ratio(precision_at_ranks(hits).sum(), k),
        "AP hits": average_precision(hits, found),
    }


def curve_ranks(hits: Array, points: int) -> Array:
    """Pick at most so many ranks that draw the precision-recall curve: even steps of recall, and
    the end of the list.

    >>> curve_ranks(np.array([1, 1, 1, 0, 1, 1, 0]), 4)
    array([1, 3, 6, 7])
    """
    ranks = np.flatnonzero(hits) + 1
    steps = np.linspace(0, len(ranks) - 1, min(points - 1, len(ranks))).round().astype(int)
    return np.union1d(ranks[steps], np.arange(1, len(hits) + 1)[-1:])
