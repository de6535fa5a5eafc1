"""`termlab align`."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

import termlab as tl
from termlab.cli import options

log = logging.getLogger(__name__)


def align(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="TMX, XLIFF or tables of segment pairs.")
    ],
    source: Annotated[str, Option(metavar="L", help="The language of the terms.")],
    target: Annotated[str, Option(metavar="L", help="The language of their translations.")],
    measure: Annotated[str | None, Option(metavar="M", help="Ranks the source terms.")] = None,
    min_freq: Annotated[int | None, Option(metavar="N", help="The fewest occurrences.")] = None,
    top: options.Top = None,
    names: Annotated[bool, Option("--names", help="Also people, places, organisations.")] = False,
    known: Annotated[Path | None, Option(metavar="FILE", help="A termbase to hide.")] = None,
    output: options.Output = None,
    format: options.Format = None,
) -> None:
    """Pair the terms of a translation memory with their translations."""
    from termlab.glossary import check_format, format_table

    if output:
        check_format(output, format)
    settings = options.given(
        measure=measure, min_freq=min_freq, top=options.parse_top(top), known=known
    )
    pairs = tl.align(files, source=source, target=target, names=names, **settings)
    if output:
        pairs.export(output, format=format)
        log.info("Wrote %d terms to %s.", len(pairs.shortlist()), output)
    else:
        echo(format_table(pairs.shortlist().entries()))
    log.info("%s", pairs.signature)
