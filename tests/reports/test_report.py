import json
import sys
from html import unescape
from pathlib import Path

import pytest

import termlab as tl
from termlab.reports import report

OWN_PAGE = '<!doctype html><meta content="termlab 0.1.0" name="generator"/>old'


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "nowhere"),
        (["empty.txt"], "nothing to read"),
        (["texts", "--pattern", "<NOUN"], "pattern"),
        (["texts", "--preset", "best"], "unknown preset"),
        (["texts", "--preset", "mdp-paper"], "--reference"),
        (["texts", "--measure", "best"], "unknown measure"),
        (["texts", "--gold", "nowhere.tsv"], "nowhere.tsv"),
        (["texts", "--gold", "empty.txt"], "empty"),
        (["texts", "--known", "nowhere.tsv"], "nowhere.tsv"),
        (["texts", "--list", "nowhere.tsv"], "nowhere.tsv"),
        (["texts", "--reference", "nowhere"], "nowhere"),
        (["texts", "--target", "de"], "one.txt"),
        (["texts", "--notebooks", "texts"], "no numbered notebooks"),
        (["texts", "-o", "texts/report"], "outside"),
        (["texts", "-o", "empty.txt"], "is a file"),
        (["texts", "-o", "site"], "is not termlab's"),
    ],
)
def test_bad_input_fails_before_a_kernel_starts(termlab, texts, monkeypatch, arguments, cause):
    monkeypatch.delattr(report, "notebook_runner")
    Path("empty.txt").touch()
    Path("site").mkdir()
    Path("site/index.html").write_text("my home page")
    status, (line,) = termlab("report", *arguments)
    assert status == 1 and cause in line
    assert names(".") == ["empty.txt", "site", "texts"]
    assert Path("site/index.html").read_text() == "my home page"


def test_a_failing_cell_leaves_the_last_report(termlab, texts, own_notebook):
    Path("report").mkdir()
    Path("report/index.html").write_text(OWN_PAGE)
    status, lines = termlab("report", texts, "--notebooks", own_notebook("1 / 0"))
    assert status == 1
    assert lines == ["termlab: ZeroDivisionError: division by zero (in 1-corpus, at `1 / 0`)"]
    assert names("report") == ["index.html"] and Path("report/index.html").read_text() == OWN_PAGE


def test_the_kernel_is_this_python_and_paths_stay_text(termlab, texts, own_notebook, monkeypatch):
    Path("jupyter/kernels/python3").mkdir(parents=True)
    other = {"argv": ["another-python"], "display_name": "Other", "language": "python"}
    Path("jupyter/kernels/python3/kernel.json").write_text(json.dumps(other))
    monkeypatch.setenv("JUPYTER_PATH", str(Path("jupyter").resolve()))
    odd = texts.rename('it\'s "+1+" {x} $y ü <b>\\n')
    folder = own_notebook("import sys; print(sys.executable, corpus[0])")
    assert termlab("report", odd, "--notebooks", folder)[0] == 0
    page = Path("report/1-corpus.html").read_text("utf-8")
    assert f"{sys.executable} {odd}" in unescape(page)
    assert "ü <b>" not in page and "import" not in page


def test_without_gold_its_pages_go_and_other_files_stay(termlab, texts):
    """The corpus is also as small as can be, and has an unreadable file."""
    (texts / "broken.pdf").write_text("no PDF")
    Path("report").mkdir()
    before = {"4-evaluation.html": OWN_PAGE, "5-errors.html": "mine", "copy.html": OWN_PAGE}
    for name, text in before.items():
        Path("report", name).write_text(text)
    status, lines = termlab("report", texts)
    assert status == 0 and sum("broken.pdf" in line for line in lines) == 1
    pages = ["1-corpus", "2-measures", "3-scoring", "5-errors", "6-review", "copy", "index"]
    assert names("report") == [f"{name}.html" for name in pages]
    assert Path("report/5-errors.html").read_text() == "mine"
    index = Path("report/index.html").read_text("utf-8")
    assert "<li>rotor blade</li>" in index and "gold" not in index
    assert names(".") == ["report", "texts"]  # and so no review file


def test_a_batch_compares_settings_and_other_tools(termlab, texts):
    Path("gold.txt").write_text("rotor\nturbine\n")  # no phrase
    Path("tool.txt").write_text("rotor\nnoise\n")
    Path("study.yaml").write_text("""
        corpus: texts
        gold: [gold.txt, tool.txt]
        lists: {other tool: tool.txt}
        pages: [evaluation]
        systems: {counts: {measure: frequency}, both: {vote: [counts, other tool]}}
        reports:
          union: {title: Either <list>, pages: [review]}
          both: {protocol: {combine: intersection}}
    """)
    assert termlab("report", "study.yaml")[0] == 0
    assert names("study") == ["both", "index.html", "union"]
    assert names("study/both") == ["4-evaluation.html", "index.html"]
    overview = Path("study/index.html").read_text("utf-8")
    assert '<a href="union/index.html">Either &lt;list&gt;</a>' in overview
    assert '["other tool",2,0.5,1,0.6666667,1]' in overview.replace(".0,", ",").replace(".0]", "]")


def test_the_main_job(real_data):
    fields = real_data / "fields/tib-en"
    project = tl.Project(fields / "gender-studies.jsonl.gz", reference=[str(fields)])
    mdp = project.extract(measure="mdp")
    assert len(mdp.counts.contrast.field_names) == 25
    assert {"gender", "woman"} <= set(mdp.where(top=20)) and "book" not in set(mdp.where(top=20))
