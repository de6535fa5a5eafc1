"""The learned default: its features, the context model, kinds, training and explanations."""

from termlab.ranker.kinds import KINDS, check_kinds, kinds_by_rule
from termlab.ranker.model import Model
from termlab.ranker.prediction import DEFAULT_MEASURE, Prediction, learned
from termlab.ranker.vectors import unit, word_vectors

__all__ = [
    "DEFAULT_MEASURE",
    "KINDS",
    "Model",
    "Prediction",
    "check_kinds",
    "kinds_by_rule",
    "learned",
    "unit",
    "word_vectors",
]
