"""Term lists in and out."""

from termlab.termbase.concepts import STATUSES, Concept, Term, Termbase
from termlab.termbase.decisions import DecisionLog
from termlab.termbase.entry import Entry, TermList, entry_columns
from termlab.termbase.reading import read_termbase, read_terms
from termlab.termbase.spreadsheets import guard, unguard, write_table
from termlab.termbase.tables import format_table
from termlab.termbase.writing import FORMATS, check_format, write_glossary

__all__ = [
    "FORMATS",
    "STATUSES",
    "Concept",
    "DecisionLog",
    "Entry",
    "Term",
    "TermList",
    "Termbase",
    "check_format",
    "entry_columns",
    "format_table",
    "guard",
    "read_termbase",
    "read_terms",
    "unguard",
    "write_glossary",
    "write_table",
]
