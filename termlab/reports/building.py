"""A report: the notebooks run on one project, as linked pages in a folder."""

import logging
import runpy
import shutil
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from html import escape
from io import BytesIO
from itertools import chain, starmap
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
from nbformat import v4

import termlab as tl
from termlab.corpus import list_files
from termlab.errors import TermlabError, choose
from termlab.progress import progress
from termlab.projects import REVIEW_FILE, Project, as_paths
from termlab.projects.notebooks import list_notebooks, parameter_names, read_notebook, tags
from termlab.projects.parameters import read_project, write_project
from termlab.references import name_sources
from termlab.reports.kernel import Kernel
from termlab.reports.output import INDEX, TERM_FILES, check_free, replace_files
from termlab.reports.pages import Link, describe, prepare, render, table_files, take_messages

log = logging.getLogger(__name__)

DOWNLOADS, SCORES = "downloads", "scores.csv"
ON_REQUEST = {"measures": "asking", "review": "asking"}
"""What pages need, besides their input, to be in a report that names none."""
USUAL_IF = ON_REQUEST | {"corpus": "asking", "scoring": "lists", "check": "client"}
"""The same for termlab's own notebooks. Those of a user's folder are all wanted."""
BATCH_METRICS = {"AP": "Average precision", "F1": "F1 at each system's own cut-off"}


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


def write_reports(
    reports: Sequence[Report],
    folder: Path,
    kernel: Kernel,
    *,
    title: str = "",
    show_code: bool = False,
    notebooks: Path | None = None,
) -> None:
    """Check all input, run all notebooks, and only then touch the folder."""
    plans = [_Plan(one, list_notebooks(notebooks), folder / one.name) for one in reports]
    paths = (plan.folder / name for plan in plans for name in [*plan.notebooks, *TERM_FILES])
    check_free(folder, [folder / INDEX, *paths])
    files: dict[Path, bytes] = {}
    for plan in plans:
        if files:
            kernel.restart_kernel(now=True)
        files |= {plan.folder / name: data for name, data in plan.run(kernel, show_code).items()}
    if any(report.name for report in reports):
        files |= {folder / name: data for name, data in _overview(plans, title).items()}
    replace_files(folder, files)


def _first_page(measures: Path | None) -> Any:
    def code(source: str, tags: str = "") -> Any:
        return v4.new_code_cell(source, metadata={"tags": tags.split()})

    def heading(text: str, tags: str = "") -> Any:
        return v4.new_markdown_cell(f"## {text}", metadata={"tags": tags.split()})

    legend = (
        "P is precision and R recall, at each system's own cut-off. "
        "AP is the average precision of its whole list."
    )
    cells = [
        code("folder = None", "parameters"),
        code("import termlab as tl\nproject = tl.Project(folder=folder)"),
        code(f"tl.reports.term_list(project, project.folder / {DOWNLOADS!r})"),
        heading("How they were found"),
        code("tl.reports.findings(project)", "overview"),
        heading(f"Scores against the gold list\n\n{legend}", "needs-gold"),
        code(f"project.evaluation.export(project.folder / '{DOWNLOADS}/{SCORES}')", "needs-gold"),
        code("tl.reports.scores(project)", "needs-gold overview"),
        heading("The best terms by each method", "needs-rivals"),
        code("tl.side_by_side(project.compared, top=10)", "needs-rivals overview"),
    ]
    if measures:
        cells.insert(1, code(f"import runpy\n_ = runpy.run_path({str(measures.absolute())!r})"))
    return v4.new_notebook(cells=cells)


