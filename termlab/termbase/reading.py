"""Choose the reader for a termbase or a term list."""

import logging
import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, cast

from termlab.corpus import (
    Table,
    clean_line,
    is_annotated,
    iter_documents,
    reading,
    suffix_of,
    table_of_frame,
    table_of_records,
    tables_of,
)
from termlab.errors import TermlabError
from termlab.files import note_read
from termlab.termbase.concepts import UNNAMED_TARGET, Concept, Term
from termlab.termbase.conversion import concepts_of
from termlab.termbase.decisions import DecisionLog
from termlab.termbase.field_names import read_name
from termlab.termbase.table_reading import Layout, Origin, read_table
from termlab.termbase.tbx import read_xml
from termlab.termbase.typed_lists import typed_records

if TYPE_CHECKING:
    import pandas as pd

    from termlab.corpus.sources import File

log = logging.getLogger(__name__)

Read = tuple[list[Concept], Origin]
TABLES = (".csv", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet", ".jsonl", ".ndjson")
DOCUMENTS = (".pdf", ".docx", ".pptx", ".html", ".zip", ".tmx", ".xlf", ".xliff", ".sdltb")


def read_concepts(source: object, column: str | int | None, header: bool | None) -> Read:
    """Return the concepts of a file, a DataFrame or some strings, and where they came from."""
    concepts, origin = _read(source, column, header)
    for concept in concepts:  # as a corpus is cleaned, so that the two meet
        distinct: dict[tuple[str, str], Term] = {}
        for term in concept.terms:
            term.text = clean_line(term.text)
            distinct.setdefault((term.lang, term.text), term)
        concept.terms = [term for term in distinct.values() if term.text]
    return [concept for concept in concepts if concept.terms], origin


def _read(source: object, column: str | int | None, header: bool | None) -> Read:
    if hasattr(source, "columns"):
        return _from_tables([table_of_frame(cast("pd.DataFrame", source))], "", column, header)
    if not isinstance(source, str | os.PathLike):
        if not isinstance(source, Iterable):
            raise TermlabError(f"cannot read terms from {source!r}; give a file or a list of terms")
        texts = (str(text) for text in source if text is not None and text == text)
        return [Concept([Term(text)]) for text in texts], Origin()
    path = Path(source).expanduser()
    suffix = suffix_of(path.name)
    if is_review(path) and path.exists():
        note_read(path)
        review = DecisionLog(path)
        accepted = [entry for entry in review.entries() if entry.selected]
        return concepts_of(accepted, review.lang, review.target_lang or UNNAMED_TARGET), Origin()
    if is_annotated(path):
        return _from_spans(path), Origin()
    if suffix in DOCUMENTS or path.is_dir():
        raise TermlabError(f"{path} is not a term list; give a table, a TBX file or a term a line")
    with reading(path) as file:
        if suffix not in (".tbx", ".xml"):
            return _from_tables(_tables(file, header), suffix, column, header)
        return read_xml(root := file.xml()), Origin(root=root)


def is_review(source: object) -> bool:
    is_path = isinstance(source, str | os.PathLike)
    return is_path and str(source).lower().endswith((".db", ".sqlite"))


def _from_spans(path: Path) -> list[Concept]:
    """Return the distinct marked terms, each with its frequency and first label."""
    spans = [span for document in iter_documents(path) for span in document.spans or ()]
    labels = {span.term: span.label for span in reversed(spans)}
    return [
        Concept([Term(text, figures={"frequency": str(times), "label": labels[text]})])
        for text, times in Counter(span.term for span in spans).items()
    ]


def _tables(file: "File", header: bool | None) -> Iterable[Table]:
    if file.suffix in TABLES:
        return tables_of(file)
    text, is_tsv = file.text(), file.suffix == ".tsv"
    if not (header or is_tsv) and (records := typed_records(text)) is not None:
        return [table_of_records(file.name, enumerate(records, 1))]
    if file.suffix == ".json" or (is_tsv and "\t" in text):
        return tables_of(file)
    lines = [line for line in text.split("\n") if line.strip()]
    marks = {"\t": "\t", ";": ";", ",": r"\D,\S|\d,[^\d\s]"}  # not the comma of "2,4-D"
    names = lines[0].split(",") if is_tsv and lines else []
    if names[1:] and all(read_name(name.strip())[0] for name in names):
        return tables_of(file, delimiters=",")
    fits = _most if is_tsv else all  # the rows of a table may lack cells
    splits = (mark for mark, one in marks.items() if fits(re.search(one, line) for line in lines))
    return tables_of(file, delimiters=next(splits, "\t"))


def _most(findings: Iterable[object]) -> bool:
    return sum(1 if found else -1 for found in findings) > 0


def _from_tables(
    tables: Iterable[Table], suffix: str, column: str | int | None, header: bool | None
) -> Read:
    """Read every sheet. One that is no list, such as a page of notes, is named and left out."""
    sheets = [(table, list(table.rows)) for table in tables]
    lists, failures = {}, {}
    for table, rows in sheets:
        try:
            lists[table] = read_table(table, rows, suffix, column=column, header=header)
        except TermlabError as error:
            failures[table] = error
    if failures and not lists:
        raise next(iter(failures.values()))
    widths = [len(layout.columns) for layout, _ in lists.values() if layout.has_header]
    layouts, concepts = [], []
    for table, rows in sheets:
        if table in failures or (sheets[1:] and widths and _is_notes(*lists[table], min(widths))):
            reason = failures.get(table, "it holds sentences, dates or numbers")
            log.warning("left out the sheet %s: %s", table.name, reason)
            lists[table] = Layout.without_terms(table, rows), []
        layouts.append(lists[table][0])
        concepts += lists[table][1]
    return concepts, Origin(layouts)


def _is_notes(layout: Layout, concepts: list[Concept], width: int) -> bool:
    """Tell a sheet of figures or sentences. Beside wider tables, short sentences are enough."""
    texts = [one.terms[0].text for one in concepts]
    words = 3 if len(layout.columns) == 1 < width else 6
    figures = sum(not any(map(str.isalpha, text)) for text in texts)
    sentences = sum(len(text.split()) >= words for text in texts if not layout.has_header)
    return 2 * (figures + sentences) >= len(texts) > 0
