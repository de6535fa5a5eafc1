"""Which lists the user's systems or gold standards stand for."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from termlab.errors import TermlabError
from termlab.glossary import TermList, read_terms
from termlab.ranking import Ranking

System = Ranking | TermList
LIST_SUFFIXES = (".txt", ".tsv", ".csv", ".jsonl", ".tbx", ".xlsx")


def name_lists(lists: Any, kind: str) -> dict[str, Any]:
    """Name one list or several: a mapping has names, and a path or a ranking lends its own."""
    if isinstance(lists, Mapping):
        named = {str(name): source for name, source in lists.items()}
    else:
        named = {}
        for number, source in enumerate(lists if _are_several(lists) else [lists], 1):
            name = _own_name(source) or kind
            named[f"{name} {number}" if name in named else name] = source
    if not named or not all(map(_is_list, named.values())):
        raise TermlabError(
            f"a {kind} must be a ranking, a path or a list of strings; "
            "pass one, a list of them, or a mapping from names to them"
        )
    return named


def read_system(source: Any, lang: str | None) -> System:
    return source if isinstance(source, Ranking) else read_terms(source, lang=lang)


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


def _own_name(source: Any) -> str:
    if isinstance(source, Ranking):
        return source.settings.get("preset") or source.measure.name
    if isinstance(source, TermList):
        return source.name
    return Path(source).stem if isinstance(source, str | os.PathLike) else ""
