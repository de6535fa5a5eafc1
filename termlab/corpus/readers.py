"""From whatever the user passes to a stream of documents."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from termlab.corpus import annotated, bibliography, lightweight, markup, office, pdf, sources
from termlab.corpus.bilingual import BILINGUAL
from termlab.corpus.cleaning import clean
from termlab.corpus.document import Document, Options, Skipped
from termlab.corpus.memories import Memory
from termlab.corpus.records import TEXT, documents_of, read_table
from termlab.corpus.sources import GLOSSARY, REFERENCE_TABLE, File
from termlab.corpus.tables import TABLES, plain_name, table_of_frame, table_of_records
from termlab.errors import TermlabError

if TYPE_CHECKING:
    import pandas as pd

READERS: dict[str, Callable[[File], str | Iterable[Document]]] = {
    **dict.fromkeys((".md", ".markdown", ".mdx"), lightweight.read_markdown),
    **dict.fromkeys((".rst", ".rest"), lightweight.read_rst),
    **dict.fromkeys((".srt", ".vtt"), lightweight.read_subtitles),
    **dict.fromkeys((".xml", ".dita", ".ditamap", ".dbk", ".docbook"), markup.read_xml),
    **dict.fromkeys((".html", ".htm", ".xhtml"), markup.read_html),
    **dict.fromkeys((".odt", ".odp"), office.read_odt),
    **dict.fromkeys((".ris", ".nbib", ".medline", ".ciw", ".isi"), bibliography.read_tagged),
    **dict.fromkeys((".bib", ".bibtex"), bibliography.read_bibtex),
    **dict.fromkeys(annotated.IOB, annotated.read_iob),
    ".pdf": pdf.read_pdf,
    ".epub": markup.read_epub,
    ".docx": office.read_docx,
    ".pptx": office.read_pptx,
}
"""By suffix, what returns a file's clean text or its documents, and needs no options."""
PLAIN_TEXT = (".txt", ".text")
NOT_READ = {".tbx": GLOSSARY, ".tlref": REFERENCE_TABLE, ".ann": "its .txt file is missing"}
OTHER_SUFFIXES = (".conllu", ".zip", ".db", ".doc", ".rtf")
KNOWN_SUFFIXES = {*READERS, *PLAIN_TEXT, *TABLES, *BILINGUAL, *NOT_READ, *OTHER_SUFFIXES}
PIECE = 4_000_000
OMEGAT_LINE = re.compile(r"[^\t\n]+\t[^\t\n]*\t(.*(pos|forms|kind): |termlab$)", re.M)
PATH_START = re.compile(r"(?:~|\.\.?|[A-Za-z]:)?[/\\]\w")


def paths_in(source: object) -> list[Path]:
    """Return the paths that a source stands for, or none if it holds text.

    A string on its own is a path. The strings of a list are paths if each exists or looks like
    one, or if one does both. A string looks like a path if it ends in a known suffix, or has no
    space and starts in a folder.

    >>> paths_in(["TCP/IP", "Node.js"]), [path.name for path in paths_in(["manual.pdf"])]
    ([], ['manual.pdf'])
    """
    items = source if isinstance(source, list | tuple) else [source]
    names = [os.path.expanduser(item) for item in items if isinstance(item, str | os.PathLike)]
    if len(names) == len(items) and (
        items is not source
        or any(isinstance(item, os.PathLike) for item in items)
        or any(_looks_like_path(name) and os.path.exists(name) for name in names)
        or all(_looks_like_path(name) or os.path.exists(name) for name in names)
    ):
        return list(dict.fromkeys(map(Path, names)))
    return []


def _looks_like_path(text: str) -> bool:
    if len(text) > 500 or "\n" in text:
        return False
    in_folder = PATH_START.match(text) or os.path.isdir(os.path.dirname(text))
    return sources.suffix_of(text) in KNOWN_SUFFIXES or (" " not in text and bool(in_folder))


def list_files(source: object) -> list[Path]:
    """Return the files on disk that reading a source opens, in order; none for texts in memory."""
    return [file for path in paths_in(source) for file in sources.files_under(path)]


