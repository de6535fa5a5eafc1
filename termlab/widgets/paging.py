"""A table with search, sorting and pages. Only the visible page goes to the browser."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
import numpy as np
import pandas as pd
import traitlets

from termlab.arrays import Array
from termlab.candidates import unaccented
from termlab.display import escape, is_static
from termlab.files import PathLike
from termlab.termbase import write_table
from termlab.widgets import fragments
from termlab.widgets.controls import Download, Panel, asset, button

STATIC_ROWS = 2000
STATIC_BYTES = 400_000


class Grid(anywidget.AnyWidget):
    _esm = asset("grid.js")
    html = traitlets.Unicode().tag(sync=True)


class Table(Panel):
    """The rows of a DataFrame, `size` at a time.

    `found` holds the positions of those that match the search, in the order shown. `on_pick` is
    told the position of the row that the reader picks, or -1. Subclasses may override `matching`,
    `texts` and `cells`.
    """

    def __init__(self, size: int, on_pick: Callable[[int], Any] | None = None) -> None:
        super().__init__()
        self.size, self._on_pick = max(size, 1), on_pick
        self.sorted_by: int | None = None
        self.descending, self.signature = False, ""
        self.search = w.Text(placeholder="Search").add_class("tl-search")
        self.count, self.grid = w.HTML().add_class("tl-note"), Grid()
        self.back, self.forward = button("‹", "Previous page"), button("›", "Next page")
        self.on(self.search, do=self.refresh, label="Searching")
        self.on(self.back, do=lambda: self.go_to(self._first - self.size))
        self.on(self.forward, do=lambda: self.go_to(self._first + self.size))
        self.grid.on_msg(lambda _, choice, __: self.run(lambda: self._choose(**choice)))
        self.toolbar = w.HBox([self.search, self.status, self.count, self.back, self.forward])
        self.show(self.toolbar.add_class("tl-toolbar"), self.grid)
        self.fill(pd.DataFrame())

    def fill(
        self, frame: pd.DataFrame, draw: Callable[[int], str] | None = None, drawn_from: int = 0
    ) -> None:
        """Show other rows. `draw` returns, for a row's position, the HTML of one cell that stands
        for all columns from `drawn_from` on."""
        self.frame, self._draw = frame, draw
        self._shown = frame.iloc[:, : drawn_from + 1] if draw else frame
        self._digits = [_decimals(values) for _, values in self._shown.items()]
        self._plain = cache(lambda column: list(map(unaccented, self.texts(column))))
        self._sort_key = cache(self._make_sort_key)
        self.refresh()

    def refresh(self) -> None:
        found = np.arange(len(self.frame))
        if len(found) and self.search.value.strip():
            found = found[self.matching(self.search.value)]
        if self.sorted_by is not None and self.sorted_by < len(self._digits):
            key = self._sort_key(self.sorted_by)[found]
            found = found[np.argsort(-key if self.descending else key, kind="stable")]
        self.found = found
        self.go_to(0)

    def sort(self, column: int) -> None:
        """Sort by a column, or turn its order round. Figures start with the largest."""
        is_figure = self._digits[column] is not None and self.frame.columns[column] != "rank"
        self.descending = not self.descending if column == self.sorted_by else is_figure
        self.sorted_by = column
        self.refresh()

    def go_to(self, place: int) -> None:
        """Pick the row at this place of `found`, and turn to its page."""
        self._place = max(0, min(place, len(self.found) - 1))
        first, total = self._first, len(self.found)
        last = min(first + self.size, total)
        self.grid.html = self.html(self.found[first:last], self._place - first)
        self.count.value = f"{first + 1:,}–{last:,} of {total:,}" if total else "No rows"
        self.back.disabled, self.forward.disabled = first == 0, last == total
        if self._on_pick:
            self._on_pick(int(self.found[self._place]) if total else -1)

    def offer_download(self) -> None:
        format = w.Dropdown(options=["csv", "xlsx", "tex"])
        download = Download(self, lambda folder: self.export(folder / f"table.{format.value}"))
        self.toolbar.children += (format, download)

    def export(self, path: PathLike) -> Path:
        """Write the rows found, in their order, and return the path."""
        write_table(self.frame.iloc[self.found], path, signature=self.signature)
        return Path(path)

    def matching(self, query: str) -> Array:
        """Mark the rows that hold each word of the query."""
        words, columns = unaccented(query).split(), map(self._plain, range(self.frame.shape[1]))
        lines = map(" ".join, zip(*columns, strict=True))
        return np.array([all(word in line for word in words) for line in lines])

    def texts(self, column: int) -> list[str]:
        return list(map(_as_text, self.frame.iloc[:, column]))

    def cells(self, positions: Array) -> list[list[str]]:
        """Return the HTML of these rows' cells."""
        records = self._shown.iloc[positions].itertuples(index=False, name=None)
        rows = [list(map(_as_html, record, self._digits)) for record in records]
        if self._draw:
            for position, cells in zip(positions.tolist(), rows, strict=True):
                cells[-1] = self._draw(position)
        return rows

    def html(self, positions: Array, picked: int = -1) -> str:
        kinds = [' class="tl-figure"' * (digits is not None) for digits in self._digits]
        order = {self.sorted_by: f' aria-sort="{"de" if self.descending else "a"}scending"'}
        head = (
            f"<th{kinds[at]}{order.get(at, '')}><button>{escape(str(name))}</button></th>"
            for at, name in enumerate(self._shown.columns)
        )
        body = []
        for at, cells in enumerate(self.cells(positions)):
            mark = f' aria-selected="{str(at == picked).lower()}"' * bool(self._on_pick)
            body.append(f"<tr{mark}>{''.join(map('<td{}>{}</td>'.format, kinds, cells))}</tr>")
        parts = f"<thead><tr>{''.join(head)}</tr></thead><tbody>{''.join(body)}</tbody>"
        return f'<table data-page-length="{self.size}">{parts}</table>'

    def static(self, most: int = STATIC_ROWS) -> str:
        while len(html := self.html(self.found[:most])) > STATIC_BYTES and most > 1:
            most //= 2
        html = fragments.div("grid", [html])
        if most < len(self.found):
            html += fragments.note(f"These are the first {most:,} of {len(self.found):,} rows.")
        return html + fragments.signature(self.signature)

    @property
    def _first(self) -> int:
        return self._place // self.size * self.size

    def _make_sort_key(self, column: int) -> Array:
        """Return a number for each row: its figure, or its place in the alphabet. Gaps are NaN."""
        values = self.frame.iloc[:, column]
        if self._digits[column] is None:
            values = pd.Series(self._plain(column), dtype="string").replace("", None).rank()
        return values.to_numpy(float, na_value=np.nan)

    def _choose(self, sort: int | None = None, pick: int | None = None, step: int = 0) -> None:
        if sort is not None:
            self.sort(sort)
        elif self._on_pick:
            self.go_to(self._place + step if pick is None else self._first + pick)


