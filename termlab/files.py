"""Where termlab's own files are, and how it writes the user's."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from uuid import uuid4

from termlab.errors import TermlabError

PathLike = str | os.PathLike[str]
PACKAGE = Path(__file__).parent
RESOURCES = PACKAGE / "resources"
SQLITE = b"SQLite format 3\0"

_recordings: ContextVar[tuple[set[Path], ...]] = ContextVar("recordings", default=())


def shipped_folder(name: str) -> Path:
    """Return `data` or `notebooks`: inside the package in a wheel, beside it in a checkout."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


@contextmanager
def recording_reads() -> Iterator[set[Path]]:
    """Collect the user's files that the block reads. Within it, none of them can be written."""
    files: set[Path] = set()
    token = _recordings.set((*_recordings.get(), files))
    try:
        yield files
    finally:
        _recordings.reset(token)


def note_read(path: PathLike) -> None:
    for files in _recordings.get():
        files.add(Path(path).expanduser().absolute())


def check_writable(path: PathLike, inputs: object = ()) -> None:
    """Refuse to replace a review, or one of the inputs, under whichever name.

    An input is a file, a folder, an object with `files` such as a corpus, or a collection of such.
    """
    target = Path(path).expanduser()
    if not os.path.isfile(target):
        return
    places = [target, *target.resolve().parents]
    taken = {_identity(source) for source in _paths([inputs, _recordings.get()])} - {None}
    if not taken.isdisjoint(map(_identity, places)):
        raise TermlabError(f"{path} is one of the inputs; write to another file")
    with suppress(OSError), target.open("rb") as file:
        if file.read(len(SQLITE)) == SQLITE:
            raise TermlabError(f"{path} is a review or another database; write to another file")


def _identity(path: PathLike) -> tuple[int, int] | None:
    try:
        status = os.stat(os.path.expanduser(path))
    except (OSError, ValueError):  # a text, or a file that has gone since
        return None
    return status.st_dev, status.st_ino


def _paths(inputs: object) -> Iterator[PathLike]:
    if isinstance(inputs, str | os.PathLike):
        yield from filter(None, [inputs])
    elif isinstance(inputs := getattr(inputs, "files", inputs), Mapping):
        yield from _paths(list(inputs.values()))
    elif isinstance(inputs, list | tuple | set | frozenset):
        for one in inputs:
            yield from _paths(one)


@contextmanager
def written_whole(path: PathLike, inputs: object = (), *, mode: int = 0o666) -> Iterator[Path]:
    """Yield a draft to write to, which replaces `path` only if the block succeeds.

    `check_writable` applies. A replaced file keeps its mode and its links; a new one gets `mode`.
    """
    check_writable(path, inputs)
    given = Path(path).expanduser()
    try:
        is_device = given.exists() and not given.is_file() and not given.is_dir()
        target = given if is_device else given.resolve()
        old = target.stat() if target.is_file() else None
        if old and not os.access(target, os.W_OK):
            raise TermlabError(f"cannot write {path}: it is read-only")
        folder = Path(tempfile.gettempdir()) if is_device else target.parent
        folder.mkdir(parents=True, exist_ok=True)
        draft = folder / f".{uuid4().hex}{given.suffix}"
        try:
            draft.touch(0o600 if old or is_device else mode)
            yield draft
            if is_device or (old and old.st_nlink > 1):
                with draft.open("rb") as source, target.open("wb") as file:
                    shutil.copyfileobj(source, file)
            else:
                if old:
                    shutil.copymode(target, draft)
                draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except Exception as error:
        cause = error if isinstance(error, OSError) else error.__context__  # XlsxWriter wraps it
        if isinstance(error, TermlabError | BrokenPipeError) or not isinstance(cause, OSError):
            raise
        raise TermlabError(f"cannot write {path}: {cause.strerror or cause}") from error
