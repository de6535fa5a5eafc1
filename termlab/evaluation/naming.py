"""The names of systems and gold lists in tables and charts."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias, Union

from termlab.corpus import paths_in
from termlab.errors import TermlabError
from termlab.ranking import Ranking
from termlab.termbase import TermList, Terms

Lists: TypeAlias = Union[Terms, Sequence[Terms], Mapping[str, Terms]]  # noqa: UP007
"""One list, several, or a mapping from names to them."""


def name_systems(*groups: Lists, kind: str = "system") -> dict[str, Any]:
    """Name every list. None replaces another, and a preset is never named as the tool itself.

    >>> list(name_systems({"mdp": ["rotor"]}, {"mdp": ["hub"]}))
    ['mdp', 'mdp (2)']
    """
    named: dict[str, Any] = {}
    for name, source in (pair for group in groups for pair in _with_names(group)):
        source = source.gold() if hasattr(source, "gold") else source  # a review
        if not _is_list(source):
            raise TermlabError(
                f"a {kind} must be a ranking, a path or a list of strings; "
                "pass one, a list of them, or a mapping from names to them"
            )
        preset = source.settings.preset if isinstance(source, Ranking) else None
        if (
            preset
            and _letters(preset.split("-lemmas")[0]) in _letters(name)
            and "style" not in name
        ):
            name += " style"
        name = name or kind
        choices = [name, *(f"{name} ({number})" for number in range(2, len(named) + 2))]
        named[next(one for one in choices if one not in named)] = source
    return named


def _with_names(lists: Any) -> list[tuple[str, Any]]:
    if isinstance(lists, Mapping):
        return [(str(name), source) for name, source in lists.items()]
    is_sequence = isinstance(lists, list | tuple)
    are_several = is_sequence and (paths_in(lists) or not _is_list(lists))
    sources = lists if are_several else [lists]
    return [(_distinct_name(source, sources), source) for source in sources]


def _is_list(source: Any) -> bool:
    if isinstance(source, list | tuple):  # not a pair of a term and its score
        return all(isinstance(item, str) or item != item for item in source)
    return isinstance(source, Iterable | os.PathLike)


def _distinct_name(source: Any, sources: Sequence[Any]) -> str:
    """Add to a name that several lists have what sets this one apart: its settings or folder."""
    name = _own_name(source)
    namesakes = [other for other in sources if other is not source and _own_name(other) == name]
    if namesakes and isinstance(source, str | os.PathLike):
        return Path(*Path(source).parts[-2:]).as_posix()
    theirs = [other.signature.split("|") for other in namesakes if isinstance(other, Ranking)]
    settings = source.signature.split("|") if theirs and isinstance(source, Ranking) else []
    return " ".join([name, *(one for one in settings if not all(one in some for some in theirs))])


def _own_name(source: Any) -> str:
    if isinstance(source, Ranking | TermList):
        return source.label if isinstance(source, Ranking) else source.name
    path = getattr(source, "path", source)
    return Path(path).stem if isinstance(path, str | os.PathLike) else ""


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
