"""The tables that come with termlab."""

from functools import cache
from pathlib import Path

from termlab.errors import TermlabError
from termlab.files import RESOURCES
from termlab.references.table import SUFFIX, ReferenceTable


def shipped_path(lang: str) -> Path:
    return RESOURCES / f"reference-{lang}{SUFFIX}"


@cache
def shipped_reference(lang: str) -> ReferenceTable:
    """Return the table that contrastive measures read when no reference is given."""
    if not shipped_path(lang).exists():
        raise TermlabError(
            f"this measure needs other fields, and termlab ships none for the language {lang!r}; "
            "pass --reference PATH, or choose a measure such as c-value"
        )
    return ReferenceTable.load(shipped_path(lang))
