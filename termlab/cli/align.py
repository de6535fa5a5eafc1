"""`termlab align`."""

from pathlib import Path
from typing import Any

from click import command, option

import termlab as tl
from termlab.cli import options


@command
@options.files("files", "FILE...")
@option("--source", metavar="L", required=True, help="The language of the terms.")
@option("--target", metavar="L", required=True, help="The language of their translations.")
@options.measure
@options.min_freq
@options.top
@options.names
@option(
    "--context/--no-context",
    default=None,
    help="Whether learned reads the sentences. [default: to 100,000 words]",
)
@options.known
@options.list_column
@options.list_header
@options.glossary
@options.format
def align(files: list[Path], output: Path | None, format: str | None, **settings: Any) -> None:
    """Pair terms with their translations.

    The files are translation memories, or a document and its translation.
    """
    options.check_output(output, format)
    answers = options.take(settings, "column", "header")
    settings["known"] = options.read_lists(settings["known"], settings["source"], **answers)
    options.write_shortlist(tl.align(files, **options.given(**settings)), output, format)
