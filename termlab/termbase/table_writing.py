"""Lay concepts out as a table: termlab's own, memoQ's, IATE's, or the one that they came from."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import replace
from itertools import product

from termlab.corpus import find_language_tag, language_name
from termlab.termbase.concepts import UNNAMED_TARGET, Concept, Term, languages_in, new_ids
from termlab.termbase.field_names import NO, YES, joined, read_name, read_status, remark
from termlab.termbase.table_columns import MAIN_ROLES, Column, with_owners
from termlab.termbase.table_files import Sheet
from termlab.termbase.table_reading import SEVERAL, Layout

Cells = dict[int, str]

LIST_ROLES = ("forbidden", "synonyms", "abbreviation")
IATE = "E_ID E_DOMAINS L_CODE T_TERM T_TYPE T_EVALUATION T_COMMENT DEFINITION CONTEXT"


def sheets_of(concepts: Sequence[Concept], format: str, origin: Sequence[Layout]) -> list[Sheet]:
    """Return the sheets that the concepts came from, with what is new filled in or added.

    Where those have no header, or the format cannot hold them, return one in its own layout.
    """
    if format != "xlsx":
        origin = [layout for layout in origin if any(one.role for one in layout.columns)]
        origin = origin if len(origin) == 1 and format in ("csv", "tsv") else []
    if not (headed := [layout.name for layout in origin if layout.has_header]):
        return [new_sheet(concepts, format)]
    by_sheet = defaultdict(list)
    for one in concepts:
        by_sheet[one.record[0][0] if isinstance(one.record, list) else headed[0]].append(one)
    ids = {one.id for one in concepts}
    return [_SheetWriter(layout).sheet(by_sheet[layout.name], ids) for layout in origin]


def new_sheet(concepts: Sequence[Concept], format: str = "") -> Sheet:
    """Return a table in memoQ's or IATE's layout, or for any other format in termlab's own."""
    is_own = format not in ("memoq", "iate")
    header_for = _own_header if is_own else _memoq_header
    header = IATE.split() if format == "iate" else header_for(concepts)
    columns = with_owners([Column(name, *read_name(name)) for name in header])
    layout = Layout("Termbase", columns, [], "|" if format == "iate" else ",")
    concepts = concepts if is_own else list(map(_with_remarks, concepts))
    return _SheetWriter(layout, adds_all=is_own).sheet(concepts)


def _own_header(concepts: Sequence[Concept]) -> list[str]:
    """Name a column for each language. Further terms have further rows, with the same id."""
    has_ids = any(one.id or len(one.terms) > len(one.languages) for one in concepts)
    has_ids |= any(SEVERAL.search(term.text) for one in concepts for term in one.terms)
    languages = map(_heading, languages_in(concepts) or [""])
    return ["id"] * has_ids + [*languages, "status", "definition"]


def _memoq_header(concepts: Sequence[Concept]) -> list[str]:
    """Name as many columns for a language as it has synonyms, since a concept has one row."""
    names = ["Entry_ID", "Entry_Subject", "Entry_Note"]
    for lang in languages_in(concepts):
        name = language_name(lang) if find_language_tag(lang) else _heading(lang)
        name = "_".join(re.findall(r"\w+", name))
        size = max(sum(term.lang == lang for term in one.terms) for one in concepts)
        names += [f"{name}_Def", *[name, "Term_Info", "Term_Example", "Term_Note"] * size]
    return names


def _with_remarks(concept: Concept) -> Concept:
    """Return a copy whose terms' notes hold what a fixed layout has no column for."""
    concept = concept.copy({})
    for term in concept.terms:
        fields = term.figures | {"kind": term.kind, "pos": term.pos, "status": term.status}
        fields["note"] = joined(term.note, remark(term.fields))
        term.note = remark({key: text for key, text in fields.items() if text})
        term.note = term.note.removeprefix("note: ")
    return concept


def _heading(lang: str) -> str:
    return {"": "term", UNNAMED_TARGET: "translation"}.get(lang, lang)


