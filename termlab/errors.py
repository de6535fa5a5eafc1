"""The one error that users are meant to see, and the checks that raise it."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import TypeVar

T = TypeVar("T")


class TermlabError(ValueError):
    """Bad input or settings. The message is one line: the cause, and what would work."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback."""
        return [f"termlab: {self}"]


def choose(options: Mapping[str, T], name: str, kind: str) -> T:
    """Return the option of this name, or fail with the names that there are."""
    if not isinstance(name, str) or name not in options:
        raise TermlabError(f"unknown {kind} {name!r}; choose from {', '.join(options)}")
    return options[name]


def check_flag(name: str, value: object) -> None:
    if isinstance(value, str) or value not in (True, False):
        raise TermlabError(f"{name} must be True or False, not {value!r}")


def check_number(
    name: str, value: object, low: float = -math.inf, high: float = math.inf, *, whole: bool = False
) -> None:
    """Refuse all but a finite number from `low` to `high`."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    number = float(value) if isinstance(value, Real) and is_number else math.nan
    if not (math.isfinite(number) and low <= number <= high) or (whole and number % 1):
        bounds = f" from {low} to {high}" if high < math.inf else f" from {low} up"
        wanted = "a whole number" if whole else "a number"
        raise TermlabError(f"{name} must be {wanted}{bounds * (low > -math.inf)}, not {value!r}")
