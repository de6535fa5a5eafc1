"""Rows for a table: searched, sorted and read a page at a time."""

import json
import math
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import filterfalse
from typing import Any

import numpy as np
import pandas as pd

from termlab.arrays import Array
from termlab.widgets.blocks import Block

TWIN_ROWS = 2000
TWIN_DETAILS = 60
TWIN_BYTES = 150_000

Row = dict[str, Any]
Details = Callable[[str], list[Block]]


@dataclass(frozen=True)
class Place:
    """Where the reader is in a table."""

    query: str = ""
    sort: int | None = None
    descending: bool = False
    page: int = 0
    picked: str | None = None


class Rows(ABC):
    columns: dict[str, int | None]
    """Each column's decimal places, or None for text."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def matching(self, query: str) -> Array:
        """Mark the rows that hold each word of the query."""

    @abstractmethod
    def sort_key(self, name: str) -> Array:
        """Return a number for each row."""

    @abstractmethod
    def read(self, positions: Array) -> list[Row]:
        """Return these rows' `id` and `cells`, and `dim` for those to play down."""

    def page(self, place: Place, size: int, details: Details | None) -> dict[str, Any]:
        """Describe the visible page of a live table."""
        found = np.arange(len(self))
        if place.query.strip():
            found = found[self.matching(place.query)]
        if place.sort is not None:
            key = self.sort_key(list(self.columns)[place.sort])[found]
            found = found[np.argsort(-key if place.descending else key, kind="stable")]
        first = max(0, min(place.page, (len(found) - 1) // size)) * size
        rows = self.read(found[first : first + size])
        picked = [place.picked] if place.picked else [row["id"] for row in rows[:1]]
        extent = {"first": first, "total": len(found), "remark": ""}
        return self._describe(rows, place, size, details, picked) | extent

    def whole(self, size: int, details: Details | None, limit: int) -> dict[str, Any]:
        """Describe a twin: as many of the top rows as a report has room for."""
        rows = self.read(np.arange(min(len(self), limit)))
        room = np.cumsum([len(json.dumps(row)) for row in rows]) <= TWIN_BYTES
        rows = rows[: room.sum()]
        remark = f" (the first of {len(self):,})" * (len(rows) < len(self))
        top = [row["id"] for row in rows[:TWIN_DETAILS]]
        return self._describe(rows, Place(), size, details, top) | {"whole": True, "remark": remark}

    def _describe(
        self, rows: list[Row], place: Place, size: int, details: Details | None, ids: list[str]
    ) -> dict[str, Any]:
        return {
            "columns": [{"label": name, "digits": n} for name, n in self.columns.items()],
            "rows": rows,
            "size": size,
            "state": asdict(place),
            "details": {one: details(one) for one in ids} if details else None,
        }


class FrameRows(Rows):
    """The rows of a DataFrame. An index that is more than row numbers comes first."""

    def __init__(self, frame: pd.DataFrame) -> None:
        is_numbering = frame.index.names == [None] and frame.index.dtype.kind in "iu"
        self.frame = frame.reset_index(drop=is_numbering, allow_duplicates=True)
        self.frame.columns = _labels(self.frame.columns, frame.index.names == [None])
        self.columns = {
            str(name): decimals(values.to_numpy(float, na_value=np.nan))
            if values.dtype.kind in "iuf"
            else None
            for name, values in self.frame.items()
        }

    def __len__(self) -> int:
        return len(self.frame)

    def matching(self, query: str) -> Array:
        words = query.lower().split()
        return np.all([self._text.str.contains(word, regex=False) for word in words], axis=0)

    def sort_key(self, name: str) -> Array:
        values = self.frame[name]
        if self.columns[name] is None:
            values = values.map(_as_text, na_action="ignore").map(folded, na_action="ignore")
            values = values.astype("string").rank()
        return values.to_numpy(float, na_value=np.nan)

    def read(self, positions: Array) -> list[Row]:
        records = self.frame.iloc[positions].itertuples(index=False, name=None)
        return [
            {"id": str(position), "cells": list(map(cell, record, self.columns.values()))}
            for position, record in zip(positions.tolist(), records, strict=True)
        ]

    @cached_property
    def _text(self) -> pd.Series:
        records = self.frame.itertuples(index=False, name=None)
        return pd.Series([" ".join(map(_as_text, one)).lower() for one in records], dtype="string")


def decimals(values: Array) -> int:
    """Choose the decimal places of a column.

    >>> [decimals(np.array(values)) for values in ([3.0, 4.0], [0.25, 1.0], [5444.26, 1.5])]
    [0, 3, 1]
    """
    finite = values[np.isfinite(values)]
    if (finite == finite.round()).all():
        return 0
    return 3 - int(np.searchsorted([10, 1000], abs(finite).max(), side="right"))


def cell(value: Any, digits: int | None) -> float | str | None:
    """Turn a value into JSON, which has no NaN and no infinity."""
    if digits is None or pd.isna(value):
        return _as_text(value) or None
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    return float(f"{value:.7g}") if digits else int(value)


def folded(text: str) -> str:
    """Return a key for alphabetical order, in which case and accents count for nothing."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(filterfalse(unicodedata.combining, letters))


def _as_text(value: Any) -> str:
    if isinstance(value, list | tuple | set | np.ndarray):
        return ", ".join(map(_as_text, value))
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    return "" if pd.isna(value) else str(value)


def _labels(names: pd.Index, has_unnamed_index: bool) -> pd.Index:
    """Make each label a distinct string. The spaces added to a repeated one do not show."""
    labels: list[str] = []
    for name in names:
        label = " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)
        label = "" if has_unnamed_index and label == "index" and not labels else label
        while label in labels:
            label += " "
        labels.append(label)
    return pd.Index(labels)
