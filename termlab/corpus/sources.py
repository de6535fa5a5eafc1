"""Finding and opening the user's files: folders, zip files and gzip."""

import gzip
import io
import logging
import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, Self, TypeVar
from zipfile import ZipFile

from termlab.corpus.decoding import BLOCK, Element, decode_blocks, parse_xml
from termlab.corpus.document import Skipped
from termlab.errors import TermlabError
from termlab.files import PathLike, note_read
from termlab.progress import progress

log = logging.getLogger(__name__)

T = TypeVar("T")
ALWAYS_UNPACKED = 100_000_000
MAX_RATIO = 100
MAX_NESTING = 3
MAX_WARNINGS = 10
TOO_LARGE = (
    f"unpacks to over {ALWAYS_UNPACKED // 10**6} MB and over {MAX_RATIO} times its size; "
    "if that is right, unpack it first"
)
CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "termlab-notebooks",
           "annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf"}  # fmt: skip
GLOSSARY = "a glossary, not text"
REPORT = "a page of a termlab report, not a document"
REFERENCE_TABLE = "a reference table"


class Allowance:
    """The bytes that one file on disk may still unpack to, with all that is nested in it."""

    def __init__(self, packed: int) -> None:
        self.left = max(ALWAYS_UNPACKED, MAX_RATIO * packed)

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise TermlabError(TOO_LARGE)


@dataclass
class File:
    """A file on disk or in a zip file."""

    name: str
    open_packed: Callable[[], IO[bytes]]
    allowance: Allowance
    nesting: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    """What could not be read of it so far."""
    annotations: "File | None" = None
    """The `.ann` file of a brat text."""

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

    def skip(self, part: str, reason: str) -> None:
        self.skipped.append(Skipped(part, reason))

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

    def xml(self) -> Element:
        """Return the root element. Broken markup is noted, and read past."""
        return parse_xml(self.read(), partial(self.skip, f"a part of {self.name}"))

    def package(self) -> ZipFile:
        """Open a zip, Office, OpenDocument or EPUB file."""
        data = self.read()
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise TermlabError("encrypted, or in an old Office format; save it without a password")
        package = ZipFile(io.BytesIO(data))
        if any(member.flag_bits & 1 for member in package.infolist()):
            raise TermlabError("encrypted; unpack it with its password first")
        self.allowance.spend(sum(member.file_size for member in package.infolist()))
        return package

    def members(self) -> list["File"]:
        """Return the files in this zip file. Nothing is written to disk."""
        if self.nesting >= MAX_NESTING:
            raise TermlabError(f"zip files nested more than {MAX_NESTING} deep; unpack it first")
        archive, inner = self.package(), replace(self, nesting=self.nesting + 1)
        files = {
            name: replace(
                inner, name=f"{self.name}/{name}", open_packed=partial(archive.open, name)
            )
            for name in sorted(archive.namelist(), key=_order)
            if not name.endswith("/") and not any(map(_is_clutter, PurePosixPath(name).parts))
        }
        return list(_with_annotations(files).values())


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
    return _with_annotations(found)


def _with_annotations(files: dict[T, File]) -> dict[T, File]:
    """Give each brat text its `.ann` file, which then is no file of its own."""
    keys = {file.name: key for key, file in files.items()}
    for name, key in keys.items():
        if name.endswith(".txt") and (twin := keys.get(name.removesuffix("txt") + "ann")):
            files[key].annotations = files.pop(twin)
    return files


def _is_clutter(name: str) -> bool:
    """Tell hidden files, Office's lock files and what operating systems leave behind."""
    return (name.startswith((".", "~$")) and name != "..") or name.lower() in CLUTTER


def _order(name: str) -> tuple[list[str], str]:
    return unicodedata.normalize("NFC", name).casefold().split("/"), name


def read_files(
    paths: list[Path], read: Callable[[File], Iterable[T]], skipped: list[Skipped]
) -> Iterator[T]:
    """Yield what `read` finds in each file, also within zip files. The rest goes to `skipped`.

    No export may replace these files, but for termlab's own output that lies in a folder.
    """
    for path, file in progress(named_files(paths).items(), "Reading", unit="files"):
        yield from _read_file(file, read)
        skipped += file.skipped
        last = file.skipped[-1].reason if file.skipped else ""
        if path in paths or not last.startswith((GLOSSARY, REPORT, REFERENCE_TABLE)):
            note_read(path)
        if file.annotations:
            note_read(path.with_suffix(".ann"))


def _read_file(file: File, read: Callable[[File], Iterable[T]]) -> Iterator[T]:
    count, skipped_before, is_zip = 0, len(file.skipped), file.suffix == ".zip"
    try:
        parts = (_read_file(one, read) for one in file.members()) if is_zip else [read(file)]
        for item in chain.from_iterable(parts):
            count += 1
            yield item
    except Exception as error:  # each format's library has errors of its own
        file.skip(file.name, _reason_for(error) + "; the part before that was read" * bool(count))
    if not count and len(file.skipped) == skipped_before:
        file.skip(file.name, "has no text")


@contextmanager
def reading(path: PathLike) -> Iterator[File]:
    """Yield one file. What is skipped of it is logged, and any error is one line that names it."""
    note_read(path)
    try:
        yield (file := File.at(path))
    except Exception as error:
        raise TermlabError(f"cannot read {path}: {_reason_for(error)}") from error
    warn_of(file.skipped)


def read_text(path: PathLike) -> str:
    """Return the text of a file, gzipped or not, as `decode` gives it."""
    with reading(path) as file:
        return file.text()


def warn_of(skipped: list[Skipped]) -> None:
    for item in skipped[:MAX_WARNINGS]:
        log.warning("left out %s", item)
    if len(skipped) > MAX_WARNINGS:
        log.warning("left out %d more", len(skipped) - MAX_WARNINGS)


def _reason_for(error: Exception) -> str:
    if isinstance(error, TermlabError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    detail = " ".join(str(error).split())[:120] or type(error).__name__
    return f"damaged, or not what its suffix says ({detail})"
