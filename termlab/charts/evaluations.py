"""Charts of how well systems find a gold standard's terms, and why they go wrong."""

from textwrap import wrap
from types import SimpleNamespace
from typing import Any

import altair as alt
import pandas as pd

from termlab.charts.style import METRICS, PALETTE, Chart, colour, finish, grouped_bars, plot
from termlab.errors import choose
from termlab.evaluation import Evaluation, evaluate

CURVE_POINTS = 1200  # for all systems together
MOST_OVERLAPS = 15
LABEL_LETTERS = 32
EXAMPLES = 4
UNIT = alt.Scale(domain=[0, 1])


def scores(evaluation: Evaluation, metric: str = "AP") -> Chart:
    """Draw one column of the evaluation's table, with its confidence intervals if it has any."""
    table = evaluation.table.select_dtypes("number")
    frame = _column(table, metric).rename("value").to_frame()
    frame["low"], frame["high"] = (
        table.get(f"{metric} {end}", frame["value"]) for end in ("low", "high")
    )
    frame = frame.sort_values("value", ascending=False).reset_index()
    title = METRICS.get(metric, metric)
    base = plot(frame).encode(
        y=alt.Y("system:N", title=None, sort=None),
        tooltip=["system", *(alt.Tooltip(one, format=".3f") for one in ("value", "low", "high"))],
    )
    bars = base.mark_bar().encode(
        x=alt.X("value:Q", title=title).axis(tickCount=6),
        color=colour("system", evaluation.runs).legend(None),
    )
    intervals = base.mark_rule(color="currentColor").encode(x="low:Q", x2="high:Q")
    figures = base.mark_text(align="left", dx=5)
    figures = figures.encode(x="high:Q", text=alt.Text("value:Q", format=".3~f"))
    return finish(
        (bars + intervals + figures).properties(height=alt.Step(24)),
        f"{title} by system",
        "The lines are 95% confidence intervals." * (f"{metric} low" in table),
        of=evaluation,
    )


