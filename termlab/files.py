"""Where termlab's own files are, and how it writes the user's."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from termlab.errors import TermlabError

PACKAGE = Path(__file__).parent
RESOURCES = PACKAGE / "resources"


def shipped_folder(name: str) -> Path:
    """Return `data` or `notebooks`: inside the package in a wheel, beside it in a checkout."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yield a draft to write to. It replaces `path` only if the block succeeds."""
    draft = path.with_name(f".{uuid4().hex}{path.suffix}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise TermlabError(f"cannot write {path}: {error.strerror or error}") from error
