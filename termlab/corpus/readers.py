"""From whatever the user passes to a stream of documents."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, cast

from termlab.corpus.annotated import IOB, is_iob, read_brat, read_conllu, read_iob
from termlab.corpus.bibliography import read_bibtex, read_tagged, tagged_format
from termlab.corpus.cleaning import clean
from termlab.corpus.document import Document, Options, Skipped
from termlab.corpus.lightweight import is_rst, read_markdown, read_rst, read_subtitles
from termlab.corpus.markup import OWN_REPORT, read_epub, read_html, read_xml
from termlab.corpus.memories import BILINGUAL, read_one_side
from termlab.corpus.office import read_docx, read_odt, read_pptx
from termlab.corpus.pdf import read_pdf
from termlab.corpus.records import GLOSSARY, TEXT, documents_of, read_table
from termlab.corpus.sources import File, files_under, named_files, reason_for, suffix_of
from termlab.corpus.tables import TABLES, plain_name, table_of_frame, table_of_records
from termlab.errors import TermlabError
from termlab.files import note_read
from termlab.progress import progress

if TYPE_CHECKING:
    import pandas as pd

Found = Iterator[Document | Skipped]
PIECE = 4_000_000
OMEGAT_LINE = re.compile(r"[^\t\n]+\t[^\t\n]*\t(.*(pos|forms|kind): |termlab$)", re.M)
NOT_READ = {".tbx": GLOSSARY, ".tlref": "a reference table", ".ann": "its .txt file is missing"}
OWN_OUTPUT = (GLOSSARY, OWN_REPORT, NOT_READ[".tlref"])
OTHER_SUFFIXES = (*NOT_READ, ".db", ".doc", ".rtf")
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
    return suffix_of(text) in (*filter(None, READERS), *OTHER_SUFFIXES) or (
        " " not in text and bool(in_folder)
    )


def list_files(source: object) -> list[Path]:
    """Return the files on disk that reading a source opens, in order; none for texts in memory."""
    return [file for path in paths_in(source) for file in files_under(path)]


def is_annotated(source: object) -> bool:
    """Tell whether a source has IOB or brat files, whose documents come with `spans`."""
    for file in named_files([path for path in paths_in(source) if path.exists()]).values():
        with suppress(TermlabError, OSError):
            may_be_iob = file.suffix in (".txt", ".tsv")
            if file.suffix in (*IOB, ".ann") or (may_be_iob and is_iob(next(file.blocks()))):
                return True
    return False


def read_source(source: object, options: Options) -> Found:
    """Yield each document of a source, or the reason why it is left out."""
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
    if isinstance(source, str | os.PathLike):
        return _read_paths(paths_in(source), options)
    items = source.dropna().tolist() if hasattr(source, "dropna") else list(source)
    if paths := paths_in(items):
        return _read_paths(paths, options)
    if items and all(isinstance(item, dict) for item in items):
        return documents_of(table_of_records("records", enumerate(items, 1)), options)
    return _read_texts(items)


def _read_texts(texts: Iterable[object]) -> Found:
    for number, text in enumerate(texts, 1):
        if isinstance(text, Document):
            yield text
        elif not isinstance(text, str):
            raise TermlabError(f"item {number} is a {type(text).__name__}; give texts or paths")
        elif text := clean(text):
            yield Document(text, f"text {number}")


def _read_paths(paths: list[Path], options: Options) -> Found:
    """Read the files, and note all but termlab's own output, which the next export may replace."""
    files = named_files(paths)
    by_name = {file.name: file for file in files.values()}
    for path, file in progress(files.items(), "Reading", unit="files"):
        is_output = False
        for found in _read_file(file, options, by_name):
            is_output = isinstance(found, Skipped) and found.reason.startswith(OWN_OUTPUT)
            yield found
        if path in paths or not is_output:
            note_read(path)


def _read_zip(file: File, options: Options) -> Found:
    members = file.members()
    for member in members.values():
        yield from _read_file(member, options, members)


def _read_text(file: File, options: Options) -> Found:
    """Read plain text, or one of the formats that other tools also save as `.txt`."""
    blocks = file.blocks()
    first = next(blocks)
    header = first[:2000].partition("\n")[0].split("\t")
    if OMEGAT_LINE.match(first):
        raise TermlabError(GLOSSARY)
    if is_iob(first):
        yield from read_iob(file, options)
    elif file.suffix == ".tsv" or (header[1:] and {*map(plain_name, header)} & {*TEXT}):
        yield from read_table(file, options)
    elif tagged_format(first):
        yield from read_tagged(file, options)
    elif is_rst(first):
        yield from read_rst(file, options)
    else:
        pieces = filter(None, map(clean, _pieces(chain([first], blocks))))
        for text in pieces if options.in_pieces else ["\n".join(pieces)]:
            yield Document(text, file.name)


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


READERS: dict[str, Callable[[File, Options], Iterable[Document | Skipped]]] = {
    **dict.fromkeys(TABLES, read_table),
    **dict.fromkeys((".txt", ".text", ".tsv", ""), _read_text),
    **dict.fromkeys((".md", ".markdown", ".mdx"), read_markdown),
    **dict.fromkeys((".rst", ".rest"), read_rst),
    **dict.fromkeys((".xml", ".dita", ".ditamap", ".dbk", ".docbook"), read_xml),
    **dict.fromkeys((".srt", ".vtt"), read_subtitles),
    **dict.fromkeys((".odt", ".odp"), read_odt),
    **dict.fromkeys((".html", ".htm", ".xhtml"), read_html),
    **dict.fromkeys(BILINGUAL, read_one_side),
    **dict.fromkeys((".ris", ".nbib", ".medline", ".ciw", ".isi"), read_tagged),
    **dict.fromkeys((".bib", ".bibtex"), read_bibtex),
    **dict.fromkeys(IOB, read_iob),
    ".pdf": read_pdf,
    ".epub": read_epub,
    ".docx": read_docx,
    ".pptx": read_pptx,
    ".conllu": read_conllu,
    ".zip": _read_zip,
}


def _read_file(file: File, options: Options, others: dict[str, File]) -> Found:
    """Read one file. Whatever goes wrong in it, the other files are still read."""
    stem = file.name.removesuffix(".txt").removesuffix(".ann")
    is_brat = {f"{stem}.txt", f"{stem}.ann"} <= others.keys() and stem != file.name
    if is_brat and file.suffix == ".ann":
        return
    if file.suffix not in READERS:
        reason = f"{file.suffix} files are not read; save it as text, DOCX or PDF"
        yield Skipped(file.name, NOT_READ.get(file.suffix, reason))
        return
    read = partial(read_brat, others[f"{stem}.ann"]) if is_brat else READERS[file.suffix]
    count = 0
    try:
        for found in read(file, options):
            if isinstance(found, Skipped) or found.text:
                count += 1
                yield found
    except Exception as error:  # each format's library has errors of its own
        rest = "; the part before that was read" if count else ""
        yield Skipped(file.name, reason_for(error) + rest)
    else:
        if not count:
            yield Skipped(file.name, "has no text")
