"""Charts of a corpus, its terms and their ranks."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from termlab.arrays import Array, find
from termlab.charts.style import BLUE, GREY, ORANGE, Chart, finish, plot
from termlab.corpus import Corpus
from termlab.errors import TermlabError
from termlab.ranking import Ranking

MOST_POINTS = 800
MOST_LABELS = 10
LABEL_WIDTH = 110
BINS = 24
SKEWED = 30  # the ratio of longest to shortest from which the axis is logarithmic


def document_sizes(corpus: Corpus) -> Chart:
    """Draw a histogram of the documents' lengths."""
    words = corpus.to_frame()["words"].to_numpy()
    is_skewed = words.max() > SKEWED * words.min()
    if is_skewed:
        edges = np.unique(np.geomspace(words.min(), words.max() + 1, BINS + 1).round())
    else:
        step = np.ptp(words) // BINS + 1
        edges = np.arange(words.min(), words.max() + step + 1, step)
    counts, _ = np.histogram(words, edges)
    frame = pd.DataFrame({"from": edges[:-1], "below": edges[1:], "documents": counts})
    scale = alt.Scale(type="log") if is_skewed else alt.Scale(zero=False)
    ticks = min(4, int(counts.max()))  # no half documents
    chart = plot(frame).mark_bar(xOffset=0.5, x2Offset=-0.5)
    chart = chart.encode(
        x=alt.X("from:Q", title="Words in the document", scale=scale).axis(grid=False, format=",d"),
        x2="below:Q",
        y=alt.Y("documents:Q", title="Documents").axis(format=",d", tickCount=ticks),
        y2=alt.datum(0),
        tooltip=[alt.Tooltip(name, format=",d") for name in frame.columns],
    )
    return finish(chart.properties(height=160), "Document sizes", corpus.summary(), of=corpus)


def target_against_reference(ranking: Ranking) -> Chart:
    """Plot each candidate's rate in the corpus against its rate in all other fields together.

    Candidates with equal counts share a point, which bears the name of the best of them.
    """
    contrast, rows = ranking.counts.contrast, ranking.rows
    here, elsewhere = contrast.target_frequency[rows], contrast.reference_frequency[rows]
    _, best, sharing = np.unique(here << 32 | elsewhere, return_index=True, return_counts=True)
    shown = np.argsort(best)[_thinned(len(best), MOST_POINTS)][::-1]
    best, sharing = best[shown], sharing[shown]
    frame = pd.DataFrame(
        {
            "term": ranking.counts.citation_forms(rows[best]),
            "rank": best + 1,
            "here": here[best],
            "elsewhere": elsewhere[best],
            "alike": sharing - 1,
            "side": np.where(ranking.selected[best], "selected", "below the cut-off"),
            # Half an occurrence stands for none, which a logarithmic axis has no room for.
            "x": 1e6 * np.maximum(elsewhere[best], 0.5) / contrast.reference_size,
            "y": 1e6 * np.maximum(here[best], 0.5) / contrast.target_size,
        }
    )
    sides = alt.Scale(domain=["selected", "below the cut-off"], range=[BLUE, ORANGE])
    with_room = _logarithmic(frame["x"], rangeMin=LABEL_WIDTH)  # for the leftmost points' names
    x = alt.X("x:Q", title="Per million in the other fields", **with_room)
    y = alt.Y("y:Q", title="Per million in this corpus", **_logarithmic(frame["y"]))
    others = alt.Tooltip("alike", title="others with these counts")
    points = plot(frame, 4).mark_point(filled=True, size=42, opacity=0.65)
    points = points.encode(
        x,
        y,
        color=alt.Color("side:N", scale=sides, title=None),
        shape=alt.Shape("side:N", title=None).scale(domain=sides.domain),
        tooltip=["term", "rank", "here", "elsewhere", others],
    )
    names = plot(_far_apart(frame[::-1]), 4).mark_text(align="right", dx=-6, limit=LABEL_WIDTH)
    names = names.encode(x, y, text="term:N")
    ends = [0.001, 1e6]
    equal = plot(pd.DataFrame({"x": ends, "y": ends}))
    equal = equal.mark_line(color=GREY, strokeDash=[4, 4], strokeWidth=1, clip=True).encode(x, y)
    return finish(
        (equal + points + names).properties(width=600, height=360),
        f"Target against reference, by {ranking.label}",
        "On the dashed line both rates are equal. The leftmost column occurs in no other field."
        if (elsewhere == 0).any()
        else "On the dashed line both rates are equal.",
        of=ranking,
    )


