"""What a report holds: its project, checked, and the notebooks and cells that have their input."""

import logging
import runpy
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from nbformat import v4

from termlab.corpus import list_files
from termlab.errors import TermlabError, choose
from termlab.projects import Project, as_paths
from termlab.projects.notebooks import Notebook, list_notebooks, read_notebook, tags
from termlab.references import name_sources
from termlab.reports.output import INDEX

log = logging.getLogger(__name__)

DOWNLOADS, SCORES = "downloads", "scores.csv"
ON_REQUEST = {"measures": "asking", "review": "asking"}
"""What pages need, besides their input, to be in a report that names none."""
USUAL_IF = ON_REQUEST | {"corpus": "asking", "scoring": "lists", "check": "client"}
"""The same for termlab's own notebooks. Those of a user's folder are all wanted."""
LEGEND = """P is precision and R recall, at each system's own cut-off.
AP is the average precision of its whole list."""


@dataclass(frozen=True)
class Report:
    parameters: dict[str, Any]
    """Those of `Project`, as paths, strings, numbers, lists and mappings."""
    title: str = ""
    name: str = ""
    """Its own folder, if it is one of a batch."""
    pages: Sequence[str] = ()
    """The notebooks to run, by their names without the number, or "all". Empty: the usual ones."""
    project: Path | None = None
    """The project's folder, if there is one. The list of terms follows its review."""
    measures: Path | None = None
    """A Python file that registers the user's own measures."""


class Plan:
    """One report's notebooks, by their pages' addresses, without the parts that lack input."""

    def __init__(self, report: Report, sources: list[Path], folder: Path) -> None:
        self.report, self.folder = report, folder
        self.project = _checked_project(report, folder)
        self.title = report.title or report.name or f"Terms in “{self.project.name}”"
        self.notebooks = {INDEX: _first_page(report.measures)}
        for path in self._chosen(sources):
            if self._has_input(notebook := read_notebook(path)):
                self.notebooks[f"{path.stem}.html"] = notebook
            elif report.pages and "all" not in report.pages:
                needs = " ".join(tags(notebook)).replace("-", " ", 1)
                log.warning("left out %s, which %s", path.stem, needs)
        for notebook in self.notebooks.values():
            notebook.cells = list(filter(self._has_input, notebook.cells))

    def _chosen(self, sources: list[Path]) -> list[Path]:
        names = {path: path.stem.partition("-")[2] for path in sources}
        if not self.report.pages:
            needs = USUAL_IF if sources == list_notebooks() else ON_REQUEST
            return [path for path in sources if self._meets(needs.get(names[path], ""))]
        groups = {"terms": [], "all": sources} | {name: [path] for path, name in names.items()}
        bare = (str(page).lstrip("0123456789-") or str(page) for page in self.report.pages)
        return sorted({path for page in bare for path in choose(groups, page, "page")})

    def _has_input(self, part: Any) -> bool:
        """Tell whether there is all that a notebook's or a cell's tags ask for."""
        needs = (tag.removeprefix("needs-") for tag in tags(part) if tag.startswith("needs-"))
        return all(map(self._meets, needs))

    def _meets(self, need: str) -> bool:
        project = self.project
        own: dict[str, object] = {
            "": True,
            "kernel": False,
            "asking": self.report.pages,
            "lists": project.lists or project.systems,
            "rivals": project.gold or project.lists or project.systems,
            "client": project.termbases or project.has("target"),
        }
        return bool(own[need]) if need in own else project.has(need)


def _first_page(measures: Path | None) -> Notebook:
    def code(source: str, tags: str = "") -> Any:
        return v4.new_code_cell(source, metadata={"tags": tags.split()})

    def heading(text: str, tags: str = "") -> Any:
        return v4.new_markdown_cell(f"## {text}", metadata={"tags": tags.split()})

    cells = [
        code("folder = None", "parameters"),
        code(f"import runpy; runpy.run_path({str(measures)!r});" if measures else ""),
        code("import termlab as tl\nproject = tl.Project(folder=folder)"),
        code(f"tl.reports.term_list(project, project.folder / {DOWNLOADS!r})"),
        heading("How they were found"),
        code("tl.reports.findings(project)", "overview"),
        heading(f"Scores against the gold list\n\n{LEGEND}", "needs-gold"),
        code(f"project.evaluation.export(project.folder / '{DOWNLOADS}/{SCORES}')", "needs-gold"),
        code("tl.reports.scores(project)", "needs-gold overview"),
        heading("The best terms by each method", "needs-rivals"),
        code("tl.side_by_side(project.compared, top=10)", "needs-rivals overview"),
    ]
    return v4.new_notebook(cells=cells)


def _checked_project(report: Report, folder: Path) -> Project:
    """Find bad input for a report in this folder before any notebook runs."""
    if report.measures:
        try:
            runpy.run_path(str(report.measures))
        except Exception as error:
            raise TermlabError(f"cannot run {report.measures}: {error}") from error
    project = Project(**report.parameters, folder=report.project)
    if project.memory and not project.target:
        raise TermlabError("a memory needs the language to translate into; add --target")
    fields = name_sources(project.reference or {}).values()
    sources = list(chain(project.corpus, *map(as_paths, fields)))
    list_files(sources)
    for path in sources:
        if folder.resolve().is_relative_to(path.resolve()):
            raise TermlabError(
                f"the next run would read the report as a part of {path}; "
                "choose a folder outside it with -o"
            )
    logging.disable(logging.WARNING)  # the kernel will say the same
    try:
        project.check()
    finally:
        logging.disable(logging.NOTSET)
    return project
