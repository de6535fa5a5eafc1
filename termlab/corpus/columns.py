"""Finding a table's header, and which of its columns holds the text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from termlab.corpus.detection import find_language_code
from termlab.corpus.document import Options
from termlab.corpus.rows import Row, as_cell
from termlab.errors import TermlabError

Record = dict[str, Any]
HEAD = 50
ABSTRACT = ("abstract", "abstracts", "abstract note", "ab")
TEXT = ("text", *ABSTRACT, "body", "content", "full text", "fulltext", "texte", "tekst", "inhalt")
TITLE = ("title", "document title", "article title", "item title", "ti", "titel", "titre")
SOURCE = ("source", "source text", "source segment", "src")
TARGET = ("target", "target text", "target segment", "tgt", "trg", "translation")
KNOWN = {*TEXT, *TITLE, *SOURCE, *TARGET, "domain", "id", "term"}
PROSE_WORDS = 4
GLOSSARY = "a glossary, not text"


def plain_name(name: str) -> str:
    return " ".join(name.replace("_", " ").lower().split())


def named(columns: Iterable[str], names: Sequence[str]) -> list[str]:
    """Return the columns that have one of these names, in the order of the names."""
    plain = {column: plain_name(column) for column in columns}
    return [column for name in names for column in plain if plain[column] == name]


def is_glossary(columns: list[str]) -> bool:
    """Tell a term list that termlab wrote, whose examples would pass for the text."""
    has_figures = named(columns, ["rank", "score", "frequency", "confidence"])
    return bool(named(columns, ["term"]) and has_figures and not named(columns, TEXT))


def language_columns(columns: Iterable[str]) -> dict[str, str]:
    """Map language codes to the columns named after them, such as "en", "de-DE" or "French"."""
    found: dict[str, str] = {}
    for column in columns:
        is_tag = re.fullmatch(r"\w+?([-_]\w{2,4}| \(.+\))?", column.strip())
        if is_tag and plain_name(column) not in {*KNOWN, "no"}:
            found.setdefault(find_language_code(column) or "", column)
    found.pop("", None)
    return found


def records_of(rows: Iterator[Row], wanted: str | None = None) -> Iterator[tuple[int, Record]]:
    """Yield each row below the header with its number. Unnamed columns are "1", "2" and so on."""
    filled = ((number, row) for number, row in enumerate(rows, 1) if any(map(str.strip, row)))
    head = list(islice(filled, HEAD))
    at = _header_position([row for _, row in head], wanted)
    header = head[at][1] if at is not None else []
    names: list[str] = []
    for number, row in chain(head[0 if at is None else at + 1 :], filled):
        while len(names) < len(row):
            name = header[len(names)].strip() if len(names) < len(header) else ""
            names.append(name if name and name not in names else str(len(names) + 1))
        if row != header:  # exports that were pasted together repeat it
            cells = _rejoined(row) if 0 < len(header) < len(row) else row
            yield number, dict(zip(names, cells, strict=False))


def _rejoined(row: Row) -> Row:
    """Mend a row that has too many cells because its prose was typed without quotation marks."""
    cells = row[:1]
    for cell in row[1:]:
        cells.append(f"{cells.pop()},{cell}" if cell.startswith(" ") else cell)
    return cells


def _header_position(rows: list[Row], wanted: str | None) -> int | None:
    """The header is the first row that has a known name, or else short labels above prose."""
    known = KNOWN | {plain_name(wanted)} if wanted and not wanted.isdigit() else KNOWN
    sizes = sorted(sum(bool(cell.strip()) for cell in row) for row in rows)
    usual = sizes[len(sizes) // 2] if sizes else 0
    words = [max(len(cell.split()) for cell in row) for row in rows]
    wide = [at for at, row in enumerate(rows) if any(row[usual - 1 :])]  # unlike a title or note
    for at, row in enumerate(rows[:20]):
        names = len(known.intersection(map(plain_name, row))) + len(language_columns(row)) // 2 * 2
        if names > 1 or (names and at in wide):
            return at
        if at in wide and words[at] > PROSE_WORDS and (usual > 1 or at > 2):
            break  # the data has begun
    below = words[wide[0] + 1 :] if wide else []
    if below and words[wide[0]] <= 3 and sum(below) / len(below) > 2 * words[wide[0]] + 1:
        return wide[0]
    return None


def columns_in(records: Iterable[Record]) -> list[str]:
    return list(dict.fromkeys(chain.from_iterable(records)))


def prose_columns(records: list[Record]) -> list[str]:
    """Return the columns whose cells have several words on average."""
    columns = []
    for column in columns_in(records):
        cells = list(filter(None, (as_cell(record.get(column)) for record in records)))
        if cells and sum(len(cell[:500].split()) for cell in cells) >= PROSE_WORDS * len(cells):
            columns.append(column)
    return columns


def text_column(records: list[Record], options: Options) -> str:
    """Choose by the user's word, then by name, then by language, then by content."""
    columns = columns_in(records)
    listed = ", ".join(map(repr, columns[:30])) + ", ..." * (len(columns) > 30)
    if wanted := options.text_column:
        by_number = {str(number): column for number, column in enumerate(columns, 1)}
        if found := next(iter(named(columns, [plain_name(wanted)])), by_number.get(wanted)):
            return found
        raise TermlabError(f"no column {wanted!r}; there are {listed}")
    if is_glossary(columns):
        raise TermlabError(f"{GLOSSARY}; to read one of its columns, name it with --text-column")
    languages, titles = language_columns(columns), named(columns, TITLE)
    is_bilingual = len(languages) > 1
    for choices in (
        named(columns, ["text"]),
        named(columns, TEXT),
        named(columns, ["item title"]),  # Springer exports no abstracts
        [languages[options.lang]] if options.lang in languages else [],
        list(languages.values())[:1] if is_bilingual else [],
        named(columns, SOURCE) if named(columns, TARGET) else [],
        [column for column in prose_columns(records) if column not in titles],
        titles,
        [column for column in columns if any(record.get(column) for record in records)],
    ):
        if len(choices) == 1:
            return choices[0]
        if choices:
            break
    raise TermlabError(
        f"unclear which column holds the text: there are {listed}; "
        "choose one with --text-column or text_column="
    )
