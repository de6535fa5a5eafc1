"""Altair charts of corpora, rankings and evaluations. They draw with no network."""

from termlab.charts.corpora import document_sizes
from termlab.charts.errors import causes, stages
from termlab.charts.evaluations import (
    cutoffs,
    data_size,
    overlap,
    precision_recall,
    scores,
    union_against_intersection,
)
from termlab.charts.rankings import rank_movement, target_against_reference
from termlab.charts.saving import save
from termlab.charts.showing import is_static, script_json, vega_script

__all__ = [
    "causes",
    "cutoffs",
    "data_size",
    "document_sizes",
    "is_static",
    "overlap",
    "precision_recall",
    "rank_movement",
    "save",
    "scores",
    "script_json",
    "stages",
    "target_against_reference",
    "union_against_intersection",
    "vega_script",
]
