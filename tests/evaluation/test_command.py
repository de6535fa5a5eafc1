import csv
from pathlib import Path

import pytest

from termlab.cli import run

COMMAND = ["evaluate", "one.txt", "two.txt", "--gold", "a.tsv", "--lang", "en"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("one.txt").write_text("rotors\n=1+1\nhub\n")
    Path("two.txt").write_text("year\nhub\n")
    Path("a.tsv").write_text("rotor\nhub\n")
    Path("b.tsv").write_text("hub\ntower\n")
    Path("text.txt").write_text("The rotor sits on the hub all year.")


def written(*options):
    assert run([*COMMAND, *options, "-o", "out.csv"]) == 0
    return list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))


def test_it_prints_the_comparison_its_signature_and_the_cutoffs(capsys):
    assert run(COMMAND) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[1].split()[:6] == ["1", "one", "3", "0.667", "1.000", "0.800"]
    assert "match:lemma-en" in lines[3]
    assert lines[6].split()[:4] == ["one", "50", "0.040", "1.000"]


@pytest.mark.parametrize(
    ("options", "recall"),
    [
        (["--match", "strict"], 1 / 2),
        (["--gold", "b.tsv"], 2 / 3),
        (["--gold", "b.tsv", "--combine", "intersection", "--top", "1"], 0),
        (["--gold", "b.tsv", "--recall-base", "corpus", "--corpus", "text.txt"], 1),
    ],
)
def test_options(options, recall):
    assert float(written(*options)[0]["R"]) == pytest.approx(recall)


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("cutoffs", "cut-off"),
        ("curves", "rank"),
        ("overlap", "correct"),
        ("significance", "AP difference"),
        ("agreement", "kappa"),
        ("patterns", "example"),
        ("false-positives", "cause"),
        ("missed", "stage"),
    ],
)
def test_each_table(capsys, table, column):
    assert run([*COMMAND, "--gold", "b.tsv", "--corpus", "text.txt", "--table", table]) == 0
    assert column in capsys.readouterr().out.splitlines()[0]


def test_top_also_cuts_the_overlap_and_the_test():
    assert sum(int(row["candidates"]) for row in written("--table", "overlap", "--top", "1")) == 2
    assert float(written("--table", "significance", "--top", "1")[0]["AP difference"]) == 0.5


def test_a_term_is_no_formula_in_a_spreadsheet():
    assert written("--corpus", "text.txt", "--table", "false-positives")[0]["term"] == "'=1+1"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--gold", "nowhere.tsv"], "nowhere.tsv"),
        (["--match", "fuzzy"], "strict"),
        (["--table", "missed"], "--corpus"),
        (["-o", "out.pdf"], ".csv, .tsv"),
    ],
)
def test_bad_input_gets_one_line(capsys, options, cause):
    assert run([*COMMAND, "-o", "out.csv", *options]) != 0
    output = capsys.readouterr()
    assert cause in output.err
    assert (output.out, output.err.count("\n"), list(Path().glob("out.*"))) == ("", 1, [])
