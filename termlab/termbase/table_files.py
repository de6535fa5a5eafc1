"""Write any table as XLSX, CSV, TSV, JSON Lines or LaTeX, so that its text stays text."""

import io
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from html import escape
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self
from zipfile import ZIP_DEFLATED, ZipFile

from termlab.display import latex_table
from termlab.errors import TermlabError, choose
from termlab.files import PathLike, written_whole
from termlab.termbase.entry import UNWRITABLE, as_text, map_column

if TYPE_CHECKING:
    import pandas as pd

FORMULA = re.compile(r"'*[=+\-@]")
JSON = json.JSONEncoder(ensure_ascii=False)
XLSX_ROWS = 1_048_576
XLSX_CELL = 32_767
XLSX_STRINGS = "xl/sharedStrings.xml"


class Sheet(NamedTuple):
    name: str
    header: list[str]
    columns: list[list[Any]]
    delimiter: str = ","

    @classmethod
    def of(cls, name: str, table: "pd.DataFrame | Mapping[str, Iterable[Any]]") -> Self:
        return cls(name, list(map(str, table)), [list(values) for _, values in table.items()])

    def rows(self, convert: Callable[[Any], str]) -> Iterator[tuple[str, ...]]:
        return zip(*(map_column(convert, values) for values in self.columns), strict=True)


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


def write_csv(sheets: Sequence[Sheet], path: Path, signature: str) -> None:
    """Write UTF-8 with a byte-order mark, without which Excel garbles accents."""
    sheet = sheets[0]
    cell = partial(_csv_cell, sheet.delimiter)
    lines = map(sheet.delimiter.join, chain([map(cell, sheet.header)], sheet.rows(cell)))
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("\ufeff")
        file.writelines((line or '""') + "\r\n" for line in lines)


def _csv_cell(delimiter: str, value: Any) -> str:
    if isinstance(value, int | float):
        return as_text(value) if value == value else ""
    is_lines = isinstance(value, str) and not value.isprintable()
    text = guard(UNWRITABLE.sub(" ", value).strip() if is_lines else as_text(value))
    is_quoted = delimiter in text or '"' in text or "\n" in text
    return '"' + text.replace('"', '""') + '"' if is_quoted else text


def write_tsv(sheets: Sequence[Sheet], path: Path, signature: str) -> None:
    write_csv([sheets[0]._replace(delimiter="\t")], path, signature)


def write_xlsx(sheets: Sequence[Sheet], path: Path, signature: str) -> None:
    """Write typed cells, so that no term turns into a formula, a date or a link.

    XlsxWriter makes the workbook and its headers. The rows are put in as text, which is faster.
    """
    with ZipFile(_headed_workbook(sheets, signature)) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    start, *titles = parts[XLSX_STRINGS].removesuffix(b"</sst>").split(b"<si>")
    strings: list[str] = []
    cell = partial(_xlsx_cell, strings, len(titles))
    for number, sheet in enumerate(sheets, 1):
        name = f"xl/worksheets/sheet{number}.xml"
        head, end, tail = parts[name].decode().partition("</sheetData>")
        size = re.findall("<autoFilter (.*?)>", tail)[0]
        head = re.sub("<dimension .*?>", f"<dimension {size}>", head)
        rows = [f'<row r="{at}">{"".join(row)}</row>' for at, row in enumerate(sheet.rows(cell), 2)]
        parts[name] = "".join([head, *rows, end, tail]).encode()
    start = re.sub(rb' \w*ount="\d+"', b"", start)  # the counts are optional
    parts[XLSX_STRINGS] = b"<si>".join([start, *titles]) + "".join([*strings, "</sst>"]).encode()
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as package:
        for name, part in parts.items():
            package.writestr(name, part)


def _headed_workbook(sheets: Sequence[Sheet], signature: str) -> io.BytesIO:
    from xlsxwriter import Workbook

    with Workbook(buffer := io.BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"comments": signature})
        for name, header, columns, _ in sheets:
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


def _xlsx_cell(strings: list[str], first_string: int, value: Any) -> str:
    """Return a cell's XML. Its text, if it has one, is added to the workbook's `strings`."""
    if type(value) is not str:
        if type(value) is int or (isinstance(value, float) and math.isfinite(value)):
            return f"<c><v>{value}</v></c>"
        value = as_text(value) if value == value else ""
    if not (text := value[:XLSX_CELL]):
        return "<c/>"
    if not text.isprintable() or "&" in text or "<" in text or ">" in text or "_x" in text:
        text = escape(UNWRITABLE.sub(" ", text))
        text = re.sub(r"_(?=x[\da-fA-F]{4}_)", "_x005F_", text)  # Excel reads _x0041_ as A
    strings.append(f"<si><t>{text}</t></si>")
    return f'<c t="s"><v>{first_string + len(strings) - 1}</v></c>'


def write_jsonl(sheets: Sequence[Sheet], path: Path, signature: str) -> None:
    keys = (_json_cell(name).replace("%", "%%") for name in sheets[0].header)
    line = "{" + ", ".join(f"{key}: %s" for key in keys) + "}\n"
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        file.writelines(line % row for row in sheets[0].rows(_json_cell))


def _json_cell(value: Any) -> str:
    if type(value) is int:
        return str(value)
    if type(value) is list:  # the encoder is slow to start for all but a string
        return f"[{', '.join(map(_json_cell, value))}]"
    return "null" if isinstance(value, float) and not math.isfinite(value) else JSON.encode(value)


def write_latex(sheets: Sequence[Sheet], path: Path, signature: str) -> None:
    columns = dict(zip(sheets[0].header, sheets[0].columns, strict=True))
    path.write_text(latex_table(columns, signature) + "\n", encoding="utf-8")


WRITERS: dict[str, Callable[[Sequence[Sheet], Path, str], None]] = {
    ".xlsx": write_xlsx,
    ".csv": write_csv,
    ".tsv": write_tsv,
    ".jsonl": write_jsonl,
    ".tex": write_latex,
}
