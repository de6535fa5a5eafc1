"""Why a term has its score: the formula, with the term's numbers in it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from termlab.display import escape, html_table, show_value, text_table

PLACEHOLDER = re.compile(r"\{([^{}]+)\}")


@dataclass(frozen=True)
class Details:
    """What a measure adds to an explanation."""

    values: dict[str, Any] = field(default_factory=dict)
    table: list[dict[str, Any]] = field(default_factory=list)
    note: str = ""


@dataclass(frozen=True, repr=False)
class Explanation:
    term: str
    measure: str
    score: float
    formula: str
    worked: str
    table: list[dict[str, Any]]
    note: str

    @property
    def equation(self) -> str:
        steps = "\n  = ".join([self.formula, self.worked, show_value(self.score)])
        return f"{self.measure}({self.term})\n  = {steps}"

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, [self.equation, self.note, text_table(self.table)]))

    def _repr_html_(self) -> str:
        return (
            f'<pre style="white-space: pre-wrap">{escape(self.equation)}</pre>'
            f"<p>{escape(self.note)}</p>{html_table(self.table)}"
        )


def fill_formula(formula: str, values: Mapping[str, Any] | None = None) -> str:
    """Write a formula with its placeholders' values, or with their names where there are none.

    >>> fill_formula("{f} / {size}"), fill_formula("{f} / {size}", {"f": 3, "size": 1200})
    ('f / size', '3 / 1200')
    """
    known = values or {}
    return PLACEHOLDER.sub(lambda name: show_value(known.get(name[1], name[1])), formula)
