"""CSV and its kin, as spreadsheets write them and as people type them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, tee

Row = list[str]
DELIMITERS = "\t;,|"
QUOTED = re.compile(r'"((?:[^"]|"")*)"')

csv.field_size_limit(2**31 - 1)  # a cell may hold a book


def split_lines(lines: Iterator[str], delimiters: str) -> tuple[Iterator[Row], str]:
    """Return the rows, and the one of the delimiters that fits them best."""
    first = next(lines, "")
    if stated := re.fullmatch(r'"?sep=([\t;,|])"?\s*', first):  # a hint for Excel
        return _parse(chain(["\n"], lines), stated[1]), stated[1]
    whole, *samples = tee(chain([first], lines), len(delimiters) + 1)
    fits = list(map(_fit, samples, delimiters))
    delimiter = delimiters[fits.index(max(fits))]
    return _parse(whole, delimiter), delimiter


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
