"""What the ranker learns from: the labelled candidates of a text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from termlab.arrays import Array, find
from termlab.ranker.anatomy import Anatomy
from termlab.ranker.habit import HABIT, is_generous
from termlab.ranker.network import Network, Table
from termlab.ranker.passes import first_table, second_table
from termlab.references import ContrastiveCounts

# A large text weighs less, or it would drown the others.
MOST_ROWS = 30_000
MOST_WORDS = 60_000
FREQUENCY_WEIGHT = 0.3  # users notice a mistake more the commoner the phrase is
NAME_WEIGHT = 2.5  # and a name among the terms more than other mistakes
FROM_SHIPPED_FILES = ("fields:", "its words in other fields:", "topic:")


class Lesson(NamedTuple):
    anatomy: Anatomy
    table: Table
    labels: Array
    """A row per candidate: whether it is a term, and whether it is a term or a name."""
    weight: Array
    """Of each candidate; 0 where its label is not known."""

    def bare(self) -> "Lesson":
        """Return it as in a language that has neither reference fields nor word vectors."""
        kept = (name for name in self.table if not name.startswith(FROM_SHIPPED_FILES))
        return self._replace(table={name: self.table[name] for name in kept})

    def after(self, first: Network) -> "Lesson":
        return self._replace(table=second_table(self.anatomy, self.table, first))


def label_views(views: Sequence[ContrastiveCounts], labels: Array, weight: float) -> list[Lesson]:
    """Carry the labels of the first view of a corpus over to the others, smaller or larger."""
    generous = is_generous(views[0], labels[:, 0])
    is_name = labels[:, 1] & ~labels[:, 0]
    lessons = []
    for counts in views:
        anatomy, rows = Anatomy(counts), find(views[0].keys, counts.keys)
        known = rows >= 0
        share = min(1, MOST_ROWS / max(known.sum(), 1)) * min(1, MOST_WORDS / counts.size)
        care = known * weight * share * (1 + FREQUENCY_WEIGHT * np.log(counts.frequency))
        care *= np.where(is_name[rows], NAME_WEIGHT, 1)
        table = {**first_table(anatomy), HABIT: np.full(len(counts), generous)}
        lessons.append(Lesson(anatomy, table, labels[rows], care))
    return lessons
