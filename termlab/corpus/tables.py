"""The one reader of tables: CSV, TSV, spreadsheets, Parquet, JSON and DataFrames."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

from termlab.corpus.delimited import DELIMITERS, Row, split_lines
from termlab.corpus.language_tags import find_language_tag
from termlab.corpus.sources import File
from termlab.errors import TermlabError

if TYPE_CHECKING:
    import pandas as pd

SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
JSON = (".jsonl", ".ndjson", ".json")
TABLES = (".csv", ".tsv", ".tab", ".parquet", *SPREADSHEETS, *JSON)
HEAD, MAX_TITLE = 50, 30
JSON_DECODER = json.JSONDecoder(strict=False)
NOT_JSON = re.compile(r"\s*(?:$|```|//|#)")
"""An empty line, a comment, or the fence that a chat puts round code."""
JSON_START, NEXT_OBJECT = re.compile(r"[^\s,\[\]]"), re.compile(r"\}\s*,\s*(?=\{)")
CELL = re.compile(rb'r="(?<=\sr=")([A-Z]*)(\d+)"')  # quicker to find than one that starts with \s


class Table:
    """A file's or a sheet's filled `rows`, each with its number. They can be read once.

    `head` has the first few, to look at. The `header` is empty until one is found.
    """

    def __init__(
        self, name: str, header: Row, rows: Iterator[tuple[Any, Row]], delimiter: str = ""
    ) -> None:
        self.name, self.header, self.delimiter = name, header, delimiter
        self._start_at(rows)

    def _start_at(self, rows: Iterator[tuple[Any, Row]]) -> None:
        first = list(islice(rows, HEAD))
        self._numbers = [number for number, _ in first]
        self.head = [row for _, row in first]
        self.rows: Iterator[tuple[Any, Row]] = chain(first, rows)

    def find_header(self, is_header: Callable[[Row, list[Row]], bool]) -> bool:
        """Take the first row that passes the test, given the rows below it, for the header.

        Only a title may stand above it: narrower rows, or ones that an empty row sets apart.
        """
        rows = [] if self.header else [[text.strip() for text in row] for row in self.head]
        widths = list(map(_width, rows))
        for at, row in enumerate(rows[:MAX_TITLE]):
            is_set_apart = at < 6 and self._numbers[at] > self._numbers[at - 1] + 1
            is_below_heading = at == 1 and widths[:2] == [1, 1] and "".join(rows[0]).count(" ") > 1
            is_widest = widths[at] > max(widths[:at], default=0)
            if (is_widest or is_set_apart or is_below_heading) and is_header(row, rows[at + 1 :]):
                self.header, labels = row, self.head[at]
                self._start_at(  # exports that were pasted together repeat their header
                    (number, _rejoined(cells) if len(cells) > len(labels) else cells)
                    for number, cells in islice(self.rows, at + 1, None)
                    if cells != labels or len(labels) == 1
                )
                break
        return bool(self.header)

    @property
    def width(self) -> int:
        return max(map(len, [self.header, *self.head]))

    def named(self, names: Iterable[str]) -> list[int]:
        """Return the columns that have one of these names, in the order of the names."""
        plain = list(map(plain_name, self.header))
        return [at for name in names for at, own in enumerate(plain) if own == name]

    def column(self, wanted: str | int) -> int:
        """Return the column that the user gave by its name or its number from 1, or fail."""
        numbered = [at for at in range(self.width) if str(at + 1) == str(wanted)]
        if found := self.named([plain_name(str(wanted))]) or numbered:
            return found[0]
        raise TermlabError(f"no column {wanted!r}; there are {self.list_columns()}")

    def list_columns(self) -> str:
        """Return the columns' names, or else their numbers, for a message."""
        names = (repr(cell(self.header, at) or at + 1) for at in range(min(self.width, 30)))
        return ", ".join(names) + ", ..." * (self.width > 30)


def cell(row: Row, column: int | None) -> str:
    """Return a row's cell, or "" if it has no such column."""
    return row[column] if column is not None and column < len(row) else ""


def plain_name(name: str) -> str:
    return " ".join(name.replace("_", " ").lower().split())


def languages_in(header: Row) -> dict[int, str]:
    """Return the tag of each cell that names a language, such as "de-AT" or "French"."""
    labels = ("" if len(name) > 50 or name.lower() in ("no", "id") else name for name in header)
    return {at: tag for at, name in enumerate(labels) if name and (tag := find_language_tag(name))}


def tables_of(file: File, *, delimiters: str = "") -> Iterator[Table]:
    """Yield a file's table, or one for each visible sheet. Only JSON and Parquet bring a header.

    A `.csv` file may have any of `DELIMITERS`, and other text files tabs, unless you give others.
    """
    if file.suffix in JSON:
        yield table_of_records(file.name, _json_records(file))
    elif file.suffix == ".parquet":
        yield table_of_records(file.name, enumerate(_parquet_records(file), 1))
    elif file.suffix in SPREADSHEETS:
        for sheet, rows in _sheets(file):
            yield Table(f"{file.name}:{sheet}", [], _filled(rows))
    else:
        delimiters = delimiters or (DELIMITERS if file.suffix == ".csv" else "\t")
        rows, delimiter = split_lines(file.lines(), delimiters)
        yield Table(file.name, [], _filled(rows), delimiter)


