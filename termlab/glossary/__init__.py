"""Term lists in and out."""

from termlab.glossary.decisions import Decision, DecisionLog
from termlab.glossary.entry import Entry
from termlab.glossary.reading import read_terms
from termlab.glossary.tables import format_table, guard
from termlab.glossary.term_list import ListedTerm, TermList
from termlab.glossary.writing import FORMATS, check_format, write_glossary

__all__ = [
    "FORMATS",
    "Decision",
    "DecisionLog",
    "Entry",
    "ListedTerm",
    "TermList",
    "check_format",
    "format_table",
    "guard",
    "read_terms",
    "write_glossary",
]
