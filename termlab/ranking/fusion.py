"""Fusing any rankings by rank: termlab's own, and other tools' lists."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from termlab.arrays import Array, number
from termlab.candidates import term_keys
from termlab.errors import TermlabError
from termlab.measures import fuse
from termlab.ranking.ranking import Ranking
from termlab.termbase import Entry, TermList, read_terms


def vote(rankings: Iterable[Any], *, lang: str | None = None) -> TermList:
    """Fuse rankings, files and lists of strings into one list, by Borda count.

    The terms that a list lacks share its last places. Inflected forms meet where the language is
    known, from `lang` or from a `Ranking`; otherwise only letter case is ignored. As many terms
    are selected as the lists select on average.

    >>> list(vote([["rotor", "wind farm", "hub"], ["wind farms", "hub", "rotor"]], lang="en"))
    ['wind farm', 'rotor', 'hub']
    """
    sources = [] if isinstance(rankings, str | Path | Ranking | TermList) else list(rankings)
    if len(sources) < 2:
        raise TermlabError("vote needs a list of two or more rankings, files or lists of terms")
    own = (one.counts.language.code for one in sources if isinstance(one, Ranking))
    lang = lang or next(own, None)
    lists = [_rows(source, lang) for source in sources]
    rows = [row for some in lists for row in some]
    keys, term = number(_identities(lists, lang))

    by_list = np.split(term, np.cumsum([len(some) for some in lists[:-1]]))
    scores = fuse(_ballot(ranked, len(keys)) for ranked in by_list)
    same: list[list[Entry]] = [[] for _ in keys]
    for index, row in zip(term.tolist(), rows, strict=True):
        same[index].append(row)
    selected = sum(row.selected for row in rows) / len(lists)
    fused = (
        replace(
            same[index][0],
            forms=tuple({form: None for row in same[index] for form in row.forms}),
            selected=place < selected,
            score=float(scores[index]),
        )
        for place, index in enumerate(np.argsort(-scores, kind="stable").tolist())
    )
    return TermList(tuple(fused), "vote")


def _identities(lists: list[list[Entry]], lang: str | None) -> Iterator[Hashable]:
    """Yield equal values for the same term. Rows that a ranking holds apart stay apart."""
    # With no language, simplemma has no dictionary, and so no word loses its inflection.
    keys = [term_keys((row.term for row in rows), lang or "und").tolist() for rows in lists]
    apart = set()
    for rows, own in zip(lists, keys, strict=True):
        if any(row.score is not None for row in rows):
            apart |= {key for key, times in Counter(own).items() if times > 1}
    for row, key in zip(chain(*lists), chain(*keys), strict=True):
        yield row.term if key in apart else key


def _rows(source: Any, lang: str | None) -> list[Entry]:
    if not isinstance(source, Ranking):
        return list(read_terms(source, lang=lang).rows)
    return source.entries()


def _ballot(ranked: Array, size: int) -> Array:
    """Score each of so many terms by its best place in a list, and those that it lacks 0."""
    scores = np.zeros(size, np.int64)
    np.maximum.at(scores, ranked, np.arange(len(ranked), 0, -1))
    return scores
