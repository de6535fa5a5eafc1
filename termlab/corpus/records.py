"""Tables as corpora: one document for each row."""

import re
from collections.abc import Iterator
from itertools import islice

from termlab.corpus.bibliography import plain_abstract
from termlab.corpus.cleaning import clean, clean_line, with_title
from termlab.corpus.document import Document, Options, Skipped
from termlab.corpus.markup import without_tags
from termlab.corpus.sources import File
from termlab.corpus.tables import DELIMITERS, Table, cell, plain_name, tables_of
from termlab.errors import TermlabError

ABSTRACT = ("abstract", "abstracts", "abstract note", "ab")
TEXT = ("text", *ABSTRACT, "body", "content", "full text", "fulltext", "texte", "tekst", "inhalt")
TITLE = ("title", "document title", "article title", "item title", "ti", "titel", "titre")
SOURCE = ("source", "source text", "source segment", "src")
TARGET = ("target", "target text", "target segment", "tgt", "trg", "translation")
NAMES = {*TEXT, *TITLE, *SOURCE, *TARGET, "domain", "id", "term"}
PROSE_WORDS = 4
LABEL = re.compile(r"\S*\w( \S*\w)?")
GLOSSARY = "a glossary, not text"


def text_tables(file: File, wanted: str | None = None) -> Iterator[Table]:
    """Yield a file's tables. Short labels above a column of prose are a header, known or not."""
    names = NAMES | {plain_name(wanted)} if wanted and not wanted.isdigit() else NAMES
    for table in tables_of(file, names, delimiters=DELIMITERS):
        if not table.header and len(table.head) > 1:
            labels = [label.strip() for label in table.head[0]]
            prose = prose_columns(Table(table.name, [], enumerate(table.head[1:])))
            if prose and all(LABEL.fullmatch(cell(labels, at)) for at in prose):
                table = Table(table.name, labels, islice(table.rows, 1, None))
        yield table


def read_table(file: File, options: Options) -> Iterator[Document | Skipped]:
    tables = list(text_tables(file, options.text_column))
    has_text = any(table.named(TEXT) for table in tables)
    for table in tables:
        if has_text and 0 < len(table.head) < 5 and not (table.header or prose_columns(table)):
            yield Skipped(table.name, "only a few notes")
        else:
            yield from documents_of(table, options)


def documents_of(table: Table, options: Options) -> Iterator[Document | Skipped]:
    try:
        text = _text_column(table, options) if table.head else 0
    except TermlabError as error:
        yield Skipped(table.name, str(error))
        return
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
    yield from table.broken


def is_glossary(table: Table) -> bool:
    """Tell a term list that termlab wrote, whose examples would pass for the text."""
    has_figures = table.named(["rank", "score", "frequency", "confidence"])
    return bool(table.named(["term"]) and has_figures and not table.named(TEXT))


def prose_columns(table: Table) -> list[int]:
    """Return the columns whose cells have several words on average."""
    columns = ([cell(row, at) for row in table.head if cell(row, at)] for at in range(table.width))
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
        languages, titles = table.languages(), table.named(TITLE)
        choices = (
            [at for at, tag in languages.items() if tag[:2] == options.lang][:1]
            or (list(languages)[:1] if len(languages) > 1 else [])
            or (table.named(SOURCE) if table.named(TARGET) else [])
            or [at for at in prose_columns(table) if at not in titles]
            or titles
            or [at for at in range(table.width) if any(cell(row, at) for row in table.head)]
        )
    if len(choices) != 1:
        raise TermlabError(
            f"unclear which column holds the text: there are {table.list_columns()}; "
            "choose one with --text-column or text_column="
        )
    return choices[0]
