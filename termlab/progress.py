"""Progress bars, on a terminal or in a notebook, for work that takes more than a second."""

import sys
from collections.abc import Iterable
from functools import cache
from threading import Timer
from typing import Any, TypeVar

T = TypeVar("T")


def progress(items: Iterable[T], label: str, *, unit: str, total: int | None = None) -> Iterable[T]:
    """Yield the items, with a bar on standard error if someone is watching."""
    if not (sys.stderr.isatty() or _is_in_notebook()):
        return items
    from tqdm.auto import tqdm

    return tqdm(items, label, total, unit=f" {unit}", delay=1, leave=False)


@cache
def show_cell_progress() -> None:
    """In a notebook, show a moving bar under any cell that runs long, from this cell on."""
    if not _is_in_notebook():
        return
    from IPython import get_ipython
    from IPython.display import HTML, display

    timers: list[Timer] = []
    shown: list[Any] = []

    def start(*_: Any) -> None:
        bar = HTML('<progress aria-label="Working"></progress> Working …')
        timers.append(Timer(1.2, lambda: shown.append(display(bar, display_id=True))))
        timers[-1].start()

    def stop(*_: Any) -> None:
        while timers:
            timers[-1].cancel()
            timers.pop().join()
        while shown:
            shown.pop().update(HTML(""))

    get_ipython().events.register("pre_run_cell", start)
    get_ipython().events.register("post_run_cell", stop)
    start()


def _is_in_notebook() -> bool:
    return type(sys.stderr).__module__.startswith("ipykernel")
