"""The file of a review: a log of changes in SQLite, each committed as it is made.

A change sets some fields of one term, which it names by its text. Nothing is overwritten or
deleted: undoing adds a change that names the one it takes back. So windows can share a file.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from termlab.errors import TermlabError
from termlab.files import PathLike
from termlab.termbase.concepts import serves
from termlab.termbase.entry import Entry

APPLICATION_ID = int.from_bytes(b"trml")
FORMAT_VERSION = 2
TEXTS = ("translation", "definition", "status", "note", "synonym_of", "kind", "long_form")
FIELDS = ("accepted", "form", *TEXTS)
CHANGES = f"""CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    author TEXT,  -- the window that made the change
    term TEXT NOT NULL,
    undoes INTEGER REFERENCES changes,
    accepted INTEGER, form TEXT, {" TEXT, ".join(TEXTS)} TEXT  -- NULL where unchanged
)"""

Fields = dict[str, Any]
"""Values by column, without those that are not set."""


class SaveError(TermlabError):
    """The review's file cannot be read or written."""


class DecisionLog:
    """A review's file, as of the last `refresh`. Reading never writes to it."""

    def __init__(self, path: PathLike, lang: str | None = None) -> None:
        """Open the file. Given a language, check it, or make the file if there is none."""
        self.path = Path(path).expanduser().absolute()
        self.states: dict[str, Fields] = {}
        """What is set of each term, the one changed last at the end."""
        self.changes: list[Fields] = []
        self.history: dict[str, list[Fields]] = {}
        """All changes of each term, the undone ones too."""
        self.last_id = 0
        with self._transaction(create=bool(lang)) as database:
            if lang and _is_empty(database):
                _create(database, lang)
            self._check(database)
        self.refresh()
        if lang not in (None, self.lang):
            raise TermlabError(
                f"{self.path} holds terms in {self.lang}, not {lang}; use another file"
            )

    def refresh(self) -> None:
        """Read the changes that any window has made since the last call."""
        with self._transaction() as database:
            self.lang, *target = (row[0] for row in database.execute("SELECT lang FROM review"))
            changes = _read_changes(database, after=self.last_id)
        self.target_lang: str | None = target[0] if target else None
        for change in changes:
            if change["id"] <= self.last_id:  # a widget's thread has read it meanwhile
                continue
            term, self.last_id = change["term"], change["id"]
            self.changes.append(change)
            self.history.setdefault(term, []).append(change)
            self.states.pop(term, None)
            if state := _state(self.history[term]):
                self.states[term] = state

    def set_target_lang(self, lang: str) -> None:
        """Store the language of the translations, or check it. The first one is kept for good."""
        if self.target_lang is None:
            with self._transaction() as database:
                only_once = "INSERT INTO review SELECT ? WHERE (SELECT count(*) FROM review) = 1"
                database.execute(only_once, [lang])
            self.refresh()
        if not serves(self.target_lang or lang, lang):
            raise TermlabError(
                f"{self.path} holds translations in {self.target_lang}, not {lang}; "
                "use another file"
            )

    def record(self, changes: Iterable[Fields]) -> None:
        """Store all these changes or none. Each has a `term`, and any of `FIELDS`."""
        with self._transaction() as database:
            database.execute("BEGIN IMMEDIATE")
            if self._check(database) == 1:
                changes = [*_read_changes(database, after=0), *changes]
                database.execute("DROP TABLE changes")
                _create_changes(database)
            for change in changes:
                columns, marks = ", ".join(change), ", ".join("?" * len(change))
                insert = f"INSERT INTO changes ({columns}) VALUES ({marks})"
                database.execute(insert, list(change.values()))
        self.refresh()

    def undo(self, author: str) -> str | None:
        """Take back this author's last change and return its term, or None if there is none."""
        own = _in_force([change for change in self.changes if change.get("author") == author])
        if not own:
            return None
        last = own[-1]
        self.record([{"term": last["term"], "undoes": last["id"], "author": author}])
        return last["term"]

    def entries(self) -> list[Entry]:
        """Return the accepted terms, which are `selected`, and the rejected ones."""
        return [self.entry(term) for term, state in self.states.items() if "accepted" in state]

    def entry(self, term: str) -> Entry:
        """Return what is stored of a term. A synonym names the main term of its concept."""
        state = self.states.get(term, {})
        texts = {name: state[name] for name in TEXTS if name in state}
        main = self.main_term(term)
        texts["synonym_of"] = "" if main == term else self.form(main)
        forms = tuple(dict.fromkeys([term, self.form(term)]))
        return Entry(self.form(term), forms, bool(state.get("accepted")), **texts)

    def form(self, term: str) -> str:
        return self.states.get(term, {}).get("form") or term

    def main_term(self, term: str) -> str:
        """Follow `synonym_of` to the last accepted term. A circle ends at its least term."""
        chain = [term]
        while (other := self.states.get(chain[-1], {}).get("synonym_of")) in self.states:
            if other in chain:
                return min(chain[chain.index(other) :])
            chain.append(other)
        return next((one for one in chain[:0:-1] if self.states[one].get("accepted")), term)

    def _check(self, database: sqlite3.Connection) -> int:
        """Return the file's format, if it is one that can be read."""
        if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise TermlabError(f"{self.path} is not a termlab review; choose another file name")
        if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT_VERSION:
            raise TermlabError(f"{self.path} has the newer format {version}; upgrade termlab")
        return version

    @contextmanager
    def _transaction(self, *, create: bool = False) -> Iterator[sqlite3.Connection]:
        if not (create or self.path.exists()):
            raise SaveError(f"cannot use {self.path} as a review: there is no such file")
        try:
            with closing(sqlite3.connect(self.path, timeout=10)) as database, database:
                database.row_factory = sqlite3.Row
                yield database
        except sqlite3.Error as error:
            raise SaveError(f"cannot use {self.path} as a review: {error}") from error


