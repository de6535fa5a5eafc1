"""Pieces of HTML for the widgets, live and in reports. Plain text is escaped on the way in."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from uuid import uuid4

from termlab.display import escape, html_table
from termlab.measures import Explanation
from termlab.ranking.contexts import Line


class Bar(NamedTuple):
    label: str
    length: float
    figure: str
    is_other: bool = False
    """It has the second colour."""


def note(text: str) -> str:
    return text and f'<p class="tl-note">{escape(text)}</p>'


def heading(text: str) -> str:
    return f"<h4>{escape(text)}</h4>"


def signature(text: str) -> str:
    return text and f'<p class="tl-note tl-signature">{escape(text)}</p>'


def div(kind: str, parts: Iterable[str]) -> str:
    """Join pieces of HTML under one of the classes of style.css, such as "columns" or "stack"."""
    return f'<div class="tl-{kind}">{"".join(parts)}</div>'


def stats(figures: Mapping[str, object]) -> str:
    """Return a row of large figures, each above its label."""
    shown = {name: one if isinstance(one, str) else f"{one:,}" for name, one in figures.items()}
    return div(
        "stats", (f"<p><b>{escape(one)}</b>{escape(name)}</p>" for name, one in shown.items())
    )


def bars(items: Sequence[Bar], longest: float = 0) -> str:
    longest = longest or max((bar.length for bar in items), default=0) or 1
    lines = (
        f"<span>{escape(bar.label)}</span><i class='tl-meter{' tl-other' * bar.is_other}' "
        f"style='width:{max(bar.length / longest, 0):.1%}'></i><small>{escape(bar.figure)}</small>"
        for bar in items
    )
    return div("bars", lines)


def quote(line: Line) -> str:
    """Return a term in its context, followed by the document's name."""
    document, left, match, right = map(escape, line)
    return f'<p class="tl-quote">{left}<mark>{match}</mark>{right} <cite>{document}</cite></p>'


def explanation(explained: Explanation) -> str:
    """Return the formula with the term's numbers in it, and what the measure adds to that."""
    lines = dict.fromkeys(explained.equation.splitlines())
    steps = "".join(f"<code>{escape(line.strip())}</code>" for line in lines)
    table = div("scroll", [html_table(explained.table)])
    return div("stack", [f"<pre>{steps}</pre>", table, note(explained.note)])


def one_of(views: Sequence[str]) -> tuple[list[str], str]:
    """Return ids and HTML that shows one view at a time, with no script: `<label for=id>` picks."""
    group = f"tl-{uuid4().hex[:12]}"
    ids = [f"{group}-{number}" for number in range(len(views))]
    parts = (
        f'<input type="radio" name="{group}" id="{id}"{" checked" * (id == ids[0])}>'
        f"<div>{view}</div>"
        for id, view in zip(ids, views, strict=True)
    )
    return ids, div("one-of", parts)


def tabs(views: Mapping[str, str]) -> str:
    """Return the views under a row of their names, for a report."""
    ids, html = one_of(list(views.values()))
    labels = (
        f'<label for="{id}">{escape(name)}</label>' for id, name in zip(ids, views, strict=True)
    )
    return div("tabs", labels) * (len(views) > 1) + html
