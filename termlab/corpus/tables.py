"""Tables, JSON Lines and DataFrames: one document per row."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from termlab.corpus.bibliography import plain_abstract
from termlab.corpus.cleaning import clean, clean_line, with_title
from termlab.corpus.columns import (
    ABSTRACT,
    HEAD,
    TEXT,
    TITLE,
    Record,
    columns_in,
    named,
    plain_name,
    records_of,
    text_column,
)
from termlab.corpus.document import Document, Options, Skipped
from termlab.corpus.markup import without_tags
from termlab.corpus.rows import SPREADSHEETS, as_cell, sheets_of
from termlab.corpus.sources import File
from termlab.errors import TermlabError

Records = Iterator[tuple[int, Record]]
JSON = (".jsonl", ".ndjson", ".json")
TABLES = (".csv", ".tsv", ".tab", ".parquet", *SPREADSHEETS, *JSON)
BAD_ROW = "not a JSON object"


def tables_of(file: File, wanted: str | None = None) -> Iterator[tuple[str, Records]]:
    """Yield the name and the numbered records of each table in a file."""
    if file.suffix in JSON:
        yield file.name, _json_records(file)
    else:
        for sheet, rows in sheets_of(file):
            yield f"{file.name}:{sheet}" if sheet else file.name, records_of(rows, wanted)


def read_table(file: File, options: Options) -> Iterator[Document | Skipped]:
    """If some sheets of a workbook have a column that is named as text, the others are notes."""
    tables = []
    names = [plain_name(options.text_column)] if options.text_column else TEXT
    for name, records in tables_of(file, options.text_column):
        head = list(islice(records, HEAD))
        has_text = bool(named(columns_in(record for _, record in head), names))
        tables.append((name, chain(head, records), has_text))
    has_any = any(has_text for *_, has_text in tables)
    for name, records, has_text in tables:
        if has_text or not has_any:
            yield from documents_of(records, name, options)
        else:
            yield Skipped(name, "unlike other sheets, this one has no text column")


def read_frame(frame: Any, options: Options) -> Iterator[Document | Skipped]:
    names = list(map(str, frame.columns))
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    records = (dict(zip(names, row, strict=True)) for row in rows)
    return documents_of(zip(frame.index, records, strict=True), "DataFrame", options)


def documents_of(records: Records, name: str, options: Options) -> Iterator[Document | Skipped]:
    head = list(islice(records, HEAD))
    sample = [record for _, record in head if record]
    if not sample:
        yield from (Skipped(f"{name}:{number}", BAD_ROW) for number, _ in head[:1])
        return
    try:
        text = text_column(sample, options)
    except TermlabError as error:
        yield Skipped(name, str(error))
        return
    columns = columns_in(sample)
    title, domain, key = (
        [*named(columns, names), names[0]][0] for names in (TITLE, ["domain"], ["id"])
    )
    is_abstract = plain_name(text) in ABSTRACT
    for number, record in chain(head, records):
        source = f"{name}:{as_cell(record.get(key)).strip() or number}"
        if not record:
            yield Skipped(source, BAD_ROW)
            continue
        body = clean(without_tags(as_cell(record.get(text))))
        body = plain_abstract(body) if is_abstract else body
        if body := with_title(without_tags(as_cell(record.get(title))), body):
            yield Document(body, source, clean_line(as_cell(record.get(domain))))


def _json_records(file: File) -> Records:
    """Read one object per line, or one array of them. A broken line gives an empty record."""
    lines = ((number, line) for number, line in enumerate(file.lines(), 1) if not line.isspace())
    first = list(islice(lines, 1))
    if first and (first[0][1].lstrip().startswith("[") or first[0][1].strip() == "{"):
        try:
            whole = json.loads("".join(line for _, line in chain(first, lines)), strict=False)
        except ValueError as error:
            raise TermlabError(f"not valid JSON: {error}") from None
        yield from enumerate(map(_as_record, whole if isinstance(whole, list) else [whole]), 1)
        return
    decode = json.JSONDecoder(strict=False).decode
    for number, line in chain(first, lines):
        try:
            yield number, _as_record(decode(line))
        except ValueError:
            yield number, {}


def _as_record(value: Any) -> Record:
    if isinstance(value, str):
        return {"text": value}
    return value if isinstance(value, dict) else {}
