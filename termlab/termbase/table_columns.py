"""The layout of a term table: its header, if it has one, and what each column holds."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import isclose

from termlab.corpus import Row, Table, find_language_tag
from termlab.errors import TermlabError
from termlab.termbase.concepts import UNNAMED_TARGET
from termlab.termbase.conversion import to_number
from termlab.termbase.field_names import NAMES, plain, read_name

log = logging.getLogger(__name__)

MAIN_ROLES = ("term", "translation", "preferred")
TERM_ROLES = (*MAIN_ROLES, "instead", "synonyms", "abbreviation", "forbidden")
NUMBER = re.compile(r"[-+]?(\d[\d.,'\s]*|[.,]\d+)(e[-+]?\d+)?%?|-?inf|nan", re.IGNORECASE)
LANGUAGE_COLUMNS = {"source language": ("term", "source"), "target language": ("translation",)}
"""These hold either terms, or the language of the columns with these roles."""
TOTAL = re.compile(r"(grand )?(total|totaal|sum|summe|gesamt\w*)\b:?( \d.*)?", re.IGNORECASE)
ACTER_LABEL = re.compile(r"(specific|common|ood)_term|named_entity", re.IGNORECASE)


@dataclass
class Column:
    name: str
    role: str
    lang: str = ""
    owner: int | None = None
    """The column of terms that this one describes, or None if it describes the row."""

    @property
    def is_terms(self) -> bool:
        return self.role in TERM_ROLES


def find_header(table: Table, *, stated: bool, is_text: bool) -> bool:
    """Give the table its header, and return whether it has one. If that is `stated`, it has.

    "term" and "frequency" are terms too, so a single column in a text file otherwise has none.
    """
    if any(_width(row) > 1 for row in table.head):
        table.find_header(lambda row, below: _is_header(row, below, row == table.head[0]))
    elif not (is_text or table.header) and table.find_header(_names_terms):
        log.info("took %r for the header; --no-list-header keeps it", "".join(table.header))
    return table.find_header(lambda row, _: stated and _width(row) == max(map(_width, table.head)))


def _width(row: Row) -> int:
    return sum(map(bool, row))


def _names_terms(row: Row, below: list[Row]) -> bool:
    return read_name("".join(row))[0] in ("term", "word")


def _is_header(row: Row, below: list[Row], is_first: bool) -> bool:
    columns = [(name, cells) for name, *cells in zip_longest(row, *below, fillvalue="") if name]
    if [name[-1] == ":" for name, _ in columns] == [True, False] or len(columns) < 2:
        return False  # a title, or a label and its value
    if any(NUMBER.fullmatch(name) or ACTER_LABEL.fullmatch(name) for name, _ in columns):
        return False
    roles = [_role_as_header(name) for name, _ in columns]
    if sum(map(bool, roles)) > 1:
        return is_first or not set(roles).isdisjoint((*TERM_ROLES, "word"))
    names_groups = below and _width(below[0]) > len(roles) and read_name(below[0][0])[0] == "term"
    if names_groups or any(name in cells for name, cells in columns):
        return False
    names_terms = roles[0] == "term" or any(roles[1:])
    return names_terms or any(_is_numeric(cells) and all(cells) for _, cells in columns)


def _role_as_header(name: str) -> str:
    """Return a name's role, but not for "my comment", which is no comment in Burmese."""
    role, lang = read_name(name)
    return "" if lang and role != "term" and " " in name and name.islower() else role


def joined_header(upper: Row, lower: Row) -> Row | None:
    """Return one name for each column of a header in two rows, or None if the lower has terms.

    >>> joined_header(["English", "", "German"], ["Term", "Note", "Term"])
    ['Term (English)', 'Note (English)', 'Term (German)']
    >>> joined_header(["English", "German"], ["abbreviation", "Abkürzung"])
    """
    names, group, named = [], "", 0
    for above, below in zip_longest(upper, lower, fillvalue=""):
        group = above or group  # a merged cell has its text only in the first column
        (role, lang), (lower_role, lower_lang) = read_name(group), read_name(below)
        if above and below and (lang or role in (*MAIN_ROLES, "source")):
            if lower_role != "term" or (lang and lower_lang and lang[:2] != lower_lang[:2]):
                return None
            named += 1
        names.append(f"{below} ({group})" if below and not lower_lang else below or above)
    return names if named > 1 else None


def is_total(row: Row, above: list[Row]) -> bool:
    """Tell a row that is labelled as a total, and has the number of rows or a column's sum."""
    if len(above) < 2 or not TOTAL.fullmatch(next(filter(None, row), "")):
        return False
    columns = zip_longest(*above, fillvalue="")
    sums = [sum(to_number(cell, whole=True) or 0 for cell in cells) for cells in columns]
    stated = [to_number(one, whole=True) for one in re.findall(r"\d[\d.,]*", " ".join(row))]
    return any(isclose(a, b, rel_tol=0.001) for a in stated if a for b in [len(above), *sums])


