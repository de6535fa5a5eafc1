"""How far reviews or gold lists agree, and one list from those that do not."""

import logging
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pandas as pd

from termlab.candidates import Phrases, TermIndex
from termlab.corpus import cell, reading, tables_of
from termlab.display import text_table
from termlab.errors import TermlabError, choose
from termlab.evaluation.gold import GoldStandard, read_gold
from termlab.evaluation.metrics import ratio
from termlab.evaluation.naming import Lists
from termlab.files import PathLike, written_whole
from termlab.termbase import DecisionLog, Entry, TermList, unguard, write_glossary
from termlab.termbase.decisions import TEXTS

log = logging.getLogger(__name__)

ANSWERS = dict.fromkeys(["accept", "yes", "y", "true", "1"], True)
ANSWERS |= dict.fromkeys(["reject", "no", "n", "false", "0"], False)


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
        gold = (
            reviews
            if isinstance(reviews, GoldStandard)
            else GoldStandard(read_gold(reviews, lang=lang))
        )
        if len(gold.lists) < 2:
            raise TermlabError("agreement is between reviews or gold lists; give two or more")
        self.lang, self.files, is_wanted = (
            gold.language.code,
            gold.lists,
            iter(gold.is_wanted),
        )
        judged = []
        for one in gold.lists.values():
            wanted = [Entry(row.term) for row in one.rows if next(is_wanted)]
            judged.append(one.judged or wanted)
        judged.append([Entry(term, selected=False) for term in seen])
        keys = [
            gold.keys_of(Phrases(map(_stored, rows), gold.language)).tolist() for rows in judged
        ]
        # Two spellings that one review decides differently are two terms in all of them.
        pairs = [list(zip(*both, strict=True)) for both in zip(keys, judged, strict=True)]
        decided = [{(key, row.selected) for key, row in some} for some in pairs]
        apart = {key for some in decided for key, accept in some if (key, not accept) in some}
        items = [
            {_stored(row) if key in apart else key: row for key, row in some} for some in pairs
        ]
        self._entries: dict[Hashable, Entry] = {}
        for item, row in (pair for some in items for pair in some.items()):
            self._entries.setdefault(item, row)
        self._votes = {
            name: dict.fromkeys(() if one.judged else self._entries, False)
            | {item: row.selected for item, row in some.items()}
            for (name, one), some in zip(gold.lists.items(), items, strict=False)
        }

    @property
    def table(self) -> pd.DataFrame:
        """A row per pair, on the terms that both have judged. `kappa` is Cohen's, by NLTK."""
        from nltk.metrics.agreement import AnnotationTask

        rows = []
        for (name, one), (other, two) in combinations(self._votes.items(), 2):
            if not (votes := [(one[item], two[item]) for item in one if item in two]):
                raise TermlabError(f"{name} and {other} have judged no term in common")
            cells = Counter(votes)
            shared, differ = cells[True, True], cells[True, False] + cells[False, True]
            labels = [(coder, at, pair[coder]) for coder in (0, 1) for at, pair in enumerate(votes)]
            rows.append(
                {"list": name, "other": other, "judged by both": len(votes), "differ": differ}
                | {
                    "terms": shared + cells[True, False],
                    "other's terms": shared + cells[False, True],
                }
                | {"shared": shared, "Jaccard": ratio(shared, shared + differ)}
                | {"F1": ratio(2 * shared, 2 * shared + differ)}
                | {"kappa": AnnotationTask(labels).kappa() if differ else 1.0}
            )
        return pd.DataFrame(rows)

    def disagreements(self) -> pd.DataFrame:
        """List the terms that one accepts and another rejects, with a column for your decision."""
        words = {True: "accept", False: "reject", None: ""}
        rows = [
            [_stored(row), *(words[votes.get(item)] for votes in self._votes.values()), ""]
            for item, row in self._entries.items()
            if len(self._opinions(item)) > 1
        ]
        return pd.DataFrame(rows, columns=["term", *self._votes, "decision"])

    def settle(
        self, decisions: Mapping[str, bool] | pd.DataFrame | PathLike, into: PathLike | None = None
    ) -> TermList:
        """Return the joint list, and write it `into` a glossary, or a new review if that is a .db.

        `decisions` maps terms to True or False, or is the table of disagreements with its last
        column filled in. A disagreement that it leaves open is left out.
        """
        answers, items = _read_decisions(decisions), list(self._entries)
        index = TermIndex.of([[_stored(row)] for row in self._entries.values()], self.lang)
        settled = {item: self._opinions(item) for item in items}
        for term, at in zip(answers, index.find(answers).tolist(), strict=True):
            if at < 0:
                raise TermlabError(f"none of the reviews has judged {term!r}; check its spelling")
            settled[items[at]] = {answers[term]}
        judged = [
            replace(self._entries[item], selected=True in one)
            for item, one in settled.items()
            if len(one) == 1
        ]
        if still_open := len(items) - len(judged):
            log.warning("%d disagreement(s) are still open, and left out", still_open)
        accepted = tuple(row for row in judged if row.selected)
        if into and Path(into).suffix.lower() == ".db":
            with written_whole(Path(into).expanduser(), self) as draft:
                DecisionLog(draft, self.lang).record(
                    {"term": _stored(row), "accepted": row.selected, "form": row.term}
                    | {name: row[name] for name in TEXTS if row[name]}
                    for row in judged
                )
        elif into:
            write_glossary(accepted, into, lang=self.lang, inputs=self)
        return TermList(accepted, "settled", judged=tuple(judged))

    def __repr__(self) -> str:
        return text_table(self.table.to_dict("records"))

    def _opinions(self, item: Hashable) -> set[bool]:
        return {votes[item] for votes in self._votes.values() if item in votes}


def _stored(row: Entry) -> str:
    """Return the term as it was put to the reviewer, before any edit."""
    return row.forms[0] if row.forms else row.term


def _read_decisions(given: Mapping[str, bool] | pd.DataFrame | PathLike) -> dict[str, bool]:
    if isinstance(given, Mapping):
        pairs = list(given.items())
    elif isinstance(given, pd.DataFrame):
        pairs = list(zip(given.iloc[:, 0], given.iloc[:, -1].fillna(""), strict=True))
    else:
        with reading(Path(given).expanduser()) as file:
            table = next(iter(tables_of(file, ("term", "decision"))))
            term, answer = table.column("term"), table.column("decision")
            pairs = [(unguard(cell(row, term)), cell(row, answer)) for _, row in table.rows]
    words = {term: str(answer).strip().lower() for term, answer in pairs}
    return {term: choose(ANSWERS, word, "decision") for term, word in words.items() if word}
