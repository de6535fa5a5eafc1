"""Tables as corpora: one document for each row."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from termlab.corpus.bibliography import plain_abstract
from termlab.corpus.cleaning import clean, clean_line, with_title
from termlab.corpus.delimited import DELIMITERS, Row
from termlab.corpus.document import Document, Options
from termlab.corpus.markup import without_tags
from termlab.corpus.sources import GLOSSARY, File
from termlab.corpus.tables import Table, cell, languages_in, plain_name, tables_of
from termlab.errors import TermlabError

ABSTRACT = ("abstract", "abstracts", "abstract note", "ab")
TEXT = ("text", *ABSTRACT, "body", "content", "full text", "fulltext", "texte", "tekst", "inhalt")
TITLE = ("title", "document title", "article title", "item title", "ti", "titel", "titre")
SOURCE = ("source", "source text", "source segment", "src")
TARGET = ("target", "target text", "target segment", "tgt", "trg", "translation")
NAMES = {*TEXT, *TITLE, *SOURCE, *TARGET, "domain", "id", "term"}
PROSE_WORDS = 4
LABEL = re.compile(r"\S*\w( \S*\w)?")


def text_tables(file: File, wanted: str | None = None) -> Iterator[Table]:
    """Yield a file's tables, each with its header if it has one."""
    names = NAMES | {plain_name(wanted)} if wanted and not wanted.isdigit() else NAMES
    for table in tables_of(file, delimiters=DELIMITERS):
        if not table.find_header(partial(_has_names, names)):
            table.find_header(partial(_labels_prose, table.head))
        yield table


def _has_names(names: set[str], row: Row, below: list[Row]) -> bool:
    """Tell a row with two known names or languages, or a full row of words with one name."""
    found = sum(plain_name(label) in names for label in row)
    widths = sorted(sum(map(bool, one)) for one in [row, *below])
    is_full = any(row[widths[len(widths) // 2] - 1 :]) and not any(map(str.isdigit, row))
    return found + is_full > 1 or len(languages_in(row)) > 1


def _labels_prose(head: list[Row], row: Row, below: list[Row]) -> bool:
    """Tell the first of the widest rows, if it has a short label above each column of prose."""
    prose, widest = prose_columns(below), max(head[:5], key=lambda one: sum(map(bool, one)))
    is_first = len(below) + 1 == len(head) and any(row[1:])
    is_widest = row == [text.strip() for text in widest] and not any(map(str.isdigit, row))
    return (
        bool(prose)
        and (is_first or is_widest)
        and all(LABEL.fullmatch(cell(row, at)) for at in prose)
    )


def read_table(file: File, options: Options) -> Iterator[Document]:
    tables = list(text_tables(file, options.text_column))
    has_text = any(table.named(TEXT) for table in tables)
    for table in tables:
        if has_text and 0 < len(table.head) < 5 and not (table.header or prose_columns(table.head)):
            file.skip(table.name, "only a few notes")
            continue
        try:
            documents = documents_of(table, options)
        except TermlabError as error:  # the other sheets may be clear
            file.skip(table.name, str(error))
        else:
            yield from documents


def documents_of(table: Table, options: Options) -> Iterator[Document]:
    """Return a document for each row, or fail at once if it is unclear where the text is."""
    return _documents(table, _text_column(table, options) if table.head else 0)


def _documents(table: Table, text: int) -> Iterator[Document]:
    is_abstract, width = text in table.named(ABSTRACT), -1
    for number, row in table.rows:
        if width < len(table.header):  # JSON records may bring new columns
            width = len(table.header)
            title, domain, key = ([*table.named(n), None][0] for n in (TITLE, ["domain"], ["id"]))
        body = clean(without_tags(cell(row, text)))
        body = plain_abstract(body) if is_abstract else body
        if body := with_title(without_tags(cell(row, title)), body):
            source = f"{table.name}:{cell(row, key).strip() or number}"
            yield Document(body, source, clean_line(cell(row, domain)))


def is_glossary(table: Table) -> bool:
    """Tell a term list that termlab wrote, whose examples would pass for the text."""
    has_figures = table.named(["rank", "score", "frequency", "confidence"])
    return bool(table.named(["term"]) and has_figures and not table.named(TEXT))


def prose_columns(rows: list[Row]) -> list[int]:
    """Return the columns whose cells have several words on average."""
    columns = (list(filter(None, cells)) for cells in zip_longest(*rows))
    return [
        at
        for at, cells in enumerate(columns)
        if sum(len(one[:500].split()) for one in cells) >= PROSE_WORDS * len(cells) > 0
    ]


def _text_column(table: Table, options: Options) -> int:
    """Choose by the user's word, then by name, then by language, then by content, or ask."""
    if options.text_column:
        return table.column(options.text_column)
    if is_glossary(table):
        raise TermlabError(f"{GLOSSARY}; to read one of its columns, name it with --text-column")
    if named := table.named(["text"]) or table.named(TEXT) or table.named(["item title"]):
        choices = named  # Springer exports only titles
    else:
        languages, titles = languages_in(table.header), table.named(TITLE)
        choices = (
            [at for at, tag in languages.items() if tag[:2] == options.lang][:1]
            or (list(languages)[:1] if len(languages) > 1 else [])
            or (table.named(SOURCE) if table.named(TARGET) else [])
            or [at for at in prose_columns(table.head) if at not in titles]
            or titles
            or [at for at in range(table.width) if any(cell(row, at) for row in table.head)]
        )
    if len(choices) != 1:
        raise TermlabError(
            f"unclear which column holds the text: there are {table.list_columns()}; "
            "choose one with --text-column or text_column="
        )
    return choices[0]
