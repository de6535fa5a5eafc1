"""From whatever the user passes to a stream of documents."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from termlab.corpus.bibliography import read_bibtex, read_tagged
from termlab.corpus.cleaning import clean
from termlab.corpus.conllu import read_conllu
from termlab.corpus.document import Document, Options, Skipped
from termlab.corpus.markup import read_html, read_markdown
from termlab.corpus.memories import BILINGUAL, read_one_side
from termlab.corpus.office import read_docx, read_pptx
from termlab.corpus.pdf import read_pdf
from termlab.corpus.plain import read_plain
from termlab.corpus.sources import File, as_paths, files_under, reason_for
from termlab.corpus.tables import TABLES, documents_of, read_frame, read_table
from termlab.errors import TermlabError
from termlab.progress import progress

Reader = Callable[[File, Options], Iterable[Document | Skipped]]


def _read_zip(file: File, options: Options) -> Iterator[Document | Skipped]:
    for member in file.members():
        yield from _read_file(member, options)


READERS: dict[str, Reader] = {
    **dict.fromkeys((".txt", ".text", ""), read_plain),
    **dict.fromkeys(TABLES, read_table),
    **dict.fromkeys((".md", ".markdown"), read_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), read_html),
    **dict.fromkeys(BILINGUAL, read_one_side),
    **dict.fromkeys((".ris", ".nbib", ".medline", ".ciw", ".isi"), read_tagged),
    **dict.fromkeys((".bib", ".bibtex"), read_bibtex),
    ".pdf": read_pdf,
    ".docx": read_docx,
    ".pptx": read_pptx,
    ".conllu": read_conllu,
    ".zip": _read_zip,
}


def read_source(source: Any, options: Options) -> Iterator[Document | Skipped]:
    """Yield each document of a source, or the reason why it is left out."""
    if hasattr(source, "itertuples"):
        yield from read_frame(source, options)
        return
    items = _items(source)
    if items and all(isinstance(item, dict) for item in items):
        yield from documents_of(enumerate(items, 1), "records", options)
        return
    listed = {item: files_under(item) for item in items if isinstance(item, Path)}
    names_clash = len({path.name for path in listed}) < len(listed)
    for number, item in enumerate(items, 1):
        if isinstance(item, Path):
            base = item if item.is_dir() and len(listed) == 1 else item.parent
            for path in progress(listed[item], "Reading", unit="files"):
                name = path if names_clash else path.relative_to(base)
                yield from _read_file(File.at(path, name.as_posix()), options)
        elif isinstance(item, Document):
            yield item
        elif not isinstance(item, str):
            raise TermlabError(
                f"item {number} is of type {type(item).__name__}; give a text or a path"
            )
        elif text := clean(item):
            yield Document(text, f"text {number}")


def list_files(source: Any) -> list[Path]:
    """Return the files on disk that reading a source opens, in order; none for texts in memory."""
    if not isinstance(source, str | os.PathLike | list | tuple):
        return []
    return [path for item in _items(source) if isinstance(item, Path) for path in files_under(item)]


def _items(source: Any) -> list[Any]:
    """Return the source as a list in which every path is a `Path`, and is there once."""
    if isinstance(source, str) and len(source.split()) not in (1, 2) and not _exists(source):
        advice = "" if _looks_like_path(source) else "; to read a text, put it in a list"
        raise TermlabError(f"no such file or folder: {source[:200]!r}{advice}")
    if isinstance(source, str | os.PathLike):
        return as_paths(source)
    if not isinstance(source, Iterable) or isinstance(source, bytes | dict):
        raise TermlabError(
            f"cannot read a corpus from {type(source).__name__}; "
            "give a path, a list of paths or texts, or a DataFrame"
        )
    items = source.dropna().tolist() if hasattr(source, "dropna") else list(source)
    if items and all(isinstance(item, str | os.PathLike) for item in items) and _are_paths(items):
        return list(dict.fromkeys(as_paths(items)))
    return items


def _are_paths(items: list[Any]) -> bool:
    """Strings are paths if all look like paths or exist, or if one does both."""
    return any(
        isinstance(item, os.PathLike) or (_looks_like_path(item) and _exists(item))
        for item in items
    ) or all(_looks_like_path(item) or _exists(item) for item in items)


def _looks_like_path(text: str) -> bool:
    if len(text) > 500 or "\n" in text:
        return False
    has_suffix = text.lower().removesuffix(".gz").endswith(tuple(filter(None, READERS)))
    return has_suffix or bool(re.fullmatch(r"[^\s/\\]*[/\\]\S*\w\S*|\w\S*[/\\]", text))


def _exists(text: str) -> bool:
    return os.path.exists(text)  # noqa: PTH110, as Path.exists fails on a long text


def _read_file(file: File, options: Options) -> Iterator[Document | Skipped]:
    """Read one file. Whatever goes wrong in it, the other files are still read."""
    if file.suffix not in READERS:
        yield Skipped(file.name, f"{file.suffix} files are not read; save it as text, DOCX or PDF")
        return
    count = 0
    try:
        for found in READERS[file.suffix](file, options):
            if isinstance(found, Skipped) or found.text:
                count += 1
                yield found
    except Exception as error:  # each format's library has errors of its own
        rest = "; the part before that was read" if count else ""
        yield Skipped(file.name, reason_for(error) + rest)
    else:
        if not count:
            yield Skipped(file.name, "has no text")
