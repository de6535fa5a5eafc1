"""The notebooks: their parameters, the user's copies, and progress while a cell runs."""

import hashlib
import logging
import re
from functools import cache
from pathlib import Path
from threading import Timer
from typing import Any

from termlab.errors import TermlabError
from termlab.files import shipped_folder, written_whole
from termlab.progress import is_in_notebook

log = logging.getLogger(__name__)

Notebook = Any


def list_notebooks(folder: Path | None = None) -> list[Path]:
    """Return the numbered notebooks of a folder, or termlab's own."""
    folder = folder or shipped_folder("notebooks")
    if not (paths := sorted(folder.glob("[0-9]*.ipynb"))):
        raise TermlabError(f"{folder} has no numbered notebooks; 'termlab lab' copies termlab's")
    return paths


def read_notebook(path: Path) -> Notebook:
    import nbformat

    try:
        return nbformat.reads(path.read_text("utf-8"), as_version=4)
    except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
        raise TermlabError(f"cannot read {path} as a notebook") from error


def tags(part: Any) -> list[str]:
    """Return the tags of a cell or of a whole notebook."""
    return part.metadata.get("tags", [])


def parameter_names(notebook: Notebook) -> set[str]:
    sources = (cell.source for cell in notebook.cells if "parameters" in tags(cell))
    return set(re.findall(r"^(\w+) *=", "\n".join(sources), re.MULTILINE))


def copy_notebooks(folder: Path) -> None:
    """Put termlab's notebooks into the folder, but never over a copy that the user has edited."""
    import nbformat

    for original in list_notebooks():
        notebook, path = read_notebook(original), folder / original.name
        notebook.metadata["termlab"] = {"checksum": _checksum(notebook)}
        if not path.exists() or _is_outdated(path, notebook):
            with written_whole(path) as draft:
                draft.write_text(nbformat.writes(notebook) + "\n", "utf-8")


def _is_outdated(path: Path, original: Notebook) -> bool:
    """Tell whether a copy is unedited and from another version of termlab."""
    try:
        copy = read_notebook(path)
    except TermlabError:
        return False
    is_unedited = _checksum(copy) == copy.metadata.get("termlab", {}).get("checksum")
    if not is_unedited and "folder" not in parameter_names(copy):
        log.warning("%s has your edits but ignores the project; rename it to get a new one", path)
    return is_unedited and _checksum(copy) != _checksum(original)


def _checksum(notebook: Notebook) -> str:
    """Running a notebook is no edit, nor is the empty cell that this adds at the end."""
    sources = [cell.source for cell in notebook.cells if cell.source]
    return hashlib.sha256(ascii(sources).encode()).hexdigest()[:16]


@cache
def show_cell_progress() -> None:
    """In a notebook, show a moving bar under any cell that runs long, from this cell on."""
    if not is_in_notebook():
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
