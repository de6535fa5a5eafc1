"""A run: one system's list, matched against a gold standard."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from numbers import Integral

import numpy as np

from termlab.arrays import Array, column, group, ranges, run_starts, starts_of
from termlab.errors import TermlabError
from termlab.evaluation.gold import GoldStandard
from termlab.ranking import Ranking
from termlab.termbase import TermList

System = Ranking | TermList
Spell = Callable[[Array], list[str]]


@dataclass(frozen=True, eq=False)
class Run:
    """One entry per rank. No key stands twice, so a gold term is found at most once."""

    system: System
    keys: Array
    hits: Array
    cut_off: int
    spell: Spell
    """Returns the candidates at some places, counted from 0."""


def check_top(top: int | None) -> int | None:
    if top is not None and not (isinstance(top, Integral) and top >= 1):
        raise TermlabError(f"top must be a whole number from 1 up, not {top!r}")
    return top


def match_system(system: System, gold: GoldStandard, top: int | None) -> Run:
    """Rank each distinct form (strict) or each distinct row (lemma) where it first stands."""
    keys, row, spell = _forms(system, gold) if gold.match == "strict" else _rows(system, gold)
    kept = np.sort(group(keys)[0])
    if gold.length != "all":
        phrases = (
            _as_written(system, row[kept])
            if isinstance(system, Ranking) and gold.match != "strict"
            else spell(kept)
        )
        wanted = map(gold.has_wanted_length, keys[kept].tolist(), phrases)
        kept = kept[np.fromiter(wanted, bool)]
    if isinstance(system, Ranking):
        selected = system.selected
    else:
        selected = column(lambda listed: listed.selected, system.rows)
    cut_off = int(selected[row[kept]].sum()) if top is None else min(top, len(kept))
    hits = np.isin(keys[kept], gold.keys)
    return Run(system, keys[kept], hits, cut_off, lambda places: spell(kept[places]))


def _as_written(ranking: Ranking, ranks: Array) -> list[str]:
    """Return each rank's commonest form, which is far quicker to find than its citation form."""
    counts, rows = ranking.counts, ranking.rows[ranks]
    return counts.quote(counts.start[rows], counts.start[rows] + counts.length[rows])


def _forms(system: System, gold: GoldStandard) -> tuple[Array, Array, Spell]:
    """Return a key for each form of each row, its row, and a way to spell it."""
    forms = system.forms if isinstance(system, Ranking) else [row.forms for row in system.rows]
    flat = list(chain.from_iterable(forms))
    row = np.repeat(np.arange(len(forms)), column(len, forms, int))
    return gold.keys_of(flat), row, lambda places: [flat[at] for at in places.tolist()]


def _rows(system: System, gold: GoldStandard) -> tuple[Array, Array, Spell]:
    """Return a key for each row, the rows, and a way to spell them."""
    rows = np.arange(len(system))
    if isinstance(system, Ranking):
        chosen = _one_key_per_row(*_keys_in_text(system), gold)
        return chosen, rows, lambda places: system.counts.citation_forms(system.rows[places])
    spellings = [dict.fromkeys((*listed.forms, listed.term)) for listed in system.rows]
    keys = gold.keys_of(list(chain.from_iterable(spellings)))
    chosen = _one_key_per_row(keys, np.repeat(rows, column(len, spellings, int)), gold)
    return chosen, rows, lambda places: [system.rows[at].term for at in places.tolist()]


def _one_key_per_row(keys: Array, row: Array, gold: GoldStandard) -> Array:
    """Of a row's keys, take a gold term that no earlier row took, else any, else its first key."""
    chosen, correct = keys[run_starts(row)], np.isin(keys, gold.keys)
    chosen[row[correct]] = keys[correct]
    taken, settled = set(), -1
    for at, key in zip(row[correct].tolist(), keys[correct].tolist(), strict=True):
        if at != settled and key not in taken:
            chosen[at], settled = key, at
            taken.add(key)
    return chosen


def _keys_in_text(ranking: Ranking) -> tuple[Array, Array]:
    """Return the keys of each rank's forms, the commonest first, without building a string."""
    counts, rows = ranking.counts, ranking.rows
    keys, term, key = counts.normal_forms
    sizes = np.bincount(term)
    commonest = counts.normal_keys(counts.start[rows], counts.length[rows])
    every = keys[key[ranges(starts_of(sizes)[rows], sizes[rows])]]
    first = starts_of(sizes[rows])
    return np.insert(every, first, commonest), np.repeat(np.arange(len(rows)), sizes[rows] + 1)
