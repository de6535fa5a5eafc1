"""The one reader of tables: CSV, TSV, spreadsheets, Parquet, JSON and DataFrames."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, tee
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

from termlab.corpus.document import Skipped
from termlab.corpus.language_tags import find_language_tag
from termlab.corpus.sources import File
from termlab.errors import TermlabError

if TYPE_CHECKING:
    import pandas as pd

Row = list[str]
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
JSON = (".jsonl", ".ndjson", ".json")
TABLES = (".csv", ".tsv", ".tab", ".parquet", *SPREADSHEETS, *JSON)
DELIMITERS = "\t;,|"
HEAD = 50
QUOTED = re.compile(r'"((?:[^"]|"")*)"')
JSON_DECODER = json.JSONDecoder(strict=False)
JSON_START, NEXT_OBJECT = re.compile(r"[^\s,\[\]]"), re.compile(r"\}\s*,\s*(?=\{)")
CELL = re.compile(rb'\br="([A-Z]*)(\d+)"')

csv.field_size_limit(2**31 - 1)  # a cell may hold a book


@dataclass
class Table:
    name: str
    """The file, and in a workbook the sheet."""
    header: Row
    """Empty if the table has none."""
    rows: Iterator[tuple[Any, Row]]
    """The filled rows below the header, each with its number. They can be read once."""
    broken: list[Skipped] = field(default_factory=list)
    """The records that could not be read so far."""
    delimiter: str = ""
    """What parts the cells, in a text file."""

    def __post_init__(self) -> None:
        first = list(islice(self.rows, HEAD))
        self.head = [row for _, row in first]
        self.rows = chain(first, self.rows)

    @property
    def width(self) -> int:
        return max(map(len, [self.header, *self.head]))

    def named(self, names: Iterable[str]) -> list[int]:
        """Return the columns that have one of these names, in the order of the names."""
        plain = list(map(plain_name, self.header))
        return [at for name in names for at, own in enumerate(plain) if own == name]

    def languages(self) -> dict[int, str]:
        """Return the tag of each column that is headed by a language: "de-AT", "French"."""
        return _languages(self.header)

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


def tables_of(
    file: File, names: Collection[str] = (), *, header: bool = True, delimiters: str = ""
) -> Iterator[Table]:
    """Yield a file's table, or one for each visible sheet of a workbook.

    The header is the first row that has one of these `names` (in lower case, with spaces for
    underscores) or two languages. What stands above it is a title. `header=False` keeps every row.
    A `.csv` file may have any of `DELIMITERS`, and other text files tabs, unless you give others.
    """
    if file.suffix in JSON:
        broken: list[Skipped] = []
        yield table_of_records(file.name, _json_records(file, broken), broken)
    elif file.suffix == ".parquet":
        yield table_of_records(file.name, enumerate(_parquet_records(file), 1))
    elif file.suffix in SPREADSHEETS:
        for sheet, rows in _sheets(file):
            yield _under_header(f"{file.name}:{sheet}", rows, names, header)
    else:
        delimiters = delimiters or (DELIMITERS if file.suffix == ".csv" else "\t")
        delimiter, lines = _find_delimiter(file.lines(), delimiters)
        table = _under_header(file.name, _parse(lines, delimiter), names, header)
        table.delimiter = delimiter
        yield table


def table_of_frame(frame: "pd.DataFrame") -> Table:
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    cells = (list(map(as_cell, row)) for row in rows)
    return Table("DataFrame", list(map(str, frame.columns)), zip(frame.index, cells, strict=True))


def table_of_records(
    name: str, records: Iterable[tuple[int, dict]], broken: list[Skipped] | None = None
) -> Table:
    """Return a table of numbered dicts. Its header grows when a record brings a new key."""
    header: Row = []
    keys: dict[Any, None] = {}

    def as_row(record: dict) -> Row:
        if not record.keys() <= keys.keys():
            keys.update(dict.fromkeys(record))
            header[:] = map(str, keys)
        return [as_cell(record.get(key)) for key in keys]

    rows = ((number, as_row(record)) for number, record in records)
    return Table(name, header, rows, [] if broken is None else broken)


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


def _languages(row: Row) -> dict[int, str]:
    """Return the tag of each cell that names a language. "No" and "ID" name none."""
    labels = (name.strip() if len(name) < 50 else "" for name in row)
    tags = (label.lower() not in ("no", "id") and find_language_tag(label) for label in labels)
    return {at: tag for at, tag in enumerate(tags) if tag}


def _under_header(name: str, rows: Iterator[Row], names: Collection[str], header: bool) -> Table:
    filled = ((number, row) for number, row in enumerate(rows, 1) if any(map(str.strip, row)))
    head = list(islice(filled, HEAD))
    at = _find_header([row for _, row in head], names) if header else None
    if at is None:
        return Table(name, [], chain(head, filled))
    labels = head[at][1]
    body = (  # exports that were pasted together repeat their header
        (number, _rejoined(row) if len(row) > len(labels) else row)
        for number, row in chain(head[at + 1 :], filled)
        if row != labels or len(labels) == 1
    )
    return Table(name, [label.strip() for label in labels], body)


def _find_header(rows: list[Row], names: Collection[str]) -> int | None:
    """Look at the first full row, and at the shorter ones above it, which may be a title."""
    sizes = sorted(sum(bool(cell.strip()) for cell in row) for row in rows)
    usual = sizes[len(sizes) // 2] if sizes else 1
    first = next((at for at, row in enumerate(rows) if any(row[usual - 1 :])), 0)
    for at, row in enumerate(rows[: first + 4]):
        found = sum(plain_name(label) in names for label in row) + len(_languages(row)) // 2 * 2
        is_below_title = at > first and all(_is_title(one, row) for one in rows[:at])
        if (found and (at == first or is_below_title)) or (found > 1 and at < first):
            return at
    return None


def _is_title(row: Row, header: Row) -> bool:
    """Tell a line above the header: it has fewer cells, or in a single column several words."""
    size, width = sum(map(bool, row)), sum(map(bool, header))
    return size < width or (size == width == 1 and len("".join(row).split()) > 2)


def _rejoined(row: Row) -> Row:
    """Mend a row that has too many cells because its prose was typed without quotation marks."""
    cells = row[:1]
    for cell in row[1:]:
        cells.append(f"{cells.pop()},{cell}" if cell.startswith(" ") else cell)
    return cells


def _json_records(file: File, broken: list[Skipped]) -> Iterator[tuple[int, dict]]:
    """Read one value per line, or one array of them. A string is a record's `text`."""
    lines = ((number, line) for number, line in enumerate(file.lines(), 1) if not line.isspace())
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
            broken.append(Skipped(f"{file.name}:{number}", "not a JSON object"))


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


