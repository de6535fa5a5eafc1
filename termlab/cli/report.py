"""`termlab report`."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import termlab as tl
from termlab.cli import options

log = logging.getLogger(__name__)

Pages = Annotated[
    list[str] | None,
    Option(metavar="NAME,...", help="The pages after the terms: corpus, measures, ..., or all."),
]


def report(
    corpus: Annotated[
        list[Path], Argument(metavar="CORPUS", help="Files or folders, a project, or a .yaml file.")
    ],
    lang: options.Lang = None,
    gold: options.Gold = None,
    reference: options.References = None,
    measure: options.Measure = None,
    preset: options.Preset = None,
    pattern: options.Pattern = None,
    no_context: options.NoContext = False,
    lists: Annotated[
        list[Path] | None, Option("--list", metavar="FILE", help="Another tool's list to compare.")
    ] = None,
    known: options.Known = None,
    memory: options.Memories = None,
    target: options.Target = None,
    termbases: options.Termbases = None,
    text_column: options.TextColumn = None,
    list_column: options.ListColumn = None,
    list_header: options.ListHeader = None,
    list_numbers: options.ListNumbers = None,
    pages: Pages = None,
    show_code: Annotated[bool, Option("--show-code", help="Show the notebooks' code.")] = False,
    notebooks: Annotated[
        Path | None, Option(metavar="FOLDER", help="Run your own copies of the notebooks.")
    ] = None,
    measures: Annotated[
        Path | None, Option(metavar="FILE", help="A Python file that registers your own measures.")
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FOLDER", help="[default: report, or the .yaml's name]"),
    ] = None,
) -> None:
    """Write the terms, and the notebooks' findings, as linked HTML pages."""
    from termlab.reports.kernel import running_kernel

    given = options.given(
        lang=lang,
        gold=gold or None,
        reference=reference or None,
        lists=lists or None,
        memory=memory or None,
        target=target,
        termbases=termbases or None,
        list_options=options.given(column=list_column, header=list_header, numbers=list_numbers)
        or None,
        settings=options.given(
            measure=measure,
            known=known or None,
            preset=preset,
            context=False if no_context else None,
            pattern=pattern,
            text_column=text_column,
        ),
    )
    with running_kernel() as kernel:
        title, reports, folder = _reports(corpus, given)
        names = " ".join(pages or ()).replace(",", " ").split()
        reports = [replace(one, pages=names or one.pages, measures=measures) for one in reports]
        folder = output or folder
        tl.reports.write_reports(
            reports, folder, kernel, title=title, show_code=show_code, notebooks=notebooks
        )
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