class _Plan:
    """One report's notebooks, by their pages' addresses, without the parts that lack input."""

    def __init__(self, report: Report, sources: list[Path], folder: Path) -> None:
        self.report, self.folder = report, folder
        if report.measures:
            _run_measures(report.measures)
        self.project = _checked_project(report.parameters | {"folder": report.project}, folder)
        self.title = report.title or report.name or f"Terms in “{self.project.name}”"
        self.downloads: dict[str, bytes] = {}
        self.notebooks = {INDEX: _first_page(report.measures)}
        for path in self._chosen(sources):
            if self._has(notebook := read_notebook(path)):
                self.notebooks[f"{path.stem}.html"] = notebook
            elif report.pages and "all" not in report.pages:
                needs = " ".join(tags(notebook)).replace("-", " ", 1)
                log.warning("left out %s, which %s", path.stem, needs)
        for notebook in self.notebooks.values():
            notebook.cells = list(filter(self._has, notebook.cells))

    def run(self, kernel: Kernel, show_code: bool) -> dict[str, bytes]:
        """Return the report's files. A thread writes each page while the next notebook runs."""
        menu = [Link(INDEX, "Terms"), *starmap(describe, list(self.notebooks.items())[1:])]
        menu += [Link(f"../{INDEX}", "All reports")] * bool(self.report.name)
        messages, written = [], {}
        with (
            TemporaryDirectory(ignore_cleanup_errors=True) as copy,
            ThreadPoolExecutor(1) as writer,
        ):
            writer.submit(prepare, list(self.notebooks.values()))
            given = self._copy_project(Path(copy))
            for name in progress(list(self.notebooks), self.title[:40], unit="notebooks"):
                notebook = self.notebooks[name]
                parameters = {key: given[key] for key in given if key in parameter_names(notebook)}
                self.notebooks[name] = notebook = kernel.run(Path(name).stem, notebook, parameters)
                messages += take_messages(notebook)
                if name == INDEX:
                    files = Path(copy, DOWNLOADS).iterdir()
                    self.downloads = {path.name: path.read_bytes() for path in files}
                written[name] = writer.submit(
                    render, notebook, self.title, menu, name, self.downloads, show_code
                )
        for message in dict.fromkeys(messages):
            log.warning("%s", message)
        return self.downloads | {name: page.result() for name, page in written.items()}

    def _copy_project(self, folder: Path) -> dict[str, Any]:
        """Give the notebooks a project and a review of their own, and return their parameters."""
        write_project(folder, self.report.parameters | {"lang": self.project.text.lang})
        review = folder / REVIEW_FILE
        if self.project.has_review:
            shutil.copyfile(self.project.review_file(), review)
        return read_project(folder) | {"folder": str(folder), "review_file": str(review)}

    def _chosen(self, sources: list[Path]) -> list[Path]:
        names = {path: path.stem.partition("-")[2] for path in sources}
        if not self.report.pages:
            needs = USUAL_IF if sources == list_notebooks() else ON_REQUEST
            return [path for path in sources if self._meets(needs.get(names[path], ""))]
        groups = {"terms": [], "all": sources} | {name: [path] for path, name in names.items()}
        bare = (str(page).lstrip("0123456789-") or str(page) for page in self.report.pages)
        return sorted({path for page in bare for path in choose(groups, page, "page")})

    def _has(self, part: Any) -> bool:
        """Tell whether there is all that a notebook's or a cell's tags ask for."""
        needs = (tag.removeprefix("needs-") for tag in tags(part) if tag.startswith("needs-"))
        return all(map(self._meets, needs))

    def _meets(self, need: str) -> bool:
        project = self.project
        own: Mapping[str, object] = {
            "": True,
            "kernel": False,
            "asking": self.report.pages,
            "lists": project.lists or project.systems,
            "rivals": project.gold or project.lists or project.systems,
            "client": project.termbases or project.has("target"),
        }
        return bool(own[need]) if need in own else project.has(need)


def _run_measures(path: Path) -> None:
    try:
        runpy.run_path(str(path))
    except Exception as error:
        raise TermlabError(f"cannot run {path}: {type(error).__name__}: {error}") from error


def _checked_project(parameters: dict[str, Any], folder: Path) -> Project:
    """Find bad input for a report in this folder before a kernel starts."""
    project = Project(**parameters)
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


def _overview(plans: list[_Plan], title: str) -> dict[str, bytes]:
    """Return a batch's first page, with its table of systems by corpora, and that table's files."""
    scores = {
        plan.report.name: pd.read_csv(BytesIO(data), index_col=0, converters={0: str})
        for plan in plans
        if (data := plan.downloads.get(SCORES))
    }
    notebook = v4.new_notebook()
    downloads: dict[str, bytes] = {}

    def add(html: str) -> None:
        output = v4.new_output("display_data", {"text/html": html})
        notebook.cells.append(v4.new_code_cell(outputs=[output]))

    for metric, heading in BATCH_METRICS.items() if scores else ():
        table = tl.by_corpus(scores, metric)
        html = table.to_html(index=False, border=0, na_rep="", justify="left", float_format="%.3f")
        add(f"<h2>{heading}, by corpus</h2>{html}")
        downloads |= table_files(table, f"{metric}_by_corpus", heading)
    for plan in plans:
        add(f'<h2><a href="{plan.report.name}/{INDEX}">{escape(plan.title)}</a></h2>')
        notebook.cells += [one for one in plan.notebooks[INDEX].cells if "overview" in tags(one)]
    return downloads | {INDEX: render(notebook, title, [], INDEX, downloads)}