def _is_empty(database: sqlite3.Connection) -> bool:
    return not database.execute("SELECT 1 FROM sqlite_master").fetchone()


def _create(database: sqlite3.Connection, lang: str) -> None:
    database.execute("BEGIN IMMEDIATE")
    if _is_empty(database):  # another window may have been quicker
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute("CREATE TABLE review (lang TEXT NOT NULL)")  # terms, then translations
        database.execute("INSERT INTO review VALUES (?)", [lang])
        _create_changes(database)


def _create_changes(database: sqlite3.Connection) -> None:
    database.execute(CHANGES)
    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _read_changes(database: sqlite3.Connection, after: int) -> list[Fields]:
    rows = database.execute("SELECT * FROM changes WHERE id > ? ORDER BY id", [after])
    changes = [{name: one for name, one in dict(row).items() if one is not None} for row in rows]
    return _without_keys(changes) if changes and "key" in changes[0] else changes


def _without_keys(changes: list[Fields]) -> list[Fields]:
    """Convert changes of format 1, which told terms apart by a key.

    Two keys could share a text. That term stays accepted if either of them was.
    """
    text = {change["key"]: change["term"] for change in changes}
    verdict = {change["key"]: change["accepted"] for change in changes if "accepted" in change}
    accepted = {text[key] for key in verdict if verdict[key]}
    for change in changes:
        key = change.pop("key")
        change["term"] = text[key]
        if text[key] in accepted and not verdict.get(key):
            change.pop("accepted", None)
    return changes


def _in_force(changes: list[Fields]) -> list[Fields]:
    undone = {change["undoes"] for change in changes if "undoes" in change}
    return [change for change in changes if change["id"] not in undone and "undoes" not in change]


def _state(changes: list[Fields]) -> Fields:
    return {name: one[name] for one in _in_force(changes) for name in FIELDS if name in one}