def _find_delimiter(lines: Iterator[str], delimiters: str) -> tuple[str, Iterator[str]]:
    """Return the delimiter that fits best, and the lines again."""
    first = next(lines, "")
    if stated := re.fullmatch(r'"?sep=([\t;,|])"?\s*', first):  # a hint for Excel
        return stated[1], chain(["\n"], lines)
    whole, *samples = tee(chain([first] if first else [], lines), len(delimiters) + 1)
    fits = list(map(_fit, samples, delimiters))
    return delimiters[fits.index(max(fits))], whole


def _fit(lines: Iterator[str], delimiter: str) -> float:
    """Return the share of rows that the delimiter splits alike, or 0 if it is mere punctuation."""
    rows = [row for row in islice(_parse(lines, delimiter), 200) if any(row)]
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0
    share = max(Counter(map(len, split)).values()) / len(rows)
    spaced = sum(all(cell.startswith(" ") for cell in row[1:]) for row in split)
    if delimiter != "\t" and spaced > len(split) / 2:
        return share * (share == 1 and all(len(cell.split()) <= 3 for cell in rows[0]))
    has_header = len(rows[0]) > 1 and not rows[0][0][-1:].isdigit()
    return share * (len(split) >= len(rows) / 2 or has_header or delimiter == "\t")


def _parse(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """Parse as Excel writes. A line with a stray quotation mark swallows none after it."""
    source = iter(lines)
    taken: list[str] = []  # the lines of the row in hand

    def feed(first: list[str]) -> Iterator[str]:
        for line in chain(first, source):
            taken.append(line)
            yield line

    again: list[str] = []
    while True:
        try:
            for row in csv.reader(feed(again), delimiter=delimiter, strict=True):
                taken.clear()
                yield row
            return
        except csv.Error:
            again = [taken.pop()] if len(taken) > 1 else []  # may well start a sound row
            yield from (_split_loosely(line.rstrip("\n"), delimiter) for line in taken)
            taken.clear()


def _split_loosely(line: str, delimiter: str) -> Row:
    other = f"[^{delimiter}]"
    cells = re.findall(f'[{delimiter}]("(?:[^"]|"")*+"(?!{other})|{other}*)', delimiter + line)
    return [cell[1:-1].replace('""', '"') if QUOTED.fullmatch(cell) else cell for cell in cells]
