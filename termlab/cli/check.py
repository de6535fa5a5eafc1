"""`termlab check`."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, echo

import termlab as tl
from termlab.cli import options

log = logging.getLogger(__name__)

HAS_FINDINGS = 3


def check(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="Translations, or documents in one language.")
    ],
    termbase: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Approved and forbidden terms. Repeatable.")
    ] = None,
    lang: Annotated[str | None, Option(metavar="L", help="Check this language alone.")] = None,
    source: Annotated[str | None, Option(metavar="L", help="[default: the file's]")] = None,
    target: Annotated[str | None, Option(metavar="L", help="[default: the file's]")] = None,
    list_column: options.ListColumn = None,
    list_header: options.ListHeader = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help=".xlsx, .csv, .tsv or .jsonl.")
    ] = None,
) -> None:
    """Check the terms of a translation or of documents. The status is 3 if there are findings."""
    termbases = [
        tl.read_termbase(one, column=list_column, header=list_header) for one in termbase or ()
    ]
    findings = tl.check(files, termbases or None, lang=lang, source=source, target=target)
    if output:
        findings.export(output)
    else:
        for finding in findings:
            echo(finding)
    log.info("%s", findings.summary())
    if findings:
        raise Exit(HAS_FINDINGS)
