"""The arguments and options that several commands share."""

import logging
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from click import Choice, argument, echo, option

from termlab.errors import TermlabError
from termlab.files import check_writable

log = logging.getLogger(__name__)


def files(name: str, metavar: str) -> Any:
    """Return an argument of one path or more."""
    return argument(name, metavar=metavar, nargs=-1, required=True, type=Path, callback=_as_list)


def repeatable(*names: str, metavar: str = "FILE", type: Any = Path, **more: Any) -> Any:
    """Return an option that gives a list, or None."""
    return option(*names, metavar=metavar, type=type, multiple=True, callback=_as_list, **more)


def switch_off(name: str, help: str) -> Any:
    """Return the option --no-NAME, which gives False, or None."""
    return option(f"--no-{name}", name, is_flag=True, flag_value=False, default=None, help=help)


def output(help: str, metavar: str = "FILE", **more: Any) -> Any:
    return option("--output", "-o", metavar=metavar, type=Path, help=help, **more)


def _as_list(_context: object, _parameter: object, values: tuple[Any, ...]) -> list[Any] | None:
    return list(values) or None


def _top(_context: object, _parameter: object, top: str | None) -> int | str | None:
    return int(top) if top and top.isdecimal() else top


lang = option("--lang", metavar="L", help="The language: en, de, fr, nl, ... [default: guessed]")
text_column = option("--text-column", metavar="NAME", help="A table's column of text.")
reference = repeatable("--reference", metavar="PATH", help="Another field, or a table of several.")
measure = option("--measure", metavar="M", help="vote, mdp, c-value, ... [default: learned]")
preset = option("--preset", metavar="P", help="mdp-paper, termsuite, ...")
pattern = option("--pattern", metavar="P", help="Such as '<ADJ>*<NOUN>+'.")
gold = repeatable("--gold", help="A gold list; repeat for several.")
target = option("--target", metavar="L", help="The language of the translations.")
memory = repeatable("--memory", help="A translation memory. Repeatable.")
termbases = repeatable("--termbase", "termbases", help="The client's termbase. Repeatable.")
known = repeatable("--known", help="A termbase to hide. Repeatable.")
no_cache = switch_off("cache", "Neither read nor write the cache.")
no_context = switch_off("context", "Faster: learned does not read the sentences.")
names = option("--names", is_flag=True, help="Also people, places, organisations.")
min_freq = option("--min-freq", metavar="N", type=int, help="The fewest occurrences.")
top = option(
    "--top", metavar="N|all", callback=_top, help="How many rows. [default: the selected ones]"
)
glossary = output(".csv, .tsv, .xlsx, .jsonl, .tbx or .txt.")
format = option("--format", metavar="NAME", help="csv, jsonl, tbx3, omegat, deepl, ...")
list_column = option("--list-column", "column", metavar="NAME|N", help="A list's column of terms.")
list_header = option(
    "--list-header/--no-list-header", "header", default=None, help="Whether a list has a header."
)
list_numbers = option(
    "--list-numbers",
    "numbers",
    type=Choice(["score", "count", "rank"]),
    help="What a list's unnamed numbers are.",
)


def check_output(output: Path | None, format: str | None) -> None:
    """Fail before the work, not after it."""
    from termlab.termbase import check_format

    if output:
        check_format(output, format)
        check_writable(output)
    elif format and check_format("-", format).name == "xlsx":
        raise TermlabError(f"--format {format} needs a file to write; add -o FILE")


def write_shortlist(result: Any, output: Path | None, format: str | None) -> None:
    """Write a ranking or an alignment to the file, or else to standard output."""
    from termlab.termbase import format_table

    if output:
        result.export(output, format=format)
        log.info("wrote %d terms to %s", len(result.shortlist()), output)
    elif format:
        with TemporaryDirectory() as folder:
            result.export(path := Path(folder, "terms"), format=format)
            echo(path.read_text("utf-8-sig"), nl=False)
    else:
        echo(format_table(result.shortlist().entries()))
    log.info("%s", result.signature)


def read_lists(paths: list[Path] | None, lang: str | None, **answers: Any) -> Any:
    """Return the term lists as read with the --list options, or the paths if none was given."""
    from termlab.termbase import read_terms

    if paths and given(**answers):
        return [read_terms(path, lang=lang, **answers) for path in paths]
    return paths


def take(settings: dict[str, Any], *names: str) -> dict[str, Any]:
    """Move these options out of the settings, and return those that the user set."""
    return given(**{name: settings.pop(name) for name in names})


def given(**settings: Any) -> dict[str, Any]:
    """Leave out the options that the user did not set."""
    return {name: value for name, value in settings.items() if value is not None}
