"""`termlab align`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import termlab as tl
from termlab.cli import options


def align(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="Memories, or a document and its translation.")
    ],
    source: Annotated[str, Option(metavar="L", help="The language of the terms.")],
    target: Annotated[str, Option(metavar="L", help="The language of their translations.")],
    measure: Annotated[str | None, Option(metavar="M", help="Ranks the source terms.")] = None,
    min_freq: Annotated[int | None, Option(metavar="N", help="The fewest occurrences.")] = None,
    top: options.Top = None,
    names: Annotated[bool, Option("--names", help="Also people, places, organisations.")] = False,
    context: Annotated[
        bool | None, Option(help="Whether learned reads the sentences. [default: to 100,000 words]")
    ] = None,
    known: options.Known = None,
    list_column: options.ListColumn = None,
    list_header: options.ListHeader = None,
    output: options.Output = None,
    format: options.Format = None,
) -> None:
    """Pair the terms of a translation memory with their translations."""
    options.check_output(output, format)
    settings = options.given(
        measure=measure,
        context=context,
        min_freq=min_freq,
        top=options.parse_top(top),
        known=options.read_lists(known, source, column=list_column, header=list_header),
    )
    pairs = tl.align(files, source=source, target=target, names=names, **settings)
    options.write_shortlist(pairs, output, format)
