import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest

import termlab as tl
from termlab.cli import run
from termlab.projects import open_project
from termlab.projects.notebooks import list_notebooks, read_notebook
from termlab.projects.parameters import read_project, write_project
from termlab.reports import read_batch

FORMAT_1 = Path(__file__).with_name("format-1.yaml")


@pytest.fixture
def lab(termlab, monkeypatch):
    """Run `termlab lab` without a server, and return the project that it would open."""

    def command(*arguments):
        started = []
        monkeypatch.setattr(sys.modules["termlab.cli.lab"], "_launch", started.extend)
        status, command.lines = termlab("lab", *arguments)
        command.further = started[1:]
        return None if status else tl.Project(folder=started[0].partition("=")[2])

    return command


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)
    return Path(path).parent.resolve()


def test_options_are_saved_and_the_rest_goes_to_jupyterlab(lab, texts):
    odd = texts.rename('it\'s "ü" $HOME \\n')
    write("known.txt", "rotor blade")
    lab("--lang", "en", "--no-browser", odd, "--port", "9", "--known", "known.txt")
    assert lab.further == ["--no-browser", "--port", "9"]
    lab(odd, "--measure", "vote")
    project = lab(odd)
    assert (project.corpus, project.lang, project.gold) == ([odd.resolve()], "en", [])
    assert project.terms.measure.name == "vote"
    assert "wind turbine" in project.terms.terms and "rotor blade" not in project.terms.terms
    assert len(list_notebooks(project.folder)) == len(list_notebooks())


def test_clients_never_mix(lab):
    a, b = (write(f"{name}/jobs/2027/source/a.txt", "The rotor turns.") for name in "AB")
    first, second = lab(a), lab(b)
    assert first.folder != second.folder and first.review_file() != second.review_file()
    assert lab(a).folder == first.folder and lab(second.folder).corpus == [b]
    assert lab(b, "--folder", first.folder) is None and "is the project of" in lab.lines[0]
    assert tl.Project(a).review_file() != tl.Project(b).review_file()
    assert tl.Project(b, folder=first.folder).review_file() != first.review_file()


def test_the_samples_review_is_not_that_of_the_corpus_that_follows(lab, texts):
    project = lab()
    before = project.review_file()
    project.save(corpus=[texts])
    assert before != project.review_file() == lab().folder / "review.db"


def test_a_moved_corpus_can_be_pointed_to_again(lab, texts):
    project = lab(texts, "--measure", "flr")
    project.save(corpus=[texts, write(project.folder / "uploads/more.txt", "The hub is round.")])
    assert lab(texts).folder == project.folder
    moved = Path(shutil.move(texts, write("archive/readme", "")))
    with pytest.raises(tl.TermlabError, match="termlab lab NEW_PATH --folder"):
        lab(project.folder).text  # noqa: B018
    again = lab(moved, "--folder", project.folder)
    assert len(again.text) == 2 and again.terms.measure.name == "flr"
    assert again.review_file() == project.review_file()


def test_a_released_review_comes_into_a_project_as_the_changelog_says(lab):
    project = lab(tl.sample("womens-studies") / "abstracts.jsonl", "--measure", "flr")
    old = shutil.copy(
        Path(__file__).parents[1] / "review/format-1/review.db", project.folder / "review.db"
    )
    accepted = set(tl.read_terms(old))
    assert accepted and set(tl.Review(project.terms, project.review_file()).gold()) == accepted


def test_a_moved_project_keeps_its_uploads():
    project = open_project(folder=Path("here"))
    project.save(corpus=[write("here/uploads/a.txt", "The hub is round.")])
    assert tl.Project(folder=Path("here").rename("there")).text.words == 4


def test_edited_notebooks_stay_and_follow_the_file(lab, texts):
    folder = lab().folder
    notebook = read_notebook(folder / "3-scoring.ipynb")
    notebook.cells.append(nbformat.v4.new_code_cell("my_work = 1"))
    nbformat.write(notebook, folder / "3-scoring.ipynb")
    (folder / "6-review.ipynb").write_text("half a fi")
    lab(texts, "--folder", folder)
    assert (folder / "6-review.ipynb").read_text() == "half a fi"
    cells = read_notebook(folder / "3-scoring.ipynb").cells
    code, values = [cell.source for cell in cells if cell.cell_type == "code"], {}
    os.chdir(folder)
    exec("\n".join(code[:2]), values)
    assert code[-1] == "my_work = 1" and values["project"].corpus == [texts]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "nowhere"),
        (["texts", "--gold", "nowhere"], "nowhere"),
        (["texts", "--measure", "best"], "unknown measure"),
        (["texts", "--folder", "texts/project"], "outside"),
    ],
)
def test_bad_input_makes_no_project(lab, texts, arguments, cause):
    assert lab(*arguments) is None and len(lab.lines) == 1 and cause in lab.lines[0]
    assert not list(Path().rglob("*.yaml"))


