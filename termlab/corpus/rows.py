"""Tables as rows of text: CSV, TSV, spreadsheets and Parquet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, tee
from typing import Any

from termlab.corpus.sources import File, PathLike, reading

Row = list[str]
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
DELIMITERS = "\t;,|"
QUOTED = re.compile(r'"((?:[^"]|"")*)"')

csv.field_size_limit(2**31 - 1)  # a cell may hold a book


def read_rows(path: PathLike) -> list[Row]:
    """Return all rows, with any title, header and empty ones.

    A `.csv` file is split at commas, semicolons, tabs or bars; any other text file only at tabs.
    Of a workbook this is the first sheet, unless that has only a few lines of notes.
    """
    with reading(path) as file:
        delimiters = DELIMITERS if file.suffix == ".csv" else "\t"
        sheets = [list(rows) for _, rows in sheets_of(file, delimiters)]
    return max(sheets, key=lambda rows: min(sum(map(any, rows)), 5), default=[])


def sheets_of(file: File, delimiters: str = DELIMITERS) -> Iterator[tuple[str, Iterator[Row]]]:
    """Yield the name and the rows of each table in a file. Only a workbook's have a name."""
    if file.suffix in SPREADSHEETS:
        yield from _workbook(file)
    elif file.suffix == ".parquet":
        yield "", _parquet(file)
    else:
        yield "", _split_lines(file.lines(), delimiters)


def as_cell(value: Any) -> str:
    """Write a typed value as a spreadsheet shows it. A list becomes one line per item."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return "\n".join(map(as_cell, value))
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if value is None else str(value)


def _workbook(file: File) -> Iterator[tuple[str, Iterator[Row]]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    stream = io.BytesIO(file.read()) if file.suffix == ".xls" else file.office_package()
    book = CalamineWorkbook.from_filelike(stream)
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            if sheet.start:
                yield about.name, (list(map(as_cell, row)) for row in sheet.iter_rows())


def _parquet(file: File) -> Iterator[Row]:
    from pyarrow.parquet import ParquetFile

    with file.open() as stream:
        table = ParquetFile(stream)
        yield table.schema_arrow.names
        for batch in table.iter_batches(1024):
            columns = (map(as_cell, column.to_pylist()) for column in batch.columns)
            yield from map(list, zip(*columns, strict=True))


def _split_lines(lines: Iterator[str], delimiters: str) -> Iterator[Row]:
    first = next(lines, "")
    if stated := re.fullmatch(r'"?sep=([\t;,|])"?\s*', first):  # a hint for Excel
        return _parse(chain(["\n"], lines), stated[1])
    whole, *samples = tee(chain([first] if first else [], lines), len(delimiters) + 1)
    fits = list(map(_fit, samples, delimiters))
    return _parse(whole, delimiters[fits.index(max(fits))])


def _fit(lines: Iterator[str], delimiter: str) -> tuple[int, int]:
    """Return how many rows the delimiter splits alike, and into how many cells.

    Both are 0 where it is mere punctuation, as the commas in a single column of sentences are.
    """
    rows = [row for row in islice(_parse(lines, delimiter), 200) if any(row)]
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0, 0
    width, count = Counter(map(len, split)).most_common(1)[0]
    spaced = sum(all(cell.startswith(" ") for cell in row[1:]) for row in split)
    if delimiter != "\t" and spaced > len(split) / 2:
        fits = count == len(rows) and all(len(cell.split()) <= 3 for cell in rows[0])
    else:
        has_header = len(rows[0]) > 1 and not rows[0][0][-1:].isdigit()
        fits = len(split) >= len(rows) / 2 or has_header or delimiter == "\t"
    return (count, width) if fits else (0, 0)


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
