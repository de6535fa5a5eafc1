"""The files in format-1/ were written by the first release."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import termlab as tl

FOLDER = Path(__file__).with_name("format-1")
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


def query(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def contents(review):
    entries = review.entries()
    return {
        "accepted": review.accepted,
        "rejected": review.rejected,
        "translations": {one.term: one.translation for one in entries if one.translation},
        "notes": {one.term: one.note for one in entries if one.note},
    }


@pytest.fixture(scope="module")
def ranking(abstracts):
    return tl.extract(abstracts, measure="flr")


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_is_read_as_it_is_and_migrates_whole_with_its_first_change(name, ranking, tmp_path):
    path = Path(shutil.copy(FOLDER / f"{name}.db", tmp_path))
    before = query(path, "SELECT id, time, term FROM changes")
    review = tl.Review(ranking, path)
    assert contents(review) == EXPECTED[name]
    assert list(tl.read_terms(path)) == EXPECTED[name]["accepted"]
    assert path.read_bytes() == (FOLDER / path.name).read_bytes()

    review.add("pension at 63")
    review.undo()
    assert contents(tl.Review(ranking, path)) == EXPECTED[name]
    assert query(path, "PRAGMA user_version") == [(2,)]
    assert query(path, "SELECT id, time, term FROM changes")[:-2] == before


def test_rejecting_the_double_of_an_accepted_term_loses_nothing(tmp_path):
    path = shutil.copy(FOLDER / "pairs.db", tmp_path)
    query(path, "INSERT INTO changes (term, key, accepted) VALUES ('bolt', '01', 0)")
    assert "bolt" in list(tl.read_terms(path))
