"""A run: one system's list, matched against a gold standard."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

import numpy as np

from termlab.arrays import Array, column, group, ranges
from termlab.evaluation.gold import GoldStandard
from termlab.evaluation.sources import System
from termlab.ranking import Ranking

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


def match_system(system: System, gold: GoldStandard, top: int | None) -> Run:
    """Rank each distinct form (strict) or each distinct row (lemma) where it first stands."""
    keys, row, spell = _forms(system, gold) if gold.match == "strict" else _rows(system, gold)
    kept = np.sort(group(keys)[0])
    if gold.length != "all":
        wanted = map(gold.has_wanted_length, keys[kept].tolist(), spell(kept))
        kept = kept[np.fromiter(wanted, bool)]
    if isinstance(system, Ranking):
        selected = system.selected
    else:
        selected = column(lambda listed: listed.selected, system.rows)
    cut_off = int(selected[row[kept]].sum()) if top is None else min(top, len(kept))
    hits = np.isin(keys[kept], gold.keys)
    return Run(system, keys[kept], hits, cut_off, lambda places: spell(kept[places]))


def _forms(system: System, gold: GoldStandard) -> tuple[Array, Array, Spell]:
    """Return a key for each form of each row, its row, and a way to spell it."""
    forms = system.forms if isinstance(system, Ranking) else [row.forms for row in system.rows]
    flat = list(chain.from_iterable(forms))
    row = np.repeat(np.arange(len(forms)), column(len, forms, int))
    return gold.keys_of(flat), row, lambda places: [flat[at] for at in places.tolist()]


def _rows(system: System, gold: GoldStandard) -> tuple[Array, Array, Spell]:
    """Return one key for each row: that of a gold term among its forms, else its first form's."""
    if isinstance(system, Ranking):
        keys, row = _keys_in_text(system)
    else:
        spellings = [dict.fromkeys((*listed.forms, listed.term)) for listed in system.rows]
        keys = gold.keys_of(list(chain.from_iterable(spellings)))
        row = np.repeat(np.arange(len(system)), column(len, spellings, int))
    rows = np.arange(len(system))
    chosen = keys[np.searchsorted(row, rows)]
    correct = np.isin(keys, gold.keys)
    chosen[row[correct]] = keys[correct]
    found, settled = set(), -1
    for at, key in zip(row[correct].tolist(), keys[correct].tolist(), strict=True):
        if at != settled and key not in found:
            chosen[at], settled = key, at
            found.add(key)

    def spell(places: Array) -> list[str]:
        if isinstance(system, Ranking):
            return system.counts.citation_forms(system.rows[places])
        return [system.rows[at].term for at in places.tolist()]

    return chosen, rows, spell


def _keys_in_text(ranking: Ranking) -> tuple[Array, Array]:
    """Return the keys of each rank's forms, the commonest first, without building a string."""
    counts, rows = ranking.counts, ranking.rows
    keys, term, key = counts.normal_forms
    sizes = np.bincount(term)
    commonest = counts.normal_keys(counts.start[rows], counts.length[rows])
    every = keys[key[ranges((np.cumsum(sizes) - sizes)[rows], sizes[rows])]]
    first = np.cumsum(sizes[rows]) - sizes[rows]
    return np.insert(every, first, commonest), np.repeat(np.arange(len(rows)), sizes[rows] + 1)
