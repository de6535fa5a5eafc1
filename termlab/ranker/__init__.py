"""The default measure: a small trained ranker over the wide net. See docs/model-card.md."""

from pathlib import Path

import numpy as np

from termlab.arrays import Array
from termlab.measures.explanation import Details
from termlab.measures.registry import measure
from termlab.ranker.anatomy import Anatomy
from termlab.ranker.fitting import fit
from termlab.ranker.kinds import KINDS, check_kinds, kinds_by_rule
from termlab.ranker.lessons import Lesson, label_views
from termlab.ranker.model import Model, get_model
from termlab.ranker.network import probability
from termlab.ranker.passes import first_table, judge
from termlab.ranker.reasons import give_reasons
from termlab.ranker.topics import unit, word_vectors
from termlab.references import ContrastiveCounts

DEFAULT_MEASURE = "learned"

__all__ = [
    "DEFAULT_MEASURE",
    "KINDS",
    "Lesson",
    "Model",
    "check_kinds",
    "feature_matrix",
    "fit",
    "kinds_by_rule",
    "label_views",
    "learned",
    "unit",
    "word_vectors",
]

ModelOption = Model | str | Path | None


def best_expected_f1(probabilities: Array) -> int:
    """Return the cut-off with the highest expected F1, given probabilities from the best down.

    >>> best_expected_f1(np.array([0.9, 0.8, 0.2, 0.1]))
    2
    """
    if not len(probabilities):
        return 0
    found = np.cumsum(probabilities)
    return int(np.argmax(found / (np.arange(1, len(found) + 1) + found[-1]))) + 1


def _reasons(counts: ContrastiveCounts, row: int, names: bool, model: ModelOption) -> Details:
    return give_reasons(judge(counts, get_model(model)), row, int(names))


@measure(
    "learned",
    "1 / (1 + exp(-({average candidate} + {raised} - {lowered})))",
    details=_reasons,
    cut_off=best_expected_f1,
    wide=True,
    contrastive=True,
)
def learned(counts: ContrastiveCounts, *, names: bool = False, model: ModelOption = None) -> Array:
    """The probability of being a term, by a ranker trained on annotated corpora.

    With `names`, it is that of being a term or a name. `model` is from `train`, or its file.
    """
    return probability(judge(counts, get_model(model)).log_odds[:, int(names)])


def feature_matrix(counts: ContrastiveCounts, rows: Array) -> Array:
    """Return the features of these rows of the wide counts, in the corpus's own standard units.

    No trained weights go into them.
    """
    table = first_table(Anatomy(counts))
    step = len(counts) // 20_000 + 1
    matrix = np.empty((len(table), len(rows)), np.float32)
    for standard, values in zip(matrix, table.values(), strict=True):
        sample = values[::step].astype(np.float32)
        standard[:] = (values[rows] - sample.mean()) / (sample.std() + 0.01)
    return matrix.T.clip(-4, 4)
