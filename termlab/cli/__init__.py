"""The command line. Each command imports its work only when it runs, so `--help` is instant."""

import gc
import io
import logging
import os
import sys
from collections.abc import Sequence

import click

from termlab.cli.align import align
from termlab.cli.check import check
from termlab.cli.clear import cache
from termlab.cli.evaluate import agree, evaluate
from termlab.cli.extract import extract
from termlab.cli.lab import lab, review
from termlab.cli.merge import merge
from termlab.cli.reference import reference
from termlab.cli.report import report
from termlab.errors import TermlabError
from termlab.files import recording_reads
from termlab.startup import speed_up
from termlab.version import __version__

COMMANDS = extract, review, lab, report, align, check, merge, evaluate, agree, reference, cache


class InOrderOfUse(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=InOrderOfUse, commands=COMMANDS)
@click.version_option(__version__, message="termlab %(version)s")
def app() -> None:
    """termlab finds the terminology of a field in its texts."""


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status.

    Messages go to standard error when it has finished, or earlier if it calls the context's `obj`.
    If it fails, only the cause does.
    Without `arguments`, Click reads them itself, and on Windows expands their wildcards.
    """
    messages, output = io.StringIO(), sys.stdout
    log, handler = logging.getLogger("termlab"), logging.StreamHandler(messages)
    log.setLevel(logging.INFO)
    log.addHandler(handler)

    def show_messages() -> None:
        click.echo(messages.getvalue(), err=True, nl=False)
        messages.truncate(messages.seek(0))

    try:
        if not (sys.argv[1:] if arguments is None else arguments):
            arguments = ["--help"]
        with recording_reads():
            status = app(arguments, "termlab", standalone_mode=False, obj=show_messages)
        sys.stdout.flush()
    except TermlabError as error:
        return _fail(str(error), 1)
    except OSError as error:
        if not error.filename and sys.__stdout__:  # Python would fail to flush it again
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())
        return _fail(f"{error.filename or 'cannot write'}: {error.strerror or error}", 1)
    except SystemExit:
        if sys.stdout is output:  # Click wraps it, and exits, when a pipe is closed
            raise
        return _fail("cannot write: Broken pipe", 1)
    except (click.Abort, KeyboardInterrupt):
        return _fail("interrupted", 130)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "termlab"
        return _fail(f"{error.format_message()} See '{command} --help'.", 2)
    finally:
        log.removeHandler(handler)
    show_messages()
    return status or 0


def _fail(cause: str, status: int) -> int:
    click.echo(f"termlab: {cause}", err=True)
    return status


def main() -> None:
    speed_up(collect_after=1_000_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    status = run()
    gc.freeze()  # or Python searches all that was loaded for cycles before it exits
    sys.exit(status)
