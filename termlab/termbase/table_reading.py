"""Termbases as tables: people's own spreadsheets, memoQ's, IATE's, and other tools' lists."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from termlab.corpus import Element, Row, Table, cell, find_language_tag
from termlab.termbase.concepts import UNNAMED_TARGET, Concept, Term
from termlab.termbase.conversion import absorb, join_linked
from termlab.termbase.field_names import NO, YES, read_name, store_field
from termlab.termbase.table_columns import (
    MAIN_ROLES,
    Column,
    find_header,
    is_total,
    joined_header,
    name_columns,
)
from termlab.termbase.table_files import unguard

log = logging.getLogger(__name__)

Rows = list[tuple[int, Row]]
"""Each with its number in the sheet."""

STATUS_OF_ROLE = {"preferred": "preferred", "instead": "preferred", "synonyms": "admitted",
                  "forbidden": "forbidden"}  # fmt: skip
TICKS = YES | NO
SEVERAL = re.compile(r"[;|\n]")
SEVERAL_OR_COMMAS = re.compile(r"(?:[;|\n]|,(?=\s|$))(?![^(\[]*[)\]])")
REASON = re.compile(r" \[(.+?)\]| \(((?:when|unless|without|only|if|except) .+)\)\.?$")
GRAMMAR = re.compile(r"^\(to\) | \([^()]*\bs(?:th|b)\.\)|(?: \w+(?= sth\. *$)(?<=as))? s(?:th|b)\.")
TITLE = re.compile(
    r"^(?=.* ).*(glossa|terminolog|term ?list|list of|woordenlijst|:$)", re.IGNORECASE
)
BLANK = re.compile(r"[-–—?/]+$|#?n/[av]$|tbd$|#\w+[!?]$", re.IGNORECASE)
"""What people and spreadsheets put into a cell that has no term."""


class Layout(NamedTuple):
    """The layout of a sheet. A concept's `record` lists its rows as (name, number, cells)."""

    name: str
    columns: list[Column]
    other_rows: Rows
    """Those without a term."""
    delimiter: str = ","

    @classmethod
    def without_terms(cls, table: Table, rows: Rows) -> "Layout":
        """Return a sheet of notes, which an export only copies."""
        width = max(len(row) for _, row in rows)
        columns = [Column(cell(rows[0][1], at), "") for at in range(width)]
        return cls(table.name.rpartition(":")[2], columns, rows[1:])

    @property
    def has_header(self) -> bool:
        return any(one.name and one.role for one in self.columns)

    def renamed(self, tags: Mapping[str, str]) -> "Layout":
        """Return a copy in which these language tags are replaced."""
        columns = [replace(one) for one in self.columns]
        for one in columns:
            one.lang = tags.get(one.lang, one.lang) if one.lang or one.is_terms else ""
        return self._replace(columns=columns)


class Origin(NamedTuple):
    """The file that concepts came from, as far as an export in its format needs it."""

    layouts: Sequence[Layout] = ()
    root: "Element | None" = None


