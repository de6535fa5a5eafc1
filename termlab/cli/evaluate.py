"""`termlab evaluate` and `termlab agree`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option, echo

import termlab as tl
from termlab.cli import options
from termlab.display import text_table
from termlab.errors import TermlabError, choose

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

TABLE_SUFFIXES, CHART_SUFFIXES = (
    (".csv", ".tsv", ".xlsx", ".jsonl", ".tex"),
    (".svg", ".png", ".pdf"),
)
Table = Literal[
    "scores", "summary", "cutoffs", "curves", "overlap", "significance", "spans", "agreement",
    "disagreements", "patterns", "false-positives", "missed",
]  # fmt: skip
Chart = Literal[
    "scores", "precision-recall", "cutoffs", "overlap", "causes", "stages",
    "union-against-intersection",
]  # fmt: skip
CHART_OF_TABLE = {
    "scores": "scores", "summary": "scores", "curves": "precision-recall", "cutoffs": "cutoffs",
    "overlap": "overlap", "false-positives": "causes", "missed": "stages",
}  # fmt: skip


def evaluate(
    lists: Annotated[
        list[Path],
        Argument(metavar="LIST...", help="Ranked lists, or a tagger's IOB or brat files."),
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
    list_column: options.ListColumn = None,
    list_header: options.ListHeader = None,
    list_numbers: options.ListNumbers = None,
    gold_column: Annotated[
        str | None, Option(metavar="NAME", help="As --list-column, for the gold lists.")
    ] = None,
    table: Annotated[Table | None, Option(help="Another table instead of the comparison.")] = None,
    chart: Annotated[Chart | None, Option(help="For -o. [default: that of the table]")] = None,
    output: Annotated[
        list[Path] | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="The table as .csv, .tsv, .xlsx or .tex, or the chart as .svg, .png or .pdf; "
            "repeat for several.",
        ),
    ] = None,
) -> None:
    """Compare ranked lists against a gold standard."""
    for path in output or ():
        choose(dict.fromkeys(TABLE_SUFFIXES + CHART_SUFFIXES), path.suffix.lower(), "suffix")
    pictures = [path for path in output or () if path.suffix.lower() in CHART_SUFFIXES]
    drawn = chart or CHART_OF_TABLE.get(table or "scores", "")
    if pictures and not drawn:
        raise TermlabError(f"the table {table} has no chart; name one with --chart")
    if chart and not pictures:
        raise TermlabError("--chart needs -o with a .svg, .png or .pdf file")
    protocol: dict[str, Any] = {"match": match, "recall_base": recall_base, "names": names}
    protocol |= {"length": length, "top": top, "lang": lang, "corpus": corpus}
    answers = {"column": list_column, "header": list_header, "numbers": list_numbers}
    lists = options.read_lists(lists, lang, **answers)
    gold = options.read_lists(gold, lang, column=gold_column, numbers=gold_column and "score")
    found = tl.evaluate(lists, gold, combine=combine, **protocol)
    for path in output or ():
        if path not in pictures:
            found.export(path, table)
        elif drawn == "union-against-intersection":
            tl.charts.save(tl.charts.union_against_intersection(lists, gold, **protocol), path)
        else:
            cut = {"top": top} if drawn == "overlap" else {}
            tl.charts.save(getattr(tl.charts, drawn.replace("-", "_"))(found, **cut), path)
    if output:
        log.info("wrote %s\n%s", ", ".join(map(str, output)), found.signature)
    elif table:
        echo(f"{_as_text(found.to_frame(table))}\n{found.signature}")
    else:
        echo(f"{found}\n\n{_as_text(found.cutoffs())}")


def agree(
    reviews: Annotated[
        list[Path], Argument(metavar="REVIEW...", help="Two or more reviews, or gold lists.")
    ],
    settle: Annotated[
        Path | None,
        Option(metavar="FILE", help="The disagreements, with accept or reject under 'decision'."),
    ] = None,
    lang: options.Lang = None,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="The disagreements as a table; with --settle, the joint review (.db) or glossary.",
        ),
    ] = None,
) -> None:
    """Say how far reviews agree, and list or settle their disagreements."""
    if settle and not output:
        raise TermlabError("--settle needs -o, such as -o settled.db or -o glossary.xlsx")
    agreement = tl.Agreement(reviews, lang=lang)
    figures, open_terms = agreement.table, agreement.disagreements()
    if settle:
        log.info("wrote %d accepted terms to %s", len(agreement.settle(settle, output)), output)
    elif output:
        tl.write_table(open_terms, output)
        log.info(
            "wrote %d disagreements to %s; fill in 'decision', then use --settle",
            len(open_terms),
            output,
        )
    echo(_as_text(figures))
    if len(open_terms) and not output:
        echo(f"\n{_as_text(open_terms.iloc[:, :-1])}")


def _as_text(frame: "pd.DataFrame") -> str:
    from termlab.evaluation.evaluation import rounded

    return text_table(rounded(frame))
