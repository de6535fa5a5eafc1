"""A review: the user's decisions on a ranking's terms, and what to decide next."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from termlab.arrays import Array, find
from termlab.errors import TermlabError
from termlab.ranking import Ranking, make_entries
from termlab.review.reranking import Reranker
from termlab.termbase import (
    Decision,
    DecisionLog,
    Entry,
    TermList,
    check_format,
    write_glossary,
)

if TYPE_CHECKING:
    import pandas as pd


class Translations(Protocol):
    """What a review needs of an alignment."""

    @property
    def target_lang(self) -> str: ...

    def translate(self, rows: Array, *, examples: bool = False) -> list[dict[str, Any]]: ...


class Review:
    """Decisions go to the file at once, and re-rank the terms that are still undecided.

    The file serves any later ranking in the same language. Given an alignment in place of a
    ranking, the review carries its translations. A term is a string or a row of the counts.
    """

    def __init__(self, terms: Any, path: str | Path) -> None:
        self.ranking: Ranking = getattr(terms, "ranking", terms)
        if not isinstance(self.ranking, Ranking):
            raise TermlabError("a review needs the result of extract or align, then its own file")
        self.translations: Translations | None = None if terms is self.ranking else terms
        self._counts = self.ranking.counts
        self._log = DecisionLog(path, self._counts.language.code)
        if self.translations is not None:
            self._log.target_lang(self.translations.target_lang)
        self._own_changes: list[int] = []
        self._known_rows: dict[str, int] = {}

    @property
    def path(self) -> Path:
        return self._log.path

    def next(self, count: int = 20) -> list[str]:
        """Return the undecided terms that are now on top."""
        rows = self.upcoming(count)
        terms = self._counts.citation_forms(rows)
        self._known_rows.update(zip(terms[::-1], rows[::-1].tolist(), strict=True))
        return terms

    def upcoming(self, count: int) -> Array:
        """Return the rows of the undecided terms that are now on top."""
        verdicts = {row: one.accepted for row, one in self.by_row().items()}
        decided = [row for row, accepted in verdicts.items() if accepted is not None]
        rows, accepted = np.array(decided, int), np.array([verdicts[row] for row in decided], bool)
        order = self._reranker.order(rows, accepted)[: count + len(rows)]
        return order[~np.isin(order, rows)][:count]

    def decide(self, term: str | int, accept: bool = True, **edits: str) -> None:
        """Accept or reject a term, with any of the edits that `edit` takes.

        An accepted pair keeps the translation that was proposed, whatever the memory says later.
        """
        self._record(term, bool(accept), **edits)

    def edit(self, term: str | int, **edits: str | None) -> None:
        """Set a term's `form`, `translation` or `note`. An empty string clears it."""
        self._record(term, None, **edits)

    def undo(self) -> str | None:
        """Take back the last change made here, or else the file's last, and return its term."""
        return self._log.take_back(self._own_changes.pop() if self._own_changes else None)

    def decisions(self) -> list[Decision]:
        """Return all that the file holds, the newest last, also for terms outside this corpus."""
        return self._log.decisions()

    def by_row(self) -> dict[int, Decision]:
        return {row: decision for row, decision in self._located() if row >= 0}

    @property
    def accepted(self) -> list[str]:
        return [one.form or one.term for one in self.decisions() if one.accepted]

    @property
    def rejected(self) -> list[str]:
        return [one.form or one.term for one in self.decisions() if one.accepted is False]

    def gold(self) -> TermList:
        """Return the accepted terms as a gold list."""
        rows = (Entry(entry.term, tuple(entry.forms)) for entry in self.entries())
        return TermList(tuple(rows), self.path.stem)

    def entries(self, *, examples: bool = False) -> list[Entry]:
        """Return the accepted terms by score, and then those that this corpus lacks."""
        scores = self.ranking.all_scores
        accepted = [(row, one) for row, one in self._located() if one.accepted]
        accepted.sort(key=lambda pair: -scores[pair[0]] if pair[0] >= 0 else np.inf)
        rows = np.array([row for row, _ in accepted if row >= 0], int)
        entries = make_entries(self._counts, rows, scores[rows], rows >= 0, examples=examples)
        if self.translations is not None:
            pairs = self.translations.translate(rows, examples=examples)
            entries = [replace(entry, **pair) for entry, pair in zip(entries, pairs, strict=True)]
        for rank, (_, one) in enumerate(accepted[len(rows) :], len(rows) + 1):
            entries.append(Entry(one.term, [one.term], True, 0.0, rank, frequency=0, documents=0))
        return [_edited(entry, one) for entry, (_, one) in zip(entries, accepted, strict=True)]

    def to_frame(self) -> "pd.DataFrame":
        """Return the decisions as a table."""
        import pandas as pd

        rows = [one._replace(translation=one.translation or "") for one in self.decisions()]
        return pd.DataFrame(rows, columns=list(Decision._fields)).drop(columns="key")

    def export(
        self, path: str | Path, *, format: str | None = None, target_lang: str | None = None
    ) -> None:
        """Write the accepted terms. `target_lang` is the translations' language, if typed."""
        write_glossary(
            self.entries(examples=check_format(path, format).examples),
            path,
            lang=self._counts.language.code,
            target_lang=target_lang or self._log.target_lang(),
            format=format,
            signature=self.ranking.signature,
        )

    def __repr__(self) -> str:
        return f"<Review: {len(self.accepted)} accepted, {len(self.rejected)} rejected>"

    @cached_property
    def _reranker(self) -> Reranker:
        return Reranker(self.ranking)

    def _record(
        self,
        term: str | int,
        accepted: bool | None,
        *,
        form: str | None = None,
        translation: str | None = None,
        note: str | None = None,
    ) -> None:
        row, known = self._identify(term)
        is_untranslated = translation is None and known.translation is None
        if accepted and is_untranslated and row >= 0 and self.translations is not None:
            translation = self.translations.translate(np.array([row]))[0]["translation"] or None
        change = self._log.record(known.term, known.key, accepted, form, translation, note)
        self._own_changes.append(change)

    def _identify(self, term: str | int) -> tuple[int, Decision]:
        """Return a term's row or -1, and what the file holds of it or is to."""
        row = self._rows_of([term])[0] if isinstance(term, str) else int(term)
        for place, decision in self._located():
            if place == row >= 0 or (row < 0 and term in (decision.term, decision.form)):
                return place, decision
        if row < 0:
            raise TermlabError(f"{term!r} is not a candidate in this corpus; see next()")
        text = self._counts.citation_forms(np.array([row]))[0]
        return row, Decision(text, int(self._counts.keys[row]))

    def _located(self) -> list[tuple[int, Decision]]:
        """Pair each decision with its row, or -1. If its key has changed, its string finds it."""
        decisions = self._log.decisions()
        rows = find(self._counts.keys, np.array([one.key for one in decisions], np.uint64))
        lost = np.flatnonzero(rows < 0)
        rows[lost] = self._rows_of([decisions[index].term for index in lost])
        rows[lost[np.isin(rows[lost], np.delete(rows, lost))]] = -1
        return list(zip(rows.tolist(), decisions, strict=True))

    def _rows_of(self, terms: list[str]) -> list[int]:
        if new := [term for term in terms if term not in self._known_rows]:
            self._known_rows.update(zip(new, self._counts.find(new).tolist(), strict=True))
        return [self._known_rows[term] for term in terms]


def _edited(entry: Entry, decision: Decision) -> Entry:
    entry.term, entry.note = decision.form or entry.term, decision.note
    if decision.translation not in (None, entry.translation):
        entry.translation = decision.translation or ""
        entry.translation_forms, entry.confidence = (), None
        entry.alternatives = [one for one in entry.alternatives if one != entry.translation]
    return entry
