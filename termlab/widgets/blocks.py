"""The parts of a widget, as the lists that `view.js` draws.

A block is a string, `["tag.class", {attributes}, *blocks]` with the attributes optional, or
`["Component", {props}]`.
"""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

from termlab.display import show_value
from termlab.measures import Explanation

Block = Any

TABLE_ROWS = 6


class Bar(NamedTuple):
    label: str
    length: float
    figure: str
    is_other: bool = False
    """It has the second colour."""


def note(text: str) -> Block:
    return ["p.note", text]


def heading(text: str) -> Block:
    return ["h4", text]


def signature(text: str) -> Block:
    return ["p.signature", text]


def columns(*stacks: Iterable[Block]) -> Block:
    return ["div.columns", *(["div.stack", *stack] for stack in stacks)]


def controls(*items: Block) -> Block:
    return ["div.controls", *items]


def stats(figures: Mapping[str, int | str]) -> Block:
    """A row of large figures, each above its label."""
    shown = {name: one if isinstance(one, str) else f"{one:,}" for name, one in figures.items()}
    return ["div.stats", *(["div", ["b", one], ["span", name]] for name, one in shown.items())]


def bars(items: Sequence[Bar], *, longest: float = 0, sets: str = "", picked: str = "") -> Block:
    """A bar chart. With `sets`, a click on a bar gives that control the bar's label."""
    longest = longest or max((bar.length for bar in items), default=0) or 1

    def line(bar: Bar) -> Block:
        tag = ("button" if sets else "div") + ".other" * bar.is_other
        click = {"sets": {sets: bar.label}, "aria-pressed": bar.label == picked} if sets else {}
        width = {"style": f"width:{max(bar.length, 0) / longest:.1%}"}
        return [tag, click, ["span", bar.label], ["i", width], ["small", bar.figure]]

    return ["div.bars", *map(line, items)]


def explanation(explained: Explanation) -> list[Block]:
    """The formula with the term's numbers in it, and what the measure adds to that."""
    steps = (["span.step", step.strip()] for step in dict.fromkeys(explained.equation.splitlines()))
    more = len(explained.table) - TABLE_ROWS
    return [
        ["pre", *steps],
        plain_table(explained.table[:TABLE_ROWS]),
        note(f"… and {more} more" * (more > 0)),
        note(explained.note),
    ]


def plain_table(rows: Sequence[Mapping[str, Any]]) -> Block:
    if not rows:
        return ""
    kinds = {name: ".figure" * isinstance(value, Real) for name, value in rows[0].items()}
    head = ["tr", *([f"th{kind}", name] for name, kind in kinds.items())]
    body = (
        ["tr", *([f"td{kind}", show_value(row[name])] for name, kind in kinds.items())]
        for row in rows
    )
    return ["table.plain", ["thead", head], ["tbody", *body]]
