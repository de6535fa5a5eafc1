"""`termlab evaluate` and `termlab agree`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from click import Choice, command, echo, option

import termlab as tl
from termlab.cli import options
from termlab.display import text_table
from termlab.errors import TermlabError, choose

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl", ".tex")
CHART_SUFFIXES = (".svg", ".png", ".pdf")
TABLES = [
    "scores", "summary", "cutoffs", "curves", "overlap", "significance", "spans", "agreement",
    "disagreements", "patterns", "false-positives", "missed",
]  # fmt: skip
CHARTS = [
    "scores", "precision-recall", "cutoffs", "overlap", "causes", "stages",
    "union-against-intersection",
]  # fmt: skip
CHART_OF_TABLE = {
    "scores": "scores", "summary": "scores", "curves": "precision-recall", "cutoffs": "cutoffs",
    "overlap": "overlap", "false-positives": "causes", "missed": "stages",
}  # fmt: skip


def one_of(name: str, *choices: str, help: str) -> Any:
    return option(name, type=Choice(choices), default=choices[0], show_default=True, help=help)


@command
@options.files("lists", "LIST...")
@options.repeatable("--gold", required=True, help="A gold list; repeat for several.")
@one_of("--match", "lemma", "strict", help="In any inflection, or as in TermEval 2020.")
@one_of("--combine", "union", "intersection", help="Of several gold lists.")
@one_of(
    "--recall-base",
    *("actual", "corpus", "recoverable", "relative"),
    help="All gold terms, or those in the text, in the list, or in any list.",
)
@option("--names/--no-names", default=True, help="Keep the gold terms that are labelled as names.")
@one_of("--length", "all", "single", "multi", help="Terms of one word, or of several.")
@option("--top", metavar="N", type=int, help="The cut-off. [default: each list's own]")
@options.lang
@options.repeatable("--corpus", metavar="PATH", help="The text, for the tables that need it.")
@options.list_column
@options.list_header
@options.list_numbers
@option("--gold-column", metavar="NAME", help="As --list-column, for the gold lists.")
@option("--table", type=Choice(TABLES), help="Another table instead of the comparison.")
@option("--chart", type=Choice(CHARTS), help="For -o. [default: that of the table]")
@options.repeatable(
    *("--output", "-o"),
    help="The table as .csv, .tsv, .xlsx or .tex, or the chart as .svg, .png or .pdf. Repeatable.",
)
def evaluate(
    lists: list[Path],
    gold: list[Path],
    gold_column: str | None,
    combine: Literal["union", "intersection"],
    table: str | None,
    chart: str | None,
    output: list[Path] | None,
    **protocol: Any,
) -> None:
    """Compare ranked lists with a gold standard.

    A list may also be a tagger's IOB or brat file.
    """
    for path in output or ():
        choose(dict.fromkeys(TABLE_SUFFIXES + CHART_SUFFIXES), path.suffix.lower(), "suffix")
    pictures = [path for path in output or () if path.suffix.lower() in CHART_SUFFIXES]
    drawn = chart or CHART_OF_TABLE.get(table or "scores", "")
    if pictures and not drawn:
        raise TermlabError(f"the table {table} has no chart; name one with --chart")
    if chart and not pictures:
        raise TermlabError("--chart needs -o with a .svg, .png or .pdf file")
    answers, lang = options.take(protocol, "column", "header", "numbers"), protocol["lang"]
    lists = options.read_lists(lists, lang, **answers)
    gold = options.read_lists(gold, lang, column=gold_column, numbers=gold_column and "score")
    found = tl.evaluate(lists, gold, combine=combine, **protocol)
    for path in output or ():
        if path not in pictures:
            found.export(path, table)
        elif drawn == "union-against-intersection":
            tl.charts.save(tl.charts.union_against_intersection(lists, gold, **protocol), path)
        else:
            cut = {"top": protocol["top"]} if drawn == "overlap" else {}
            tl.charts.save(getattr(tl.charts, drawn.replace("-", "_"))(found, **cut), path)
    if output:
        log.info("wrote %s\n%s", ", ".join(map(str, output)), found.signature)
    elif table:
        echo(f"{_as_text(found.to_frame(table))}\n{found.signature}")
    else:
        echo(f"{found}\n\n{_as_text(found.cutoffs())}")


@command
@options.files("reviews", "REVIEW...")
@option(
    "--settle",
    metavar="FILE",
    type=Path,
    help="The disagreements, with accept or reject under 'decision'.",
)
@options.lang
@options.output("The disagreements as a table; with --settle, the joint review (.db) or glossary.")
def agree(reviews: list[Path], settle: Path | None, lang: str | None, output: Path | None) -> None:
    """Compare reviews or gold lists, and settle their disagreements."""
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
