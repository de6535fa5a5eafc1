"""Fitting both passes to labelled candidates."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from termlab.arrays import Array, find
from termlab.counts import Counts
from termlab.measures.learned.anatomy import Anatomy
from termlab.measures.learned.model import Model
from termlab.measures.learned.network import Network, Table, stack
from termlab.measures.learned.passes import first_table, second_table

NEGATIVES_KEPT = 0.3
FULL_WEIGHT_ROWS = 25_000
WITHOUT_FIELDS = 0.15


class Lesson(NamedTuple):
    """One text's candidates, labelled."""

    anatomy: Anatomy
    table: Table
    labels: Array
    """A row per candidate: whether it is a term, and whether it is a term or a name."""
    weight: Array
    """Of each candidate; 0 where its label is not known."""

    @classmethod
    def of(cls, counts: Counts, keys: Array, labels: Array) -> "Lesson":
        """Label those of the candidates that have one of these sorted keys."""
        anatomy, rows = Anatomy(counts), find(keys, counts.keys)
        known = rows >= 0
        weight = known * min(1, FULL_WEIGHT_ROWS / max(known.sum(), 1))
        return cls(
            anatomy,
            first_table(anatomy),
            labels[rows],
            weight * (1 if counts.size < 100_000 else 0.5),
        )

    def without_fields(self) -> "Lesson":
        """Return it as it would be in a language that has no reference."""
        table = {name: values for name, values in self.table.items() if "fields:" not in name}
        return self._replace(table=table, weight=self.weight * WITHOUT_FIELDS)


def fit(lessons: Sequence[Lesson], seed: int = 0) -> Model:
    lessons = [*lessons, *(lesson.without_fields() for lesson in lessons)]
    first = _fit_pass(lessons, members=1, seed=seed)
    heard = [one._replace(table=second_table(one.anatomy, one.table, first)) for one in lessons]
    return Model(first, _fit_pass(heard, members=4, seed=seed + 1))


def _fit_pass(lessons: Sequence[Lesson], members: int, seed: int) -> Network:
    """Learn from all terms and a sample of the rest, weighted to stand for all of it."""
    random = np.random.default_rng(seed)
    names = list({name: None for lesson in lessons for name in lesson.table})
    x, y, weight = [], [], []
    for lesson in lessons:
        kept = np.where(lesson.labels[:, 1], 1, NEGATIVES_KEPT) * lesson.weight.clip(max=1)
        rows = np.flatnonzero(random.random(len(kept)) < kept)
        x.append(stack(lesson.table, names, rows))
        y.append(lesson.labels[rows])
        weight.append(lesson.weight[rows] / kept[rows])
    return Network.fit(names, *map(np.concatenate, (x, y, weight)), members=members, seed=seed)
