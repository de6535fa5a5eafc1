import csv
from pathlib import Path

import pytest

import termlab as tl
from termlab.cli import run
from termlab.cli.evaluate import CHARTS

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
    assert lines[1].split()[:5] == ["one", "3", "0.667", "1.000", "0.800"]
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
        ("disagreements", "decision"),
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
        (["-o", "out.doc"], ".csv, .tsv"),
        (["--table", "spans"], "IOB or brat"),
        (["--table", "patterns", "-o", "out.svg"], "--chart"),
    ],
)
def test_bad_input_gets_one_line(capsys, options, cause):
    assert run([*COMMAND, "-o", "out.csv", *options]) != 0
    output = capsys.readouterr()
    assert cause in output.err
    assert (output.out, output.err.count("\n"), list(Path().glob("out.*"))) == ("", 1, [])


def test_a_table_and_its_chart_for_a_paper():
    Path("R&D_1.txt").write_text("hub\n")
    outputs = [f"-o{name}" for name in ("t.tex", "c.svg", "c.png", "c.pdf")]
    assert run([*COMMAND, "R&D_1.txt", *outputs]) == 0
    assert r"R\&D\_1 & 1 & 1.000 & 0.500 & 0.667 & 0.500 &  \\" in Path("t.tex").read_text()
    svg = Path("c.svg").read_text("utf-8")
    assert "R&amp;D_1" in svg and "currentColor" not in svg
    assert Path("c.png").read_bytes()[1:4] == b"PNG" and Path("c.pdf").read_bytes()[1:4] == b"PDF"


@pytest.mark.parametrize("chart", CHARTS)
def test_each_chart(chart):
    more = ["--gold", "b.tsv", "--corpus", "text.txt", "--chart", chart, "-o", "out.svg"]
    assert run([*COMMAND, *more]) == 0
    assert "<svg" in Path("out.svg").read_text("utf-8")


def test_an_input_is_not_overwritten():
    assert run([*COMMAND, "-o", "a.tsv"]) == 1
    with pytest.raises(tl.TermlabError, match="inputs"):
        tl.evaluate("one.txt", "a.tsv", lang="en").export("a.tsv")
    assert Path("a.tsv").read_text() == "rotor\nhub\n"
