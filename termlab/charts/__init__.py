"""Altair charts of corpora, rankings and evaluations. They draw with no network."""

from termlab.charts.evaluations import (
    causes,
    cutoffs,
    data_size,
    overlap,
    precision_recall,
    scores,
    stages,
    union_against_intersection,
)
from termlab.charts.rankings import document_sizes, rank_movement, target_against_reference
from termlab.charts.showing import save

__all__ = [
    "causes",
    "cutoffs",
    "data_size",
    "document_sizes",
    "overlap",
    "precision_recall",
    "rank_movement",
    "save",
    "scores",
    "stages",
    "target_against_reference",
    "union_against_intersection",
]
