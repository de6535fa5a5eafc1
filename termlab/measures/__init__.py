"""Measures: pure functions from counts to scores. Importing a module registers its measures."""

from termlab.measures import distribution, keyness, kubo, learned, structure, unithood, vote
from termlab.measures.explanation import Details, Explanation
from termlab.measures.registry import MEASURES, Measure, get_measure, measure
from termlab.measures.vote import fuse

DEFAULT_MEASURE = "learned"

__all__ = [
    "DEFAULT_MEASURE",
    "MEASURES",
    "Details",
    "Explanation",
    "Measure",
    "distribution",
    "fuse",
    "get_measure",
    "keyness",
    "kubo",
    "learned",
    "measure",
    "structure",
    "unithood",
    "vote",
]