def read_table(
    table: Table, rows: Rows, suffix: str, *, column: str | int | None, header: bool | None
) -> tuple[Layout, list[Concept]]:
    """Return the layout of a table's rows, and their concepts."""
    rows = [(at, _stripped(row)) for at, row in rows if cell(row, 0)[:3] != "```"]
    table = Table(table.name, table.header, iter(rows), table.delimiter)
    is_text = suffix not in (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
    has_header = header is False or find_header(table, stated=bool(header), is_text=is_text)
    names, rows = table.header, list(table.rows) if has_header else _without_comments(rows, is_text)
    if names and suffix in (".csv", ".tsv"):
        rows = [
            (number, list(map(unguard, row)) if "'" in "".join(row) else row)
            for number, row in rows
        ]
    both = joined_header(names, rows[0][1]) if rows else None
    other_rows = [rows.pop(0)] if both else []
    body = [row for _, row in rows if any(row)]
    if rows and is_total(rows[-1][1], body[:-1]):
        other_rows.append(rows.pop())
        body.pop()
    columns = name_columns(both or names, body, column) if body else []
    delimiter = table.delimiter if table.delimiter in (";", "|") else ","
    layout = Layout(table.name.rpartition(":")[2], columns, other_rows, delimiter)
    if names[:2] == ["#", "type"]:
        rows = _termsuite(rows, layout.columns)
    concepts, reader = [], _RowReader(columns)
    for number, row in rows:
        concept = reader.concept(row)
        concept.record = [(layout.name, number, row)]
        if concept.terms:
            concepts.append(concept)
        else:
            layout.other_rows.append((number, row))
    for one, name in zip(columns, names if both else (), strict=False):
        one.name = name  # an export repeats both rows as they were
    return layout, _joined(concepts, layout.columns)


def _stripped(row: Row) -> Row:
    """Strip the cells, and the quotation marks that a space after the delimiter hid from csv."""
    if list(map(str.strip, row)) == row:
        return row
    return [one[2:-1] if one[:2] + one[-1:] == ' ""' else one.strip() for one in row]


def _without_comments(rows: Rows, is_text: bool) -> Rows:
    """Drop OmegaT's comments, and a title.

    A title has two of three signs: it is set apart, it is narrower than all rows, it reads as one.
    """
    widths = [sum(map(bool, row)) for _, row in rows]
    gap = next((at for at in range(1, min(4, len(rows))) if rows[at][0] > rows[at - 1][0] + 1), 0)
    start = gap or 1
    if rows[start:] and max(widths[:start]) == 1:
        title = "".join(rows[0][1])
        if sum(map(bool, [gap, min(widths[start:]) > 1, TITLE.search(title)])) > 1:
            log.info("took %r for a title; --no-list-header keeps it", title)
            rows = rows[start:]
    mark = "#" if is_text and max(widths, default=0) > 1 else "# "
    return [(n, row) for n, row in rows if not row[0].startswith(mark) or "rank: " in cell(row, 2)]


def _termsuite(rows: Rows, columns: list[Column]) -> Rows:
    """Return TermSuite's terms without variants and tags. Its ranks may be stale, and go."""
    for one in columns:
        if one.role in ("rank", "label"):
            one.name = one.role = ""
    terms = ((number, row) for number, row in rows if cell(row, 1) == "T")
    return [(number, [re.sub("^[a-z]+: ", "", one) for one in row]) for number, row in terms]


class _RowReader:
    """Makes a concept of each row. What depends only on the columns is settled once."""

    def __init__(self, columns: list[Column]) -> None:
        roles = [one.role for one in columns]
        self.is_flat = sum(role in MAIN_ROLES for role in roles) < 2 or "translation" in roles
        """Whether notes and unknown fields go to a row's first term, and not to its concept."""
        self.is_ranking, self.is_guide = "rank" in roles, "forbidden" in roles
        self.is_by_hand = bool(columns) and columns[0].name not in ("id", "Entry_ID")
        self.padding = [""] * len(columns)
        self.ids = [at for at, role in enumerate(roles) if role == "id"]
        self.languages = [at for at, role in enumerate(roles) if role == "language"]
        self.terms = [(at, one) for at, one in enumerate(columns) if one.is_terms]
        self.terms.sort(key=lambda pair: pair[1].lang == UNNAMED_TARGET)  # wherever its column is
        self.fields = [
            (at, one, _field_name(one, at))
            for at, one in sorted(enumerate(columns), key=lambda pair: pair[1].owner is None)
            if one.role not in ("id", "language")
        ]

    def concept(self, row: Row) -> Concept:
        concept, cells = Concept([]), row + self.padding
        for at in self.ids:
            concept.id = cells[at] or concept.id
        language = next(filter(None, map(cells.__getitem__, self.languages)), "")
        named = language and (find_language_tag(language) or "")
        terms: dict[int | None, list[Term]] = {None: []}  # by column, and the row's main ones
        for at, one in self.terms:
            text, is_banned = cells[at], False
            is_blank = not text or (
                concept.terms and BLANK.fullmatch(text) and not BLANK.match(concept.terms[0].text)
            )
            if one.role in ("preferred", "forbidden") and concept.terms and text.lower() in TICKS:
                is_banned = (text.lower() in YES) == (one.role == "forbidden")
            elif not is_blank:
                terms[at] = list(self._terms_in(text, one, one.lang or named))
                concept.terms += terms[at]
                terms[None] += terms[at] * (one.role in MAIN_ROLES)
                is_banned = one.role == "instead"
            cells[at] = "forbidden" * is_banned  # the status that this cell gives the row
        for at, one, name in self.fields:
            if not (text := cells[at]):
                continue
            is_general = one.owner is None or name == "definition"
            if described := terms.get(one.owner) or concept.terms * is_general:
                if text == "forbidden" and self.is_ranking:
                    described = described[:1]  # not its translation
                own = self.is_flat or one.owner is not None
                store_field(concept, described, name, text, one.lang or named, own=own)
        return concept

    def _terms_in(self, text: str, column: Column, lang: str) -> Iterator[Term]:
        """Yield a cell's terms. A style guide writes "(to) utilise sth. [British]"."""
        parts = [text]
        if column.role not in MAIN_ROLES:
            parts = SEVERAL_OR_COMMAS.split(text)
        elif self.is_by_hand and read_name(column.name)[1]:
            parts = SEVERAL.split(text)
        kind = "abbreviation" if column.role == "abbreviation" else ""
        for part in filter(None, map(str.strip, parts)):
            term = Term(part, lang, STATUS_OF_ROLE.get(column.role, ""), kind=kind)
            if self.is_guide:
                term.note = "; ".join(filter(None, map("".join, REASON.findall(part))))
                term.pos = "VERB" if part.startswith("(to) ") else ""
                term.text = GRAMMAR.sub("", REASON.sub("", part.split(" or (to) ")[0])) or part
            yield term


def _field_name(column: Column, at: int) -> str:
    if column.role not in ("", "word"):
        return "status" if column.is_terms else column.role
    return column.name.removesuffix(f" ({column.lang})") or f"column {at + 1}"


def _joined(rows: list[Concept], columns: list[Column]) -> list[Concept]:
    """Join the rows of each concept: those of one id, and those that translate the same term.

    A forbidden row joins the row that has one of its terms, or its definition.
    """
    roles = {one.role for one in columns}
    is_pairs = len({one.lang for one in columns if one.role in MAIN_ROLES}) > 1
    if not is_pairs and roles.isdisjoint(("id", "status", "forbidden")):
        return join_linked(rows)
    homes: dict[object, Concept] = {}
    moved = set()
    for row in sorted(rows, key=_forbids):
        first = row.terms[0]
        keys: list[object] = [row.id] if row.id else []
        if is_pairs and not row.id and "rank" not in roles:
            keys.append((first.lang, first.text, first.pos, row.definition))
        clues = [(term.lang, term.text) for term in row.terms if is_pairs] + [(row.definition,)]
        is_forbidden = _forbids(row)
        found = (homes[key] for key in keys + clues * is_forbidden if key in homes)
        if (home := next(found, row)) is not row:
            absorb(home, row)
            moved.add(id(row))
        for key in keys + clues * (not is_forbidden):
            if key != ("",):
                homes.setdefault(key, home)
    return join_linked([row for row in rows if id(row) not in moved])


def _forbids(row: Concept) -> bool:
    """Whether one of the row's languages has only forbidden terms."""
    return len({term.lang for term in row.terms if not term.is_forbidden}) < len(row.languages)
