"""The workbench's widgets. With TERMLAB_STATIC=1 each shows a twin that needs no kernel."""

from termlab.widgets.corpora import CorpusChooser
from termlab.widgets.errors import ErrorExplorer
from termlab.widgets.examples import WorkedExample
from termlab.widgets.panel import table
from termlab.widgets.patterns import PatternEditor
from termlab.widgets.references import ReferenceChooser
from termlab.widgets.reviewing import Reviewer
from termlab.widgets.scoring import ScoringExplorer
from termlab.widgets.segments import TranslationExplorer

__all__ = [
    "CorpusChooser",
    "ErrorExplorer",
    "PatternEditor",
    "ReferenceChooser",
    "Reviewer",
    "ScoringExplorer",
    "TranslationExplorer",
    "WorkedExample",
    "table",
]
