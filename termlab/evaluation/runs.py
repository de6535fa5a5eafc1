"""A run: one system's list, matched against a gold standard."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from termlab.arrays import Array, column, group, is_among, ranges, starts_of
from termlab.candidates import Phrases, Quotations, TermIndex
from termlab.evaluation.gold import GoldStandard
from termlab.ranking import Ranking
from termlab.termbase import TermList
from termlab.words import normal_forms

System = Ranking | TermList


@dataclass(frozen=True, eq=False)
class Run:
    """One entry per rank. No key stands twice, so a gold term is found at most once."""

    system: System
    keys: Array
    hits: Array
    cut_off: int
    row: Array
    """The system's row."""
    form: Array | None
    """Under strict matching, which of that row's forms."""
    place: dict[int, int]
    """The rank (from 0) of each gold term's key. That rank may count for another gold term."""

    @property
    def selected(self) -> list[str]:
        return self.spell(np.arange(self.cut_off))

    def spell(self, places: Array, *, as_written: bool = False) -> list[str]:
        """Return the candidates at some places: `as_written`, in their commonest form."""
        system, rows = self.system, self.row[places]
        if self.form is None and not as_written:
            return _terms(system, rows)
        if isinstance(system, Ranking):
            forms = system.counts.spellings(system.rows[rows])
        else:
            forms = [list(_forms(system, row)) for row in rows.tolist()]
        which = np.zeros_like(rows) if self.form is None else self.form[places]
        return [some[at] for some, at in zip(forms, which.tolist(), strict=True)]


def match_system(system: System, gold: GoldStandard, top: int | None) -> Run:
    """Rank each distinct form (strict) or each distinct row (lemma) where it first stands."""
    spellings, at, sizes = _spellings(system, gold)
    row, first = np.repeat(np.arange(len(system)), sizes), starts_of(sizes)
    keys, found = gold.keys_of(spellings)[at], []
    if gold.match == "lemma":
        pairs = _look_up(system, gold, TermIndex.for_queries(gold.phrases, spellings, at, row))
        keys, at, row = keys[first], at[first], row[first]
        found = sorted(pairs[keys[pairs[:, 0]] != gold.keys[pairs[:, 1]]].tolist())
        _give_gold_keys(keys, found, gold)
    kept = np.sort(group(keys)[0])
    hits = is_among(keys[kept], gold.keys)
    if gold.length != "all":
        fits = spellings.has_space[at[kept]] == (gold.length == "multi")
        fits = hits | fits & ~is_among(keys[kept], gold.keys_of_other_length)
        kept, hits = kept[fits], hits[fits]

    place = dict(zip(keys[kept[hits]].tolist(), np.flatnonzero(hits).tolist(), strict=True))
    for one, term in found:
        place.setdefault(int(gold.keys[term]), place[int(keys[one])])
    if isinstance(system, Ranking):
        selected = system.selected
    else:
        selected = np.array([one.selected for one in system.rows], bool)
    cut_off = int(selected[row[kept]].sum()) if top is None else min(top, len(kept))
    form = kept - first[row[kept]] if gold.match == "strict" else None
    return Run(system, keys[kept], hits, cut_off, row[kept], form, place)


def _spellings(system: System, gold: GoldStandard) -> tuple[Phrases | Quotations, Array, Array]:
    """Return some spellings, the places of the rows' forms among them, and how many each has."""
    if isinstance(system, Ranking):
        forms, quotations = system.counts.quotations
        sizes = np.diff(forms.bounds)[system.rows]
        return quotations, ranges(forms.bounds[system.rows], sizes), sizes
    listed = [_forms(system, row) for row in range(len(system))]
    phrases = Phrases(chain.from_iterable(listed), gold.language)
    return phrases, np.arange(len(phrases.texts)), column(len, listed, int)


def _look_up(system: System, gold: GoldStandard, forms: TermIndex) -> Array:
    """Pair rows with the gold terms that find them: by a form, or else by the citation form."""
    rows = forms.find(gold.phrases)
    is_missing = (gold.term >= 0) & ~np.isin(gold.term, gold.term[rows >= 0])
    if isinstance(system, Ranking):
        # Citation forms are slow to build, so take only those of rows that have the same words.
        keys, row, key = system.counts.normal_forms
        alike = row[is_among(keys, gold.phrases.keys(normal_forms)[is_missing])[key]]
        alike = np.append(alike, system.counts.find(gold.phrases)[is_missing])
        at = np.flatnonzero(np.isin(system.rows, alike))
    else:
        at = np.flatnonzero([row.term not in row.forms for row in system.rows])
    cited = TermIndex.of([[term] for term in _terms(system, at)], gold.language.code)
    rows[is_missing] = np.append(at, [-1])[cited.find(gold.phrases)[is_missing]]
    return np.c_[rows, gold.term][(rows >= 0) & (gold.term >= 0)]


def _give_gold_keys(keys: Array, found: list[list[int]], gold: GoldStandard) -> None:
    """Give a row the key of a gold term that found it, unless it is already the first row to
    count for one."""
    own = np.flatnonzero(is_among(keys, gold.keys))[::-1]
    first = dict(zip(keys[own].tolist(), own.tolist(), strict=True))
    for row, term in found:
        if first.get(int(keys[row])) != row:
            keys[row] = key = int(gold.keys[term])
            first[key] = min(first.get(key, row), row)


def _forms(system: TermList, row: int) -> Sequence[str]:
    return system.rows[row].forms or [system.rows[row].term]


def _terms(system: System, rows: Array) -> list[str]:
    if isinstance(system, Ranking):
        return system.counts.citation_forms(system.rows[rows])
    return [system.rows[row].term for row in rows.tolist()]