def precision_recall(evaluation: Evaluation) -> Chart:
    """Draw each system's precision against its recall, from the top of its list down."""
    frame = evaluation.curves(points=min(200, CURVE_POINTS // len(evaluation.runs)))
    base = plot(frame).encode(
        x=alt.X("R:Q", title="Recall", scale=UNIT),
        y=alt.Y("P:Q", title="Precision", scale=UNIT),
        order="rank:Q",
        tooltip=["system", "rank", *(alt.Tooltip(one, format=".3f") for one in ("P", "R", "F1"))],
    )
    chart = _lines(base, evaluation, point_opacity=0).properties(height=320)
    return finish(chart, "Precision against recall", of=evaluation)


def cutoffs(evaluation: Evaluation, metric: str = "P") -> Chart:
    """Draw a metric at the usual cut-offs."""
    table = evaluation.cutoffs()
    frame = table[["system", "cut-off"]].assign(value=_column(table, metric))
    title = METRICS.get(metric, metric)
    base = plot(frame).encode(
        x=alt.X("cut-off:O", title="Candidates kept", sort=None).axis(labelAngle=0),
        y=alt.Y("value:Q", title=title),
        tooltip=["system", "cut-off", alt.Tooltip("value", title=metric, format=".3f")],
    )
    chart = _lines(base, evaluation, point_opacity=1).properties(width=520)
    return finish(chart, f"{title} by cut-off", of=evaluation)


def overlap(evaluation: Evaluation, top: int | None = None) -> Chart:
    """Draw how many candidates, and how many correct ones, exactly these systems share."""
    table = evaluation.overlap(top).sort_values("candidates", ascending=False, kind="stable")
    frame = table[:MOST_OVERLAPS].melt("systems", var_name="kind", value_name="count")
    frame["systems"] = ["\n".join(wrap(names, LABEL_LETTERS)) for names in frame["systems"]]
    bars = grouped_bars(frame, "systems", "kind", "count", "Found by exactly these systems")
    lines = max((names.count("\n") + 1 for names in frame["systems"]), default=1)
    return finish(
        bars.properties(height=alt.Step(max(13, 6 * lines))),
        "Overlap between systems",
        f"Among each system's top {top:,}." if top else "",
        of=evaluation,
    )


def union_against_intersection(
    systems: Any, golds: Any, metric: str = "AP", **options: Any
) -> Chart:
    """Draw a metric against the terms of any gold list, and against those of all of them."""
    found = {
        "union": evaluate(systems, golds, combine="union", **options),
        "intersection": evaluate(systems, golds, combine="intersection", **options),
    }
    frame = pd.DataFrame(
        [
            (system, f"{name} ({len(one.gold.keys):,} terms)", value)
            for name, one in found.items()
            for system, value in _column(one.table, metric).items()
        ],
        columns=["system", "gold", metric],
    )
    return finish(
        grouped_bars(frame, "system", "gold", metric, METRICS.get(metric, metric)),
        "The gold lists' union against their intersection",
        of=found["union"],
    )


def data_size(study: pd.DataFrame, metric: str = "AP") -> Chart:
    """Draw the result of `study_data_size`: a point per sample, and a line through the means."""
    frame = study[["varied", "size"]].assign(value=_column(study, metric))
    title = METRICS.get(metric, metric)
    scale = alt.Scale(domain=[0, max(frame["value"].max() * 1.1, 0.01)])

    def panel(varied: str, part: pd.DataFrame) -> alt.LayerChart:
        axis = alt.Axis(values=sorted(set(part["size"].tolist())), format=".2~s")
        x = alt.X("size:Q", title=varied.capitalize(), axis=axis)
        base = plot(part).encode(x.scale(type="log", nice=False, padding=12))
        means = base.mark_line().encode(alt.Y("mean(value):Q", title=title, scale=scale))
        figure = alt.Tooltip("value", title=metric, format=".3f")
        samples = base.mark_circle(size=40, opacity=0.6)
        samples = samples.encode(y="value:Q", tooltip=[alt.Tooltip("size", format=","), figure])
        return (means + samples).properties(width=200, height=200)

    panels = (panel(str(varied), part) for varied, part in frame.groupby("varied"))
    return finish(
        alt.hconcat(*panels), "How much data is enough", of=SimpleNamespace(**study.attrs)
    )


def causes(evaluation: Evaluation) -> Chart:
    """Draw how many of each system's false positives have each cause."""
    frame = _count_errors(evaluation, evaluation.false_positives(), "cause")
    chart = grouped_bars(frame, "cause", "system", "terms", "Wrong candidates above the cut-off")
    return finish(chart, "Causes of false positives", of=evaluation)


def stages(evaluation: Evaluation) -> Chart:
    """Draw how many gold terms each system loses at each stage."""
    frame = _count_errors(evaluation, evaluation.missed(), "stage")
    chart = grouped_bars(frame, "stage", "system", "terms", "Missed gold terms")
    return finish(chart, "Where terms are lost", of=evaluation)


def _count_errors(evaluation: Evaluation, errors: pd.DataFrame, kind: str) -> pd.DataFrame:
    terms = errors.groupby(["system", kind], observed=True)["term"].agg(list).to_dict()
    rows = [
        (system, name, len(some := terms.get((system, name), [])), ", ".join(some[:EXAMPLES]))
        for system in evaluation.runs
        for name in errors[kind].cat.categories
        if errors.empty or any(key[1] == name for key in terms)
    ]
    return pd.DataFrame(rows, columns=["system", kind, "terms", "such as"])


def _lines(base: alt.Chart, evaluation: Evaluation, point_opacity: float) -> Any:
    """Draw a line per system, dashed once the colours run out, with points for the tooltips."""
    names = list(evaluation.runs)
    base = base.encode(color=colour("system", names))
    lines = base.mark_line(strokeWidth=2)
    if len(names) > len(PALETTE):
        dashes = [[5, 3 * (at // len(PALETTE))] for at in range(len(names))]
        dash = alt.StrokeDash("system:N", title=None).scale(domain=names, range=dashes)
        lines = lines.encode(strokeDash=dash)
    return lines + base.mark_circle(size=60, opacity=point_opacity)


def _column(table: pd.DataFrame, metric: str) -> pd.Series:
    figures = table.select_dtypes("number")
    return choose({name: figures[name] for name in figures.columns}, metric, "metric")
