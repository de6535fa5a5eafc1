"""`termlab evaluate`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option, echo

import termlab as tl
from termlab.cli import options
from termlab.display import text_table
from termlab.errors import choose
from termlab.files import written_whole

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

SEPARATORS = {".csv": ",", ".tsv": "\t"}
Table = Literal[
    "cutoffs", "curves", "overlap", "significance", "agreement", "patterns",
    "false-positives", "missed",
]  # fmt: skip


def evaluate(
    lists: Annotated[
        list[Path], Argument(metavar="LIST...", help="Ranked lists, from termlab or other tools.")
    ],
    gold: Annotated[list[Path], Option(metavar="FILE", help="A gold list; repeat for several.")],
    match: Annotated[
        Literal["lemma", "strict"], Option(help="In any inflection, or as in TermEval 2020.")
    ] = "lemma",
    combine: Annotated[
        Literal["union", "intersection"], Option(help="Of several gold lists.")
    ] = "union",
    recall_base: Annotated[
        Literal["actual", "corpus", "recoverable", "relative"],
        Option(help="All gold terms, or those in the text, in the list, or in any list."),
    ] = "actual",
    names: Annotated[bool, Option(help="Keep the gold terms that are labelled as names.")] = True,
    length: Annotated[
        Literal["all", "single", "multi"], Option(help="Terms of one word, or of several.")
    ] = "all",
    top: Annotated[
        int | None, Option(metavar="N", help="The cut-off. [default: each list's own]")
    ] = None,
    lang: options.Lang = None,
    corpus: Annotated[
        list[Path] | None, Option(metavar="PATH", help="The text, for the tables that need it.")
    ] = None,
    table: Annotated[Table | None, Option(help="Another table instead of the comparison.")] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help=".csv or .tsv.")
    ] = None,
) -> None:
    """Compare ranked lists against a gold standard."""
    separator = choose(SEPARATORS, output.suffix.lower(), "suffix") if output else ""
    evaluation = tl.evaluate(
        lists,
        gold,
        match=match,
        combine=combine,
        recall_base=recall_base,
        names=names,
        length=length,
        top=top,
        lang=lang,
        corpus=corpus,
    )
    cut = {"top": top} if table in ("overlap", "significance") else {}
    frame = getattr(evaluation, table.replace("-", "_"))(**cut) if table else evaluation.table
    if output:
        _write(frame if table else frame.reset_index(), output, separator)
        log.info("wrote %d rows to %s\n%s", len(frame), output, evaluation.signature)
    elif table:
        echo(f"{_as_text(frame)}\n{evaluation.signature}")
    else:
        echo(f"{evaluation}\n\n{_as_text(evaluation.cutoffs())}")


def _as_text(frame: "pd.DataFrame") -> str:
    def show(column: Any, cell: Any) -> Any:
        return format(cell, ".2g" if column == "p" else ".3f") if isinstance(cell, float) else cell

    rows = frame.to_dict("records")
    return text_table([{str(name): show(name, cell) for name, cell in row.items()} for row in rows])


def _write(frame: "pd.DataFrame", path: Path, separator: str) -> None:
    from termlab.termbase import guard

    guarded = frame.astype(object).map(lambda cell: guard(cell) if isinstance(cell, str) else cell)
    with written_whole(path) as draft:
        guarded.to_csv(draft, sep=separator, index=False, encoding="utf-8-sig")
