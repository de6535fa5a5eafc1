"""The error explorer."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import ipywidgets as w
import pandas as pd

from termlab.display import escape
from termlab.errors import TermlabError
from termlab.evaluation import CAUSES, OTHER, STAGES, Evaluation, evaluate
from termlab.measures import MEASURES
from termlab.ranking import Ranking
from termlab.ranking.contexts import Line
from termlab.widgets import fragments
from termlab.widgets.controls import Panel, columns, row
from termlab.widgets.fragments import Bar
from termlab.widgets.paging import Table

STATIC_ROWS = 24
CONTEXT = re.compile(r"(.*?)\[\[(.+?)\]\](.*)", re.DOTALL)


class ErrorExplorer(Panel):
    """Two systems' errors side by side. Picking a cause lists its terms in context.

    It takes an evaluation, or else a ranking with a gold list and the options of `evaluate`.
    """

    def __init__(
        self,
        found: Evaluation | Ranking,
        gold: Any = None,
        measures: Sequence[str] | None = None,
        **options: Any,
    ) -> None:
        super().__init__()
        self._evaluate, names = _systems(found, gold, options)
        first = measures or (names * 2)[:2]
        if isinstance(first, str) or len(first) != 2 or not set(first) <= set(names):
            raise TermlabError(f"name two of {', '.join(names)}, not {measures!r}")
        self._errors = cache(self._list_errors)
        self.systems = [w.Dropdown(description="System", options=names, value=one) for one in first]
        causes = self._errors(first[0])["cause"].tolist()
        self.cause = w.Dropdown(description="List the terms of", options=[*CAUSES, *STAGES])
        self.cause.value = max(CAUSES, key=lambda cause: causes.count(cause) * (cause != OTHER))
        self.on(self.cause, *self.systems, do=self._draw, label="Finding the causes")
        self.summaries, self.tables = [w.HTML(), w.HTML()], [Table(4), Table(4)]
        for table in self.tables:
            table.offer_download()
        self._signature = fragments.signature(self._evaluate(first[0]).signature)
        above = columns(*map(row, self.systems)), columns(*self.summaries)
        below = row(self.cause, self.status), columns(*self.tables), w.HTML(self._signature)
        self.add_class("tl-errors").show(*above, *below)
        self._draw()

    def static(self) -> str:
        sides = [
            fragments.div("stack", [f"<h3>{escape(system.value)}</h3>", summary.value])
            for system, summary in zip(self.systems, self.summaries, strict=True)
        ]
        views = {}
        for cause in dict.fromkeys([self.cause.value, *CAUSES, *STAGES]):
            self.cause.value = cause
            if any(len(table.found) for table in self.tables):
                lists = (fragments.div("stack", [one.static(STATIC_ROWS)]) for one in self.tables)
                views[cause] = fragments.heading(cause) + fragments.div("columns", lists)
        return fragments.div("columns", sides) + fragments.tabs(views) + self._signature

    def _list_errors(self, system: str) -> pd.DataFrame:
        found = self._evaluate(system)
        missed = found.missed(system).rename(columns={"stage": "cause"})
        parts = found.false_positives(system), missed
        return pd.concat([part.astype({"cause": str}) for part in parts], ignore_index=True)

    def _draw(self) -> None:
        names = [system.value for system in self.systems]
        counts = [self._errors(name)["cause"].value_counts().to_dict() for name in names]
        occurring = counts[0].keys() | counts[1].keys()
        longest = max((count for one in counts for count in one.values()), default=0)
        for side, name in enumerate(names):
            figures = self._evaluate(name).table.loc[name]
            rates = {"precision": figures["P"], "recall": figures["R"], "F1": figures["F1"]}
            shown = {name: f"{rate:.3f}" for name, rate in rates.items()}
            parts = [fragments.stats({"selected": int(figures["selected"])} | shown)]
            for title, kinds in ("False positives, by cause", CAUSES), ("Misses, by stage", STAGES):
                sizes = {kind: counts[side].get(kind, 0) for kind in kinds if kind in occurring}
                bars = [Bar(kind, n, f"{n:,}", kinds is STAGES) for kind, n in sizes.items()]
                parts += [fragments.heading(title), fragments.bars(bars, longest)]
            self.summaries[side].value = "".join(parts)
            errors = self._errors(name)[self._errors(name)["cause"] == self.cause.value]
            figure = "frequency" if self.cause.value in STAGES else "rank"
            errors = errors[[figure, "term", "detail", "context"]]
            self.tables[side].fill(errors, partial(_error_html, errors), drawn_from=1)


def _error_html(errors: pd.DataFrame, position: int) -> str:
    """Return a term with the detail of its cause, above its context."""
    _, term, detail, context = errors.iloc[position]
    more = detail and f' <span class="tl-note">· {escape(detail)}</span>'
    quote = fragments.quote(Line("", *parts.groups())) if (parts := CONTEXT.match(context)) else ""
    return f"<b>{escape(term)}</b>{more}{quote}"


def _systems(
    found: Evaluation | Ranking, gold: Any, options: dict[str, Any]
) -> tuple[Callable[[str], Evaluation], list[str]]:
    """Return a function that evaluates a system by its name, and the names, best known first."""
    if isinstance(found, Evaluation):
        return lambda _: found, list(found.runs)
    names = dict.fromkeys([found.measure.name, "c-value", "flr", *MEASURES])
    return cache(lambda name: evaluate({name: found.rescore(name)}, gold, **options)), list(names)
