"""Term lists in and out."""

from termlab.termbase.decisions import Decision, DecisionLog
from termlab.termbase.entry import Entry
from termlab.termbase.reading import read_terms
from termlab.termbase.tables import format_table, guard
from termlab.termbase.term_list import ListedTerm, TermList
from termlab.termbase.writing import FORMATS, check_format, write_glossary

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
