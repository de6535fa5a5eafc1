"""`termlab extract`."""

from pathlib import Path
from typing import Any

from click import command, option

import termlab as tl
from termlab.cli import options


@command
@options.files("corpus", "CORPUS...")
@options.lang
@options.measure
@options.preset
@options.reference
@options.pattern
@option("--alpha", metavar="X", type=float, help="For mdp-alpha, basic, ...")
@option("--add-one", is_flag=True, default=None, help="C-value for single words too.")
@option("--model", metavar="FILE", type=Path, help="For learned: your own.")
@options.min_freq
@option("--min-length", metavar="N", type=int, help="The fewest words.")
@option("--max-length", metavar="N", type=int, help="The most words.")
@option("--min-score", metavar="X", type=float, help="The lowest score.")
@option("--top-percent", metavar="X", type=float, help="The best X percent.")
@options.top
@options.names
@options.repeatable(
    "--kind", metavar="K", type=str, help="Only term, abbreviation, name or identifier. Repeatable."
)
@options.memory
@options.target
@options.known
@options.list_column
@options.list_header
@options.no_context
@options.no_cache
@options.text_column
@options.glossary
@options.format
def extract(corpus: list[Path], output: Path | None, format: str | None, **settings: Any) -> None:
    """Rank the terms of a corpus, which is any files or folders."""
    options.check_output(output, format)
    text = tl.read_corpus(corpus, **options.take(settings, "lang", "text_column"))
    answers = options.take(settings, "column", "header")
    settings["known"] = options.read_lists(settings["known"], text.lang, **answers)
    options.write_shortlist(tl.extract(text, **options.given(**settings)), output, format)
