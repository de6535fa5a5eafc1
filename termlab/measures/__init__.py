"""Measures: pure functions from counts to scores. Importing a module registers its measures."""

from termlab.measures import containment, distribution, keyness, kubo, unithood, vote
from termlab.measures.explanation import Details, Explanation
from termlab.measures.registry import MEASURES, Measure, Scores, get_measure, measure
from termlab.measures.vote import fuse

__all__ = [
    "MEASURES",
    "Details",
    "Explanation",
    "Measure",
    "Scores",
    "containment",
    "distribution",
    "fuse",
    "get_measure",
    "keyness",
    "kubo",
    "measure",
    "unithood",
    "vote",
]
