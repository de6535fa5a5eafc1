"""Read gold lists, known terms and other tools' rankings."""

import json
import logging
import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from termlab.corpus import clean_line, language_code, parse_xml, read_rows, reading, suffix_of
from termlab.errors import TermlabError
from termlab.termbase.columns import (
    Rows,
    column_language,
    find_header,
    guess_columns,
    is_reversed,
    name_columns,
    split_column,
    synonym_columns,
    to_number,
    without_title,
)
from termlab.termbase.concepts import Concept, Term, Termbase
from termlab.termbase.decisions import DecisionLog
from termlab.termbase.entry import LIST_SEPARATOR, Entry, TermList, as_text, forms_in
from termlab.termbase.spreadsheets import unguard
from termlab.termbase.tbx import read_tbx

log = logging.getLogger(__name__)

TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet")
DOCUMENTS = (".pdf", ".docx", ".pptx", ".html", ".zip", ".json", ".tmx", ".xlf", ".xliff", ".sdltb")
NO = {"no", "false", "0", "0.0", "n", "nein", "falsch", "non", "faux", "nee", "onwaar"}


def read_terms(source: Any, *, lang: str | None = None) -> TermList:
    """Read a term list from a file, a DataFrame or some strings.

    A file may be a plain list, any glossary that termlab writes, an ACTER list, or an export of
    Rainbow, TermSuite or Sketch Engine. Rows with scores come back best first. `lang` picks the
    side of a termbase, or of a table whose columns are headed by languages.

    >>> read_terms(["wind  turbine", "", "rotor"])
    <TermList 'terms', 2 terms: wind turbine, rotor>
    """
    lang = lang and language_code(lang)
    if isinstance(source, TermList):
        return source
    if hasattr(source, "columns"):
        return _listed(_from_records(source.to_dict("records"), lang))
    if not isinstance(source, str | os.PathLike):
        return _listed(Entry(term, ()) for term in map(_record_cell, source))
    path = Path(source)
    suffix = suffix_of(path.name)
    if suffix in DOCUMENTS or path.is_dir():
        raise TermlabError(f"{path} is not a term list; give a table, a TBX file or a term a line")
    if suffix in (".db", ".sqlite") and path.exists():
        judged = tuple(DecisionLog(path).entries())
        return replace(_listed((one for one in judged if one.selected), path.stem), judged=judged)
    table = None if suffix in (".tbx", ".xml", ".jsonl") else read_rows(path)
    with reading(path) as file:
        if table is not None:
            rows = _from_table(table, lang, suffix)
        elif suffix == ".jsonl":
            rows = _from_records(_json_lines(file.lines()), lang)
        else:
            rows = _best_first(read_tbx(parse_xml(file.read()), lang))
    if not (terms := _listed(rows, path.stem)):
        log.warning("%s has no terms in it", path)
    return terms


def read_termbase(source: Any, *, lang: str | None = None) -> Termbase:
    """Read a termbase from a file or a DataFrame."""
    if isinstance(source, Termbase):
        return source
    terms = read_terms(source, lang=lang)
    return Termbase([Concept([Term(term, lang or "")]) for term in terms], terms.name)


def _listed(rows: Iterable[Entry], name: str = "terms") -> TermList:
    """Clean the terms as a corpus is cleaned, so that the two meet."""
    cleaned = []
    for row in rows:
        row.term, row.translation = clean_line(row.term), clean_line(row.translation)
        if row.term:
            row.forms = tuple(filter(None, map(clean_line, row.forms))) or (row.term,)
            cleaned.append(row)
    return TermList(tuple(cleaned), name)


def _json_lines(lines: Iterable[str]) -> list[dict]:
    records = []
    for number, line in enumerate(lines, 1):
        try:
            records += [dict(json.loads(line).items())] if line.strip() else []
        except (ValueError, AttributeError, RecursionError):
            raise TermlabError(f'line {number} is not an object like {{"term": "rotor"}}') from None
    return records


def _from_records(records: list[dict], lang: str | None) -> list[Entry]:
    if not records:
        return []
    keys = list(dict.fromkeys(key for record in records for key in record))
    header = list(map(str, keys))
    columns = name_columns(header, lang)
    if "term" not in columns and len(keys) != 1:
        raise TermlabError(f"no column is called 'term'; rename one of {keys}")

    def cells(at: int) -> list[str]:
        return [_record_cell(record.get(keys[at])) for record in records]

    return _one_side(header, {"term": 0} | columns, cells, lang)


def _record_cell(value: Any) -> str:
    if isinstance(value, float):
        return "" if value != value else repr(float(value))
    return as_text(value.tolist() if hasattr(value, "tolist") else value)


def _from_table(rows: Rows, lang: str | None, suffix: str) -> list[Entry]:
    rows = split_column(rows) if suffix in (".txt", ".tsv") else rows
    width = max(map(len, rows), default=0)
    rows = [[cell.strip() for cell in row] + [""] * (width - len(row)) for row in rows]
    at = find_header(rows, plain=suffix not in TABLES)
    body = without_title(rows) if at is None else [row for row in rows[at + 1 :] if any(row)]
    if at is not None and suffix in (".csv", ".tsv"):
        body = [list(map(unguard, row)) for row in body]
    if not body:
        return []
    header = [""] * width if at is None else rows[at]
    columns = name_columns(header, lang)
    if "term" not in columns:
        columns = guess_columns(body) | columns
    if header[columns["term"]].lower() == "pilot":
        # TermSuite: other types are variants, and its rank need not follow its score.
        kind = columns.pop("label", None)
        body = [row for row in body if kind is None or row[kind] == "T"]
        if "score" in columns:
            columns.pop("rank", None)
    return _one_side(header, columns, lambda at: [row[at] for row in body], lang)


def _one_side(
    header: list[str], columns: dict[str, int], cells: Callable[[int], list[str]], lang: str | None
) -> list[Entry]:
    """Return the terms of a table, and after them their synonyms."""
    table = {role: cells(at) for role, at in columns.items()}
    is_unnamed = "translation" in table and not any(map(column_language, header))
    if lang and is_unnamed and is_reversed(table["term"], table["translation"], lang):
        log.info("took the term list's translations for its terms, since they are in %s", lang)
        table = {"term": table["translation"], "translation": table["term"]}
    synonyms = map(cells, synonym_columns(header, columns["term"]))
    tables = (table | {"term": terms} for terms in (table["term"], *synonyms))
    return [row for one in tables for row in _from_columns(one)]


def _from_columns(table: dict[str, list[str]]) -> list[Entry]:
    def column(role: str) -> list[str]:
        return table.get(role) or [""] * len(table["term"])

    by = "score" if "score" in table else "frequency"
    rows = list(
        map(
            lambda *row: Entry(*row[:4], translation=row[4], label=row[5]),
            table["term"],
            (
                tuple(forms.split(LIST_SEPARATOR) if forms else forms_in(note))
                for forms, note in zip(column("forms"), column("note"), strict=True)
            ),
            (cell.lower() not in NO for cell in column("selected")),
            (to_number(cell, whole=by == "frequency") for cell in column(by)),
            column("translation"),
            column("label"),
        )
    )
    if "rank" not in table:
        return _best_first(rows)
    ranks = [to_number(cell, whole=True) for cell in table["rank"]]
    order = sorted(range(len(rows)), key=lambda at: (ranks[at] is None, ranks[at] or 0))
    return [rows[at] for at in order]


def _best_first(rows: Iterable[Entry]) -> list[Entry]:
    return sorted(rows, key=lambda row: (row.score is None, -(row.score or 0)))
