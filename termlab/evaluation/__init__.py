"""How well ranked lists find the terms of a gold standard, and why they fail."""

from termlab.evaluation.acter import load_acter
from termlab.evaluation.comparison import evaluate
from termlab.evaluation.consensus import Agreement
from termlab.evaluation.data_size import study_data_size
from termlab.evaluation.evaluation import Evaluation, by_corpus
from termlab.evaluation.false_positives import CAUSES, OTHER
from termlab.evaluation.gold import read_gold
from termlab.evaluation.missed import STAGES
from termlab.evaluation.naming import name_systems

__all__ = [
    "CAUSES", "OTHER", "STAGES", "Agreement", "Evaluation", "by_corpus", "evaluate", "load_acter",
    "name_systems", "read_gold", "study_data_size",
]  # fmt: skip
