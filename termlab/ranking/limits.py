"""Thresholds on a ranking."""

import math
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any

import numpy as np

from termlab.arrays import Array
from termlab.counts import Counts
from termlab.errors import TermlabError
from termlab.glossary import read_terms


@dataclass(frozen=True)
class Limits:
    """Which candidates a ranking keeps. None sets no limit."""

    min_freq: int | None = None
    min_length: int | None = None
    max_length: int | None = None
    min_score: float | None = None
    top_percent: float | None = None
    top: int | str | None = None
    """A number of rows, or "all"."""
    known: tuple[str, ...] = ()
    """Terms to hide, in any inflection. Longer terms that hold them stay."""

    def __post_init__(self) -> None:
        for name in ("min_freq", "min_length", "max_length", "top_percent", "top"):
            value = getattr(self, name)
            allowed = value is None or (name, value) == ("top", "all")
            if not allowed and not (isinstance(value, Real) and float(value) >= 0):
                choices = "a number from 0 up" + " or 'all'" * (name == "top")
                raise TermlabError(f"{name} must be {choices}, not {value!r}")

    def apply(self, counts: Counts, scores: Array, rows: Array) -> Array:
        """Return those of the rows, best first, that are within the limits."""
        keep = np.ones(len(counts), bool)
        if self.min_freq:
            keep &= counts.frequency >= self.min_freq
        if self.min_length:
            keep &= counts.length >= self.min_length
        if self.max_length is not None:
            keep &= counts.length <= self.max_length
        if self.min_score is not None:
            keep &= scores >= self.min_score
        if self.known:
            known = counts.find(self.known)
            keep[known[known >= 0]] = False
        return rows[keep[rows]]

    def head(self, rows: int) -> int:
        """Return how many of so many rows are within `top` and `top_percent`."""
        if self.top_percent is not None:
            rows = min(rows, math.ceil(rows * self.top_percent / 100))
        return rows if self.top in (None, "all") else min(rows, int(self.top or 0))

    def settings(self) -> dict[str, Any]:
        """Return the limits that are set, for a signature."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        values["known"] = len(self.known) or None
        return {name: value for name, value in values.items() if value is not None}


LIMIT_NAMES = frozenset(field.name for field in fields(Limits))


def read_known(source: Any, lang: str) -> tuple[str, ...]:
    """Read the terms to hide from a termbase, a list or None."""
    return () if source is None else tuple(read_terms(source, lang=lang))
