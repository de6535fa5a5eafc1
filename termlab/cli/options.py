"""The arguments and options that several commands share."""

import logging
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from typer import Argument, Option, echo

from termlab.errors import TermlabError
from termlab.files import check_writable

log = logging.getLogger(__name__)

CorpusPaths = Annotated[list[Path], Argument(metavar="CORPUS", help="Files or folders.")]
Lang = Annotated[
    str | None, Option(metavar="L", help="The language: en, de, fr, nl, ... [default: guessed]")
]
TextColumn = Annotated[str | None, Option(metavar="NAME", help="A table's column of text.")]
References = Annotated[
    list[Path] | None,
    Option("--reference", metavar="PATH", help="One other field, or a table of several."),
]
Measure = Annotated[
    str | None, Option(metavar="M", help="vote, mdp, c-value, ... [default: learned]")
]
Preset = Annotated[str | None, Option(metavar="P", help="mdp-paper, termsuite, ...")]
Pattern = Annotated[str | None, Option(metavar="P", help="Such as '<ADJ>*<NOUN>+'.")]
Gold = Annotated[list[Path] | None, Option(metavar="FILE", help="A gold list; repeat for several.")]
Target = Annotated[str | None, Option(metavar="L", help="The language of the translations.")]
Memories = Annotated[
    list[Path] | None, Option("--memory", metavar="FILE", help="A translation memory. Repeatable.")
]
Termbases = Annotated[
    list[Path] | None, Option("--termbase", metavar="FILE", help="The client's termbase.")
]
NoCache = Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")]
NoContext = Annotated[
    bool, Option("--no-context", help="Faster: learned does not read the sentences.")
]
Top = Annotated[
    str | None, Option(metavar="N|all", help="How many rows. [default: the selected ones]")
]
Output = Annotated[
    Path | None,
    Option("--output", "-o", metavar="FILE", help=".csv, .tsv, .xlsx, .jsonl, .tbx or .txt."),
]
Format = Annotated[str | None, Option(metavar="NAME", help="csv, jsonl, tbx3, omegat, deepl, ...")]
Known = Annotated[list[Path] | None, Option(metavar="FILE", help="A termbase to hide. Repeatable.")]
ListColumn = Annotated[str | None, Option(metavar="NAME|N", help="A term list's column of terms.")]
ListHeader = Annotated[
    bool | None, Option("--list-header/--no-list-header", help="Whether a term list has a header.")
]
ListNumbers = Annotated[
    Literal["score", "count", "rank"] | None, Option(help="What a list's unnamed numbers are.")
]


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
    return paths or None


def parse_top(top: str | None) -> int | str | None:
    return int(top) if top and top.isdecimal() else top


def given(**settings: Any) -> dict[str, Any]:
    """Leave out the options that the user did not set."""
    return {name: value for name, value in settings.items() if value is not None}
