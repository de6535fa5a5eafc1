"""Choose the reader for a termbase or a term list, and name its languages."""

import logging
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from termlab.corpus import (
    Table,
    clean_line,
    guess_language,
    is_annotated,
    iter_documents,
    parse_xml,
    reading,
    suffix_of,
    table_of_frame,
    table_of_records,
    tables_of,
)
from termlab.errors import TermlabError
from termlab.files import note_read
from termlab.termbase.concepts import UNNAMED_TARGET, Concept, Term, languages_in, serves
from termlab.termbase.decisions import DecisionLog
from termlab.termbase.flat import concepts_of
from termlab.termbase.grids import Grid, Origin, read_grid
from termlab.termbase.lists import typed_records
from termlab.termbase.tbx import read_xml

if TYPE_CHECKING:
    import pandas as pd

    from termlab.corpus.sources import File

log = logging.getLogger(__name__)

Read = tuple[list[Concept], Origin]
TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet", ".jsonl", ".ndjson")
DOCUMENTS = (".pdf", ".docx", ".pptx", ".html", ".zip", ".tmx", ".xlf", ".xliff", ".sdltb")
MIN_LETTERS = 40
"""Fewer do not tell a column's language."""


def read_concepts(source: object, column: str | int | None, header: bool | None) -> Read:
    """Return the concepts of a file, a DataFrame or some strings, and where they came from."""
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
        errors: list[str] = []
        concepts = read_xml(root := parse_xml(file.read(), errors))
    if errors:
        log.warning("%s is damaged, and terms may be missing: %s", path, errors[0])
    return concepts, Origin(root=root)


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
    text = file.text()
    if not header and (records := typed_records(text)) is not None:
        return [table_of_records(file.name, enumerate(records, 1))]
    if file.suffix == ".json":
        return tables_of(file)
    lines = [line for line in text.split("\n") if line.strip()]
    marks = {"\t": "\t", ";": ";", ",": r"\D,\S|\d,[^\d\s]"}  # not the comma of "2,4-D"
    splits = (mark for mark, one in marks.items() if all(re.search(one, line) for line in lines))
    return tables_of(file, delimiters=next(splits, "\t"))


def _from_tables(
    tables: Iterable[Table], suffix: str, column: str | int | None, header: bool | None
) -> Read:
    """Read every sheet. One that is no list, such as a page of notes, is named and left out."""
    sheets: list[tuple[Grid, list[Concept]]] = []
    failures = {}
    for table in tables:
        table.rows = iter(rows := list(table.rows))
        try:
            sheets.append(read_grid(table, suffix, column=column, header=header))
        except TermlabError as error:
            failures[table.name] = error
            sheets.append((Grid.without_terms(table, rows), []))
    if failures and len(failures) == len(sheets):
        raise next(iter(failures.values()))
    concepts, is_workbook = [], len(sheets) > 1 and any(grid.has_header for grid, _ in sheets)
    for grid, own in sheets:
        texts = [one.terms[0].text for one in own] * is_workbook
        figures = sum(not any(map(str.isalpha, text)) for text in texts)
        sentences = sum(text.count(" ") > 4 for text in texts if not grid.has_header)
        if 2 * (figures + sentences) >= len(texts) > 0:
            failures[grid.name] = TermlabError("it holds sentences, dates or numbers")
            grid.other_rows.extend((number, row) for one in own for _, number, row in one.record)
        else:
            concepts += own
    for name, reason in failures.items():
        log.warning("left out the sheet %s: %s", name, reason)
    return concepts, Origin([grid for grid, _ in sheets])


def cleaned(concepts: list[Concept]) -> list[Concept]:
    """Clean the terms as a corpus is cleaned, so that the two meet."""
    for concept in concepts:
        for term in concept.terms:
            term.text = clean_line(term.text)
        if len(concept.terms) > 1 or not concept.terms[0].text:
            first = {(term.lang, term.text): term for term in reversed(concept.terms) if term.text}
            concept.terms = [one for one in concept.terms if first.get((one.lang, one.text)) is one]
    return [concept for concept in concepts if concept.terms]


def name_languages(concepts: Sequence[Concept], origin: Origin, lang: str, target: str) -> None:
    """Give the terms and translations whose language the file does not name these tags."""
    tags = languages_in(concepts)
    named = [tag for tag in tags if tag not in ("", UNNAMED_TARGET)]
    if lang and _is_reversed(concepts, lang.partition("-")[0]):
        log.info("took the term list's translations for its terms, since they are in %s", lang)
        names = {UNNAMED_TARGET: lang, "": target or UNNAMED_TARGET}
    elif lang and any(serves(tag, lang) for tag in named) and _have_two(concepts):
        names = {"": target or UNNAMED_TARGET}
    else:
        names = {"": lang, UNNAMED_TARGET: target or UNNAMED_TARGET}
    for column in (one for grid in origin.grids for one in grid.columns):
        if column.lang or column.is_terms:
            column.lang = names.get(column.lang, column.lang)
    for concept in concepts:
        for term in concept.terms:
            term.lang = names.get(term.lang, term.lang)


def _have_two(concepts: Sequence[Concept]) -> bool:
    """Whether terms in an unnamed language stand beside those in another."""
    return any("" in one.languages and len(one.languages) > 1 for one in concepts)


def texts_in(concepts: Sequence[Concept], tag: str) -> str:
    return " ".join(term.text for one in concepts[:1000] for term in one.terms if term.lang == tag)


def _is_reversed(concepts: Sequence[Concept], code: str) -> bool:
    """Tell whether the second of two unnamed columns is in this language, and the first is not."""
    first, second = texts_in(concepts, ""), texts_in(concepts, UNNAMED_TARGET)
    if not MIN_LETTERS < len(second) < 2 * len(first):
        return False
    return guess_language([second]) == code != guess_language([first])
