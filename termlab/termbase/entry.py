"""The row of a ranking, a review or a term list, and how it reads as text."""

import gc
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import repeat
from operator import attrgetter
from pathlib import Path
from typing import Any

LIST_SEPARATOR = " | "
UNWRITABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
"""What XML, DeepL or UTF-8 cannot hold."""


@dataclass(slots=True)
class Entry:
    """A term with what is known of it. `entry["term"]` is `entry.term`."""

    term: str
    forms: Sequence[str] = ()
    """The spellings that the row stands for, commonest first."""
    selected: bool = True
    score: float | None = None
    rank: int | None = None
    frequency: int | None = None
    documents: int | None = None
    kind: str = ""
    """term, abbreviation, name or identifier."""
    long_form: str = ""
    definition: str = ""
    pos: str = ""
    """The Universal Dependencies tag of the term's head."""
    example: str = ""
    source: str = ""
    """Where the example is from."""
    status: str = ""
    """preferred, admitted or forbidden."""
    synonym_of: str = ""
    """The term of another row, whose concept this one belongs to."""
    label: str = ""
    """A gold list's own class, such as ACTER's `Specific_Term`."""
    note: str = ""
    translation: str = ""
    confidence: float | None = None
    inconsistent: bool = False
    alternatives: Sequence[str] = ()
    translation_forms: Sequence[str] = ()
    example_translation: str = ""
    in_memory: bool | None = None
    """Whether the translation memory holds this term of a new document."""

    @property
    def is_name(self) -> bool:
        return self.label.lower() in ("named_entity", "named entity", "name")

    @property
    def translations(self) -> list[str]:
        """The translation, or the several that were typed with "; " between them."""
        return [text.strip() for text in self.translation.split("; ") if text.strip()]

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)


@dataclass(frozen=True)
class TermList:
    """Rows in order, best first. Iterating gives the terms as strings."""

    rows: tuple[Entry, ...]
    name: str = "terms"
    judged: tuple[Entry, ...] | None = None
    """If the list is a review's: its accepted terms, `selected`, and its rejected ones."""
    files: frozenset[Path] = field(default=frozenset(), compare=False)
    """Those that it was read from, which no export may replace."""

    def __iter__(self) -> Iterator[str]:
        return (row.term for row in self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        first = ", ".join(row.term for row in self.rows[:5]) + ", ..." * (len(self) > 5)
        return f"<TermList {self.name!r}, {len(self):,} terms: {first}>"


BLANK = Entry("")
COLUMNS = ("rank", "term", "translation", "confidence", "in_memory", "inconsistent", "alternatives",
           "score", "frequency", "documents", "forms", "translation_forms", "selected", "pos",
           "example", "example_translation", "source", "note", "kind", "long_form", "definition",
           "status", "synonym_of", "label")  # fmt: skip
COMPANIONS = {
    "rank": ("score", "frequency", "documents", "forms", "selected"),
    "confidence": ("translation", "inconsistent", "alternatives", "translation_forms"),
}
"""Columns that a table has, even if empty, when it has this one."""


def entry_columns(entries: Sequence[Entry], names: Sequence[str] = ()) -> dict[str, Sequence[Any]]:
    """Return these fields as columns, or else the fields in use.

    >>> list(entry_columns([Entry("rotor", note="checked")]))
    ['term', 'note', 'kind', 'long_form', 'definition']
    """
    if names:
        return {name: list(map(attrgetter(name), entries)) for name in names}
    columns = _columns_in_use(entries, COLUMNS)
    wanted = {*columns, "term", "kind", "long_form", "definition"}
    wanted.update(*(more for name, more in COMPANIONS.items() if name in columns))
    columns |= {name: [BLANK[name]] * len(entries) for name in wanted - columns.keys()}
    return {name: columns[name] for name in COLUMNS if name in columns}


def _columns_in_use(entries: Sequence[Entry], names: Sequence[str]) -> dict[str, Sequence[Any]]:
    columns = zip(names, zip(*map(attrgetter(*names), entries), strict=True), strict=False)
    return {name: values for name, values in columns if values != (BLANK[name],) * len(values)}


def remarks(entries: Sequence[Entry], names: Sequence[str]) -> Iterator[Iterator[str]]:
    """Yield those of these fields that each row has, as a note lists them.

    >>> [*next(remarks([Entry("GP", rank=1, long_form="gear pump")], ["long_form", "score"]))]
    ['long form: gear pump']
    """

    def remark(key: str, unset: object, value: object) -> str:
        return f"{key}: {text}" if value != unset and (text := as_text(value)) else ""

    columns = [
        map_column(partial(remark, name.replace("_", " "), BLANK[name]), values)
        for name, values in _columns_in_use(entries, names).items()
    ]
    return map(filter, repeat(None), zip(repeat("", len(entries)), *columns, strict=True))


def map_column(convert: Callable[[Any], Any], values: Sequence[Any]) -> Iterator[Any]:
    """Convert a column's values. Where they repeat, each is converted only once."""
    types, sample = set(map(type, values)), values[::8]
    repeats = len(types) == 1 and types <= {str, int, float, bool} and len({*sample}) < len(sample)
    return map(cache(convert) if repeats else convert, values)


@contextmanager
def without_collection() -> Iterator[None]:
    """Pause the garbage collector, which would take half the time of making many rows."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def as_text(value: object) -> str:
    """Return a value as one line.

    >>> as_text(["rotor", "rotors"]), as_text(True), as_text(2 / 3), as_text("a\\tb\\n")
    ('rotor | rotors', 'yes', '0.666667', 'a b')
    """
    if type(value) is int:
        return str(value)
    if isinstance(value, (list, tuple)):
        value = LIST_SEPARATOR.join(map(str, value))
    if isinstance(value, str):
        return value if value.isprintable() else " ".join(UNWRITABLE.sub(" ", value).split())
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.6g}"
    return "" if value is None else str(value)
