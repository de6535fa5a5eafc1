"""Which lists the user's systems or gold standards stand for."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from termlab.errors import TermlabError
from termlab.ranking import PRESETS, Ranking
from termlab.termbase import TermList

LIST_SUFFIXES = (".txt", ".tsv", ".csv", ".jsonl", ".tbx", ".xlsx")


def name_lists(lists: Any, kind: str) -> dict[str, Any]:
    """Name one list or several: a mapping has names, and a path or a ranking lends its own."""
    if isinstance(lists, Mapping):
        named = {str(name): source for name, source in lists.items()}
    else:
        sources = lists if _are_several(lists) else [lists]
        named = {}
        for number, source in enumerate(sources, 1):
            name = _tell_apart(source, sources) or kind
            named[f"{name} {number}" if name in named else name] = source
    if not named or not all(map(_is_list, named.values())):
        raise TermlabError(
            f"a {kind} must be a ranking, a path or a list of strings; "
            "pass one, a list of them, or a mapping from names to them"
        )
    return named


def _are_several(lists: Any) -> bool:
    """Tell a list of lists or of paths from a list of terms."""
    if not isinstance(lists, list | tuple) or not lists:
        return False
    holds_lists = any(not isinstance(item, str | float) for item in lists)
    return holds_lists or all(map(_is_path, map(str, lists)))


def _is_path(text: str) -> bool:
    return text.lower().endswith(LIST_SUFFIXES) or (len(text) < 250 and Path(text).is_file())


def _is_list(source: Any) -> bool:
    if isinstance(source, list | tuple):  # not a pair of a term and its score
        return all(isinstance(item, str) or item != item for item in source)
    return isinstance(source, Iterable | os.PathLike)


def _tell_apart(source: Any, sources: Sequence[Any]) -> str:
    """Add to a name that several lists have what sets this one apart: its settings or folder."""
    name = _own_name(source)
    namesakes = [other for other in sources if other is not source and _own_name(other) == name]
    if namesakes and isinstance(source, str | os.PathLike):
        return Path(*Path(source).parts[-2:]).as_posix()
    theirs = [other.signature.split("|") for other in namesakes if isinstance(other, Ranking)]
    settings = source.signature.split("|") if theirs and isinstance(source, Ranking) else []
    return " ".join([name, *(one for one in settings if not all(one in some for some in theirs))])


def _own_name(source: Any) -> str:
    if isinstance(source, Ranking):
        preset, measure = source.settings.preset, source.measure.name
        is_preset = preset and PRESETS[preset](source.counts.language).measure == measure
        return str(preset) if is_preset else measure
    if isinstance(source, TermList):
        return source.name
    return Path(source).stem if isinstance(source, str | os.PathLike) else ""
