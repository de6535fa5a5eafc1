"""Running reports' notebooks, and writing them as linked pages in a folder."""

import logging
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from html import escape
from io import BytesIO
from itertools import starmap
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
from nbformat import v4

from termlab.evaluation import by_corpus
from termlab.progress import progress
from termlab.projects import REVIEW_FILE
from termlab.projects.notebooks import list_notebooks, parameter_names, tags
from termlab.projects.parameters import read_project, write_project
from termlab.reports.kernel import Kernel
from termlab.reports.output import INDEX, TERM_FILES, check_free, replace_files
from termlab.reports.pages import Link, describe, prepare, render, table_files, take_messages
from termlab.reports.plans import DOWNLOADS, SCORES, Plan, Report

log = logging.getLogger(__name__)

BATCH_METRICS = {"AP": "Average precision", "F1": "F1 at each system's own cut-off"}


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
    plans = [Plan(one, list_notebooks(notebooks), folder / one.name) for one in reports]
    paths = (plan.folder / name for plan in plans for name in [*plan.notebooks, *TERM_FILES])
    check_free(folder, [folder / INDEX, *paths])
    files: dict[Path, bytes] = {}
    for plan in plans:
        if files:
            kernel.restart_kernel(now=True)
        files |= {plan.folder / name: data for name, data in _run(plan, kernel, show_code).items()}
    if any(report.name for report in reports):
        files |= {folder / name: data for name, data in _overview(plans, files, title).items()}
    replace_files(folder, files)


def _run(plan: Plan, kernel: Kernel, show_code: bool) -> dict[str, bytes]:
    """Return a report's files. A thread renders each page while the next notebook runs."""
    menu = [Link(INDEX, "Terms"), *starmap(describe, list(plan.notebooks.items())[1:])]
    menu += [Link(f"../{INDEX}", "All reports")] * bool(plan.report.name)
    messages, pages = [], {}
    with TemporaryDirectory(ignore_cleanup_errors=True) as copy, ThreadPoolExecutor(1) as thread:
        thread.submit(prepare, list(plan.notebooks.values()))
        given = _copy_project(plan, Path(copy))
        for name, source in progress(plan.notebooks.items(), plan.title[:40], unit="notebooks"):
            parameters = {key: given[key] for key in given if key in parameter_names(source)}
            plan.notebooks[name] = notebook = kernel.run(Path(name).stem, source, parameters)
            messages += take_messages(notebook)
            if name == INDEX:
                files = {path.name: path.read_bytes() for path in Path(copy, DOWNLOADS).iterdir()}
            pages[name] = thread.submit(render, notebook, plan.title, menu, name, files, show_code)
    for message in dict.fromkeys(messages):
        log.warning("%s", message)
    return files | {name: page.result() for name, page in pages.items()}


def _copy_project(plan: Plan, folder: Path) -> dict[str, Any]:
    """Give the notebooks a project and a review of their own, and return their parameters."""
    write_project(folder, plan.report.parameters | {"lang": plan.project.text.lang})
    if plan.project.has_review:
        shutil.copyfile(plan.project.review_file(), folder / REVIEW_FILE)
    return read_project(folder) | {"folder": str(folder), "review_file": str(folder / REVIEW_FILE)}


def _overview(plans: list[Plan], files: dict[Path, bytes], title: str) -> dict[str, bytes]:
    """Return a batch's first page, with its table of systems by corpora, and that table's files."""
    scores = {
        plan.report.name: pd.read_csv(BytesIO(data), index_col=0, converters={0: str})
        for plan in plans
        if (data := files.get(plan.folder / SCORES))
    }
    notebook = v4.new_notebook()
    downloads: dict[str, bytes] = {}

    def add(html: str) -> None:
        output = v4.new_output("display_data", {"text/html": html})
        notebook.cells.append(v4.new_code_cell(outputs=[output]))

    for metric, heading in BATCH_METRICS.items() if scores else ():
        table = by_corpus(scores, metric)
        html = table.to_html(index=False, border=0, na_rep="", float_format="%.3f")
        add(f"<h2>{heading}, by corpus</h2>{html}")
        downloads |= table_files(table, f"{metric}_by_corpus", heading)
    for plan in plans:
        add(f'<h2><a href="{plan.report.name}/{INDEX}">{escape(plan.title)}</a></h2>')
        notebook.cells += [one for one in plan.notebooks[INDEX].cells if "overview" in tags(one)]
    return downloads | {INDEX: render(notebook, title, [], INDEX, downloads)}
