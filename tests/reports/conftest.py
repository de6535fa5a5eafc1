import nbformat
import pytest

from termlab.cli import run


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def termlab(capsys):
    """Run a command, and return its status and the lines of its messages."""

    def command(*arguments):
        status = run(list(map(str, arguments)))
        return status, capsys.readouterr().err.splitlines()

    return command


@pytest.fixture
def texts(tmp_path):
    folder = tmp_path / "texts"
    folder.mkdir()
    text = "The wind turbine has a rotor blade. Each rotor blade of the wind turbine is long."
    (folder / "one.txt").write_text(text)
    return folder


@pytest.fixture
def own_notebook(tmp_path):
    """Write one notebook with these cells after its parameters, and return its folder."""

    def write(*cells):
        first = nbformat.v4.new_code_cell("corpus = None", metadata={"tags": ["parameters"]})
        notebook = nbformat.v4.new_notebook(cells=[first, *map(nbformat.v4.new_code_cell, cells)])
        (tmp_path / "own").mkdir(exist_ok=True)
        nbformat.write(notebook, tmp_path / "own/1-corpus.ipynb")
        return tmp_path / "own"

    return write
