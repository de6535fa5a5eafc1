"""`termlab extract`."""

from pathlib import Path
from typing import Annotated

from typer import Option

import termlab as tl
from termlab.cli import options


def extract(
    corpus: options.CorpusPaths,
    lang: options.Lang = None,
    measure: options.Measure = None,
    preset: options.Preset = None,
    reference: options.References = None,
    pattern: options.Pattern = None,
    alpha: Annotated[float | None, Option(metavar="X", help="For mdp-alpha, basic, ...")] = None,
    add_one: Annotated[
        bool | None, Option("--add-one", help="C-value for single words too.")
    ] = None,
    model: Annotated[Path | None, Option(metavar="FILE", help="For learned: your own.")] = None,
    min_freq: Annotated[int | None, Option(metavar="N", help="The fewest occurrences.")] = None,
    min_length: Annotated[int | None, Option(metavar="N", help="The fewest words.")] = None,
    max_length: Annotated[int | None, Option(metavar="N", help="The most words.")] = None,
    min_score: Annotated[float | None, Option(metavar="X", help="The lowest score.")] = None,
    top_percent: Annotated[float | None, Option(metavar="X", help="The best X percent.")] = None,
    top: options.Top = None,
    names: Annotated[bool, Option("--names", help="Also people, places, organisations.")] = False,
    kind: Annotated[
        list[str] | None,
        Option(metavar="K", help="Only term, abbreviation, name or identifier; repeatable."),
    ] = None,
    memory: options.Memories = None,
    target: options.Target = None,
    known: options.Known = None,
    list_column: options.ListColumn = None,
    list_header: options.ListHeader = None,
    no_context: options.NoContext = False,
    no_cache: options.NoCache = False,
    text_column: options.TextColumn = None,
    output: options.Output = None,
    format: options.Format = None,
) -> None:
    """Rank the terms of a corpus."""
    options.check_output(output, format)
    text = tl.read_corpus(corpus, lang=lang, text_column=text_column)
    ranking = tl.extract(
        text,
        names=names,
        context=not no_context,
        cache=not no_cache,
        **options.given(
            measure=measure,
            preset=preset,
            reference=reference,
            pattern=pattern,
            alpha=alpha,
            add_one=add_one,
            model=model,
            min_freq=min_freq,
            min_length=min_length,
            max_length=max_length,
            min_score=min_score,
            top_percent=top_percent,
            top=options.parse_top(top),
            kind=kind or None,
            memory=memory or None,
            target=target,
            known=options.read_lists(known, text.lang, column=list_column, header=list_header),
        ),
    )
    options.write_shortlist(ranking, output, format)
