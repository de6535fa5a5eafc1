"""The examples and links of the manual work as they stand."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import termlab as tl
from termlab.cli import run

ROOT = Path(__file__).parent.parent
RELEASE = "e641688"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^ *```{language}\n(.*?)^ *```", page.read_text("utf-8"), re.S | re.M)


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    measures = dict(tl.MEASURES)
    yield
    tl.MEASURES.clear()
    tl.MEASURES.update(measures)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run(page, empty_folder):
    exec(compile("\n".join(blocks(page, "python")), page.name, "exec"), {})


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "sh")], ids=lambda p: p.name)
def test_commands_on_the_samples_run(page, empty_folder):
    """Commands on the reader's own files must at least have options that exist."""
    lines = "\n".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    for words in (shlex.split(line, comments=True) for line in lines):
        if words[:1] == ["termlab"]:
            on_samples = any(word.startswith("data/") for word in words) and "lab" not in words
            words = [str(ROOT / word) if word.startswith("data/") else word for word in words]
            assert run(words[1:] if on_samples else [*words[1:], "--help"]) == 0, words


def test_the_examples_of_the_released_manual_still_run(empty_folder):
    git = ["git", "-C", str(ROOT), "archive", "-o", str(Path("manual.zip").absolute()), RELEASE]
    if not shutil.which("git") or subprocess.run([*git, "README.md", "docs"]).returncode:
        pytest.skip("needs the project's git history")
    shutil.unpack_archive("manual.zip", "manual")
    for page in sorted(Path("manual").rglob("*.md")):
        test_python_examples_run(page, empty_folder)
        test_commands_on_the_samples_run(page, empty_folder)


@each_page
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
