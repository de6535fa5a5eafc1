"""Charts of a corpus."""

import altair as alt
import numpy as np
import pandas as pd

from termlab.charts.style import Chart, finish, plot
from termlab.corpus import Corpus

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
    return finish(chart.properties(height=160), "Document sizes", corpus.summary())
