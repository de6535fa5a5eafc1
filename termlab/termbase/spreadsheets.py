"""Write any table as XLSX, CSV, TSV, JSON Lines or LaTeX, so that its text stays text."""

import csv
import io
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self
from zipfile import ZIP_DEFLATED, ZipFile

from termlab.display import latex_table
from termlab.errors import TermlabError, choose
from termlab.files import PathLike, written_whole
from termlab.termbase.entry import UNWRITABLE, as_text

if TYPE_CHECKING:
    import pandas as pd

FORMULA = re.compile(r"'*[=+\-@]")
XLSX_ROWS = 1_048_576
XLSX_CELL = 32_767
XLSX_SPECIAL = re.compile(rf"[<>&]|_x|{UNWRITABLE.pattern}")


class Sheet(NamedTuple):
    name: str
    header: list[str]
    columns: list[list[Any]]

    @classmethod
    def of(cls, name: str, table: "pd.DataFrame | Mapping[str, Iterable[Any]]") -> Self:
        return cls(name, list(map(str, table)), [list(values) for _, values in table.items()])

    def rows(self, convert: Callable[[Any], Any]) -> Iterator[tuple[Any, ...]]:
        return zip(*(map(convert, values) for values in self.columns), strict=True)


def write_table(
    table: "pd.DataFrame | Mapping[str, Iterable[Any]]",
    path: PathLike,
    *,
    signature: str = "",
    inputs: object = (),
) -> None:
    """Write a DataFrame, or a dict of columns, in the format of the path's suffix."""
    write = choose(WRITERS, Path(path).suffix.lower(), "table format")
    with written_whole(path, inputs) as draft:
        write([Sheet.of("Table", table)], draft, signature)


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    >>> guard("=1+1"), unguard(guard("'=1+1")), unguard("'grammar'")
    ("'=1+1", "'=1+1", "'grammar'")
    """
    return f"'{text}" if FORMULA.match(text) and text != "-" else text


def unguard(text: str) -> str:
    return text.removeprefix("'") if FORMULA.match(text) else text


def write_csv(
    sheets: Sequence[Sheet], path: Path, signature: str = "", delimiter: str = ","
) -> None:
    """Write UTF-8 with a byte-order mark, without which Excel garbles accents."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerow(map(_csv_cell, sheets[0].header))
        writer.writerows(sheets[0].rows(_csv_cell))


def _csv_cell(value: Any) -> str:
    if isinstance(value, int | float):
        return as_text(value) if value == value else ""
    if isinstance(value, str) and not value.isprintable():
        return guard(UNWRITABLE.sub(" ", value).strip())
    return guard(as_text(value))


def write_tsv(sheets: Sequence[Sheet], path: Path, signature: str = "") -> None:
    write_csv(sheets, path, delimiter="\t")


def write_xlsx(sheets: Sequence[Sheet], path: Path, signature: str = "") -> None:
    """Write typed cells, so that no term turns into a formula, a date or a link.

    XlsxWriter makes the workbook and its headers. The rows are put in as text, which is faster.
    """
    parts = {f"xl/worksheets/sheet{number}.xml": one for number, one in enumerate(sheets, 1)}
    with (
        ZipFile(_headed_workbook(sheets, signature)) as book,
        ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as package,
    ):
        for name in book.namelist():
            if name not in parts:
                package.writestr(name, book.read(name))
                continue
            head, end, tail = book.read(name).decode().partition("</sheetData>")
            size = re.findall("<autoFilter (.*?)>", tail)[0]
            head = re.sub("<dimension .*?>", f"<dimension {size}>", head)
            rows = enumerate(parts[name].rows(_xlsx_cell), 2)
            body = [f'<row r="{number}">{"".join(cells)}</row>' for number, cells in rows]
            package.writestr(name, "".join([head, *body, end, tail]))


def _headed_workbook(sheets: Sequence[Sheet], signature: str) -> io.BytesIO:
    from xlsxwriter import Workbook

    with Workbook(buffer := io.BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"comments": signature})
        for name, header, columns in sheets:
            if (length := max(map(len, columns), default=0)) >= XLSX_ROWS:
                raise TermlabError(f"{length:,} rows do not fit a sheet; write .csv or fewer terms")
            sheet = book.add_worksheet(re.sub(r"[][:*?/\\']", " ", name)[:31])
            sheet.write_string(0, 0, "")
            for at, (title, values) in enumerate(zip(header, columns, strict=True)):
                longest = max(len(as_text(value)) for value in [title, *values[:100]])
                sheet.set_column(at, at, min(longest + 4, 80))
                sheet.write_string(0, at, as_text(title), book.add_format({"bold": True}))
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, length, max(len(columns) - 1, 0))
    return buffer


def _xlsx_cell(value: Any) -> str:
    if type(value) is not str:
        if type(value) is int or (isinstance(value, float) and math.isfinite(value)):
            return f"<c><v>{value}</v></c>"
        value = as_text(value) if value == value else ""
    if not value:
        return "<c/>"
    value = value[:XLSX_CELL]
    if XLSX_SPECIAL.search(value):  # Excel reads _x0041_ as A
        value = re.sub(r"_(?=x[\da-fA-F]{4}_)", "_x005F_", escape(UNWRITABLE.sub(" ", value)))
    return f'<c t="inlineStr"><is><t>{value}</t></is></c>'


def write_jsonl(sheets: Sequence[Sheet], path: Path, signature: str = "") -> None:
    encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
    records = (dict(zip(sheets[0].header, row, strict=True)) for row in sheets[0].rows(_finite))
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        file.writelines(f"{encode(record)}\n" for record in records)


def _finite(value: Any) -> Any:
    return None if isinstance(value, float) and not math.isfinite(value) else value


def write_latex(sheets: Sequence[Sheet], path: Path, signature: str = "") -> None:
    columns = dict(zip(sheets[0].header, sheets[0].columns, strict=True))
    path.write_text(latex_table(columns, signature) + "\n", encoding="utf-8")


WRITERS: dict[str, Callable[[Sequence[Sheet], Path, str], None]] = {
    ".xlsx": write_xlsx,
    ".csv": write_csv,
    ".tsv": write_tsv,
    ".jsonl": write_jsonl,
    ".tex": write_latex,
}
