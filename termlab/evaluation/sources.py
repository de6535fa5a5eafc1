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
        several = isinstance(lists, list | tuple) and lists and not any(map(_is_term, lists))
        named = {}
        for number, source in enumerate(lists if several else [lists], 1):
            name = _own_name(source) or kind
            named[f"{name} {number}" if name in named else name] = source
    if not named or not all(isinstance(one, Iterable | os.PathLike) for one in named.values()):
        raise TermlabError(
            f"a {kind} must be a ranking, a path or a list of strings; "
            "pass one, a list of them, or a mapping from names to them"
        )
    return named


def read_system(source: Any, lang: str | None) -> System:
    return source if isinstance(source, Ranking) else read_terms(source, lang=lang)


def _is_term(item: Any) -> bool:
    if not isinstance(item, str):
        return not isinstance(item, Iterable | os.PathLike)
    return not item.lower().endswith(LIST_SUFFIXES)


def _own_name(source: Any) -> str:
    if isinstance(source, Ranking):
        return source.settings.get("preset") or source.measure.name
    if isinstance(source, TermList):
        return source.name
    return Path(source).stem if isinstance(source, str | os.PathLike) else ""
