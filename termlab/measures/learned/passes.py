"""Running a model over a corpus. What is worked out is kept for as long as the counts are."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from termlab.arrays import Array
from termlab.counts import Counts
from termlab.measures.learned import features, specificity
from termlab.measures.learned.anatomy import Anatomy, Columns
from termlab.measures.learned.echoes import echoes
from termlab.measures.learned.habit import HABIT, estimate_habit
from termlab.measures.learned.model import Model
from termlab.measures.learned.network import Network, Table, probability

FAMILIES = (
    features.grammar,
    features.spelling,
    features.frequency,
    features.unity,
    features.contexts,
    specificity.against_language,
    specificity.against_fields,
)


class Verdict(NamedTuple):
    model: Model
    table: Table
    log_odds: Array
    discount: Array
    """What the user's reference took off the log-odds."""


_tables: WeakKeyDictionary[Counts, Table] = WeakKeyDictionary()
_verdicts: WeakKeyDictionary[Counts, Verdict] = WeakKeyDictionary()


def first_table(anatomy: Anatomy) -> Table:
    """Return the features that need no model."""
    if anatomy.counts not in _tables:
        _tables[anatomy.counts] = _compact(one for family in FAMILIES for one in family(anatomy))
    return _tables[anatomy.counts]


def second_table(anatomy: Anatomy, table: Table, first: Network) -> Table:
    chance = probability(first.log_odds(table)[:, 0])
    return {**table, **_compact(echoes(anatomy, chance))}


def judge(counts: Counts, model: Model) -> Verdict:
    if counts not in _verdicts or _verdicts[counts].model.checksum != model.checksum:
        anatomy = Anatomy(counts)
        habit = {HABIT: estimate_habit(counts, model.habit)}
        table = second_table(anatomy, {**first_table(anatomy), **habit}, model.first)
        discount = specificity.discount(counts)
        log_odds = model.second.log_odds(table) - discount[:, None]
        _verdicts[counts] = Verdict(model, table, log_odds, discount)
    return _verdicts[counts]


def _compact(columns: Columns) -> Table:
    return {name: values.astype(np.float16) for name, values in columns}
