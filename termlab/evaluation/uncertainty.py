"""Confidence intervals and a paired test. They treat the candidates as a sample, and are closed
formulas: nothing is resampled, so nothing depends on a seed."""

from math import erfc, sqrt
from statistics import NormalDist

import numpy as np

from termlab.arrays import Array
from termlab.evaluation.metrics import precision_at_ranks, ratio

LEVEL = 0.05
Z = NormalDist().inv_cdf(1 - LEVEL / 2)

Interval = tuple[float, float]


def wilson_interval(successes: float, trials: float) -> Interval:
    """Return Wilson's score interval for a proportion.

    >>> np.round(wilson_interval(3, 5), 3)
    array([0.231, 0.882])
    """
    centre = successes + Z**2 / 2
    reach = Z * sqrt(ratio(successes * max(trials - successes, 0), trials) + Z**2 / 4)
    return max((centre - reach) / (trials + Z**2), 0), min((centre + reach) / (trials + Z**2), 1)


def f1_interval(found: int, selected: int, gold_size: int) -> Interval:
    """F1 is 2J / (1 + J), where J is a proportion: of the selected or gold terms, those in both."""
    low, high = wilson_interval(found, selected + gold_size - found)
    return 2 * low / (1 + low), 2 * high / (1 + high)


def ap_shares(hits: Array, gold_size: int) -> Array:
    """Split AP among the ranks. A share is the derivative of AP by that candidate's weight: a
    hit adds its own precision and lifts the later hits, and a miss lowers them.

    >>> print(ap_shares(np.array([1, 0, 1, 1, 0]), 6).sum().round(4))
    0.4028
    """

    def from_here_on(values: Array) -> Array:
        return np.cumsum(values[::-1])[::-1]

    precision, pull = precision_at_ranks(hits), hits / np.arange(1, len(hits) + 1)
    shares = hits * (precision + from_here_on(pull)) - from_here_on(pull * precision)
    return shares / max(gold_size, 1)


def ap_interval(hits: Array, gold_size: int) -> Interval:
    """Return Wilson's interval for a proportion with AP's value and delta-method variance."""
    shares = ap_shares(hits, gold_size)
    ap = float(shares.sum())
    per_term = ratio(ap, gold_size)
    variance = ((shares - hits * per_term) ** 2).sum() + (gold_size - hits.sum()) * per_term**2
    trials = ap * (1 - ap) / variance if variance > 1e-20 else gold_size
    return wilson_interval(ap * trials, trials)


def intervals(hits: Array, cut_off: int, gold_size: int) -> dict[str, float]:
    """Return "P low", "P high" and so on: P, R and F1 at the cut-off, and AP."""
    found = int(hits[:cut_off].sum())
    ends = {"P": wilson_interval(found, cut_off), "R": wilson_interval(found, gold_size)}
    ends |= {"F1": f1_interval(found, cut_off, gold_size), "AP": ap_interval(hits, gold_size)}
    return {
        f"{name} {end}": float(ends[name][at])
        for name in ends
        for at, end in enumerate(["low", "high"])
    }


def sign_flip_test(differences: Array) -> float:
    """Return the two-sided p that paired differences sum this far from 0 if each sign is chance.

    It is the normal approximation with a continuity correction, which for differences of 1 and -1
    is McNemar's test.

    >>> round(sign_flip_test(np.array([1] * 15 + [-1] * 5)), 3)
    0.044
    """
    squares = float(np.square(differences).sum())
    typical_step = ratio(squares, np.abs(differences).sum())
    distance = max(abs(differences.sum()) - typical_step, 0)
    return erfc(ratio(distance, sqrt(2 * squares)))


def holm(p: Array) -> Array:
    """Correct p-values for the number of tests, by Holm's method.

    >>> holm(np.array([0.04, 0.01, 0.03]))
    array([0.06, 0.03, 0.06])
    """
    order = np.argsort(p)
    corrected = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(corrected, 1)[np.argsort(order)]
