"""Glossaries as tables: for spreadsheets, programs, CAT tools and the terminal."""

import logging
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from termlab.display import text_table
from termlab.errors import TermlabError
from termlab.termbase.entry import Entry, Glossary, as_text, entry_columns, remark
from termlab.termbase.spreadsheets import WRITERS

log = logging.getLogger(__name__)

TERMINAL_COLUMNS = ("rank", "term", "translation", "confidence", "inconsistent", "alternatives",
                    "score", "frequency", "documents")  # fmt: skip


def table_writer(suffix: str) -> Callable[[Glossary, Path], None]:
    return lambda one, path: WRITERS[suffix](entry_columns(one.entries), path, one.signature)


def write_omegat(glossary: Glossary, path: Path) -> None:
    """Write source, target and comment. OmegaT skips a line that has only a source."""
    keys = ("pos", "forms", "alternatives", "inconsistent", "example", "example_translation",
            "source", "note")  # fmt: skip
    rows = (
        (entry["term"], entry.translation, remark(entry, keys) or "termlab")
        for entry in glossary.entries
    )
    _write_tabbed(rows, path)


def write_deepl(glossary: Glossary, path: Path) -> None:
    """Write source and target. DeepL refuses an empty side and a repeated source."""
    pairs: dict[str, str] = {}
    for entry in glossary.entries:
        term, translation = (as_text(entry[key]).strip() for key in ("term", "translation"))
        if term and translation:
            pairs.setdefault(term, translation)
    if not pairs:
        raise TermlabError("a DeepL glossary needs translations: use align, or another format")
    if left_out := len(glossary.entries) - len(pairs):
        log.warning("left out %d untranslated or repeated terms, which DeepL refuses", left_out)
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
    return text_table([{key: _shown(entry[key]) for key in keys} for entry in entries])


def _shown(value: Any) -> Any:
    return value if type(value) in (int, float) else as_text(value or None)
