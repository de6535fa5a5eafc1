"""Rows as lines of text: for OmegaT, DeepL and the terminal."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from termlab.display import text_table
from termlab.errors import TermlabError
from termlab.termbase.entry import Entry, as_text, entry_columns, fields_as_text
from termlab.termbase.vocabulary import remark

log = logging.getLogger(__name__)

TERMINAL_COLUMNS = ("rank", "term", "translation", "confidence", "in_memory", "inconsistent",
                    "alternatives", "score", "frequency", "documents")  # fmt: skip
COMMENT_FIELDS = ("rank", "status", "definition", "kind", "long_form", "synonym_of", "pos", "forms",
                  "alternatives", "inconsistent", "example", "example_translation",
                  "source", "selected", "note")  # fmt: skip


def write_omegat(entries: Sequence[Entry], path: Path) -> None:
    """Write source, target and comment. OmegaT skips a line that has only a source."""
    comments = (
        remark(fields).removeprefix("note: ") or "termlab"
        for fields in fields_as_text(entries, COMMENT_FIELDS)
    )
    columns = entry_columns(entries, ("term", "translation")).values()
    _write_tabbed(zip(*columns, comments, strict=True), path)


def write_deepl(entries: Sequence[Entry], path: Path) -> None:
    """Write source and target. DeepL refuses an empty side and a repeated source."""
    pairs: dict[str, str] = {}
    for row in entries:
        term, translation = as_text(row.term).strip(), as_text(row.translations[:1]).strip()
        if term and translation and row.status != "forbidden":
            pairs.setdefault(term, translation)
    if not pairs:
        raise TermlabError("a DeepL glossary needs translations: use align, or another format")
    if left_out := len(entries) - len(pairs):
        log.warning("left out %d untranslated, repeated or forbidden terms", left_out)
    _write_tabbed(pairs.items(), path)


def _write_tabbed(rows: Iterable[Iterable[Any]], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines("\t".join(map(as_text, row)) + "\n" for row in rows)


def format_table(entries: Iterable[Entry]) -> str:
    """Return the main columns, lined up for a terminal.

    >>> print(format_table([Entry("wind turbine", score=12.5)]))
    term          score
    wind turbine  12.50
    """
    entries = list(entries)
    keys = [key for key in entry_columns(entries) if key in TERMINAL_COLUMNS]
    return text_table([{key: _shown(entry, key) for key in keys} for entry in entries])


def _shown(entry: Entry, key: str) -> Any:
    value = entry[key]
    if type(value) in (int, float):
        return value
    return as_text(value if key == "in_memory" else value or None)
