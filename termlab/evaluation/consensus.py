"""How far reviews or gold lists agree, and one list from those that do not."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from termlab.candidates import Phrases, TermIndex
from termlab.corpus import cell, reading, tables_of
from termlab.errors import TermlabError, choose
from termlab.evaluation.gold import GoldStandard
from termlab.evaluation.metrics import ratio
from termlab.evaluation.naming import Lists
from termlab.files import PathLike, written_whole
from termlab.termbase import NO, YES, DecisionLog, Entry, TermList, unguard, write_glossary
from termlab.termbase.decisions import TEXTS

log = logging.getLogger(__name__)

ANSWERS = {word: word in {"accept", *YES} for word in ("accept", "reject", *sorted(YES | NO))}
COLUMNS = ["list", "other", "judged by both", "differ", "terms", "other's terms", "shared"]
COLUMNS += ["Jaccard", "F1", "kappa"]


class Agreement:
    """The decisions of two or more reviews, or gold lists, term by term.

    A review has judged what it accepts or rejects. A list has no rejects, so it is taken to reject
    the others' terms, and those of `seen`.

    >>> list(Agreement([["hub", "rotors"], ["rotor"]], lang="en").disagreements().iloc[0])
    ['hub', 'accept', 'reject', '']
    """

    def __init__(
        self, reviews: Lists | GoldStandard, *, lang: str | None = None, seen: Iterable[str] = ()
    ) -> None:
        gold = reviews if isinstance(reviews, GoldStandard) else GoldStandard(reviews, lang)
        if len(gold.lists) < 2:
            raise TermlabError("agreement is between reviews or gold lists; give two or more")
        self.lang, self.files = gold.language.code, gold.lists
        is_wanted, judged = iter(gold.is_wanted), []
        for name, one in gold.lists.items():
            wanted = [Entry(row.term) for row in one.rows if next(is_wanted)]
            judged += [(name, _stored(row), row.selected, row) for row in one.judged or wanted]
        judged += [("", term, False, Entry(term)) for term in seen]
        rows = pd.DataFrame(judged, columns=["by", "term", "accepted", "entry"])
        key = pd.Series(gold.keys_of(Phrases(rows["term"], gold.language))).astype(str)
        # Two spellings that one review decides differently are two terms in all of them.
        is_split = rows.groupby(["by", key])["accepted"].transform("nunique") > 1
        rows["item"] = pd.factorize(key.mask(key.isin(key[is_split]), rows["term"]))[0]
        by_accepted = rows.sort_values("accepted", ascending=False, kind="stable")
        self._entries = by_accepted.groupby("item")["entry"].first()
        votes = rows.groupby(["item", "by"])["accepted"].first().astype("boolean").unstack()
        lists = {name: False for name, one in gold.lists.items() if not one.judged}
        self._votes = votes[list(gold.lists)].fillna(lists).rename_axis(columns=None)
        self._is_open = self._votes.any(axis=1) & ~self._votes.all(axis=1)

    @property
    def table(self) -> pd.DataFrame:
        """A row per pair, on the terms that both have judged. `kappa` is Cohen's, by NLTK."""
        from nltk.metrics.agreement import AnnotationTask

        rows = []
        for pair in combinations(self._votes.columns, 2):
            one, two = both = self._votes[list(pair)].dropna().to_numpy(bool).T
            if not len(one):
                raise TermlabError(f"{pair[0]} and {pair[1]} have judged no term in common")
            shared, differ = (one & two).sum(), (one != two).sum()
            task = AnnotationTask([(*where, vote) for where, vote in np.ndenumerate(both)])
            shares = ratio(shared, shared + differ), ratio(2 * shared, 2 * shared + differ)
            kappa = task.kappa() if differ else 1.0
            rows.append((*pair, len(one), differ, one.sum(), two.sum(), shared, *shares, kappa))
        return pd.DataFrame(rows, columns=COLUMNS)

    def disagreements(self) -> pd.DataFrame:
        """List the terms that one accepts and another rejects, with a column for your decision."""
        words = {True: "accept", False: "reject"}
        rows = (
            [_stored(self._entries[item]), *(words.get(vote, "") for vote in votes), ""]
            for item, *votes in self._votes[self._is_open].itertuples()
        )
        return pd.DataFrame(rows, columns=["term", *self._votes.columns, "decision"])

    def settle(
        self, decisions: Mapping[str, bool] | pd.DataFrame | PathLike, into: PathLike | None = None
    ) -> TermList:
        """Return the joint list, and write it `into` a glossary, or a new review if that is a .db.

        `decisions` maps terms to True or False, or is the table of disagreements with its last
        column filled in. A disagreement that it leaves open is left out.
        """
        answers, entries = _read_decisions(decisions), self._entries.tolist()
        index = TermIndex.of([[_stored(row)] for row in entries], self.lang)
        settled = self._votes.any(axis=1)[~self._is_open].to_dict()
        for term, item in zip(answers, index.find(answers).tolist(), strict=True):
            if item < 0:
                raise TermlabError(f"none of the reviews has judged {term!r}; check its spelling")
            settled[item] = answers[term]
        if still_open := len(entries) - len(settled):
            log.warning("%d disagreement(s) are still open, and left out", still_open)
        judged = [replace(entries[item], selected=bool(settled[item])) for item in sorted(settled)]
        accepted = tuple(row for row in judged if row.selected)
        if into and Path(into).suffix.lower() == ".db":
            with written_whole(into, self) as draft:
                DecisionLog(draft, self.lang).record(
                    {"term": _stored(row), "accepted": row.selected, "form": row.term}
                    | {name: row[name] for name in TEXTS if row[name]}
                    for row in judged
                )
        elif into:
            write_glossary(accepted, into, lang=self.lang, inputs=self)
        return TermList(accepted, "settled", judged=tuple(judged))

    def __repr__(self) -> str:
        return self.table.round(3).to_string(index=False)


def _stored(row: Entry) -> str:
    """Return the term as it was put to the reviewer, before any edit."""
    return row.forms[0] if row.forms else row.term


def _read_decisions(given: Mapping[str, bool] | pd.DataFrame | PathLike) -> dict[str, bool]:
    if isinstance(given, Mapping):
        pairs = list(given.items())
    elif isinstance(given, pd.DataFrame):
        pairs = list(zip(given.iloc[:, 0], given.iloc[:, -1].fillna(""), strict=True))
    else:
        with reading(given) as file:
            table = next(iter(tables_of(file)))
            table.find_header(lambda row, _: "term" in map(str.lower, row))
            term, answer = table.column("term"), table.column("decision")
            pairs = [(unguard(cell(row, term)), cell(row, answer)) for _, row in table.rows]
    words = {term: str(answer).strip().lower() for term, answer in pairs}
    return {term: choose(ANSWERS, word, "decision") for term, word in words.items() if word}
