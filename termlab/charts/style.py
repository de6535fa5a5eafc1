"""The one look of all charts."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

import altair as alt
import pandas as pd

# Okabe and Ito's colours for colour-blind readers, with grey for their black and a darker yellow.
PALETTE = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999", "#b8ad1f")
BLUE, ORANGE, GREY = PALETTE[0], PALETTE[1], PALETTE[6]
USUAL_SYSTEMS = (
    "learned",
    "mdp",
    "uc",
    "c-value",
    "flr",
    "rainbow style",
    "termsuite style",
    "sketch-engine style",
)
WIDTH, HEIGHT = 520, 280

INK = "currentColor"  # the page's text colour, whatever the theme
LABELS = {"labelColor": INK, "titleColor": INK, "labelFontSize": 11, "titleFontSize": 12}
LABELS |= {"titleFontWeight": "normal", "labelLimit": 260}
RULES = {"gridColor": "#8883", "domainColor": "#8888", "tickColor": "#8888"}
LINES = r"split(datum.label, '\n')"
IN_LINES = {"labelExpr": LINES, "labelOffset": {"expr": f"6.5 - 6.5 * length({LINES})"}}
CONFIG = {
    "background": "transparent",
    "font": "system-ui, sans-serif",
    "view": {"stroke": None, "continuousWidth": WIDTH, "continuousHeight": HEIGHT},
    "range": {"category": PALETTE},
    "mark": {"color": BLUE},
    "text": {"color": INK, "fontSize": 11},
    "axis": LABELS | RULES | {"titlePadding": 8},
    "axisYDiscrete": {"ticks": False, "labelPadding": 6} | IN_LINES,
    "legend": LABELS | {"symbolOpacity": 1},
    "header": LABELS,
    "title": {"color": INK, "subtitleColor": INK, "anchor": "start", "fontSize": 14, "offset": 12},
}
METRICS = {"P": "Precision", "R": "Recall", "AP": "Average precision"}

Chart = alt.TopLevelMixin


class Signature(str):
    """A chart's signature. Its `files` survive a copy of the chart, but stay out of its JSON."""

    files: object = ()


def finish(chart: Any, title: str, subtitle: str = "", *, of: object) -> Chart:
    """Give a chart its title and look, and the signature and files of what it is a chart of."""
    signature = Signature(getattr(of, "signature", ""))
    signature.files = getattr(of, "files", ())
    heading = alt.Title(title, subtitle=subtitle or alt.Undefined)
    return chart.properties(title=heading, usermeta={"signature": signature}, config=CONFIG)


def plot(frame: pd.DataFrame, digits: int = 3) -> alt.Chart:
    """Start a chart, with the digits that it shows: more would be rounded twice."""
    return alt.Chart(frame.round(digits))


def colour(column: str, names: Iterable[str]) -> alt.Color:
    """Colour by a column. The usual systems keep their colours while there are enough for all."""
    domain = list(dict.fromkeys(names))
    own = dict(zip(USUAL_SYSTEMS, PALETTE, strict=True)) if len(domain) <= len(PALETTE) else {}
    free = cycle(one for one in PALETTE if one not in map(own.get, domain))
    scale = alt.Scale(domain=domain, range=[own.get(name) or next(free) for name in domain])
    legend = alt.Legend(title=None) if len(domain) > 1 else None
    return alt.Color(f"{column}:N", scale=scale, legend=legend)


def grouped_bars(frame: pd.DataFrame, rows: str, groups: str, value: str, title: str) -> Any:
    """Draw a bar with its figure for each row and group, in the frame's order."""
    names = list(dict.fromkeys(frame[groups]))
    digits = ",d" if frame[value].dtype.kind in "iu" else ".3f"
    steps: dict[str, Any] = {"tickMinStep": 1, "format": ",d"} if digits == ",d" else {}
    base = plot(frame).encode(
        x=alt.X(value, type="quantitative", title=title).axis(tickCount=6, **steps),
        y=alt.Y(f"{rows}:N", title=None, sort=list(dict.fromkeys(frame[rows]))),
        yOffset=alt.YOffset(f"{groups}:N", sort=names),
        tooltip=[alt.Tooltip(name) for name in frame.columns],
    )
    figures = base.mark_text(align="left", dx=4).encode(text=alt.Text(value, format=digits))
    bars = base.mark_bar().encode(color=colour(groups, names))
    return (bars + figures).properties(height=alt.Step(13 if len(names) > 1 else 18))
