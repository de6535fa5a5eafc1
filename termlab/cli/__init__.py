"""The command line. Each command imports its work only when it runs, so `--help` is instant."""

import io
import logging
import sys
from collections.abc import Sequence

import typer

from termlab.cli.extract import extract
from termlab.errors import TermlabError
from termlab.version import __version__

app = typer.Typer(
    help=f"termlab {__version__} finds the terminology of a field in its texts.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.callback()(lambda: None)
app.command()(extract)


def run(arguments: Sequence[str]) -> int:
    """Run a command and return its exit status. Messages go to standard error."""
    log, messages = logging.getLogger("termlab"), logging.StreamHandler()
    log.setLevel(logging.INFO)
    log.addHandler(messages)
    try:
        return app(list(arguments) or ["--help"], "termlab", standalone_mode=False) or 0
    except TermlabError as error:
        log.error("termlab: %s", error)
        return 1
    except typer.TyperException as error:
        log.error("termlab: %s See 'termlab --help'.", error.format_message())
        return 2
    finally:
        log.removeHandler(messages)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.exit(run(sys.argv[1:]))
