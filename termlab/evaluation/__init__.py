"""How well ranked lists find the terms of a gold standard, and why they fail."""

from termlab.evaluation.acter import load_acter
from termlab.evaluation.comparison import evaluate
from termlab.evaluation.consensus import Agreement
from termlab.evaluation.data_size import study_data_size
from termlab.evaluation.evaluation import TABLES, Evaluation, by_corpus
from termlab.evaluation.false_positives import CAUSES, OTHER
from termlab.evaluation.gold import GoldLists, read_gold
from termlab.evaluation.metrics import average_precision
from termlab.evaluation.missed import STAGES
from termlab.evaluation.naming import Lists, name_systems

__all__ = [
    "CAUSES", "OTHER", "STAGES", "TABLES", "Agreement", "Evaluation", "GoldLists", "Lists",
    "average_precision", "by_corpus", "evaluate", "load_acter", "name_systems", "read_gold",
    "study_data_size",
]  # fmt: skip
