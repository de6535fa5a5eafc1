import nbformat
import pytest


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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
