"""Lay concepts out as a table: termlab's own, memoQ's, IATE's, or the one that they came from."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from termlab.corpus import find_language_tag, language_name
from termlab.termbase.concepts import UNNAMED_TARGET, Concept, Term, languages_in, new_ids
from termlab.termbase.grids import SEVERAL, Grid
from termlab.termbase.layout import MAIN_ROLES, Column, with_owners
from termlab.termbase.spreadsheets import Sheet
from termlab.termbase.vocabulary import joined, read_name, read_status, remark, remarks

IATE = "E_ID E_DOMAINS L_CODE T_TERM T_TYPE T_EVALUATION T_COMMENT DEFINITION CONTEXT"


def own_sheet(concepts: Sequence[Concept]) -> Sheet:
    """Return a column for each language. Further terms have further rows, with the same id."""
    has_ids = any(one.id or len(one.terms) > len(one.languages) for one in concepts)
    has_ids |= any(SEVERAL.search(term.text) for one in concepts for term in one.terms)
    names = ["id"] * has_ids + list(map(_heading, languages_in(concepts) or [""]))
    return _Writer("Termbase", _columns([*names, "status", "definition"]), True).sheet(concepts)


def memoq_sheet(concepts: Sequence[Concept]) -> Sheet:
    """Return a row for each concept, with as many columns for a language as it has synonyms."""
    columns = _columns(["Entry_ID", "Entry_Subject", "Entry_Note"])
    concepts = list(map(_with_remarks, concepts))
    for lang in languages_in(concepts):
        name = (
            "_".join(re.findall(r"\w+", language_name(lang)))
            if find_language_tag(lang)
            else _heading(lang)
        )
        size = max(sum(term.lang == lang for term in one.terms) for one in concepts)
        columns.append(Column(f"{name}_Def", "definition", lang))
        for _ in range(size):
            columns += [
                Column(name, "term", lang),
                *_columns(["Term_Info", "Term_Example", "Term_Note"]),
            ]
    return _Writer("memoQ", with_owners(columns), False).sheet(concepts)


def iate_sheet(concepts: Sequence[Concept]) -> Sheet:
    """Return a row for each term."""
    return _Writer("IATE", _columns(IATE.split()), False).sheet(list(map(_with_remarks, concepts)))


def _with_remarks(concept: Concept) -> Concept:
    terms = []
    for term in concept.terms:
        figures, others = remarks(term, "kind", "pos", "status")
        note = joined(term.note, others)
        note = joined(figures, remark({"note": note})) if figures else note
        terms.append(replace(term, note=note))
    return replace(concept, terms=terms, as_read=None)


def sheets_like(grids: Sequence[Grid], concepts: Sequence[Concept]) -> list[Sheet]:
    """Return the sheets that the concepts were read from, with what is new filled in or added."""
    sheets = []
    for grid in grids:
        own = [one for one in concepts if _sheet_of(one, grids) == grid.name]
        writer = _Writer(grid.name, list(map(replace, grid.columns)), False)
        sheets.append(writer.sheet(own, grid, {one.id for one in concepts}))
    return sheets


def _sheet_of(concept: Concept, grids: Sequence[Grid]) -> str:
    return concept.record[0][0] if isinstance(concept.record, list) else grids[0].name


def _heading(lang: str) -> str:
    return {"": "term", UNNAMED_TARGET: "translation"}.get(lang, lang)


def _columns(names: list[str]) -> list[Column]:
    columns = [Column(name, *read_name(name)) for name in names]
    return [
        replace(one, lang=UNNAMED_TARGET) if one.role == "translation" else one for one in columns
    ]


class _Writer(NamedTuple):
    """Fills the columns of any layout, and adds those that a term or its status needs."""

    name: str
    columns: list[Column]
    adds_all: bool
    """Whether every other field gets a column too."""

    def sheet(
        self, concepts: Sequence[Concept], grid: Grid | None = None, ids: set[str] | None = None
    ) -> Sheet:
        fresh = new_ids(ids or {one.id for one in concepts})
        placed = [(number, dict(enumerate(row))) for number, row in grid.other_rows] if grid else []
        for concept in concepts:
            added = concept.additions() if grid else None
            record = concept.record if added else []
            rows = [dict(enumerate(row)) for _, _, row in record]
            self._add(added or concept, rows)
            if len(rows) > len(record) and (len(rows) > 1 or self._find("id")):
                at, id = self._column("id"), concept.id or next(fresh)
                for row in rows:
                    row[at] = row.get(at) or id
            numbers = [number for _, number, _ in record] or [float("inf")]
            placed += zip(numbers + numbers[-1:] * (len(rows) - len(numbers)), rows, strict=True)
        placed.sort(key=lambda pair: pair[0])
        width = max([len(self.columns), *(max(row, default=0) + 1 for _, row in placed)])
        header = [one.name for one in self.columns] + [""] * (width - len(self.columns))
        return Sheet(
            self.name, header, [[row.get(at, "") for _, row in placed] for at in range(width)]
        )

    def _add(self, concept: Concept, rows: list[dict[int, str]]) -> None:
        kept = len(rows)
        slots: list[list[tuple[int, Term]]] = [[] for _ in rows]
        for term in concept.terms:
            if self._add_to_list(term, rows):
                continue
            number, at = self._place(term, rows, slots)
            if number == len(rows):
                rows.append({})
                slots.append([])
            rows[number][at] = term.text
            slots[number].append((at, term))
        for number, (row, terms) in enumerate(zip(rows, slots, strict=True)):
            is_alike = number >= kept and len({term.status for _, term in terms}) == 1
            for at, term in terms:
                self._describe(row, at, term, is_alike)
        for lang, text in concept.definitions.items():
            own = (
                row
                for row, terms in zip(rows, slots, strict=True)
                if terms and terms[0][1].lang == lang
            )
            row = next(own, rows[0]) if self._find("language") else rows[0]
            columns = [at for at in self._find("definition") if not row.get(at)]
            fitting = [at for at in columns if self.columns[at].lang == lang]
            row[
                (fitting or columns * (not self.adds_all) or [self._column("definition", lang)])[0]
            ] = text
        for role, text in {"note": concept.note, **concept.fields}.items():
            self._put(rows[0], role, text)

    def _add_to_list(self, term: Term, rows: list[dict[int, str]]) -> bool:
        """Put a further term into the layout's column for its like, if there is one."""
        role = (
            "forbidden"
            if term.is_forbidden
            else "abbreviation"
            if term.kind == "abbreviation"
            else "synonyms"
        )
        lists = [at for at in self._find(role) if self.columns[at].lang == term.lang]
        if not (lists and rows and (role != "synonyms" or term.status == "admitted")):
            return False
        rows[0][lists[0]] = "; ".join(filter(None, [rows[0].get(lists[0]), term.text]))
        return True

    def _place(
        self, term: Term, rows: list[dict[int, str]], slots: list[list[tuple[int, Term]]]
    ) -> tuple[int, int]:
        """Return the row and the column for a term. A forbidden one is kept from the others."""
        mains = [at for at, one in enumerate(self.columns) if one.role in MAIN_ROLES]
        if self._find("language"):
            return len(rows), mains[0]
        own = [at for at in mains if self.columns[at].lang == term.lang]
        for at in own or [self._column("term", term.lang)]:
            has_status = any(
                one.owner == at and one.role in ("status", "flags") for one in self.columns
            )
            for number, row in enumerate(rows):
                shared = (
                    {one.is_forbidden for _, one in slots[number]}
                    or {
                        read_status(row.get(status, "")) == "forbidden"
                        for status in self._find("status")
                    }
                    or {False}
                )
                if not row.get(at) and (has_status or shared == {term.is_forbidden}):
                    return number, at
        return len(rows), (own or [at])[0]

    def _describe(self, row: dict[int, str], at: int, term: Term, is_alike: bool) -> None:
        """`is_alike` says that one status holds for the whole row."""
        for column in self._find("language"):
            row[column] = term.lang
        is_alone = sum(one.role in MAIN_ROLES for one in self.columns) == 1
        owner = None if is_alone else at
        if flags := [one for one in self._find("flags") if self.columns[one].owner == at]:
            row[flags[0]] = "CasePermissive;HalfPrefix" + ";NonTerm" * term.is_forbidden
        else:
            has_own = any(self.columns[one].owner == at for one in self._find("status"))
            is_shared = is_alike and (self.adds_all or not has_own)
            self._put(row, "status", term.status, None if is_shared else owner)
        fields = {"note": term.note, "kind": term.kind, "pos": term.pos, "example": term.example}
        for role, text in (fields | term.fields).items():
            self._put(row, role, text, owner)

    def _put(self, row: dict[int, str], role: str, text: str, owner: int | None = None) -> None:
        if not text:
            return
        known = [at for at in self._find(role) if not row.get(at) or role == "status"]
        fitting = [at for at in known if self.columns[at].owner == owner]
        if not fitting and not self.adds_all and role != "status":
            fitting = [at for at in known if self.columns[at].owner is None]
        if fitting or self.adds_all or role == "status":
            lang = "" if owner is None else self.columns[owner].lang
            at = fitting[0] if fitting else self._column(role, lang, owner)
            row[at] = text if role == "status" else "; ".join(filter(None, [row.get(at), text]))

    def _find(self, role: str) -> list[int]:
        return [at for at, one in enumerate(self.columns) if role in (one.role, one.name)]

    def _column(self, role: str, lang: str = "", owner: int | None = None) -> int:
        """Return a column, which is added if need be."""
        for at in self._find(role):
            if self.columns[at].lang == lang:
                return at
        name = _heading(lang) if role == "term" else f"{role} ({_heading(lang)})" if lang else role
        self.columns.append(Column(name, role, lang, owner))
        return len(self.columns) - 1
