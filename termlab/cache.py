"""Results kept on disk under a digest of all that they depend on.

An entry holds only numbers: tags, scores, or counts under digests of phrases. As such digests could
be matched against a dictionary, it is also enciphered with a key that only its input gives. It is
written whole or not at all, and read with its checksums, so a damaged one is simply made again.
"""

import hashlib
import io
import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from platformdirs import user_cache_path

from termlab.errors import TermlabError
from termlab.files import PACKAGE, written_whole

T = TypeVar("T")

SIZE_LIMIT = 2 * 1024**3
SUFFIX = ".termlab-counts"
OLD_SUFFIX = ".termlab-cache"
"""Of the entries of version 0.1, which held the text."""


def cache_folder() -> Path:
    return Path(os.environ.get("TERMLAB_CACHE") or user_cache_path("termlab"))


def remember(
    kind: type[T],
    key: Iterable[object] | None,
    compute: Callable[[], dict[str, T]],
    is_complete: Callable[[], bool] = lambda: True,
) -> dict[str, T]:
    """Return what `compute` does: named dataclasses of arrays.

    Without a key nothing is kept, nor if the work turns out not to be complete.
    """
    _delete_old_entries(cache_folder())
    if key is None:
        return compute()
    secret = digest([_code_version(), kind.__name__, *key])
    path = cache_folder() / (digest([secret]) + SUFFIX)
    with suppress(Exception):  # missing, or damaged in any way
        result = _unpack(kind, _cipher(path.read_bytes(), secret))
        os.utime(path)
        return result
    result = compute()
    if is_complete():
        with suppress(OSError, TermlabError):  # a full or read-only disk only costs time
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with written_whole(path, mode=0o600) as draft:
                draft.write_bytes(_cipher(_pack(result), secret))
            clear_cache(keep_bytes=SIZE_LIMIT)
    return result


def remember_one(kind: type[T], key: Iterable[object] | None, compute: Callable[[], T]) -> T:
    return remember(kind, key, lambda: {"": compute()})[""]


def clear_cache(*, keep_bytes: int = 0) -> int:
    """Delete entries, the longest unused first, and return the number of bytes freed."""
    entries = [(path.stat(), path) for path in cache_folder().glob(f"*{SUFFIX}")]
    size, freed = sum(status.st_size for status, _ in entries), 0
    _delete_old_entries(cache_folder())
    for status, path in sorted(entries, key=lambda entry: entry[0].st_mtime_ns):
        if size - freed > keep_bytes:
            path.unlink(missing_ok=True)
            freed += status.st_size
    return freed


def digest(parts: Iterable[object]) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        if isinstance(part, np.ndarray):
            data = part.tobytes()
        else:
            data = str(part).encode(errors="surrogatepass")
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()[:40]


@cache
def _code_version() -> str:
    """Change whenever termlab's code or trained files do."""
    files = sorted([*PACKAGE.rglob("*.py"), *PACKAGE.glob("resources/*")])
    return digest((status.st_size, status.st_mtime_ns) for status in map(Path.stat, files))


def _delete_old_entries(folder: Path) -> None:
    with suppress(OSError):
        for path in folder.glob(f"*{OLD_SUFFIX}"):
            path.unlink(missing_ok=True)


def _cipher(data: bytes, secret: str) -> bytes:
    """Encipher or decipher, with SHAKE-256 as a stream cipher."""
    stream = hashlib.shake_256(secret.encode()).digest(len(data))
    return (np.frombuffer(data, np.uint8) ^ np.frombuffer(stream, np.uint8)).tobytes()


def _pack(items: dict[str, Any]) -> bytes:
    arrays: dict[str, Any] = {}
    header: dict[str, dict[str, Any]] = {name: {} for name in items}
    for index, (name, item) in enumerate(items.items()):
        for field in fields(item):
            value = getattr(item, field.name)
            if isinstance(value, np.ndarray):
                arrays[f"{index}.{field.name}"] = value
            else:
                header[name][field.name] = value
    file = io.BytesIO()
    np.savez(file, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays)
    return file.getvalue()


def _unpack(kind: Any, data: bytes) -> dict[str, Any]:
    with np.load(io.BytesIO(data)) as arrays:
        items = {}
        for index, (name, values) in enumerate(json.loads(arrays["header"].tobytes()).items()):
            missing = (field.name for field in fields(kind) if field.name not in values)
            items[name] = kind(**{one: arrays[f"{index}.{one}"] for one in missing}, **values)
    return items
