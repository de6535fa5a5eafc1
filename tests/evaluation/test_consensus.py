import csv

import pytest
from sklearn.metrics import cohen_kappa_score

import termlab as tl
from termlab.cli import run
from termlab.termbase import DecisionLog

TERMS = [f"part {number}" for number in range(100)]
ANN = [True] * 60 + [False] * 40
BEN = [True] * 40 + [False] * 20 + [True] * 20 + [False] * 20


def review(path, decisions):
    pairs = dict(decisions).items()
    DecisionLog(path, "en").record({"term": term, "accepted": one} for term, one in pairs)
    return path


@pytest.fixture
def reviews(tmp_path):
    ann = review(tmp_path / "ann.db", [*zip(TERMS, ANN, strict=True), ("rotor", True)])
    return [ann, review(tmp_path / "ben.db", zip(TERMS, BEN, strict=True))]


def test_kappa_rests_on_the_terms_that_both_have_judged(reviews, tagged):
    ranking = tl.extract(tagged("rotor\nhub\ntower"), measure="flr")
    opened = [tl.Review(ranking, path) for path in reviews]
    for given in reviews, opened, [one.gold() for one in opened]:
        for table in tl.Agreement(given).table, tl.evaluate(ranking, given).agreement():
            assert list(table.iloc[0, :4]) == ["ann", "ben", 100, 40]
            assert table["kappa"][0] == pytest.approx(cohen_kappa_score(ANN, BEN)) == 1 / 6


def test_inflections_meet_but_terms_that_a_review_tells_apart_do_not(tmp_path):
    one = review(tmp_path / "a.db", {"rotors": True, "CO2": True, "CO 2": False})
    two = review(tmp_path / "b.db", {"rotor": False, "CO2": True, "CO 2": False})
    agreement = tl.Agreement([one, two])
    assert agreement.table["judged by both"][0] == 3
    assert agreement.disagreements().to_numpy().tolist() == [["rotors", "accept", "reject", ""]]


def test_settling_keeps_what_was_agreed_and_leaves_out_what_is_open(reviews, caplog):
    settled = tl.Agreement(reviews).settle({"part 40": True, "part 60": False})
    assert set(settled) == {*TERMS[:41], "rotor"}
    assert len(settled.judged) == 63
    assert "38 disagreement(s) are still open" in caplog.text


def test_settling_keeps_the_edits_of_the_review_that_accepted(tmp_path):
    one, two = review(tmp_path / "a.db", {"hub": False}), review(tmp_path / "b.db", {"hub": True})
    DecisionLog(two).record([{"term": "hub", "form": "rotor hub", "definition": "The centre."}])
    tl.Agreement([one, two]).settle({"hub": True}, tmp_path / "joint.db")
    (row,) = tl.read_terms(tmp_path / "joint.db").rows
    assert (row.term, row.definition) == ("rotor hub", "The centre.")


@pytest.mark.parametrize(
    ("decisions", "cause"), [({"hub": True}, "'hub'"), ({"part 40": "maybe"}, "choose from accept")]
)
def test_a_decision_that_makes_no_sense(reviews, decisions, cause):
    with pytest.raises(tl.TermlabError, match=cause):
        tl.Agreement(reviews).settle(decisions)


def test_the_command_lists_and_settles(reviews, tmp_path, capsys):
    command, table = ["agree", *map(str, reviews)], tmp_path / "open.csv"
    assert run([*command, "-o", str(table)]) == 0
    assert "0.167" in capsys.readouterr().out
    header, *rows = csv.reader(table.read_text("utf-8-sig").splitlines())
    filled = [header, *([*row[:3], row[2].title()] for row in rows)]
    table.write_text("\n".join(map(";".join, filled)))
    for name in "joint.db", "joint.xlsx":
        assert run([*command, "--settle", str(table), "-o", str(tmp_path / name)]) == 0
        assert set(tl.read_terms(tmp_path / name)) == {*tl.read_terms(reviews[1]), "rotor"}
    assert tl.Agreement([reviews[1], tmp_path / "joint.db"]).table["kappa"][0] == 1
    assert run([*command, "--settle", str(table), "-o", str(reviews[0])]) == 1
