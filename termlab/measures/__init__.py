"""Measures: pure functions from counts to scores. Importing a module registers its measures."""

from termlab.measures import kubo
from termlab.measures.explanation import Details, Explanation
from termlab.measures.registry import MEASURES, Measure, get_measure, measure

DEFAULT_MEASURE = "c-value"

__all__ = [
    "DEFAULT_MEASURE",
    "MEASURES",
    "Details",
    "Explanation",
    "Measure",
    "get_measure",
    "kubo",
    "measure",
]
