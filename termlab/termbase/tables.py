"""Glossaries as tables: for spreadsheets, programs, CAT tools and the terminal."""

import csv
import json
import logging
import math
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from termlab.display import text_table
from termlab.errors import TermlabError
from termlab.termbase.entry import Entry, Glossary, as_text, columns_of, remark

log = logging.getLogger(__name__)

FORMULA = re.compile(r"'*[=+\-@]")
XLSX_ROWS = 1_048_576
XLSX_CELL = 32_767
WIDE_COLUMNS = {"term", "translation", "alternatives", "forms", "translation_forms", "source"}
TERMINAL_COLUMNS = ("rank", "term", "translation", "confidence", "inconsistent", "alternatives",
                    "score", "frequency", "documents")  # fmt: skip


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    >>> guard("=1+1"), unguard(guard("'=1+1")), unguard("'grammar'")
    ("'=1+1", "'=1+1", "'grammar'")
    """
    return f"'{text}" if FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text.removeprefix("'") if FORMULA.match(text) else text


def write_csv(glossary: Glossary, path: Path, dialect: str = "excel") -> None:
    """Write UTF-8 with a byte-order mark, without which Excel garbles accents."""
    columns = columns_of(glossary.entries)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, dialect)
        writer.writerow(columns)
        writer.writerows([_cell(entry.get(key)) for key in columns] for entry in glossary.entries)


def _cell(value: Any) -> str:
    return as_text(value) if isinstance(value, int | float) else guard(as_text(value))


def write_tsv(glossary: Glossary, path: Path) -> None:
    write_csv(glossary, path, "excel-tab")


def write_xlsx(glossary: Glossary, path: Path) -> None:
    """Write typed cells, so that no term turns into a formula, a date or a link."""
    from xlsxwriter import Workbook

    entries, columns = glossary.entries, columns_of(glossary.entries)
    if len(entries) >= XLSX_ROWS:
        raise TermlabError(f"{len(entries):,} terms do not fit a sheet; write .csv or fewer terms")
    with path.open("wb") as file, Workbook(file, {"constant_memory": True}) as book:
        book.set_properties({"comments": glossary.signature})
        sheet, text = book.add_worksheet("Glossary"), book.add_format({"num_format": "@"})
        for column, key in enumerate(columns):
            width = 80 if key.startswith("example") else 32 if key in WIDE_COLUMNS else 13
            sheet.set_column(column, column, width)
        sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(entries), len(columns) - 1)
        for row, entry in enumerate(entries, 1):
            for column, value in enumerate(map(entry.get, columns)):
                if type(value) is int or (isinstance(value, float) and math.isfinite(value)):
                    sheet.write_number(row, column, value)
                elif cell := as_text(value):
                    sheet.write_string(row, column, cell[:XLSX_CELL], text)


def write_jsonl(glossary: Glossary, path: Path) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
    entries = (
        entry if math.isfinite(entry.get("score") or 0) else {**entry, "score": None}
        for entry in glossary.entries
    )
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        file.writelines(f"{encode(entry)}\n" for entry in entries)


def write_omegat(glossary: Glossary, path: Path) -> None:
    """Write source, target and comment. OmegaT skips a line that has only a source."""
    keys = ("pos", "forms", "alternatives", "inconsistent", "example", "example_translation",
            "source", "note")  # fmt: skip
    rows = (
        (entry["term"], entry.get("translation"), remark(entry, keys) or "termlab")
        for entry in glossary.entries
    )
    _write_tabbed(rows, path)


def write_deepl(glossary: Glossary, path: Path) -> None:
    """Write source and target. DeepL refuses an empty side and a repeated source."""
    pairs: dict[str, str] = {}
    for entry in glossary.entries:
        term, translation = (as_text(entry.get(key)).strip() for key in ("term", "translation"))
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

    >>> print(format_table([{"rank": 1, "term": "wind turbine", "score": 12.5}]))
    rank  term          score
       1  wind turbine  12.50
    """
    entries = list(entries)
    keys = [key for key in columns_of(entries) if key in TERMINAL_COLUMNS]
    return text_table([{key: _shown(entry.get(key)) for key in keys} for entry in entries])


def _shown(value: Any) -> Any:
    return value if type(value) in (int, float) else as_text(value or None)
