"""`termlab reference`."""

import logging
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

import termlab as tl
from termlab.cli import options

log = logging.getLogger(__name__)

reference = Typer(help="Make reference tables.", rich_markup_mode=None)


@reference.command()
def build(
    folder: Annotated[
        Path, Argument(metavar="FOLDER", help="Each file or subfolder in it is a field.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="Such as fields.tlref.")],
    lang: options.Lang = None,
    credit: Annotated[str, Option(metavar="TEXT", help="Whose text it counts.")] = "",
    licence: Annotated[str, Option(metavar="TEXT", help="The text's licence.")] = "",
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Of a Dask cluster.")] = None,
    no_cache: options.NoCache = False,
) -> None:
    """Count other fields once, into a table for --reference."""
    from termlab.references import check_destination

    check_destination(output)
    with _connect(scheduler) as client:
        table = tl.build_reference(
            folder, lang=lang, credit=credit, licence=licence, cache=not no_cache, client=client
        )
    table.save(output)
    log.info("wrote %s: %s", output, table.summary())


def _connect(scheduler: str | None) -> AbstractContextManager[Any]:
    if not scheduler:
        return nullcontext()
    try:
        from distributed import Client
    except ImportError:
        raise tl.TermlabError("--scheduler needs Dask: pip install 'termlab[dask]'") from None
    try:
        return Client(scheduler, timeout=10)
    except (OSError, ValueError) as error:
        raise tl.TermlabError(
            f"no Dask scheduler answers at {scheduler}; start one with 'dask scheduler'"
        ) from error
