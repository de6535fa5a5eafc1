"""Progress bars, on a terminal or in a notebook, for work that takes more than a second."""

import os
import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress(items: Iterable[T], label: str, *, unit: str, total: int | None = None) -> Iterable[T]:
    """Yield the items, with a bar on standard error if someone is watching."""
    is_page = "VOILA_REQUEST_URL" in os.environ  # it shows a closed bar as a broken widget
    if is_page or not (sys.stderr.isatty() or is_in_notebook()):
        return items
    from tqdm.auto import tqdm

    return tqdm(items, label, total, unit=f" {unit}", delay=1, leave=False)


def is_in_notebook() -> bool:
    return type(sys.stderr).__module__.startswith("ipykernel")
