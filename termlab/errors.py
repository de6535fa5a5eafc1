"""The one error that users are meant to see."""

from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


class TermlabError(ValueError):
    """Bad input or settings. The message is one line: the cause, and what would work."""


def choose(options: Mapping[str, T], name: str, kind: str) -> T:
    """Return the option of this name, or fail with the names that there are."""
    if name not in options:
        raise TermlabError(f"unknown {kind} {name!r}; choose from {', '.join(options)}")
    return options[name]
