"""Termbases and term lists, in and out."""

from termlab.termbase.concepts import STATUSES, Concept, Term
from termlab.termbase.decisions import DecisionLog
from termlab.termbase.entry import Entry, TermList, entry_columns, without_collection
from termlab.termbase.library import Termbase, Terms, read_known, read_termbase, read_terms
from termlab.termbase.spreadsheets import unguard, write_table
from termlab.termbase.vocabulary import NO, YES
from termlab.termbase.writing import FORMATS, check_format, format_table, write_glossary

__all__ = [
    "FORMATS", "NO", "STATUSES", "YES", "Concept", "DecisionLog", "Entry", "Term", "TermList",
    "Termbase", "Terms", "check_format", "entry_columns", "format_table", "read_known",
    "read_termbase", "read_terms", "unguard", "without_collection", "write_glossary", "write_table",
]  # fmt: skip
