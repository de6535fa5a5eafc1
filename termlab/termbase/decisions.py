"""The file of a review: a log of changes in SQLite, each committed as it is made.

Nothing is ever overwritten, so two kernels can share a file, and undoing is deleting a row.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from termlab.errors import TermlabError

APPLICATION_ID = int.from_bytes(b"trml")
FORMAT_VERSION = 1
SCHEMA = (
    "CREATE TABLE review (lang TEXT NOT NULL)",  # of the terms, then of any translations
    """CREATE TABLE changes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        term TEXT NOT NULL,
        key TEXT NOT NULL,  -- of its lemmas, in hexadecimal
        accepted INTEGER, form TEXT, translation TEXT, note TEXT  -- NULL where unchanged
    )""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


class Decision(NamedTuple):
    """What the user has said of a term. `accepted` and `translation` are None until set."""

    term: str
    key: int
    accepted: bool | None = None
    form: str = ""
    translation: str | None = None
    note: str = ""


class DecisionLog:
    def __init__(self, path: str | Path, lang: str | None = None) -> None:
        """Open the file. Given a language, check it, or make the file if there is none."""
        self.path = Path(path).expanduser().absolute()
        with self._transaction() as database:
            if lang and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                database.execute("BEGIN IMMEDIATE")
                self._create(database, lang)
            self._check(database, lang)

    def target_lang(self, proposed: str | None = None) -> str | None:
        """Return the language of the translations. The first one proposed is kept for good."""
        with self._transaction() as database:
            if proposed:
                database.execute(
                    "INSERT INTO review SELECT ? WHERE (SELECT count(*) FROM review) = 1",
                    [proposed],
                )
            stored = database.execute("SELECT lang FROM review WHERE rowid = 2").fetchone()
        if proposed and proposed != stored[0]:
            raise TermlabError(
                f"{self.path} holds translations in {stored[0]}, not {proposed}; use another file"
            )
        return stored and stored[0]

    def record(self, term: str, key: int, *changes: bool | str | None) -> int:
        """Store the further fields of a `Decision`, None where unchanged, and return an id."""
        with self._transaction() as database:
            return database.execute(
                "INSERT INTO changes (term, key, accepted, form, translation, note)"
                " VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
                [term, f"{key:016x}", *changes],
            ).fetchone()[0]

    def take_back(self, change: int | None) -> str | None:
        """Delete this change, or else the newest, and return its term."""
        with self._transaction() as database:
            deleted = database.execute(
                "DELETE FROM changes WHERE id = coalesce(?, (SELECT max(id) FROM changes))"
                " RETURNING term",
                [change],
            ).fetchone()
        return deleted and deleted[0]

    def decisions(self) -> list[Decision]:
        """Return each term's present state, the one changed last at the end."""
        with self._transaction() as database:
            changes = database.execute(
                "SELECT term, key, accepted, form, translation, note FROM changes ORDER BY id"
            ).fetchall()
        states: dict[str, Decision] = {}
        for term, key, accepted, *texts in changes:
            before = states.pop(key, None) or Decision(term, int(key, 16))
            values = term, before.key, None if accepted is None else bool(accepted), *texts
            pairs = zip(before, values, strict=True)
            states[key] = Decision._make(old if new is None else new for old, new in pairs)
        return list(states.values())

    def _create(self, database: sqlite3.Connection, lang: str) -> None:
        if not database.execute("SELECT 1 FROM sqlite_master").fetchone():  # nor by another kernel
            for statement in SCHEMA:
                database.execute(statement)
            database.execute("INSERT INTO review VALUES (?)", [lang])

    def _check(self, database: sqlite3.Connection, lang: str | None) -> None:
        if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise TermlabError(f"{self.path} is not a termlab review; choose another file name")
        if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT_VERSION:
            raise TermlabError(f"{self.path} has the newer format {version}; upgrade termlab")
        stored = database.execute("SELECT lang FROM review WHERE rowid = 1").fetchone()[0]
        if lang not in (None, stored):
            raise TermlabError(f"{self.path} holds terms in {stored}, not {lang}; use another file")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as database, database:
                yield database
        except sqlite3.Error as error:
            raise TermlabError(f"cannot use {self.path} as a review: {error}") from error