def test_format_1_is_read_and_written(texts):
    shutil.copy(FORMAT_1, "project.yaml")
    write("uploads/two.txt", "The gearbox drives the generator.")
    write("other/law.txt", "The court hears the case.")
    write("other/sport.txt", "The team wins the game.")
    write("gold in $.txt", "gearbox")
    write("memory.tsv", "en\tde\nThe gearbox turns.\tDas Getriebe dreht sich.")
    write("client.txt", "generator")
    project = tl.Project(folder=".")
    project.check()
    assert project.terms.counts.contrast.field_names == ["law"]
    assert "gearbox" in project.terms.terms and "generator" not in project.terms.terms
    assert "pattern:<NOUN>+" in project.terms.signature and "alpha:7" in project.terms.signature
    assert project.has("gold") and project.has("target")

    keys = read_project(Path.cwd())
    Path("project.yaml").unlink()
    write_project(Path(), keys)
    assert Path("project.yaml").read_text() == FORMAT_1.read_text()


def test_another_programs_file_makes_no_corpus_a_project(lab, texts):
    write(texts / "project.yaml", "name: theirs")
    assert lab(texts).corpus == [texts] and not list(texts.glob("*.ipynb"))
    assert lab("--folder", texts) is None and (texts / "project.yaml").read_text() == "name: theirs"


def test_a_later_format_is_refused_and_left_alone(lab):
    write("job/project.yaml", "format: 2")
    assert lab("job", "--lang", "de") is None and "upgrade termlab" in lab.lines[0]
    assert Path("job/project.yaml").read_text() == "format: 2"


def test_a_report_uses_the_project(lab, termlab, texts):
    project = lab(texts, "--measure", "mdp")
    project.save(fields=list(tl.shipped_reference("en").header.fields)[:2])
    write_project(project.folder, {"pages": ["scoring"]})
    assert termlab("report", project.folder)[0] == 0
    page = (project.folder / "report/3-scoring.html").read_text("utf-8")
    assert "measure:mdp|reference:fields-2-" in page and "rotor blade" in page
    assert not list(project.folder.glob("*.db"))


def wait_for(port):
    """The server announces itself just before it listens."""
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)


def test_jupyterlab_starts_with_a_token(tmp_path):
    own = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    command = [sys.executable, "-m", "termlab", "lab", *options]
    fetch = build_opener(ProxyHandler({})).open
    with subprocess.Popen(command, env=os.environ | own, stderr=subprocess.PIPE, text=True) as lab:
        try:
            assert any("To access the server" in line for line in lab.stderr)
            info = json.loads(next(tmp_path.glob("RUNTIME/jpserver-*.json")).read_text())
            address, token = f"http://127.0.0.1:{info['port']}", f"?token={info['token']}"
            wait_for(info["port"])
            assert b"7-bilingual.ipynb" in fetch(f"{address}/api/contents{token}").read()
            with pytest.raises(HTTPError, match="403"):
                fetch(f"{address}/api/contents")
        finally:
            lab.terminate()


def test_a_memory_translates_the_terms_of_the_documents(lab, texts):
    assert not lab(texts, "--target", "de").has("target")  # the user will type the translations
    (report,) = read_batch(lab(texts).folder / "project.yaml", {})[1]
    tl.Project(**report.parameters, folder=report.project).check()
    project = lab(texts, "--memory", tl.sample("parallel") / "segments.tmx", "--measure", "flr")
    pairs = project.align()
    assert pairs.terms == project.terms.terms and pairs["rotor blade"].translation == "Rotorblatt"


@pytest.mark.parametrize(
    ("gold", "column", "lists"),
    [
        ("rotor\tSpecific_Term\nhub\tSpecific_Term\n", "2", ["other.csv"]),
        ("maker\tword\tnote\na\trotor\t\nb\thub\t\n", "word", ["other.csv"]),
        ("maker\tword\tnote\na\trotor\t\nb\thub\t\n", "word", []),
    ],
)
def test_another_lists_column_is_not_taken_from_the_gold_list(texts, gold, column, lists):
    write("gold.tsv", gold)
    write("other.csv", "id,word\n1,rotor\n2,blade\n")
    project = tl.Project(texts, gold="gold.tsv", lists=lists, list_options={"column": column})
    assert [list(one) for one in project.gold_lists.values()] == [["rotor", "hub"]]


def test_messages_come_before_the_server_starts_and_only_once(texts, monkeypatch, capsys):
    said = []
    monkeypatch.setattr(
        "termlab.cli.review_page.serve_review", lambda *_: said.append(capsys.readouterr().err)
    )
    assert run(["review", str(texts)]) == 0
    assert "seems to be English" in said[0] and not capsys.readouterr().err


@pytest.mark.parametrize("command", ["lab", "review"])
def test_a_mistyped_option_is_refused_before_a_project_is_made(termlab, texts, command):
    write("memory.txt", "The rotor turns.")
    status, [line] = termlab(command, texts, "--memroy", "memory.txt", "--folder", "job")
    assert status == 2 and "'--memory'" in line and not Path("job").exists()
