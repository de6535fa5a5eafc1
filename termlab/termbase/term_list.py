"""A list of terms from outside: a gold standard, known terms or another tool's ranking."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

NAME_LABELS = {"named_entity", "named entity", "name"}


class ListedTerm(NamedTuple):
    term: str
    forms: tuple[str, ...]
    """The spellings that the row stands for: those that the file lists, or else the term."""
    selected: bool = True
    score: float | None = None
    translation: str = ""
    label: str = ""

    @property
    def is_name(self) -> bool:
        return self.label.lower() in NAME_LABELS


@dataclass(frozen=True)
class TermList:
    """Rows in order, best first. Iterating gives the terms as strings."""

    rows: tuple[ListedTerm, ...]
    name: str = "terms"

    def __iter__(self) -> Iterator[str]:
        return (row.term for row in self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        first = ", ".join(row.term for row in self.rows[:5]) + ", ..." * (len(self) > 5)
        return f"<TermList {self.name!r}, {len(self):,} terms: {first}>"