def table_of_frame(frame: "pd.DataFrame") -> Table:
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    cells = (list(map(as_cell, row)) for row in rows)
    return Table("DataFrame", list(map(str, frame.columns)), zip(frame.index, cells, strict=True))


def table_of_records(name: str, records: Iterable[tuple[int, dict]]) -> Table:
    """Return a table of numbered dicts. Its header grows when a record brings a new key."""
    header: Row = []
    keys: dict[Any, None] = {}

    def as_row(record: dict) -> Row:
        if not record.keys() <= keys.keys():
            keys.update(dict.fromkeys(record))
            header[:] = map(str, keys)
        return [as_cell(record.get(key)) for key in keys]

    return Table(name, header, ((number, as_row(record)) for number, record in records))


def as_cell(value: object) -> str:
    """Write a typed value as a spreadsheet shows it. A list becomes one line per item."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    if isinstance(value, list | tuple):
        return "\n".join(map(as_cell, value))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(value, "tolist"):
        return as_cell(value.tolist())
    return "" if value is None else str(value)


def _filled(rows: Iterator[Row]) -> Iterator[tuple[int, Row]]:
    return ((number, row) for number, row in enumerate(rows, 1) if any(map(str.strip, row)))


def _width(row: Row) -> int:
    """Count the filled cells. A label and its value, such as "Client:" and "ACME", are one."""
    return sum(map(bool, row)) - (row[0].endswith(":") and any(row[1:2]) and row[1][-1] != ":")


def _rejoined(row: Row) -> Row:
    """Mend a row that has too many cells because its prose was typed without quotation marks."""
    cells = row[:1]
    for cell in row[1:]:
        cells.append(f"{cells.pop()},{cell}" if cell.startswith(" ") else cell)
    return cells


def _json_records(file: File) -> Iterator[tuple[int, dict]]:
    """Read one value per line, or one array of them. A string is a record's `text`."""
    lines = (one for one in enumerate(file.lines(), 1) if not NOT_JSON.match(one[1]))
    first = list(islice(lines, 1))
    values: Iterable[tuple[int, Any]]
    if first and (first[0][1].lstrip().startswith("[") or first[0][1].strip() == "{"):
        values = enumerate(_json_values("".join(line for _, line in chain(first, lines))), 1)
    else:
        values = ((n, value) for n, line in chain(first, lines) for value in _json_values(line))
    for number, value in values:
        if isinstance(value, dict | str):
            yield number, {"text": value} if isinstance(value, str) else value
        else:
            file.skip(f"{file.name}:{number}", "not a JSON object")


def _json_values(text: str) -> Iterator[Any]:
    """Yield the values of an array or a line, and None for each that is broken."""
    at = 0
    while start := JSON_START.search(text, at):
        try:
            value, at = JSON_DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            following = NEXT_OBJECT.search(text, start.end())
            value, at = None, following.end() if following else len(text)
        yield value


def _parquet_records(file: File) -> Iterator[dict]:
    from pyarrow.parquet import ParquetFile

    with io.BytesIO(file.read()) if file.is_gzipped else file.open_packed() as stream:
        for batch in ParquetFile(stream).iter_batches(1024):
            yield from batch.to_pylist()


def _sheets(file: File) -> Iterator[tuple[str, Iterator[Row]]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    data = file.read() if file.suffix == ".xls" else _without_gaps(file.package())
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            if sheet.start:
                yield about.name, (list(map(as_cell, row)) for row in sheet.iter_rows())


def _without_gaps(package: ZipFile) -> bytes:
    """Close up a sheet with far-off cells, as calamine makes room for every cell between them."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as copy:
        for name in package.namelist():
            part = package.read(name)
            copy.writestr(name, _closed_up(part) if name.startswith("xl/worksheets/") else part)
    return buffer.getvalue()


def _closed_up(sheet: bytes) -> bytes:
    from xlsxwriter.utility import xl_col_to_name

    cells = CELL.findall(sheet)
    columns = sorted({column for column, _ in cells} | {b""}, key=lambda one: (len(one), one))
    rows = sorted({int(row) for _, row in cells} | {0})
    if rows[-1] * 26 ** len(columns[-1]) < 1_000_000 + 30 * len(cells):
        return sheet
    column_at = {old: xl_col_to_name(new).encode() for new, old in enumerate(columns[1:])}
    row_at = {old: new for new, old in enumerate(rows)}
    return CELL.sub(lambda at: b'r="%s%d"' % (column_at.get(at[1], b""), row_at[int(at[2])]), sheet)
