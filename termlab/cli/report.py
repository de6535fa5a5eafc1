"""`termlab report`."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from termlab.cli import options

log = logging.getLogger(__name__)

Gold = Annotated[list[Path] | None, Option(metavar="FILE", help="A gold list; repeat for several.")]
Measure = Annotated[
    str | None, Option(metavar="M", help="vote, mdp, c-value, ... [default: learned]")
]
Known = options.Known
Target = Annotated[str | None, Option(metavar="L", help="The language of the translations.")]
Memories = Annotated[
    list[Path] | None, Option("--memory", metavar="FILE", help="A translation memory.")
]
Termbases = Annotated[
    list[Path] | None, Option("--termbase", metavar="FILE", help="The client's termbase.")
]
Pages = Annotated[
    list[str] | None,
    Option(metavar="NAME,...", help="The pages after the terms: corpus, measures, ..., or all."),
]


def report(
    corpus: Annotated[
        list[Path], Argument(metavar="CORPUS", help="Files or folders, a project, or a .yaml file.")
    ],
    lang: options.Lang = None,
    gold: Gold = None,
    reference: options.References = None,
    measure: Measure = None,
    preset: Annotated[str | None, Option(metavar="P", help="mdp-paper, termsuite, ...")] = None,
    pattern: Annotated[str | None, Option(metavar="P", help="Such as '<ADJ>*<NOUN>+'.")] = None,
    no_context: options.NoContext = False,
    lists: Annotated[
        list[Path] | None, Option("--list", metavar="FILE", help="Another tool's list to compare.")
    ] = None,
    known: Known = None,
    memory: Memories = None,
    target: Target = None,
    termbases: Termbases = None,
    text_column: options.TextColumn = None,
    list_column: options.ListColumn = None,
    list_header: options.ListHeader = None,
    list_numbers: options.ListNumbers = None,
    pages: Pages = None,
    show_code: Annotated[bool, Option("--show-code", help="Show the notebooks' code.")] = False,
    notebooks: Annotated[
        Path | None, Option(metavar="FOLDER", help="Run your own copies of the notebooks.")
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FOLDER", help="[default: report, or the .yaml's name]"),
    ] = None,
) -> None:
    """Write the terms, and the notebooks' findings, as linked HTML pages."""
    from termlab.projects import PROJECT_FILE, is_project
    from termlab.reports import Report, read_batch, write_reports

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
    if len(corpus) == 1 and is_project(corpus[0]):
        title, reports = read_batch(corpus[0] / PROJECT_FILE, given)
        folder = output or corpus[0] / "report"
    elif len(corpus) == 1 and corpus[0].suffix.lower() in (".yaml", ".yml"):
        title, reports = read_batch(corpus[0], given)
        folder = output or corpus[0].with_suffix("")
    else:
        title, reports = "", [Report({"corpus": corpus} | given)]
        folder = output or Path("report")
    if names := " ".join(pages or ()).replace(",", " ").split():
        reports = [replace(one, pages=names) for one in reports]
    write_reports(reports, folder, title=title, show_code=show_code, notebooks=notebooks)
    log.info("wrote %s", folder / "index.html")
