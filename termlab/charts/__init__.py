"""Altair charts of corpora, rankings and evaluations. They draw with no network."""

from termlab.charts.corpora import document_sizes, fields
from termlab.charts.errors import causes, stages
from termlab.charts.evaluations import (
    cutoffs,
    data_size,
    overlap,
    precision_recall,
    scores,
    union_against_intersection,
)
from termlab.charts.rankings import rank_movement, target_against_reference, term_by_field
from termlab.charts.showing import is_static, script_json, vega_script
from termlab.charts.style import PALETTE

__all__ = [
    "PALETTE",
    "causes",
    "cutoffs",
    "data_size",
    "document_sizes",
    "fields",
    "is_static",
    "overlap",
    "precision_recall",
    "rank_movement",
    "scores",
    "script_json",
    "stages",
    "target_against_reference",
    "term_by_field",
    "union_against_intersection",
    "vega_script",
]
