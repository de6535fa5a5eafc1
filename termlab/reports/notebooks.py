"""The notebooks as files: their parameters, and the user's copies."""

import ast
import hashlib
import re
from pathlib import Path
from typing import Any

from termlab.errors import TermlabError
from termlab.files import shipped_folder, written_whole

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


def copy_notebooks(folder: Path, parameters: dict[str, Any]) -> list[Path]:
    """Copy the notebooks, with these parameters set. Return those that were spared, as edited.

    A copy that exists is replaced only to set other parameters, and only if its cells are still
    as termlab wrote them.
    """
    import nbformat

    spared = []
    for original in list_notebooks():
        notebook, path = read_notebook(original), folder / original.name
        if "needs-target" not in tags(notebook) or "target" in parameters:
            _set_parameters(notebook, parameters)
        notebook.metadata["termlab"] = {"checksum": _checksum(notebook)}
        if path.exists():
            now, written = _checksums(path)
            if not parameters or _checksum(notebook) in (now, written):
                continue
            if now != written:
                spared.append(path)
                continue
        with written_whole(path) as draft:
            draft.write_text(nbformat.writes(notebook) + "\n", "utf-8")
    return spared


def _set_parameters(notebook: Notebook, parameters: dict[str, Any]) -> None:
    """Write values into the parameters cell, where each stands on a line with its comment."""
    cell = next(cell for cell in notebook.cells if "parameters" in tags(cell))
    lines = cell.source.split("\n")
    for one in ast.parse(cell.source).body:
        if isinstance(one, ast.Assign) and (name := ast.unparse(one.targets[0])) in parameters:
            comment = lines[one.lineno - 1][one.end_col_offset :]
            lines[one.lineno - 1] = f"{name} = {parameters[name]!r}{comment}"
    cell.source = "\n".join(lines)


def _checksums(path: Path) -> tuple[str, str | None]:
    """Return the checksum of a copy's cells now, and when it was written."""
    try:
        copy = read_notebook(path)
    except TermlabError:
        return "", None
    return _checksum(copy), copy.metadata.get("termlab", {}).get("checksum")


def _checksum(notebook: Notebook) -> str:
    """Running a notebook is no edit, nor is the empty cell that this adds at the end."""
    sources = [cell.source for cell in notebook.cells if cell.source]
    return hashlib.sha256(ascii(sources).encode()).hexdigest()[:16]
