import json
import os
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
from termlab.reports.notebooks import list_notebooks, read_notebook, tags

FOLDER = Path("termlab-notebooks")


@pytest.fixture
def launches(monkeypatch):
    started = []
    monkeypatch.setattr(sys.modules["termlab.cli.lab"], "_launch", started.append)
    return started


def parameters(name):
    values = {}
    cells = read_notebook(FOLDER / f"{name}.ipynb").cells
    exec(next(cell.source for cell in cells if "parameters" in tags(cell)), values)
    return values


def test_the_copies_get_the_corpus(termlab, texts, launches):
    odd = texts.rename('it\'s "ü" \\n')
    assert termlab("lab", "--lang", "en", "--no-browser", odd, "--port", "9") == (0, [])
    assert launches[0][1:] == ["--no-browser", "--port", "9"]
    assert len(list_notebooks(FOLDER)) == 7
    assert parameters("4-evaluation")["corpus"] == str(odd.resolve())
    assert parameters("4-evaluation")["gold"] is None
    assert parameters("7-bilingual")["corpus"] is None  # it is no translation memory


def test_the_measure_and_the_termbase_reach_the_review(termlab, texts, launches):
    Path("known.txt").write_text("rotor blade")
    assert termlab("lab", texts, "--measure", "vote", "--known", "known.txt") == (0, [])
    given = parameters("6-review")
    terms = tl.Project(given["corpus"], settings=given["settings"]).terms
    assert terms.measure.name == "vote"
    assert "wind turbine" in terms.terms and "rotor blade" not in terms.terms


def test_edits_are_never_overwritten(termlab, texts, launches):
    termlab("lab")
    edited, only_run = FOLDER / "3-scoring.ipynb", FOLDER / "1-corpus.ipynb"
    for path, source in {edited: "my_work = 1", only_run: ""}.items():
        notebook = read_notebook(path)
        notebook.cells.append(nbformat.v4.new_code_cell(source))
        nbformat.write(notebook, path)
    (FOLDER / "6-review.ipynb").write_text("half a fi")
    before = edited.read_bytes()
    _, lines = termlab("lab", texts)
    assert len(lines) == 2 and "3-scoring" in lines[0] and "6-review" in lines[1]
    assert edited.read_bytes() == before and (FOLDER / "6-review.ipynb").read_text() == "half a fi"
    assert termlab("lab") == (0, [])
    assert parameters("1-corpus")["corpus"] == str(texts.resolve())


def test_a_missing_corpus_copies_nothing(termlab, launches):
    status, (line,) = termlab("lab", "nowhere")
    assert status == 1 and "nowhere" in line and not launches and not FOLDER.exists()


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
