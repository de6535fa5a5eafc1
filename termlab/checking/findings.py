"""What a check found."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from termlab.display import html_table, text_table
from termlab.files import PathLike
from termlab.termbase import write_table

if TYPE_CHECKING:
    import pandas as pd

PREVIEW_ROWS = 20


class Finding(NamedTuple):
    rule: str
    """`forbidden`, `translation`, `spelling` or `abbreviation`."""
    term: str
    found: str
    """What the text has. Empty where a translation is missing."""
    expected: str
    source: str
    segment: int
    """From 1 in its file: the segment, or else the sentence."""
    context: str
    original: str = ""
    """The source text of a translated segment."""
    note: str = ""
    """The counts, or what the termbase says of the term."""

    def __str__(self) -> str:
        has, wants = f"“{self.found}”", f"“{self.expected}”"
        problem = {
            "forbidden": f"{has} is forbidden" + f"; use {wants}" * bool(self.expected),
            "translation": f"“{self.term}” is {has if self.found else 'not'}"
            + (f", but mostly {wants}" if self.found else f" translated as {wants}"),
            "spelling": f"{has} is also spelled {wants}",
            "abbreviation": f"{has} is never spelled out",
        }[self.rule]
        first = f"{self.source}:{self.segment}: {problem}" + f" ({self.note})" * bool(self.note)
        return "\n    ".join(filter(None, [first, self.original, self.context]))


@dataclass(frozen=True, repr=False)
class Findings:
    """By file and segment. It iterates as `Finding`s, and is false if there are none."""

    rows: list[Finding]
    checked: str
    """Such as "3,000 segments"."""
    files: frozenset[Path] = frozenset()
    """Those that were read, which an export must not replace."""

    def summary(self) -> str:
        rules = Counter(finding.rule for finding in self).most_common()
        counts = ", ".join(f"{count:,} {rule}" for rule, count in rules)
        total = f"{len(self):,} finding{'s' * (len(self) != 1)}" if rules else "No findings"
        return f"{total} in {self.checked}" + f": {counts}" * bool(rules)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.rows, columns=list(Finding._fields))

    def export(self, path: PathLike) -> None:
        """Write the findings as XLSX, CSV, TSV or JSON Lines, by the path's suffix."""
        columns = {name: [row[at] for row in self] for at, name in enumerate(Finding._fields)}
        write_table(columns, path, inputs=self)

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"{text_table(self._preview())}\n{self.summary()}".lstrip()

    def _repr_html_(self) -> str:
        return f"{html_table(self._preview())}<p>{self.summary()}</p>"

    def _preview(self) -> list[dict[str, object]]:
        shown = Finding._fields[:6]
        return [dict(zip(shown, row, strict=False)) for row in self.rows[:PREVIEW_ROWS]]
