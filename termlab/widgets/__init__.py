"""The workbench's widgets. With TERMLAB_STATIC=1 each shows HTML that needs no kernel."""

from termlab.widgets.corpus_chooser import CorpusChooser, FileChooser
from termlab.widgets.error_explorer import ErrorExplorer
from termlab.widgets.paging import table
from termlab.widgets.pattern_editor import PatternEditor
from termlab.widgets.reference_chooser import ReferenceChooser
from termlab.widgets.reviewing import Reviewer
from termlab.widgets.scoring_explorer import ScoringExplorer
from termlab.widgets.segments import TranslationExplorer
from termlab.widgets.worked_example import WorkedExample

__all__ = [
    "CorpusChooser",
    "ErrorExplorer",
    "FileChooser",
    "PatternEditor",
    "ReferenceChooser",
    "Reviewer",
    "ScoringExplorer",
    "TranslationExplorer",
    "WorkedExample",
    "table",
]
