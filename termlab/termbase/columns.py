"""Find the header of a term table, if it has one, and what each column holds."""

import csv
import logging
import re
import unicodedata
from collections.abc import Sequence

from termlab.corpus import find_language_code
from termlab.errors import TermlabError

log = logging.getLogger(__name__)

Rows = Sequence[Sequence[str]]

# For each role, its column names in order of preference. `pilot` and `spec` are TermSuite's,
# `item` is Sketch Engine's.
TERM_WORDS = ("term", "terms", "terme", "termes", "termen", "begriff", "benennung", "terminus")
ROLES = {
    "term": ("pilot", *TERM_WORDS, "source term", "item", "candidate", "keyword", "keyphrase",
             "phrase", "word", "lemma", "source"),
    "translation": ("translation", "target term", "target", "übersetzung", "traduction",
                    "vertaling"),
    "forms": ("forms",),
    "selected": ("selected",),
    "label": ("label", "category", "class", "type"),
    "rank": ("rank",),
    "score": ("score", "spec", "specificity", "keyness", "termhood", "weight"),
    "frequency": ("frequency", "freq", "count", "occurrences", "frequency (focus)"),
    "note": ("note", "notes", "comment", "definition"),
}  # fmt: skip
TERM_WORD = re.compile(rf"(?<![a-z])({'|'.join(TERM_WORDS)})(?![a-z])")
NUMBER = re.compile(r"[-+]?(\d[\d.,'\s]*|[.,]\d+)(e[-+]?\d+)?%?|-?inf|nan", re.IGNORECASE)
PLAIN_NUMBER = re.compile(r"-?\d+\.\d+(e-\d+)?")
ACTER_LABEL = re.compile(r"\w+_(term|entity)", re.IGNORECASE)
HEADER_DEPTH = 30
MIN_LETTERS = 40
"""Fewer do not tell a column's language."""


def split_column(rows: Rows) -> Rows:
    """Split a text file's lines if all have a semicolon, or a comma that is no term's own.

    >>> split_column([["hub;Nabe"], ["yaw;Azimut"]]), split_column([["1,3-diene"], ["2,4-D"]])
    ([['hub', 'Nabe'], ['yaw', 'Azimut']], [['1,3-diene'], ['2,4-D']])
    """
    lines = [row[0] for row in rows if any(row)]
    if len(lines) > 1 and all(len(row) <= 1 for row in rows):
        for delimiter, pattern in ((";", ";"), (",", r"\D,\S|\d,[^\d\s]")):
            if all(re.search(pattern, line) for line in lines):
                return [next(csv.reader([line], delimiter=delimiter)) for line in lines]
    return rows


def find_header(rows: Rows, *, plain: bool) -> int | None:
    """Return the index of the header among rows of equal length, below any title.

    "term" and "frequency" are terms too, so one such word does not make a header. In a `plain`
    text file, a single column never has one.
    """
    if max(map(_width, rows), default=0) == 1:
        return None if plain else _lone_header(rows)
    widest = 1
    for index, row in enumerate(rows[:HEADER_DEPTH]):
        roles = name_columns(row).keys()
        below = [row for row in rows[index + 1 : index + 1000] if any(row)]
        pairs = [(cell, [row[at] for row in below]) for at, cell in enumerate(row) if cell]
        if len(pairs) > 1 and not any(_is_value(cell, column) for cell, column in pairs):
            first = len(pairs) > widest
            if "term" in roles and (len(roles) > 1 or (first and _says_term(row))):
                return index
            if first and any(is_numeric(column) and all(column) for _, column in pairs):
                return index
        widest = max(widest, len(pairs))
    return None


def without_title(rows: Rows) -> Rows:
    """Drop empty rows, OmegaT's comment, and a title that stands apart above a wider table."""
    gap = next((at for at, row in enumerate(rows[:5]) if at and not any(row)), 0)
    body = [row for row in rows[gap:] if any(row)]
    if min(map(_width, body), default=0) < 2 or any(_width(row) > 1 for row in rows[:gap]):
        body = [row for row in rows if any(row)]
    return [row for row in body if not row[0].startswith("# ")]


