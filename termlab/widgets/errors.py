"""The error explorer."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from termlab.arrays import Array
from termlab.charts import is_static
from termlab.errors import TermlabError
from termlab.evaluation import CAUSES, OTHER, STAGES, evaluate, locate
from termlab.measures import MEASURES, get_measure
from termlab.ranking import Ranking
from termlab.widgets import blocks
from termlab.widgets.blocks import Bar, Block
from termlab.widgets.panel import Panel
from termlab.widgets.rows import FrameRows, Row

SIDES = ("left", "right")
CONTEXT_CHARACTERS = 55


class ErrorExplorer(Panel):
    """Two measures' errors side by side. Picking a cause lists its terms in context.

    The options are those of `evaluate`.
    """

    def __init__(
        self, ranking: Ranking, gold: Any, measures: Sequence[str] | None = None, **options: Any
    ) -> None:
        own = ranking.measure.name
        measures = measures or (own, "flr" if own == "c-value" else "c-value")
        if isinstance(measures, str) or len(measures) != len(SIDES):
            raise TermlabError(f"name two measures, as in ('c-value', 'mdp'), not {measures!r}")
        self._errors = lru_cache(8)(lambda one: Errors(ranking.rescore(one.name), gold, options))
        counts = self._errors(get_measure(measures[0])).counts
        super().__init__(
            **dict(zip(SIDES, map(str.lower, measures), strict=True)),
            cause=max(CAUSES, key=lambda cause: counts[cause] * (cause != OTHER)),
        )
        self._errors(get_measure(measures[1]))

    def twin_choices(self) -> tuple[str, Sequence[str]]:
        return "cause", [*CAUSES, *STAGES]

    def blocks(self) -> list[Block]:
        both = [self._errors(get_measure(self.values[side])) for side in SIDES]
        longest = max(count for errors in both for count in errors.counts.values())
        sides = (self._side(side, one, longest) for side, one in zip(SIDES, both, strict=True))
        return [blocks.columns(*sides), blocks.signature(both[0].evaluation.signature)]

    def _side(self, side: str, errors: "Errors", longest: int) -> list[Block]:
        cause, figures = self.values["cause"], errors.evaluation.table.iloc[0]

        def bars(names: Sequence[str]) -> Block:
            counts = errors.counts
            items = [Bar(one, counts[one], f"{counts[one]:,}", one in STAGES) for one in names]
            return blocks.bars(items, longest=longest, sets="cause", picked=cause)

        chooser = blocks.controls(self.control("select", side, "Measure", options=list(MEASURES)))
        rates = {"precision": figures["P"], "recall": figures["R"], "F1": figures["F1"]}
        return [
            ["h3", self.values[side]] if is_static() else chooser,
            blocks.stats(
                {"selected": int(figures["selected"])}
                | {name: f"{rate:.3f}" for name, rate in rates.items()}
            ),
            blocks.heading("False positives, by cause (pick one)"),
            bars(CAUSES),
            blocks.heading("Missed terms, by stage"),
            bars(STAGES),
            blocks.heading(f"Picked: {cause}"),
            self.table(side, ErrorRows(errors, cause), size=6, twin_rows=48),
        ]


class Errors:
    """One ranking's false positives and misses, and where each first stands in the text."""

    def __init__(self, ranking: Ranking, gold: Any, options: dict[str, Any]) -> None:
        self.evaluation = evaluate(ranking, gold, **options)
        missed = self.evaluation.missed().rename(columns={"stage": "cause"})
        parts = self.evaluation.false_positives(), missed
        self.frame = pd.concat([part.astype({"cause": str}) for part in parts], ignore_index=True)
        self.counts = {name: int((self.frame["cause"] == name).sum()) for name in CAUSES + STAGES}
        terms = self.frame["term"].unique().tolist()
        self._found = locate(terms, ranking.counts, self.evaluation.gold.match)
        self._number = {term: number for number, term in enumerate(terms)}

    def context(self, term: str) -> Block:
        found, tokens = self._found, self._found.counts.tokens
        for at in np.flatnonzero(found.phrase == self._number[term])[:1]:
            first, last = found.start[at], found.end[at] - 1
            text = found.counts.corpus.documents[tokens.document[first]].text
            start, end = int(tokens.offset[first]), int(tokens.end[last])
            left = text[max(0, start - CONTEXT_CHARACTERS) : start].replace("\n", " ¶ ")
            right = text[end : end + CONTEXT_CHARACTERS].replace("\n", " ¶ ")
            return ["div.lines", ["span.left", left], ["mark", text[start:end]], ["span", right]]
        return ""


class ErrorRows(FrameRows):
    def __init__(self, errors: Errors, cause: str) -> None:
        figure = "frequency" if cause in STAGES else "rank"
        frame = errors.frame[errors.frame["cause"] == cause]
        super().__init__(frame[[figure, "term"]].astype({figure: int}))
        self._errors, self._details = errors, frame["detail"].tolist()

    def read(self, positions: Array) -> list[Row]:
        rows = super().read(positions)
        for at, row in zip(positions.tolist(), rows, strict=True):
            term, detail = row["cells"][1], self._details[at]
            title = ["p", ["b", term], ["span.note", f" · {detail}" * bool(detail)]]
            row["cells"][1] = ["div", title, self._errors.context(term)]
        return rows
