"""Results kept on disk under a digest of all that they depend on.

An entry is written whole or not at all, and read with its checksums, so a damaged one is simply
made again.
"""

import hashlib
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
SUFFIX = ".termlab-cache"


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
    if key is None:
        return compute()
    path = cache_folder() / (digest([_code_version(), kind.__name__, *key]) + SUFFIX)
    with suppress(Exception):  # missing, or damaged in any way
        return _load(kind, path)
    result = compute()
    if is_complete():
        with suppress(OSError, TermlabError):  # a full or read-only disk only costs time
            _save(result, path)
            clear_cache(keep_bytes=SIZE_LIMIT)
    return result


def clear_cache(*, keep_bytes: int = 0) -> int:
    """Delete entries, the longest unused first, and return the number of bytes freed."""
    entries = [(path.stat(), path) for path in cache_folder().glob(f"*{SUFFIX}")]
    size, freed = sum(status.st_size for status, _ in entries), 0
    for status, path in sorted(entries, key=lambda entry: entry[0].st_mtime_ns):
        if size - freed > keep_bytes:
            path.unlink(missing_ok=True)
            freed += status.st_size
    return freed


def digest(parts: Iterable[object]) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else str(part).encode(errors="surrogatepass")
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()[:40]


@cache
def _code_version() -> str:
    """Change whenever termlab's code or trained files do."""
    files = sorted([*PACKAGE.rglob("*.py"), *PACKAGE.glob("resources/*")])
    return digest((status.st_size, status.st_mtime_ns) for status in map(Path.stat, files))


def _save(items: dict[str, Any], path: Path) -> None:
    arrays: dict[str, Any] = {}
    header: dict[str, dict[str, Any]] = {name: {} for name in items}
    for index, (name, item) in enumerate(items.items()):
        for field in fields(item):
            value = getattr(item, field.name)
            if isinstance(value, np.ndarray):
                arrays[f"{index}.{field.name}"] = value
            else:
                header[name][field.name] = value
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # entries hold the user's words
    with written_whole(path) as draft, draft.open("wb") as file:
        np.savez(file, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays)


def _load(kind: Any, path: Path) -> dict[str, Any]:
    with path.open("rb") as file, np.load(file) as arrays:
        items = {}
        for index, (name, values) in enumerate(json.loads(arrays["header"].tobytes()).items()):
            missing = (field.name for field in fields(kind) if field.name not in values)
            items[name] = kind(**{one: arrays[f"{index}.{one}"] for one in missing}, **values)
    os.utime(path)
    return items