def _is_numeric(cells: Sequence[str]) -> bool:
    """Tell a column of numbers, in which a few words count as bad records."""
    filled = list(filter(None, cells))
    return sum(bool(NUMBER.fullmatch(cell)) for cell in filled) > len(filled) * 0.7


def name_columns(header: Row, body: list[Row], wanted: str | int | None = None) -> list[Column]:
    """Return each column's role, from its name or else its cells. `wanted` has the terms."""
    table = Table("", header, enumerate(body))
    cells = list(zip_longest(*body[:1000], [""] * max(map(len, [header, *body])), fillvalue=""))
    columns = _by_name(table, cells)
    unknown = [at for at, one in enumerate(columns) if not one.role and any(cells[at])]
    numeric = [at for at in unknown if _is_numeric(cells[at])]
    labels = [at for at in unknown if any(map(ACTER_LABEL.fullmatch, cells[at]))]
    words = [at for at in unknown if at not in numeric + labels]
    roles = {one.role for one in columns}
    if wanted is not None and table.width > 1:
        term: int | None = table.column(wanted)
        for one in columns:
            one.role = "" if one.role == "term" and not one.lang else one.role
    else:
        term = _unnamed_terms(table, roles, words or unknown[:1])
    if term is not None:
        columns[term].role = "term"
    for at in set(table.named(["concept"])) - {term}:  # beside the terms, it groups them
        columns[at].role = "id"
    # Of several columns of numbers, take one that does not merely count the rows.
    numeric.sort(key=lambda at: [one.rstrip(".") for one in cells[at][:2]] == ["1", "2"])
    for at in [at for at in numeric if at != term and roles <= {"", "term", "word"}][:1]:
        columns[at].role = "number"
    if not header and term is not None:
        beside = list(filter(None, cells[term + 1])) if term + 1 in words else []
        second = "label" if len(set(beside)) <= len(beside) / 4 else "translation"
        for at in words + labels:
            by_place = {term: "term", term + 1: second, term + 2: "note"}
            columns[at].role = "label" if at in labels else by_place.get(at, "")
    return with_owners(columns)


def _by_name(table: Table, cells: list[tuple[str, ...]]) -> list[Column]:
    """Return the columns with the roles and languages that the header gives them."""
    columns = [Column(name, *read_name(name)) for name in table.header]
    columns += [Column("", "") for _ in cells[len(table.header) :]]
    for name, roles in LANGUAGE_COLUMNS.items():
        for at in table.named([name]):
            if all(tags := {find_language_tag(text) for text in set(cells[at]) if text}):
                columns[at].role = ""
                for one in columns if len(tags) == 1 else ():
                    one.lang = one.lang or str(*tags) * (one.role in roles)
    named = {one.lang for one in columns if one.role == "term"}
    for one in columns:  # "Source (EN)" beside "Target (DE)"
        one.role = "term" if one.role == "source" and one.lang not in {"", *named} else one.role
    return columns


def _unnamed_terms(table: Table, roles: set[str], words: list[int]) -> int | None:
    """Return the column of the terms if none is called so, or ask for it."""
    if not roles.isdisjoint(("term", "preferred")):
        return None
    if named := table.named(NAMES["word"].split(", ") + ["source"] * ("translation" in roles)):
        return named[0]
    if not table.header or (len(words) == 1 and "forbidden" not in roles):
        return words[0]
    if roles.isdisjoint(("abbreviation", "forbidden")):
        choice = f"rename one of {table.list_columns()}, or pick it with --list-column (column=)"
        raise TermlabError(f"no column is called 'term'; {choice}")
    return None


def with_owners(columns: list[Column]) -> list[Column]:
    """Give each column of terms its language, and each of the others the terms it describes."""
    names, last = [one.name for one in columns], None
    mains = [at for at, one in enumerate(columns) if one.role in MAIN_ROLES]
    for at, one in enumerate(columns):
        if one.role == "translation":
            one.lang = one.lang or UNNAMED_TARGET
        elif one.role in TERM_ROLES and one.role != "term" and last is not None:
            one.lang = one.lang or columns[last].lang
        if one.role in MAIN_ROLES:
            last = at
        elif one.lang and (last is None or columns[last].lang != one.lang):
            one.owner = next((main for main in mains if columns[main].lang == one.lang), None)
        elif (
            one.lang
            or (one.name and names.count(one.name) > 1)
            or plain(one.name).startswith("term ")
        ):
            # As in memoQ's and MultiTerm's tables, where each language has its own fields.
            one.owner = last if one.lang or names.count(one.name) >= len(mains) else None
    return columns
