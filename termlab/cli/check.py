"""`termlab check`."""

import logging
from pathlib import Path
from typing import Any

from click import command, echo, option

import termlab as tl
from termlab.cli import options

log = logging.getLogger(__name__)

HAS_FINDINGS = 3


@command
@options.files("files", "FILE...")
@options.termbases
@option("--lang", metavar="L", help="Check this language alone.")
@option("--source", metavar="L", help="The original's language. [default: the file's]")
@option("--target", metavar="L", help="The translation's language. [default: the file's]")
@options.list_column
@options.list_header
@options.output(".xlsx, .csv, .tsv or .jsonl.")
def check(files: list[Path], output: Path | None, **settings: Any) -> int:
    """Check the terms of translations, or of documents.

    The status is 3 if there are findings.
    """
    answers = options.take(settings, "column", "header")
    termbases = [tl.read_termbase(one, **answers) for one in settings.pop("termbases") or ()]
    findings = tl.check(files, termbases or None, **settings)
    if output:
        findings.export(output)
    else:
        for finding in findings:
            echo(finding)
    log.info("%s", findings.summary())
    return HAS_FINDINGS if findings else 0
