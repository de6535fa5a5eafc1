"""Which habit of annotation suits a text.

Some gold lists keep to the established terms; others, made of abstracts, take nearly every
technical noun phrase. A network that is not told the habit guesses it from accidents, such as the
language. So it is told in training, and for a new text the habit is estimated from one figure.
"""

from collections.abc import Sequence

import numpy as np

from termlab.arrays import Array, count_pairs
from termlab.candidates import Counts
from termlab.ranker.network import probability

HABIT = "habit: generous"
GENEROUS_SHARE = 0.15  # ACTER has under 0.08, GENIA and ACL RD-TEC over 0.2
MOST_GENEROUS = 0.7  # wrongly taking the generous habit costs more than rightly taking it gains
PASSAGE_TOKENS = 400


def is_generous(counts: Counts, is_term: Array) -> bool:
    """Tell whether a gold list takes many of the noun phrases that occur only once."""
    rare = (counts.frequency == 1) & (counts.independent == 1) & (counts.length > 1)
    return bool(is_term[rare].sum() > GENEROUS_SHARE * rare.sum())


def density(counts: Counts) -> float:
    """Return the distinct candidates per word of a passage."""
    return len(count_pairs(counts.mentions.start // PASSAGE_TOKENS, counts.term)[0]) / counts.size


def fit_habit(densities: Sequence[float], generous: Sequence[bool], weights: Array) -> Array:
    """Return the height, slope and intercept of a logistic curve from density to habit."""
    from sklearn.linear_model import LogisticRegression

    if len(set(generous)) == 1:
        return np.array([2.0 * generous[0], 0, 0])  # flat, at half its height
    line = LogisticRegression(C=100).fit(np.c_[densities], generous, weights / weights.mean())
    return np.array([MOST_GENEROUS, line.coef_.item(), line.intercept_.item()])


def estimate_habit(counts: Counts, curve: Array) -> Array:
    height, slope, intercept = curve
    return np.full(
        len(counts), height * probability(slope * density(counts) + intercept), np.float16
    )
