"""A report's folder: termlab replaces and removes its own files there, and no others.

The first page is the record. It links to the other pages, and holds its downloads' checksums.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote

from termlab.errors import TermlabError
from termlab.files import check_writable, written_whole

INDEX = "index.html"
TERM_FILES = ("terms.xlsx", "terms.tbx", "terms.csv")
MARK = b'<meta content="termlab'
PAGE_LINK = re.compile(r'<a href="((?:\w[^"/\\]*/)?\w[^"/\\]*\.html)"')
CHECKSUM = re.compile(r'<meta content="(\w[\w.]*) (\w+)" name="download">')


def checksum(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def own_files(folder: Path) -> Iterator[Path]:
    """Yield the files of the last report or batch in this folder, but no edited download."""
    if not _is_own_page(folder / INDEX):
        return
    yield folder / INDEX
    html = (folder / INDEX).read_text("utf-8", "replace")
    for name, written in CHECKSUM.findall(html):
        if (path := folder / name).is_file() and checksum(path.read_bytes()) == written:
            yield path
    for path in {folder / unquote(address) for address in PAGE_LINK.findall(html)}:
        if path.parent == folder:
            yield from filter(_is_own_page, [path])
        elif not path.parent.is_symlink():
            yield from own_files(path.parent)


def check_free(folder: Path, paths: Iterable[Path]) -> None:
    """Fail if one of these would replace an input, or a file that termlab did not leave so."""
    paths = list(paths)
    own = {path for place in {folder, *(one.parent for one in paths)} for path in own_files(place)}
    for path in paths:
        check_writable(path)
        if (path.exists() or path.is_symlink()) and path not in own and not _is_own_page(path):
            raise TermlabError(
                f"{path} is not termlab's, or was edited; move it, or choose another folder with -o"
            )
        if blocking := [one for one in path.parents if one.is_file()]:
            raise TermlabError(f"{blocking[0]} is a file; give -o a folder")


def replace_files(folder: Path, files: Mapping[Path, bytes]) -> None:
    """Write these files, and remove what else the last run wrote."""
    check_free(folder, files)
    stale = set(own_files(folder)) - files.keys()
    for path, data in files.items():
        with written_whole(path) as draft:
            draft.write_bytes(data)
    for path in stale:
        with suppress(TermlabError, OSError):  # it is an input now, or the folder holds more
            check_writable(path)
            path.unlink()
            path.parent.rmdir()


def _is_own_page(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return MARK in file.read(300)
