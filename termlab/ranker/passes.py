"""Running a model over a corpus. What is worked out is kept for as long as the counts are."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from termlab.arrays import Array
from termlab.ranker import features, specificity
from termlab.ranker.anatomy import Anatomy, Columns
from termlab.ranker.echoes import echoes
from termlab.ranker.habit import HABIT, estimate_habit
from termlab.ranker.model import Model
from termlab.ranker.network import Network, Table, probability
from termlab.references import ContrastiveCounts

FAMILIES = (
    features.grammar,
    features.spelling,
    features.frequency,
    features.unity,
    features.contexts,
    specificity.against_language,
    specificity.against_fields,
)
PROMINENT_FROM = 20  # occurrences


class Verdict(NamedTuple):
    model: Model
    table: Table
    log_odds: Array
    """A column without names and one with them, as in each adjustment."""
    adjustments: dict[str, Array]
    """What the log-odds hold besides the network's, by the words that explain it."""


_tables: WeakKeyDictionary[ContrastiveCounts, Table] = WeakKeyDictionary()
_verdicts: WeakKeyDictionary[ContrastiveCounts, Verdict] = WeakKeyDictionary()


def first_table(anatomy: Anatomy) -> Table:
    """Return the features that need no model."""
    if anatomy.counts not in _tables:
        _tables[anatomy.counts] = _compact(one for family in FAMILIES for one in family(anatomy))
    return _tables[anatomy.counts]


def second_table(anatomy: Anatomy, table: Table, first: Network) -> Table:
    chance = probability(first.log_odds(table)[:, 0])
    return {**table, **_compact(echoes(anatomy, chance))}


def prominence(log_odds: Array, frequency: Array) -> Array:
    """Lift a corpus's core terms. Training has too few of them, so the network is too timid."""
    return probability(log_odds) * np.log1p(frequency / PROMINENT_FROM)[:, None]


def judge(counts: ContrastiveCounts, model: Model) -> Verdict:
    if counts not in _verdicts or _verdicts[counts].model.checksum != model.checksum:
        anatomy = Anatomy(counts)
        habit = {HABIT: estimate_habit(counts, model.habit)}
        table = second_table(anatomy, {**first_table(anatomy), **habit}, model.first)
        log_odds = model.second.log_odds(table)
        adjustments = {
            "being both likely and frequent": model.prominence
            * prominence(log_odds, counts.frequency),
            "its use in your reference": -specificity.discount(counts)[:, None].repeat(2, axis=1),
        }
        _verdicts[counts] = Verdict(model, table, log_odds + sum(adjustments.values()), adjustments)
    return _verdicts[counts]


def _compact(columns: Columns) -> Table:
    return {name: values.astype(np.float16) for name, values in columns}