class _SheetWriter:
    """Fills the columns of any layout. It adds those for languages, status, definitions and
    notes, and if it `adds_all`, one for every other field."""

    def __init__(self, layout: Layout, *, adds_all: bool = False) -> None:
        self.layout, self.adds_all = layout, adds_all
        self.columns: list[Column] = []
        self.places: dict[str, list[int]] = defaultdict(list)
        """The columns of each role."""
        for column in layout.columns:
            self._append(column)

    def sheet(self, concepts: Sequence[Concept], origin_ids: Set[str] | None = None) -> Sheet:
        """Return the rows. Given all ids of the file that the layout is from, its own are kept."""
        fresh = new_ids(origin_ids or {one.id for one in concepts})
        placed: list[tuple[float, Cells]] = [
            (number, dict(enumerate(row))) for number, row in self.layout.other_rows
        ]
        for concept in concepts:
            added = concept.additions() if origin_ids else None
            record = concept.record if added else []
            rows = [dict(enumerate(row)) for _, _, row in record]
            self._add(added or concept, rows)
            if len(rows) > len(record) and (len(rows) > 1 or self.places["id"]):
                at, id = self._column("id"), concept.id or next(fresh)
                for row in rows:
                    row[at] = row.get(at) or id
            numbers = [number for _, number, _ in record] or [math.inf]
            placed += zip(numbers + numbers[-1:] * (len(rows) - len(numbers)), rows, strict=True)
        placed.sort(key=lambda pair: pair[0])
        columns = [[row.get(at, "") for _, row in placed] for at in range(len(self.columns))]
        header = [one.name for one in self.columns]
        return Sheet(self.layout.name, header, columns, self.layout.delimiter)

    def _add(self, concept: Concept, rows: list[Cells]) -> None:
        kept = len(rows)
        placed: dict[int, list[tuple[int, Term]]] = defaultdict(list)
        for term in concept.terms:
            if not self._add_to_list(term, rows):
                number, at = self._place(term, rows, placed)
                rows += [{}] * (number == len(rows))
                rows[number][at] = term.text
                placed[number].append((at, term))
        for number, terms in placed.items():
            is_alike = number >= kept and len({term.status for _, term in terms}) == 1
            for at, term in terms:
                self._put_fields(rows[number], at, term, is_alike)
        for lang, text in concept.definitions.items():
            row = next((row for row in rows if row.get(self._first("language")) == lang), rows[0])
            free = [at for at in self.places["definition"] if not row.get(at)]
            fitting = [at for at in free if self.columns[at].lang == lang]
            fitting = fitting or free * (not self.adds_all) or [self._column("definition", lang)]
            row[fitting[0]] = joined(row.get(fitting[0], ""), text, " ")
        for role, text in {"note": concept.note, **concept.fields}.items():
            self._put(rows[0], role, text)

    def _add_to_list(self, term: Term, rows: list[Cells]) -> bool:
        """Put a further term into the layout's column for its like, if there is one."""
        role = {"forbidden": "forbidden", "admitted": "synonyms"}.get(term.status, term.kind)
        row = rows[0] if rows else {}
        for at in self.places[role] if role in LIST_ROLES and (rows or term.is_forbidden) else ():
            if self.columns[at].lang == term.lang and row.get(at, "").lower() not in YES | NO:
                row[at] = joined(row.get(at, ""), term.text)
                rows[:1] = [row]
                return True
        return False

    def _place(
        self, term: Term, rows: list[Cells], placed: dict[int, list[tuple[int, Term]]]
    ) -> tuple[int, int]:
        """Return the row and the column for a term. A forbidden one is kept from the others."""
        if self.places["language"]:
            return len(rows), self.places["term"][0]
        own = [at for at in self.places["term"] if self.columns[at].lang == term.lang]
        own = own or [self._add_terms(_heading(term.lang), term.lang)]
        for at, (number, row) in product(own, enumerate(rows)):
            statuses = [one.status for _, one in placed.get(number, ())]
            statuses += [read_status(row.get(status, "")) for status in self._owned("status", None)]
            has_status = self._owned("status", at) or self._owned("flags", at)
            is_free = not row.get(at, "").strip("-–—?")
            if is_free and (has_status or ("forbidden" in statuses) == term.is_forbidden):
                return number, at
        if rows and self.places["flags"]:  # memoQ has one row for a concept
            return 0, self._add_terms(self.columns[own[0]].name, term.lang)
        return len(rows), own[0]

    def _add_terms(self, name: str, lang: str) -> int:
        """Add a column of terms, with the fields that this layout repeats for each."""
        like = self._first("term")
        fields = [one for one in self.columns if one.owner == like and not one.lang]
        at = self._append(Column(name, "term", lang))
        for one in fields:
            self._append(replace(one, owner=at))
        return at

    def _put_fields(self, row: Cells, at: int, term: Term, is_alike: bool) -> None:
        """Write a term's status and fields. If `is_alike`, one status holds for the whole row."""
        row.update(dict.fromkeys(self.places["language"], term.lang))
        owner = None if len(self.places["term"]) == 1 and not self.places["flags"] else at
        shared = [read_status(row.get(status, "")) for status in self._owned("status", None)]
        if flags := self._owned("flags", at):
            row[flags[0]] = "CasePermissive;HalfPrefix" + ";NonTerm" * term.is_forbidden
        elif term.status not in shared:
            is_shared = is_alike and (self.adds_all or not self._owned("status", at))
            self._put(row, "status", term.status, None if is_shared else owner)
        fields = {"note": term.note, "kind": term.kind, "pos": term.pos, "example": term.example}
        for role, text in (fields | term.figures | {"source": term.source} | term.fields).items():
            self._put(row, role, text, owner)

    def _put(self, row: Cells, role: str, text: str, owner: int | None = None) -> None:
        if not text:
            return
        if not (fitting := self._owned(role, owner)) and not self.adds_all and role != "status":
            fitting = [at for at in self._owned(role, None) if not row.get(at)]
        if fitting or self.adds_all or role in ("status", "note"):
            lang = "" if owner is None else self.columns[owner].lang
            at = fitting[0] if fitting else self._column(role, lang, owner)
            row[at] = joined(row.get(at, ""), text)

    def _first(self, role: str) -> int:
        return next(iter(self.places[role]), -1)

    def _owned(self, role: str, owner: int | None) -> list[int]:
        return [at for at in self.places[role] if self.columns[at].owner == owner]

    def _column(self, role: str, lang: str = "", owner: int | None = None) -> int:
        """Return the column of a field, which is added if need be."""
        if found := [at for at in self.places[role] if self.columns[at].lang == lang]:
            return found[0]
        is_unnamed = owner is not None and self.columns[owner].role == "translation"
        name = f"{role} ({'translation' if is_unnamed else lang})" if lang else role
        return self._append(Column(name, role, lang, owner))

    def _append(self, column: Column) -> int:
        role = "term" if column.role in MAIN_ROLES else column.role or column.name
        self.places[role].append(len(self.columns))
        self.columns.append(column)
        return len(self.columns) - 1
