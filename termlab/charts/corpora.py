"""Charts of a corpus and of the fields that it is set against."""

import altair as alt
import numpy as np
import pandas as pd

from termlab.charts.style import BLUE, ORANGE, Chart, finish, plot
from termlab.corpus import Corpus
from termlab.ranking import Ranking

BINS = 24
SKEWED = 30  # the ratio of longest to shortest from which the axis is logarithmic
MOST_FIELDS = 60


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
    chart = plot(frame).mark_bar(xOffset=0.5, x2Offset=-0.5)
    chart = chart.encode(
        x=alt.X("from:Q", title="Words in the document", scale=scale).axis(grid=False, format=",d"),
        x2="below:Q",
        y=alt.Y("documents:Q", title="Documents").axis(tickMinStep=1, format=",d", tickCount=4),
        y2=alt.datum(0),
        tooltip=[alt.Tooltip(name, format=",d") for name in frame.columns],
    )
    return finish(chart.properties(height=160), "Document sizes", corpus.summary())


def fields(ranking: Ranking) -> Chart:
    """Draw each reference field's nearness to the target, and its size."""
    contrast = ranking.counts.contrast
    frame = pd.DataFrame(contrast.fields[:MOST_FIELDS])
    frame["use"] = np.where(frame.pop("left_out"), "left out as too near", "used")
    uses = alt.Scale(domain=["used", "left out as too near"], range=[BLUE, ORANGE])
    legend = alt.Legend(title=None, orient="bottom") if contrast.left_out else None
    base = plot(frame).mark_bar().properties(width=230, height=alt.Step(18))
    base = base.encode(
        color=alt.Color("use:N", scale=uses, legend=legend),
        tooltip=["field", alt.Tooltip("words", format=","), "nearness", "use"],
    )
    names = alt.Y("field:N", title=None, sort=None)
    near = base.encode(alt.X("nearness:Q", title="Nearness to the target").axis(tickCount=5), names)
    words = alt.X("words:Q", title="Words").axis(labelExpr="format(datum.value, '~s')", tickCount=5)
    size = base.encode(words, names.axis(None))
    return finish(near | size, "Reference fields, nearest first", signature=contrast.signature)
