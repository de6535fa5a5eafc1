"""How well ranked lists find the terms of a gold standard, and why they fail."""

from termlab.evaluation.acter import load_acter
from termlab.evaluation.comparison import evaluate
from termlab.evaluation.data_size import study_data_size
from termlab.evaluation.evaluation import Evaluation
from termlab.evaluation.false_positives import CAUSES, OTHER
from termlab.evaluation.metrics import average_precision
from termlab.evaluation.missed import STAGES
from termlab.evaluation.occurrences import locate

__all__ = [
    "CAUSES",
    "OTHER",
    "STAGES",
    "Evaluation",
    "average_precision",
    "evaluate",
    "load_acter",
    "locate",
    "study_data_size",
]