def table(frame: pd.DataFrame | pd.Series, rows: int = 12, stack_from: str | None = None) -> Table:
    """Show any DataFrame with search, sorting, pages of so many rows, and its signature.

    In a notebook, which is narrower than a report, the columns from `stack_from` on share a cell.
    """
    shown, index = Table(rows), frame.index
    shown.signature = str(frame.attrs.get("signature", ""))
    shown.children += (w.HTML(fragments.signature(shown.signature)),)
    shown.offer_download()
    frame = pd.DataFrame(frame).rename_axis([name or "" for name in index.names])
    is_numbering = index.names == [None] and index.dtype.kind in "iu"
    flat = frame.reset_index(drop=is_numbering, allow_duplicates=True)
    labels = [" ".join(map(str, one)) if isinstance(one, tuple) else one for one in flat]
    first = labels.index(stack_from) if stack_from and not is_static() else None

    def stacked(position: int) -> str:
        text, *notes = map(_as_text, flat.iloc[position, first:])
        return escape(text) + "".join(map(fragments.note, notes))

    shown.fill(flat.set_axis(labels, axis=1), None if first is None else stacked, first or 0)
    return shown


def _decimals(values: pd.Series) -> int | None:
    """Choose the decimal places of a column, or None for text.

    >>> [_decimals(pd.Series(values)) for values in ([3.0, 4.0], [0.25, 1.0], [5444.26], ["a"])]
    [0, 3, 1, None]
    """
    if values.dtype.kind not in "iuf":
        return None
    numbers = values.to_numpy(float, na_value=np.nan)
    finite = numbers[np.isfinite(numbers)]
    if (finite == finite.round()).all():
        return 0
    return 3 - int(np.searchsorted([10, 1000], abs(finite).max(), side="right"))


def _as_html(value: Any, digits: int | None) -> str:
    if digits is None or pd.isna(value):
        return escape(_as_text(value))
    return f"{value:.1e}" if 0 < abs(value) < 10**-digits else f"{value:,.{digits}f}"


def _as_text(value: Any) -> str:
    if isinstance(value, list | tuple | set | np.ndarray):
        return ", ".join(map(_as_text, value))
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    return "" if pd.isna(value) else str(value)
