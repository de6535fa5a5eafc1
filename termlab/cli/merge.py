"""`termlab merge`."""

import logging
from pathlib import Path
from typing import Any

from click import command, option

import termlab as tl
from termlab.cli import options

log = logging.getLogger(__name__)


@command
@options.files("files", "TERMBASE [FILE]...")
@options.output(".tbx, .xml, .xlsx, .csv, ...", required=True)
@option("--lang", metavar="L", help="Of terms, if a table lacks it.")
@option("--target", metavar="L", help="Of translations, likewise.")
@options.format
@options.list_column
@options.list_header
def merge(files: list[Path], output: Path, format: str | None, **settings: Any) -> None:
    """Add reviews or exports to a copy of a termbase, or convert it."""
    options.check_output(output, format)
    termbase = tl.read_termbase(files[0], **settings)
    for file in files[1:]:
        termbase = termbase.merge(file, lang=settings["lang"], target=settings["target"])
    termbase.export(output, format=format)
    log.info("wrote %d concepts to %s", len(termbase), output)
