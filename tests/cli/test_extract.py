import json
import subprocess
import sys

import pytest

import termlab as tl
from termlab.cli import run

ABSTRACTS = str(tl.sample("womens-studies") / "abstracts.jsonl")


def test_the_table_goes_to_standard_output_and_messages_do_not(capsys, other_fields):
    options = ["--measure", "mdp", "--reference", str(other_fields), "--top", "3"]
    assert run(["extract", ABSTRACTS, *options]) == 0
    output = capsys.readouterr()
    assert len(output.out.splitlines()) == 4
    assert "woman" in output.out.splitlines()[1]
    assert "measure:mdp" in output.err


def test_top_all_writes_the_unselected_rows_too(tmp_path):
    path = tmp_path / "terms.jsonl"
    assert run(["extract", ABSTRACTS, "--measure", "flr", "--top", "all", "-o", str(path)]) == 0
    selected = [json.loads(line)["selected"] for line in path.read_bytes().splitlines()]
    assert sum(selected) == 500 < len(selected)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "missing.txt"),
        (["empty.txt"], "empty.txt"),
        ([ABSTRACTS, "--pattern", "<NN>+"], "the tags are"),
        ([ABSTRACTS, "--pattern", "<INTJ>{6}"], "nothing in the corpus matches"),
        ([ABSTRACTS, "--measure", "cvalue"], "choose from"),
        ([ABSTRACTS, "--preset", "paper"], "mdp-paper"),
        ([ABSTRACTS, "--preset", "mdp-paper"], "--reference"),
        ([ABSTRACTS, "--measure", "flr", "--reference", "nowhere"], "nowhere"),
        ([ABSTRACTS, "--top", "many"], "or 'all'"),
        ([ABSTRACTS, "--min-freq", "x"], "--min-freq"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.txt").touch()
    assert run(["extract", *arguments, "-o", "terms.csv"]) != 0
    output = capsys.readouterr()
    assert cause in output.err
    assert (output.out, len(output.err.splitlines())) == ("", 1)
    assert [path.name for path in tmp_path.iterdir()] == ["empty.txt"]


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [(["--help"], "numpy"), (["extract", ABSTRACTS, "--measure", "c-value"], "pandas")],
)
def test_slow_libraries_stay_unloaded(arguments, unwanted):
    script = f"import sys, termlab.cli as c; c.run({arguments}); print(*sys.modules)"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    modules = result.stdout.decode().splitlines()[-1].split()
    assert "click" in modules
    assert unwanted not in modules


def test_a_format_needs_a_file(capsys):
    assert run(["extract", ABSTRACTS, "--format", "xlsx"]) == 1
    assert "add -o FILE" in capsys.readouterr().err


def test_version(capsys):
    assert run(["--version"]) == 0
    assert capsys.readouterr().out == f"termlab {tl.__version__}\n"


def test_help_begins_with_extract_and_a_slip_points_to_its_commands_help(capsys):
    assert run([]) == 0
    assert capsys.readouterr().out.partition("Commands:")[2].split()[0] == "extract"
    assert run(["reference", "build", "fields"]) == 2
    assert capsys.readouterr().err.endswith("'-o'. See 'termlab reference build --help'.\n")
