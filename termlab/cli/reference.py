"""`termlab reference`."""

import logging
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

from click import Group, argument, option

import termlab as tl
from termlab.cli import options

log = logging.getLogger(__name__)

reference = Group("reference", help="Make reference tables.", no_args_is_help=False)


@reference.command
@argument("folder", type=Path)
@options.output("Such as fields.tlref.", required=True)
@options.lang
@option("--credit", metavar="TEXT", help="Whose text it counts.")
@option("--licence", metavar="TEXT", help="The text's licence.")
@option("--scheduler", metavar="ADDRESS", help="Of a Dask cluster.")
@options.no_cache
def build(folder: Path, output: Path, scheduler: str | None, **settings: Any) -> None:
    """Count other fields once, into a table for --reference.

    Each file or subfolder in the folder is a field.
    """
    from termlab.references import check_destination

    check_destination(output)
    with _connect(scheduler) as client:
        table = tl.build_reference(folder, client=client, **options.given(**settings))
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
