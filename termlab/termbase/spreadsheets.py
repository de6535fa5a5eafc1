"""Write any table as XLSX, CSV, TSV, JSON Lines or LaTeX, so that its text stays text."""

import csv
import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from termlab.display import latex_table
from termlab.errors import TermlabError, choose
from termlab.files import written_whole
from termlab.termbase.entry import as_text

if TYPE_CHECKING:
    import pandas as pd

Columns = Mapping[str, Sequence[Any]]

FORMULA = re.compile(r"'*[=+\-@]")
XLSX_ROWS = 1_048_576
XLSX_CELL = 32_767


def write_table(table: "pd.DataFrame | Columns", path: str | Path, *, signature: str = "") -> None:
    """Write a DataFrame, or a dict of columns, in the format of the path's suffix."""
    path = Path(path).expanduser()
    write = choose(WRITERS, path.suffix.lower(), "table format")
    columns = {str(name): list(values) for name, values in table.items()}
    with written_whole(path) as draft:
        write(columns, draft, signature)


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    >>> guard("=1+1"), unguard(guard("'=1+1")), unguard("'grammar'")
    ("'=1+1", "'=1+1", "'grammar'")
    """
    return f"'{text}" if FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text.removeprefix("'") if FORMULA.match(text) else text


def write_csv(columns: Columns, path: Path, signature: str = "", dialect: str = "excel") -> None:
    """Write UTF-8 with a byte-order mark, without which Excel garbles accents."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, dialect)
        writer.writerow(map(guard, columns))
        writer.writerows(zip(*(map(_cell, values) for values in columns.values()), strict=True))


def _cell(value: Any) -> str:
    return as_text(value) if isinstance(value, int | float) else guard(as_text(value))


def write_tsv(columns: Columns, path: Path, signature: str = "") -> None:
    write_csv(columns, path, dialect="excel-tab")


def write_xlsx(columns: Columns, path: Path, signature: str = "") -> None:
    """Write typed cells, so that no term turns into a formula, a date or a link."""
    from xlsxwriter import Workbook

    rows = list(zip(*columns.values(), strict=True))
    if len(rows) >= XLSX_ROWS:
        raise TermlabError(f"{len(rows):,} rows do not fit a sheet; write .csv or fewer terms")
    with path.open("wb") as file, Workbook(file, {"constant_memory": True}) as book:
        book.set_properties({"comments": signature})
        sheet, text = book.add_worksheet("Glossary"), book.add_format({"num_format": "@"})
        for column, (name, values) in enumerate(columns.items()):
            longest = max(len(as_text(value)) for value in [name, *values[:100]])
            sheet.set_column(column, column, min(longest + 4, 80))
            sheet.write_string(0, column, name, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(columns) - 1)
        for row, cells in enumerate(rows, 1):
            for column, value in enumerate(cells):
                if type(value) is int or (isinstance(value, float) and math.isfinite(value)):
                    sheet.write_number(row, column, value)
                elif cell := as_text(value):
                    sheet.write_string(row, column, cell[:XLSX_CELL], text)


def write_jsonl(columns: Columns, path: Path, signature: str = "") -> None:
    encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
    rows = zip(*map(_finite, columns.values()), strict=True)
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        file.writelines(f"{encode(dict(zip(columns, row, strict=True)))}\n" for row in rows)


def _finite(values: Iterable[Any]) -> list[Any]:
    return [None if isinstance(one, float) and not math.isfinite(one) else one for one in values]


def write_latex(columns: Columns, path: Path, signature: str = "") -> None:
    path.write_text(latex_table(columns, signature) + "\n", encoding="utf-8")


WRITERS = {
    ".xlsx": write_xlsx,
    ".csv": write_csv,
    ".tsv": write_tsv,
    ".jsonl": write_jsonl,
    ".tex": write_latex,
}
