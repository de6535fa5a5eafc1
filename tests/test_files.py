import os
import subprocess
import sys

import pytest

import termlab as tl
from termlab.cli import run
from termlab.files import written_whole

TEXT = "The rotor blade turns. A rotor blade bends."
posix = pytest.mark.skipif(os.name == "nt", reason="needs modes and links")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "texts/a.txt", "fields/b.txt", "known.txt":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("hub" if name == "known.txt" else TEXT)
    return tmp_path


@pytest.mark.parametrize("name", ["texts/a.txt", "fields/../fields/b.txt", "known.txt"])
def test_no_input_is_replaced(folder, name, capsys):
    before = (folder / name).read_bytes()
    ranking = tl.extract("texts", measure="mdp", reference="fields", known="known.txt")
    with pytest.raises(tl.TermlabError, match="one of the inputs"):
        ranking.where(top=1).export(name)
    options = ["--measure", "mdp", "--reference", "fields", "--known", "known.txt"]
    assert run(["extract", "texts", *options, "-o", name]) == 1
    assert "one of the inputs" in capsys.readouterr().err
    assert (folder / name).read_bytes() == before


def test_a_reference_table_does_not_replace_its_text():
    with pytest.raises(tl.TermlabError, match="one of the inputs"):
        tl.build_reference("fields").save("fields/b.txt")


def test_no_review_is_replaced():
    ranking = tl.extract("texts", measure="frequency")
    tl.Review(ranking, "mine.db").add("rotor blade")
    with pytest.raises(tl.TermlabError, match="is a review"):
        ranking.export("mine.db", format="csv")


def test_an_earlier_export_among_the_texts_is_replaced():
    command = ["extract", "texts", "--measure", "frequency", "-o", "texts/terms.csv"]
    assert [run(command), run(command)] == [0, 0]


@posix
@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_a_replaced_file_keeps_its_mode_and_links(folder, link):
    real = folder / "known.txt"
    real.chmod(0o640)
    getattr(folder / "link.txt", link)(real)
    with written_whole("link.txt") as draft:
        draft.write_text("new")
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o640)
    assert real.samefile("link.txt")
    with pytest.raises(tl.TermlabError, match="one of the inputs"), written_whole("link.txt", real):
        pass


def test_a_full_disk_leaves_the_old_file(folder):
    with pytest.raises(tl.TermlabError, match="No space"), written_whole("known.txt") as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert [path.read_text() for path in folder.glob("*.txt")] == ["hub"]


@posix
def test_a_closed_pipe_gives_one_line():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "termlab", "--version"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, "termlab: cannot write: Broken pipe\n")


@pytest.mark.parametrize(("format", "start"), [("csv", "rank,term,"), ("jsonl", '{"rank": 1,')])
def test_a_format_without_a_file_goes_to_standard_output(format, start, capsys):
    assert run(["extract", "texts", "--measure", "frequency", "--format", format]) == 0
    assert capsys.readouterr().out.startswith(start)


def test_click_reads_the_arguments_and_so_can_expand_wildcards(monkeypatch):
    calls = []
    monkeypatch.setattr("termlab.cli.app", lambda arguments, *_, **__: calls.append(arguments))
    monkeypatch.setattr(sys, "argv", ["termlab", "extract", "*.txt"])
    assert (run(), calls) == (0, [None])
