"""A report: the notebooks run on one project, as linked pages in a folder."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from termlab.errors import TermlabError, choose
from termlab.files import written_whole
from termlab.progress import progress
from termlab.projects import Project
from termlab.projects.notebooks import Notebook, list_notebooks, read_notebook, tags
from termlab.references import name_sources
from termlab.reports.kernel import notebook_runner
from termlab.reports.pages import HERE, Link, describe, is_own_page, render, take_messages

log = logging.getLogger(__name__)

INDEX = "index"


@dataclass(frozen=True)
class Report:
    parameters: dict[str, Any]
    """Those of `Project`, as plain strings, numbers, lists and mappings."""
    title: str = ""
    name: str = ""
    """Its own folder, if it is one of a batch."""
    pages: Sequence[str] = ()
    """The notebooks to run, by their names without the number. Empty stands for all."""


def write_reports(
    reports: Sequence[Report],
    folder: Path,
    *,
    title: str = "",
    show_code: bool = False,
    notebooks: Path | None = None,
) -> None:
    """Check all input, run all notebooks, and only then touch the folder."""
    sources = [HERE / f"{INDEX}.ipynb", *list_notebooks(notebooks)]
    plans = [_Plan(report, sources, folder / report.name) for report in reports]
    is_batch = any(report.name for report in reports)
    paths = [plan.folder / f"{name}.html" for plan in plans for name in plan.notebooks]
    for path in [folder / "index.html", *paths]:
        _check_free(path)

    pages: dict[Path, str] = {}
    for plan in plans:
        plan.run()
        pages |= plan.render(show_code, is_batch)
    if is_batch:
        pages[folder / "index.html"] = _render_overview(plans, title)

    for path, page in pages.items():
        with written_whole(path) as draft:
            draft.write_text(page, "utf-8", "backslashreplace")
    for place in {path.parent for path in pages}:
        for path in (place / f"{source.stem}.html" for source in sources):
            if path not in pages and is_own_page(path):
                path.unlink()


class _Plan:
    """One report's notebooks, without the parts that it has no input for."""

    def __init__(self, report: Report, sources: list[Path], folder: Path) -> None:
        self.folder = folder
        project = _checked_project(report.parameters, folder)
        self.title = report.title or report.name or f"Terms in “{project.name}”"
        self.parameters = report.parameters | {"lang": project.text.lang}
        by_page = {path.stem.partition("-")[2]: path for path in sources[1:]}
        chosen = [choose(by_page, page, "page") for page in report.pages] or sources
        self.notebooks: dict[str, Notebook] = {}
        for path in (path for path in sources if path in chosen or path.stem == INDEX):
            notebook = read_notebook(path)
            if self._wants(notebook, project):
                notebook.cells = [cell for cell in notebook.cells if self._wants(cell, project)]
                self.notebooks[path.stem] = notebook

    def run(self) -> None:
        messages = []
        with notebook_runner(self.parameters) as run:
            for name in progress(list(self.notebooks), self.title[:40], unit="notebooks"):
                self.notebooks[name] = run(name, self.notebooks[name])
                messages += take_messages(self.notebooks[name])
        for message in dict.fromkeys(messages):
            log.warning("%s", message)

    def render(self, show_code: bool, is_batch: bool) -> dict[Path, str]:
        links = {name: describe(name, notebook) for name, notebook in self.notebooks.items()}
        links[INDEX] = Link("index.html", "Findings")
        menu = [*links.values(), *[Link("../index.html", "All reports")] * is_batch]
        return {
            self.folder / link.address: render(
                self.notebooks[name],
                self.title,
                menu,
                link.address,
                show_code=show_code and name != INDEX,
            )
            for name, link in links.items()
        }

    def _wants(self, part: Any, project: Project) -> bool:
        needs = [tag.removeprefix("needs-") for tag in tags(part) if tag.startswith("needs-")]
        return all(need != "kernel" and project.has(need) for need in needs)


def _checked_project(parameters: dict[str, Any], folder: Path) -> Project:
    """Find bad input for a report in this folder before a kernel starts."""
    project = Project(**parameters)
    for path in map(Path, [*project.corpus, *name_sources(project.reference or {}).values()]):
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


def _render_overview(plans: list[_Plan], title: str) -> str:
    """Gather the findings of a batch's reports on one page."""
    from nbformat import v4

    cells = []
    for plan in plans:
        heading = f'<h2><a href="{plan.folder.name}/index.html">{escape(plan.title)}</a></h2>'
        cells.append(v4.new_raw_cell(heading, metadata={"raw_mimetype": "text/html"}))
        for cell in plan.notebooks[INDEX].cells:
            if "overview" in tags(cell):
                cells.append(v4.new_code_cell(outputs=cell.outputs))
    return render(v4.new_notebook(cells=cells), title, [], "index.html", show_code=False)


def _check_free(path: Path) -> None:
    if (path.exists() or path.is_symlink()) and not is_own_page(path):
        raise TermlabError(f"{path} is not termlab's; move it, or choose another folder with -o")
    if blocking := [one for one in path.parents if one.is_file()]:
        raise TermlabError(f"{blocking[0]} is a file; give -o a folder")
