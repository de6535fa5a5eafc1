"""`termlab merge`."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import termlab as tl
from termlab.cli import options

log = logging.getLogger(__name__)


def merge(
    files: Annotated[
        list[Path],
        Argument(metavar="TERMBASE FILE...", help="A termbase, then reviews or exports to add."),
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help=".tbx, .xml, .xlsx, .csv, ...")
    ],
    lang: Annotated[str | None, Option(metavar="L", help="Of terms, if a table lacks it.")] = None,
    target: Annotated[str | None, Option(metavar="L", help="Of translations, likewise.")] = None,
    format: options.Format = None,
    list_column: options.ListColumn = None,
    list_header: options.ListHeader = None,
) -> None:
    """Add terms to a copy of a termbase. Given no more files, convert it."""
    options.check_output(output, format)
    termbase = tl.read_termbase(
        files[0], lang=lang, target=target, column=list_column, header=list_header
    )
    for file in files[1:]:
        termbase = termbase.merge(file, lang=lang, target=target)
    termbase.export(output, format=format)
    log.info("wrote %d concepts to %s", len(termbase), output)