def is_annotated(source: object) -> bool:
    """Tell whether a source has IOB or brat files, whose documents come with `spans`."""
    for file in sources.named_files([path for path in paths_in(source) if path.exists()]).values():
        with suppress(TermlabError, OSError):
            if file.annotations or _format_of(file) in (*annotated.IOB, ".ann"):
                return True
    return False


def read_source(source: object, options: Options, skipped: list[Skipped]) -> Iterator[Document]:
    """Yield the documents of a source, and add what cannot be read to `skipped`."""
    if hasattr(source, "itertuples"):
        return documents_of(table_of_frame(cast("pd.DataFrame", source)), options)
    if isinstance(source, str) and len(source.split()) not in (1, 2) and not os.path.exists(source):
        advice = "" if _looks_like_path(source) else "; to read a text, put it in a list"
        raise TermlabError(f"no such file or folder: {source[:200]!r}{advice}")
    if not isinstance(source, Iterable | os.PathLike) or isinstance(source, bytes | dict):
        raise TermlabError(
            f"cannot read a corpus from {type(source).__name__}; "
            "give a path, a list of paths or texts, or a DataFrame"
        )
    items: Any = source
    if not isinstance(source, str | os.PathLike):
        items = source.dropna().tolist() if hasattr(source, "dropna") else list(source)
    if paths := paths_in(items):
        return sources.read_files(paths, partial(_read_file, options=options), skipped)
    if items and all(isinstance(item, dict) for item in items):
        return documents_of(table_of_records("records", enumerate(items, 1)), options)
    return _read_texts(items)


def _read_texts(texts: Iterable[object]) -> Iterator[Document]:
    for number, text in enumerate(texts, 1):
        if isinstance(text, Document):
            yield text
        elif not isinstance(text, str):
            raise TermlabError(f"item {number} is a {type(text).__name__}; give texts or paths")
        elif text := clean(text):
            yield Document(text, f"text {number}")


def _read_file(file: File, options: Options) -> Iterator[Document]:
    found: str | Iterable[Document]
    if file.annotations:
        found = [annotated.read_brat(file, file.annotations)]
    elif (suffix := _format_of(file)) in READERS:
        found = READERS[suffix](file)
    elif suffix in TABLES:
        found = read_table(file, options)
    elif suffix in BILINGUAL:
        found = Memory(file).side(options.lang)
    elif suffix == ".conllu":
        found = annotated.read_conllu(file, options.in_pieces)
    elif suffix in PLAIN_TEXT:
        pieces = filter(None, map(clean, _pieces(file.blocks())))
        texts = pieces if options.in_pieces else ["\n".join(pieces)]
        found = (Document(text, file.name) for text in texts)
    else:
        advice = f"{suffix} files are not read; save it as text, DOCX or PDF"
        raise TermlabError(NOT_READ.get(suffix, advice))
    documents = [Document(found, file.name)] if isinstance(found, str) else found
    return (document for document in documents if document.text)


def _format_of(file: File) -> str:
    """Return the file's suffix, or that of a format which other tools also save as `.txt`."""
    if file.suffix not in (*PLAIN_TEXT, ".tsv", ""):
        return file.suffix
    start = next(file.blocks())
    header = start[:2000].partition("\n")[0].split("\t")
    if OMEGAT_LINE.match(start):
        raise TermlabError(GLOSSARY)
    if annotated.is_iob(start):
        return ".iob"
    if file.suffix == ".tsv" or (header[1:] and {*map(plain_name, header)} & {*TEXT}):
        return ".tsv"
    if bibliography.tagged_format(start):
        return ".ris"
    return ".rst" if lightweight.is_rst(start) else ".txt"


def _pieces(blocks: Iterator[str]) -> Iterator[str]:
    """Cut a huge text at paragraph ends, or failing that at the next best place."""
    text = ""
    for block in blocks:
        text += block
        if len(text) > PIECE:
            ends = (text.rfind(end, PIECE // 2) for end in ("\n\n", ".\n", "\n", ". ", " "))
            cut = next((at + 1 for at in ends if at > 0), len(text))
            yield text[:cut]
            text = text[cut:]
    yield text