def _width(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _says_term(row: Sequence[str]) -> bool:
    return any(cell.lower() in TERM_WORDS or column_language(cell) for cell in row)


def _is_value(cell: str, column: list[str]) -> bool:
    """Whether a cell is data: a number, or a label that the rows below repeat."""
    return bool(NUMBER.fullmatch(cell) or ACTER_LABEL.fullmatch(cell) or column.count(cell) > 1)


def _lone_header(rows: Rows) -> int | None:
    """Find "term" at the top or below a title, unless the alphabet has put it there."""
    cells = ["".join(row).lower() for row in rows]
    for index, cell in enumerate(cells[:6]):
        if cell in TERM_WORDS and (index == 0 or not cells[index - 1]):
            terms = list(filter(None, cells))
            if len(terms) > 2 and terms == sorted(terms):
                return None
            log.info("took %r for the header of the term list", "".join(rows[index]))
            return index
    return None


def column_language(name: str) -> str | None:
    """Return the language whose terms a column holds.

    >>> [column_language(name) for name in ("English (UK)", "Term (FR)", "Definition (FR)")]
    ['en', 'fr', None]
    """
    tag = TERM_WORD.sub("", unicodedata.normalize("NFKC", name).lower()).strip(" _-:[]()")
    is_tag = re.fullmatch(r"\w+([-_][a-z]{2}| \(.+)?", tag)
    return find_language_code(tag) if is_tag and tag not in ("id", "no") else None


def name_columns(header: Sequence[str], lang: str | None = None) -> dict[str, int]:
    """Return the column of each role that the header names.

    >>> name_columns(["English", "de-DE", "Score"], "de")
    {'score': 2, 'term': 1, 'translation': 0}
    """
    names = [cell.lower().replace("_", " ") for cell in header]
    columns = {}
    for role, known in ROLES.items():
        if name := next((name for name in known if name in names), None):
            columns[role] = names.index(name)
    sides = {at: code for at, cell in enumerate(header) if (code := column_language(cell))}
    if set(names) & set(TERM_WORDS):  # a column of terms in a language that it does not name
        sides = {columns["term"]: "", **sides} if sides else {}
    elif sides and lang and lang not in sides.values():
        raise TermlabError(f"it has no terms in {lang!r}, only in {', '.join(sides.values())}")
    if sides:
        term = min(sides, key=lambda at: sides[at] != lang)
        columns["term"] = term
        if others := [at for at in sides if sides[at] != sides[term]]:
            columns.setdefault("translation", others[0])
    return columns


def synonym_columns(header: Sequence[str], term: int) -> list[int]:
    """Return the other columns in the language of the terms, as termbases export synonyms."""
    codes = list(map(column_language, header))
    return [at for at, code in enumerate(codes) if code and code == codes[term] and at != term]


def is_reversed(terms: Sequence[str], translations: Sequence[str], lang: str) -> bool:
    """Whether the second column, if it holds terms at all, is the only one in this language."""
    first, second = (" ".join(cells[:1000]) for cells in (terms, translations))
    if not MIN_LETTERS < len(second) < 2 * len(first):
        return False
    from py3langid import classify

    return classify(second)[0] == lang != classify(first)[0]


def guess_columns(rows: Rows) -> dict[str, int]:
    """Return the roles in a table without a header: the first column of words has the terms.

    Numbers beside it are scores, unless they count the rows. A second column of words has labels
    if it repeats itself, and otherwise translations.

    >>> guess_columns([["7", "rotor"], ["12", "wind"]])
    {'term': 1, 'score': 0}
    """
    table = list(zip(*rows, strict=True))
    used = [at for at, column in enumerate(table) if any(column)]
    numeric = [at for at in used if is_numeric(table[at])]
    labels = [at for at in used if all(map(ACTER_LABEL.fullmatch, filter(None, table[at])))]
    term, *others = [at for at in used if at not in numeric + labels] or used
    columns = {"term": term}
    if labels:
        columns["label"] = labels[0]
    elif term + 1 in others:
        cells = list(filter(None, table[term + 1]))
        columns["label" if len(set(cells)) <= len(cells) / 4 else "translation"] = term + 1
    elif scores := [at for at in numeric if at != term and not _counts_rows(table[at])]:
        columns["score"] = scores[0]
    if term + 2 in others:
        columns["note"] = term + 2
    return columns


def is_numeric(column: Sequence[str]) -> bool:
    return any(column) and all(map(NUMBER.fullmatch, filter(None, column)))


def _counts_rows(column: Sequence[str]) -> bool:
    numbers = [cell.removesuffix(".") for cell in column]
    return any(numbers == list(map(str, range(start, start + len(column)))) for start in (0, 1))


def to_number(cell: str, *, whole: bool = False) -> float | None:
    """Read a number in any locale. The last point or comma is decimal, unless it is a count.

    >>> to_number("3,75"), to_number("1.234,5"), to_number("1,234", whole=True)
    (3.75, 1234.5, 1234.0)
    """
    if cell.isdecimal() or (not whole and PLAIN_NUMBER.fullmatch(cell)):
        return float(cell)
    text = re.sub(r"['\s%]", "", unicodedata.normalize("NFKC", cell))
    if whole and re.fullmatch(r"[1-9]\d{0,2}([.,]\d{3})+", text):
        return float(re.sub("[.,]", "", text))
    if text.lower() in ("", "nan", "na", "n/a", "-"):
        return None
    try:
        return float(re.sub(r"[.,](?=.*[.,])", "", text).replace(",", "."))
    except ValueError:
        raise TermlabError(f"{cell!r} stands where a score or a rank should; correct it") from None
