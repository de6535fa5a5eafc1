"""A table with search, sorting and pages. Only the visible page goes to the browser."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
import numpy as np
import pandas as pd
import traitlets

from termlab.arrays import Array
from termlab.candidates import unaccented
from termlab.display import escape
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
    told the position of the row that the reader picks. Subclasses may override `matching`,
    `sort_key` and `cells`.
    """

    def __init__(
        self, frame: pd.DataFrame, size: int = 10, on_pick: Callable[[int], Any] | None = None
    ) -> None:
        super().__init__()
        self.size, self._on_pick = max(size, 1), on_pick
        self.sorted_by: int | None = None
        self.descending, self.signature = False, ""
        self.search = w.Text(placeholder="Search").add_class("tl-search")
        self.count, self.grid = w.HTML().add_class("tl-note"), Grid()
        self.back, self.forward = button("‹", "Previous page"), button("›", "Next page")
        self.on(self.search, self.refresh, "Searching")
        self.on(self.back, lambda: self.go_to(self._first - self.size))
        self.on(self.forward, lambda: self.go_to(self._first + self.size))
        self.grid.on_msg(lambda _, choice, __: self._choose(**choice))
        self.toolbar = w.HBox([self.search, self.status, self.count, self.back, self.forward])
        self.show(self.toolbar.add_class("tl-toolbar"), self.grid)
        self.fill(frame)

    def fill(self, frame: pd.DataFrame, draw: Callable[[int], str] | None = None) -> None:
        """Show other rows. `draw` returns the HTML of the last cell of the row at a position."""
        self.frame, self._draw = frame, draw
        self._digits = [_decimals(values) for _, values in frame.items()]
        self.__dict__.pop("_text", None)
        self.refresh()

    def refresh(self) -> None:
        found = np.arange(len(self.frame))
        if self.search.value.strip():
            found = found[self.matching(self.search.value)]
        if self.sorted_by is not None and self.sorted_by < self.frame.shape[1]:
            key = self.sort_key(self.sorted_by, found)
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
        format = w.Dropdown(options=["csv", "xlsx", "tex"], layout={"width": "70px"})
        download = Download(self, lambda folder: self.export(folder / f"table.{format.value}"))
        self.toolbar.children += (format, download)

    def export(self, path: PathLike) -> Path:
        """Write the rows found, in their order, and return the path."""
        write_table(self.frame.iloc[self.found], path, signature=self.signature)
        return Path(path)

    def matching(self, query: str) -> Array:
        """Mark the rows that hold each word of the query."""
        words = unaccented(query).split()
        return np.array([all(word in text for word in words) for text in self._text], bool)

    def sort_key(self, column: int, positions: Array) -> Array:
        """Return a number for each of these rows."""
        values = self.frame.iloc[positions, column]
        if self._digits[column] is None:
            return alphabetical(list(map(_as_text, values)))
        return values.to_numpy(float, na_value=np.nan)

    def cells(self, positions: Array) -> list[list[str]]:
        """Return the HTML of these rows' cells."""
        records = self.frame.iloc[positions].itertuples(index=False, name=None)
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
            for at, name in enumerate(self.frame.columns)
        )
        body = []
        for at, cells in enumerate(self.cells(positions)):
            mark = f' aria-selected="{str(at == picked).lower()}"' * bool(self._on_pick)
            body.append(f"<tr{mark}>{''.join(map('<td{}>{}</td>'.format, kinds, cells))}</tr>")
        return (
            f"<table><thead><tr>{''.join(head)}</tr></thead><tbody>{''.join(body)}</tbody></table>"
        )

    def static(self, most: int = STATIC_ROWS) -> str:
        while len(html := self.html(self.found[:most])) > STATIC_BYTES and most > 1:
            most //= 2
        cut = f"These are the first {most:,} of {len(self.found):,} rows." * (
            most < len(self.found)
        )
        table = html.replace("<table>", f'<table data-page-length="{self.size}">', 1)
        return (
            fragments.div("grid", [table])
            + fragments.note(cut)
            + fragments.signature(self.signature)
        )

    @property
    def _first(self) -> int:
        return self._place // self.size * self.size

    @cached_property
    def _text(self) -> list[str]:
        records = self.frame.itertuples(index=False, name=None)
        return [unaccented(" ".join(map(_as_text, record))) for record in records]

    def _choose(self, sort: int | None = None, pick: int | None = None, step: int = 0) -> None:
        with self.working():
            if sort is not None:
                self.sort(sort)
            elif self._on_pick:
                self.go_to(self._place + step if pick is None else self._first + pick)


class FrameTable(Table):
    """Any DataFrame, with its signature. An index that is more than row numbers comes first."""

    def __init__(self, frame: pd.DataFrame, size: int) -> None:
        is_unnamed = frame.index.names == [None]
        is_numbering = is_unnamed and frame.index.dtype.kind in "iu"
        flat = frame.reset_index(drop=is_numbering, allow_duplicates=True)
        labels = [" ".join(map(str, one)) if isinstance(one, tuple) else one for one in flat]
        if is_unnamed and not is_numbering:
            labels[0] = ""
        super().__init__(flat.set_axis(labels, axis=1), size)
        self.signature = str(frame.attrs.get("signature", ""))
        self.offer_download()
        self.children += (w.HTML(fragments.signature(self.signature)),)


def table(frame: pd.DataFrame | pd.Series, rows: int = 12) -> FrameTable:
    """Show any DataFrame with search, sorting and pages of so many rows."""
    return FrameTable(frame if isinstance(frame, pd.DataFrame) else pd.DataFrame(frame), rows)


def alphabetical(texts: Sequence[str]) -> Array:
    """Return each text's place in alphabetical order, and NaN for an empty one."""
    keys = pd.Series([unaccented(text) or None for text in texts], dtype="string")
    return keys.rank().to_numpy(float, na_value=np.nan)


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
