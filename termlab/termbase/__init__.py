"""Termbases and term lists, in and out.

A termbase is made of concepts, and a term list or a ranking of rows, which are entries. Every file
is read into concepts, and `conversion` turns either into the other. Start at `termbase`.
"""

from termlab.termbase.concepts import STATUSES, Concept, Term
from termlab.termbase.decisions import DecisionLog
from termlab.termbase.entry import Entry, TermList, entry_columns, without_collection
from termlab.termbase.field_names import NO, YES
from termlab.termbase.table_files import unguard, write_table
from termlab.termbase.termbase import Termbase, Terms, read_known, read_termbase, read_terms
from termlab.termbase.writing import FORMATS, check_format, format_table, write_glossary

__all__ = [
    "FORMATS", "NO", "STATUSES", "YES", "Concept", "DecisionLog", "Entry", "Term", "TermList",
    "Termbase", "Terms", "check_format", "entry_columns", "format_table", "read_known",
    "read_termbase", "read_terms", "unguard", "without_collection", "write_glossary", "write_table",
]  # fmt: skip
