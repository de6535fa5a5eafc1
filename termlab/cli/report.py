"""`termlab report`."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

from click import command, option

import termlab as tl
from termlab.cli import options

log = logging.getLogger(__name__)


@command
@options.files("corpus", "CORPUS...")
@options.lang
@options.gold
@options.reference
@options.measure
@options.preset
@options.pattern
@options.no_context
@options.repeatable("--list", "lists", help="Another tool's list to compare.")
@options.known
@options.memory
@options.target
@options.termbases
@options.text_column
@options.list_column
@options.list_header
@options.list_numbers
@option("--pages", metavar="NAME,...", multiple=True, help="After the terms: corpus, ..., or all.")
@option("--show-code", is_flag=True, help="Show the notebooks' code.")
@option("--notebooks", metavar="FOLDER", type=Path, help="Run your own copies of the notebooks.")
@option("--measures", metavar="FILE", type=Path, help="A Python file with your own measures.")
@options.output("[default: report, or the .yaml's name]", metavar="FOLDER")
def report(
    corpus: list[Path], pages: list[str], measures: Path | None, output: Path | None, **rest: Any
) -> None:
    """Write the terms, and the notebooks' findings, as HTML pages.

    The corpus is any files or folders, a project, or a .yaml file.
    """
    from termlab.reports.kernel import running_kernel

    shown = options.take(rest, "show_code", "notebooks")
    answers = options.take(rest, "column", "header", "numbers")
    settings = options.take(rest, "measure", "known", "preset", "context", "pattern", "text_column")
    given = options.given(**rest, list_options=answers or None, settings=settings)
    with running_kernel() as kernel:
        title, reports, folder = _reports(corpus, given)
        names = " ".join(pages).replace(",", " ").split()
        reports = [replace(one, pages=names or one.pages, measures=measures) for one in reports]
        folder = output or folder
        tl.reports.write_reports(reports, folder, kernel, title=title, **shown)
    log.info("wrote %s", folder / "index.html")


def _reports(
    corpus: list[Path], given: dict[str, Any]
) -> tuple[str, list["tl.reports.Report"], Path]:
    """Return the title, the reports and the usual folder of a project, a batch or a corpus."""
    from termlab.projects import PROJECT_FILE, is_project

    first, *others = corpus
    if not others and is_project(first):
        return *tl.reports.read_batch(first / PROJECT_FILE, given), first / "report"
    if not others and first.suffix.lower() in (".yaml", ".yml"):
        return *tl.reports.read_batch(first, given), first.with_suffix("")
    return "", [tl.reports.Report({"corpus": corpus} | given)], Path("report")
