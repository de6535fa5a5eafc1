"""From whatever the user passes to a stream of documents."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from termlab.corpus.cleaning import clean
from termlab.corpus.document import Document, Options, Skipped
from termlab.corpus.plain import read_plain
from termlab.corpus.rows import SPREADSHEETS
from termlab.corpus.sources import File, as_paths, files_under, reason_for, suffix_of
from termlab.corpus.tables import JSON, documents_of, read_frame, read_table
from termlab.errors import TermlabError
from termlab.progress import progress

Reader = Callable[[File, Options], Iterable[Document | Skipped]]


def _read_zip(file: File, options: Options) -> Iterator[Document | Skipped]:
    for member in file.members():
        yield from _read_file(member, options)


READERS: dict[str, Reader] = {
    **dict.fromkeys((".txt", ".text", ""), read_plain),
    **dict.fromkeys((".csv", ".tsv", ".tab", ".parquet", *SPREADSHEETS, *JSON), read_table),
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
    named = {item: files_under(item) for item in items if isinstance(item, Path)}
    for number, item in enumerate(items, 1):
        if isinstance(item, Path):
            base = item if item.is_dir() and len(named) == 1 else item.parent
            for path in progress(named[item], "Reading", unit="files"):
                name = path.relative_to(base).as_posix()
                yield from _read_file(File.at(path, name), options)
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
    if isinstance(source, str) and (not source or "\n" in source or len(source.split()) > 4):
        if not os.path.exists(source):  # noqa: PTH110
            raise TermlabError(
                f"no such file or folder: {source[:80]!r}; to read a text, put it in a list"
            )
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
    """Strings are paths if all look like paths, or if one clearly is one."""
    names = [str(item) for item in items if len(str(item)) < 1000 and "\n" not in str(item)]
    looks = {
        name: suffix_of(name) in READERS.keys() - {""}
        or (("/" in name or "\\" in name) and " " not in name)
        for name in names
    }
    exists = {name: name.strip(". /") != "" and os.path.exists(name) for name in names}  # noqa: PTH110
    return (
        any(isinstance(item, os.PathLike) for item in items)
        or any(looks[name] and exists[name] for name in names)
        or (len(names) == len(items) and all(looks[name] or exists[name] for name in names))
    )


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
