"""A review: the user's decisions on a ranking's terms, and what to decide next."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from itertools import islice
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

import numpy as np

from termlab.alignment import Alignment
from termlab.arrays import Array
from termlab.candidates import TermIndex
from termlab.corpus import clean_line, language_tag
from termlab.errors import TermlabError, check_flag, check_number, choose
from termlab.files import PathLike, check_writable
from termlab.ranking import Ranking
from termlab.review.proposals import Proposals
from termlab.review.reranking import Reranker
from termlab.termbase import (
    STATUSES,
    Entry,
    Termbase,
    TermList,
    check_format,
    read_termbase,
    write_glossary,
)
from termlab.termbase.decisions import TEXTS, DecisionLog, Fields
from termlab.termbase.entry import as_text

if TYPE_CHECKING:
    import pandas as pd

LOOK_AHEAD = 200
"""The number of upcoming terms whose proposals are worked out together."""
EDITS = ("form", "translation", "note", "definition", "status", "synonym_of")
KEPT = ("translation", "definition", "kind", "long_form")
"""The proposals that accepting a term stores, so that they outlast the corpus and the memory."""


class Review:
    """Decisions go to the file at once, and re-rank the terms that are still undecided.

    The file serves any later ranking in the same language. Given an alignment in place of a
    ranking, the review carries its translations. A term is a string or a row of the counts.
    """

    def __init__(self, terms: Ranking, path: PathLike) -> None:
        if not isinstance(terms, Ranking):
            raise TermlabError("a review needs the result of extract or align, then its own file")
        self.ranking = terms
        self.translations = terms if isinstance(terms, Alignment) else None
        self.log = DecisionLog(path, self.ranking.counts.language.code)
        if terms.target_lang:
            self.log.set_target_lang(terms.target_lang)
        self.author = uuid4().hex[:12]
        """The window that makes the changes. `undo` takes back only its own."""
        self._counts = self.ranking.counts
        self._found: dict[str, int] = {}
        self._located: tuple[int, dict[int, str]] = 0, {}
        self._proposals = Proposals(terms)
        self._fitted: tuple[dict[int, bool], Array] = {}, self.ranking.rows
        self._background = ThreadPoolExecutor(1)
        self._learning: Future[None] | None = None

    @property
    def path(self) -> Path:
        return self.log.path

    def next(self, count: int = 20) -> list[str]:
        """Return the undecided terms that are now on top."""
        return self._counts.citation_forms(self.upcoming(count))

    def upcoming(self, count: int, *, wait: bool = True) -> Array:
        """Return the rows of the undecided terms that are now on top.

        Without `wait`, the re-ranking runs in the background, and may lag a few decisions behind.
        """
        check_number("count", count, 0, whole=True)
        verdicts = self.verdicts()
        if self._learning and (wait or self._learning.done()):
            learning, self._learning = self._learning, None
            learning.result()
        # One more decision changes little in a long review, so that is refitted less often.
        step = 1 << max(0, len(verdicts).bit_length() - 7)
        used = dict(islice(verdicts.items(), len(verdicts) // step * step))
        if used != self._fitted[0] and wait:
            self._learn(used, verdicts)
        elif used != self._fitted[0] and not self._learning:
            self._learning = self._background.submit(self._learn, used, verdicts)
        return _undecided(self._fitted[1], verdicts, int(count))

    def decide(self, term: str | int, accept: bool = True, **edits: str | None) -> None:
        """Accept or reject a term, with any of the edits that `edit` takes.

        An accepted term keeps the translation and the definition that were proposed.
        """
        check_flag("accept", accept)
        self._record(*self._existing(term), bool(accept), edits)

    def add(self, term: str, **edits: str | None) -> None:
        """Accept any term, whether it is a candidate or not."""
        if not isinstance(term, str) or not any(map(str.isalnum, clean_line(term))):
            raise TermlabError(f"a term needs a letter or a digit, unlike {term!r}")
        text = clean_line(as_text(term))
        stored, row = self.find(text)
        if row >= 0 and stored not in self.log.states and text not in self._spellings(row):
            stored = text  # the user's own spelling
        self._record(stored, row, True, edits)

    def edit(self, term: str | int, **edits: str | None) -> None:
        """Set a term's `form`, `translation`, `definition`, `status`, `note` or `synonym_of`.

        An empty string clears the field. A term that gets a status or a synonym is accepted.
        """
        accepts = bool(edits.get("status") or edits.get("synonym_of"))
        self._record(*self._existing(term), accepts or None, edits)

    def undo(self) -> str | None:
        """Take back the last change made here and return its term, or None if there is none."""
        return self.log.undo(self.author)

    @property
    def accepted(self) -> list[str]:
        return [entry.term for entry in self.decisions() if entry.selected]

    @property
    def rejected(self) -> list[str]:
        return [entry.term for entry in self.decisions() if not entry.selected]

    def decisions(self) -> list[Entry]:
        """Return the file's accepted (`selected`) and rejected terms, the newest last."""
        self.log.refresh()
        return self.log.entries()

    def verdicts(self) -> dict[int, bool]:
        """Return whether each decided row is accepted, the newest last."""
        terms, states = self.terms_by_row().items(), self.log.states
        return {
            row: bool(states[term]["accepted"]) for row, term in terms if "accepted" in states[term]
        }

    def terms_by_row(self) -> dict[int, str]:
        """Return the file's terms that are candidates here."""
        self.log.refresh()
        if self._located[0] != self.log.last_id:
            self._located = self.log.last_id, self._locate(list(self.log.states))
        return self._located[1]

    def find(self, term: str | int) -> tuple[str, int]:
        """Return the text that a term is stored under, or would be, and its row or -1."""
        by_row = self.terms_by_row()
        if isinstance(term, str):
            if term in self.log.states:
                return term, self._found[term] if by_row.get(self._found[term]) == term else -1
            row = int(self._counts.find([term])[0])
            if row < 0:
                stored = list(self.log.states)
                spellings = [(one, self.log.form(one)) for one in stored]
                at = TermIndex.of(spellings, self.log.lang).find([term])[0]
                return self.find(stored[at]) if at >= 0 else (term, -1)
        elif isinstance(term, Integral) and 0 <= term < len(self._counts):
            row = int(term)
        else:
            raise TermlabError(f"a term is a string or a row of the counts, not {term!r}")
        return by_row.get(row) or self.proposal(row).term, row

    def proposal(self, row: int, term: str = "") -> Entry:
        """Return a row's entry without the user's edits, or the term's if the row is -1."""
        if row < 0:
            self._proposals.add_phrases([term])
        elif row not in self._proposals:
            ahead = _undecided(self._fitted[1], self.verdicts(), LOOK_AHEAD)
            self._proposals.add_rows([row, *ahead.tolist()])
        return self._proposals[row if row >= 0 else term]

    def entry(self, term: str, row: int) -> Entry:
        """Return a term that `find` gave as it would be exported: its proposal with the edits."""
        stored, proposed = self.log.entry(term), self.proposal(row, term)
        edits = {name: stored[name] for name in TEXTS if name in self.log.states.get(term, ())}
        is_other = edits.get("translation", proposed.translation) != proposed.translation
        if is_other and row >= 0 and self.translations is not None:
            edits |= self.translations.translate_as(row, stored.translation)
        return replace(proposed, term=stored.term, **edits)

    def entries(self, *, examples: bool = False) -> list[Entry]:
        """Return the accepted terms by score, and then those that are no candidates here."""
        row_of = {term: row for row, term in self.terms_by_row().items()}
        terms = [term for term, state in self.log.states.items() if state.get("accepted")]
        scores = self.ranking.all_scores
        terms.sort(key=lambda term: -scores[row_of[term]] if term in row_of else np.inf)
        self._proposals.add_rows(row_of[term] for term in terms if term in row_of)
        self._proposals.add_phrases([term for term in terms if term not in row_of])
        entries = [self.entry(term, row_of.get(term, -1)) for term in terms]
        for rank, entry in enumerate(entries, 1):
            entry.rank = rank
            if not examples:
                entry.pos = entry.example = entry.example_translation = entry.source = ""
        return entries

    def gold(self) -> TermList:
        """Return the accepted terms as a gold list."""
        rows = (Entry(entry.term, tuple(entry.forms)) for entry in self.entries())
        return TermList(tuple(rows), self.path.stem, judged=tuple(self.decisions()))

    def to_frame(self) -> "pd.DataFrame":
        """Return the decisions and edits as a table, the newest last."""
        import pandas as pd

        self.log.refresh()
        rows = [
            [term, bool(state["accepted"]) if "accepted" in state else None]
            + [state.get(name, "") for name in EDITS]
            for term, state in self.log.states.items()
        ]
        return pd.DataFrame(rows, columns=["term", "accepted", *EDITS])

    def history(self) -> "pd.DataFrame":
        """Return every change that was ever made, the oldest first."""
        import pandas as pd

        self.log.refresh()
        columns = ["id", "time", "author", "term", "undoes", "accepted", *EDITS]
        return pd.DataFrame(self.log.changes, columns=columns).convert_dtypes()

    def export(
        self,
        path: PathLike,
        *,
        format: str | None = None,
        target_lang: str | None = None,
        into: PathLike | Termbase | None = None,
    ) -> None:
        """Write the accepted terms, or the termbase `into` with them merged in.

        `target_lang` is the language of the translations, if they were typed.
        """
        entries = self.entries(examples=check_format(path, format).examples)
        check_writable(path, self.ranking)
        lang, signature = self.log.lang, self.ranking.signature
        target = language_tag(target_lang) if target_lang else self.log.target_lang
        if into is None:
            write_glossary(
                entries, path, lang=lang, target_lang=target, format=format, signature=signature
            )
        else:
            merged = read_termbase(into).merge(TermList(tuple(entries)), lang=lang, target=target)
            merged.export(path, format=format)

    def __repr__(self) -> str:
        return f"<Review: {len(self.accepted)} accepted, {len(self.rejected)} rejected>"

    @cached_property
    def _reranker(self) -> Reranker:
        return Reranker(self.ranking)

    def _learn(self, used: dict[int, bool], verdicts: dict[int, bool]) -> None:
        order = self._reranker.order(np.fromiter(used, int), np.fromiter(used.values(), bool))
        ahead = _undecided(order, verdicts, LOOK_AHEAD).tolist()
        if any(row not in self._proposals for row in ahead[: LOOK_AHEAD // 2]):
            self._proposals.add_rows(ahead)
        self._fitted = used, order

    def _locate(self, terms: list[str]) -> dict[int, str]:
        if new := [term for term in terms if term not in self._found]:
            self._found.update(zip(new, self._counts.find(new).tolist(), strict=True))
        by_row: dict[int, str] = {}
        for term in terms:
            row = self._found[term]
            # Two terms of another corpus may be one here. The one that the text spells wins.
            if row >= 0 and (row not in by_row or term in self._spellings(row)):
                by_row[row] = term
        return by_row

    def _spellings(self, row: int) -> list[str]:
        return self._counts.spellings(np.array([row]))[0]

    def _existing(self, term: str | int) -> tuple[str, int]:
        stored, row = self.find(term)
        if row < 0 and stored not in self.log.history:
            raise TermlabError(f"{term!r} is not a candidate in this corpus; add it first")
        return stored, row

    def _record(
        self, term: str, row: int, accepted: bool | None, edits: dict[str, str | None]
    ) -> None:
        fields: Fields = _checked(edits)
        changes = []
        if fields.get("synonym_of"):
            main, main_row = self._existing(fields["synonym_of"])
            if term in (main, self.log.main_term(main)):
                raise TermlabError(f"{term!r} and {fields['synonym_of']!r} are one concept already")
            fields["synonym_of"] = main
            if not self.log.states.get(main, {}).get("accepted"):
                changes.append(self._change(main, main_row, True, {}))
        if fields or accepted is not None:
            self.log.record([*changes, self._change(term, row, accepted, fields)])

    def _change(self, term: str, row: int, accepted: bool | None, fields: Fields) -> Fields:
        change = {"term": term, "author": self.author, "accepted": accepted}
        if accepted:
            proposed, state = self.proposal(row, term), self.log.states.get(term, {})
            change |= {name: proposed[name] or None for name in KEPT if name not in state}
        return change | fields


def _undecided(order: Array, verdicts: dict[int, bool], count: int) -> Array:
    order = order[: count + len(verdicts)]
    return order[~np.isin(order, list(verdicts))][:count]


def _checked(edits: dict[str, str | None]) -> dict[str, str]:
    """Return the edits that are not None, as text that any format can hold."""
    texts = {}
    for name, value in edits.items():
        choose(dict.fromkeys(EDITS), name, "field")
        if isinstance(value, str):
            texts[name] = "\n".join(map(as_text, value.splitlines())).strip()
        elif value is not None:
            raise TermlabError(f"{name} must be a string, not {value!r}")
    if texts.get("status"):
        choose(dict.fromkeys(STATUSES), texts["status"], "status")
    return texts