def rank_movement(ranking: Ranking, measures: Sequence[str], top: int = 15) -> Chart:
    """Follow the best terms of the first and of the last measure through each measure's ranks."""
    if isinstance(measures, str) or len(set(measures)) < 2:
        raise TermlabError(f"name two or more measures, as in ['mdp', 'c-value'], not {measures!r}")
    top = min(max(top, 2), 50)
    whole = ranking.where(top=None, top_percent=None, min_score=None)
    rankings = {name: whole.rescore(name) for name in measures}
    first, *_, last = rankings
    names: dict[int, str] = {}
    for one in (rankings[last], rankings[first]):
        best = one.rows[:top]
        names |= zip(one.counts.keys[best].tolist(), one.counts.citation_forms(best), strict=True)
    keys = np.array(list(names), np.uint64)
    frame = pd.DataFrame(
        [
            (name, term, rank)
            for name, one in rankings.items()
            for term, rank in zip(names.values(), _ranks(one, keys).tolist(), strict=True)
            if rank
        ],
        columns=["measure", "term", "rank"],
    )
    frame["place"] = _place(frame["rank"].to_numpy(), top)
    leaders = frame.query("measure == @first and rank <= @top")["term"]
    frame["leads"] = np.where(frame["term"].isin(leaders), first, last)
    return finish(
        _movement(frame, list(rankings), top),
        "How ranks move between measures",
        f"The top {top} of {first} and of {last}. Point at a line to follow it.",
        of=ranking,
    )


def _movement(frame: pd.DataFrame, measures: list[str], top: int) -> Chart:
    marked = [1, top, *(n for n in (100, 1000, 10_000, 100_000) if top < n <= frame["rank"].max())]
    ticks = _place(np.array(marked), top).tolist()
    label = f"format({marked}[round(datum.index * {len(marked) - 1})], ',')"
    axis = alt.Axis(values=ticks, labelExpr=label, offset=150, domain=False, ticks=False)
    pointed = alt.selection_point(fields=["term"], on="mouseover", clear="mouseout")
    base = plot(frame).encode(
        x=alt.X("measure:N", title=None, sort=measures)
        .scale(type="point", padding=0)
        .axis(orient="top", labelAngle=0, labelFontSize=12, domain=False, ticks=False, grid=True),
        y=alt.Y("place:Q", title="Rank", axis=axis).scale(
            reverse=True, nice=False, domain=[0.3, frame["place"].max() + 0.5]
        ),
        opacity=alt.when(pointed).then(alt.value(1)).otherwise(alt.value(0.15)),
        tooltip=["term", "measure", alt.Tooltip("rank", format=",")],
    )
    leads = alt.Color("leads:N", legend=None).scale(domain=[measures[0], measures[-1]])
    lines = base.mark_line(strokeWidth=1.5).encode(detail="term:N", color=leads)
    points = base.mark_circle(size=45).encode(color=leads).add_params(pointed)
    labels = [
        base.transform_filter((alt.datum.measure == name) & (alt.datum.rank <= top))
        .mark_text(align="right" if dx < 0 else "left", dx=dx, limit=140)
        .encode(text="term:N")
        for name, dx in ((measures[0], -8), (measures[-1], 8))
    ]
    size = {"width": max(300, 90 * len(measures)), "height": 17 * frame["place"].max() + 10}
    return alt.layer(lines, points, *labels).properties(**size)


def _place(rank: Array, top: int) -> Array:
    """Give each top rank the height of a line, and squeeze the rest logarithmically."""
    return rank.clip(max=top) + (rank > top) + 1.5 * np.log(rank.clip(min=top) / top)


def _ranks(ranking: Ranking, keys: Array) -> Array:
    """Return the rank of each of these terms, or 0 if it has none."""
    rank = np.zeros(len(ranking.counts) + 1, int)
    rank[ranking.rows] = np.arange(1, len(ranking) + 1)
    return rank[find(ranking.counts.keys, keys)]


def _thinned(items: int, most: int) -> Array:
    """Pick the first items, and an even spread of the rest."""
    head = min(items, most // 2)
    rest = np.linspace(head, items - 1, min(items, most) - head).round().astype(int)
    return np.append(np.arange(head), rest)


def _far_apart(points: pd.DataFrame) -> pd.DataFrame:
    """Pick the first few points whose labels will not run into each other."""
    place = np.log(points[["x", "y"]].to_numpy()[: 4 * MOST_LABELS])
    room = np.log(points[["x", "y"]].max() / points[["x", "y"]].min()).to_numpy() * [0.22, 0.05]
    picked: list[int] = []
    for at in range(len(place)):
        if (abs(place[picked] - place[at]) > room).any(axis=1).all():
            picked.append(at)
    return points.iloc[picked[:MOST_LABELS]]


def _logarithmic(values: pd.Series, **scale: Any) -> dict:
    low, high = (values.min() / 1.3, values.max() * 1.3) if len(values) else (1, 10)
    steps = (1, 2, 5) if high < 1000 * low else (1,)
    ticks = [step * 10.0**power for power in range(-3, 7) for step in steps]
    return {
        "scale": alt.Scale(type="log", domain=[low, high], nice=False, **scale),
        "axis": alt.Axis(values=[one for one in ticks if low <= one <= high], format=",~r"),
    }
