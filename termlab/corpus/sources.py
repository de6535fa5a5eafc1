"""Finding and opening the user's files: folders, zip files and gzip."""

import gzip
import io
import os
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Self
from zipfile import ZipFile, ZipInfo

from termlab.corpus.decoding import BLOCK, decode_blocks
from termlab.errors import TermlabError
from termlab.files import PathLike, note_read

ALWAYS_UNPACKED = 100_000_000
MAX_RATIO = 100
MAX_NESTING = 3
TOO_LARGE = (
    f"unpacks to over {ALWAYS_UNPACKED // 10**6} MB and over {MAX_RATIO} times its size; "
    "if that is right, unpack it first"
)
CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "termlab-notebooks",
           "annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf"}  # fmt: skip


class Allowance:
    """The bytes that one file on disk may still unpack to, with all that is nested in it."""

    def __init__(self, packed: int) -> None:
        self.left = max(ALWAYS_UNPACKED, MAX_RATIO * packed)

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise TermlabError(TOO_LARGE)


@dataclass(frozen=True)
class File:
    """A file on disk or in a zip file."""

    name: str
    open_packed: Callable[[], IO[bytes]]
    allowance: Allowance
    nesting: int = 0

    @classmethod
    def at(cls, path: PathLike, name: str = "") -> Self:
        path = Path(path).expanduser()
        size = path.stat().st_size if path.exists() else 0
        printable = os.fsencode(name or path.name).decode(errors="replace")
        return cls(printable, lambda: path.open("rb"), Allowance(size))

    @property
    def suffix(self) -> str:
        return suffix_of(self.name)

    @property
    def is_gzipped(self) -> bool:
        return self.name.lower().endswith(".gz")

    def _bytes(self) -> Iterator[bytes]:
        """Yield blocks. Gzip does not state its size, so it is stopped when it grows too fast."""
        with self.open_packed() as packed:
            stream = gzip.GzipFile(fileobj=packed, mode="rb") if self.is_gzipped else packed
            while block := stream.read(BLOCK) + stream.readline(BLOCK):
                if self.is_gzipped:
                    self.allowance.spend(len(block))
                    Allowance(packed.tell()).spend(stream.tell())
                yield block

    def read(self) -> bytes:
        return b"".join(self._bytes())

    def blocks(self) -> Iterator[str]:
        return decode_blocks(self._bytes())

    def lines(self) -> Iterator[str]:
        rest = ""
        for block in self.blocks():
            *lines, rest = (rest + block).split("\n")
            yield from (line + "\n" for line in lines)
        yield from filter(None, [rest])

    def text(self) -> str:
        return "".join(self.blocks())

    def package(self) -> ZipFile:
        """Open an Office, OpenDocument or EPUB file: a zip file, unless it has a password."""
        data = self.read()
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise TermlabError("encrypted, or in an old Office format; save it without a password")
        package = ZipFile(io.BytesIO(data))
        self.allowance.spend(sum(member.file_size for member in package.infolist()))
        return package

    def members(self) -> dict[str, "File"]:
        """Return the files in this zip file, by name. Nothing is written to disk."""
        if self.nesting >= MAX_NESTING:
            raise TermlabError(f"zip files nested more than {MAX_NESTING} deep; unpack it first")
        archive, files = self.package(), {}
        for member in sorted(archive.infolist(), key=lambda member: _order(member.filename)):
            parts = PurePosixPath(member.filename).parts
            if not member.is_dir() and not any(map(_is_clutter, parts)):
                name, opener = f"{self.name}/{member.filename}", partial(_open, archive, member)
                files[name] = File(name, opener, self.allowance, self.nesting + 1)
        return files


def _open(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise TermlabError("encrypted; unpack it with its password first")
    return archive.open(member)


def suffix_of(name: str) -> str:
    """Return the suffix that tells the format: ".csv" for "Data.CSV.gz"."""
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


def files_under(path: Path) -> list[Path]:
    """Return a file, or the files at any depth of a folder in the same order on every system."""
    if not os.path.exists(path):  # Path.exists fails on a name that is too long
        raise TermlabError(f"no such file or folder: {path}")
    if not path.is_dir():
        return [path]
    found: list[Path] = []
    seen = set()  # against loops of links
    unreadable = lambda error: found.append(Path(error.filename))  # noqa: E731
    for folder, folders, names in os.walk(path, onerror=unreadable, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted((name for name in folders if not _is_clutter(name)), key=_order)
        files = (Path(folder, name) for name in names if not _is_clutter(name))
        found += (file for file in files if file.is_file() or not file.exists())  # no pipes
    return sorted(found, key=lambda file: _order(file.as_posix()))


def named_files(paths: list[Path]) -> dict[Path, File]:
    """Return the files under the paths, named with only as many folders as tell them apart."""
    found: dict[Path, File] = {}
    whole = [Path(os.path.abspath(path)) for path in paths]
    namesakes: dict[str, list[Path]] = {}
    for path in whole:
        namesakes.setdefault(path.name, []).append(path)
    for path, absolute in zip(paths, whole, strict=True):
        others = {other.parts for other in namesakes[absolute.name]} - {absolute.parts}
        depth = 1
        while any(other[-depth:] == absolute.parts[-depth:] for other in others):
            depth += 1
        start = () if len(paths) == 1 and path.is_dir() else absolute.parts[1:][-depth:]
        for file in files_under(path):
            found.setdefault(file, File.at(file, "/".join(start + file.relative_to(path).parts)))
        twin = {".txt": ".ann", ".ann": ".txt"}.get(path.suffix)  # of a brat file
        if twin and path.is_file() and (file := path.with_suffix(twin)).is_file():
            found.setdefault(file, File.at(file, "/".join([*start[:-1], file.name])))
    return found


def _is_clutter(name: str) -> bool:
    """Tell hidden files, Office's lock files and what operating systems leave behind."""
    return (name.startswith((".", "~$")) and name != "..") or name.lower() in CLUTTER


def _order(name: str) -> tuple[list[str], str]:
    return unicodedata.normalize("NFC", name).casefold().split("/"), name


def reason_for(error: Exception) -> str:
    """Say in one line why a file could not be read."""
    if isinstance(error, TermlabError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    detail = " ".join(str(error).split())[:120] or type(error).__name__
    return f"damaged, or not what its suffix says ({detail})"


@contextmanager
def reading(path: PathLike) -> Iterator[File]:
    """Yield the file, and turn whatever a format's library raises into one line that names it."""
    note_read(path)
    try:
        yield File.at(path)
    except Exception as error:
        raise TermlabError(f"cannot read {path}: {reason_for(error)}") from error


def read_text(path: PathLike) -> str:
    """Return the text of a file, gzipped or not, as `decode` gives it."""
    with reading(path) as file:
        return file.text()
