import json
import re
import sys
from html import unescape
from pathlib import Path

import pandas as pd
import pytest

import termlab as tl
from termlab.projects import open_project
from termlab.reports import kernel, term_page

OWN_PAGE = '<!doctype html><meta content="termlab 0.1.0" name="generator"/>old'
FIRST_PAGE = ["index.html", "terms.csv", "terms.tbx", "terms.xlsx"]


def listed(folder):
    return re.findall("<h3>(.*?)</h3>", Path(folder, "index.html").read_text("utf-8"))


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
        (["texts", "--measures", "texts/one.txt"], "cannot run texts/one.txt: invalid syntax"),
        (["texts", "--notebooks", "texts"], "no numbered notebooks"),
        (["texts", "--pages", "corpus,lesson"], "unknown page 'lesson'"),
        (["texts", "--memory", "texts/one.txt"], "--target"),
        (["texts", "--termbase", "nowhere.tbx"], "nowhere.tbx"),
        (["texts", "-o", "texts/report"], "outside"),
        (["texts", "-o", "empty.txt"], "is a file"),
        (["texts", "-o", "site"], "is not termlab's"),
    ],
)
def test_bad_input_fails_before_a_notebook_runs(termlab, texts, monkeypatch, arguments, cause):
    monkeypatch.delattr(kernel.Kernel, "run")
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


def test_a_kernel_that_dies_gets_one_line(termlab, texts, monkeypatch):
    monkeypatch.setattr(kernel, "LAUNCH", "pass")
    status, (line,) = termlab("report", texts)
    assert status == 1 and "the kernel died as it started" in line


def test_the_kernel_is_this_python_and_paths_stay_text(termlab, texts, own_notebook, monkeypatch):
    Path("jupyter/kernels/python3").mkdir(parents=True)
    other = {"argv": ["another-python"], "display_name": "Other", "language": "python"}
    Path("jupyter/kernels/python3/kernel.json").write_text(json.dumps(other))
    monkeypatch.setenv("JUPYTER_PATH", str(Path("jupyter").resolve()))
    odd = texts.rename('it\'s "+1+" {x} $y ü <b>\\n')
    folder = own_notebook("import sys; print(sys.executable, corpus[0])")
    assert termlab("report", odd, "--notebooks", folder)[0] == 0
    page = Path("report/1-corpus.html").read_text("utf-8")
    assert f"{sys.executable} {odd.resolve()}" in unescape(page)
    assert "ü <b>" not in page and "import sys" not in page and 'highlight"' not in page


def test_a_clients_report_is_short_and_replaces_only_its_own_files(termlab, texts):
    """The corpus is also as small as can be, and has an unreadable file."""
    (texts / "broken.pdf").write_text("no PDF")
    Path("report").mkdir()
    links = '<a href="4-evaluation.html"><a href="5-errors.html">'
    before = {"4-evaluation.html": OWN_PAGE, "5-errors.html": "mine", "copy.html": OWN_PAGE}
    for name, text in (before | {"index.html": OWN_PAGE + links}).items():
        Path("report", name).write_text(text)
    status, lines = termlab("report", texts.resolve())
    assert status == 0 and sum("broken.pdf" in line for line in lines) == 1
    assert names("report") == ["5-errors.html", "copy.html", *FIRST_PAGE]
    assert Path("report/5-errors.html").read_text() == "mine"
    index = Path("report/index.html").read_text("utf-8")
    assert "quote the documents" in index and "gold" not in index
    assert "rotor blade" in listed("report")
    for name in "terms.xlsx", "terms.tbx":
        assert list(tl.read_terms(Path("report", name))) == listed("report")
    assert not any(bytes(Path.cwd()) in path.read_bytes() for path in Path("report").iterdir())
    assert names(".") == ["report", "texts"]  # and so no review file

    status, (line,) = termlab("report", texts, "--known", "report/terms.tbx")
    assert status == 1 and "one of the inputs" in line
    Path("report/terms.csv").write_text("term,translation\nrotor,Rotor\n")
    status, (line,) = termlab("report", texts)
    assert status == 1 and "terms.csv is not termlab's, or was edited" in line


def test_a_projects_report_follows_its_review_and_leaves_it_alone(termlab, texts):
    project = open_project([texts], Path("job"), settings={"measure": "frequency"}, target="de")
    review = tl.Review(project.terms, project.review_file())
    review.decide("rotor", accept=False)
    review.decide("rotor blade", translation="Rotorblatt", definition="It catches the wind.")
    review.add("yaw drive")
    before = project.review_file().read_bytes()
    assert termlab("report", "job", "--pages", "terms")[0] == 0
    assert names("job/report") == FIRST_PAGE and project.review_file().read_bytes() == before
    assert listed("job/report")[:2] == ["rotor blade", "yaw drive"]
    assert "rotor" in project.terms.shortlist() and "rotor" not in listed("job/report")
    concept, *_ = tl.read_termbase("job/report/terms.tbx")
    assert concept.preferred("de").text == "Rotorblatt"
    assert "It catches the wind." in Path("job/report/index.html").read_text("utf-8")


def test_the_bilingual_page_follows_the_review(termlab):
    memory, settings = tl.sample("parallel") / "segments.tmx", {"measure": "frequency", "top": 9}
    project = open_project([memory], Path("job"), lang="en", target="de", settings=settings)
    pairs = project.align()
    accepted, rejected, edited, untouched = pairs.terms[:4]
    review = tl.Review(pairs, project.review_file())
    review.decide(accepted, translation="Erstes")
    review.decide(rejected, accept=False)
    review.edit(edited, translation="Drittes")
    assert termlab("report", "job", "--pages", "bilingual")[0] == 0
    table = pd.read_html("job/report/7-bilingual.html")[0]
    expected = [accepted, "Erstes"], [edited, "Drittes"], [untouched, pairs[untouched].translation]
    assert table[["term", "translation"]][:3].to_numpy().tolist() == list(expected)
    assert "Drittes" in Path("job/report/terms.csv").read_text("utf-8")


def test_a_parameter_file_can_name_the_users_own_measure(termlab, texts, monkeypatch):
    monkeypatch.setitem(tl.MEASURES, "longest", None)  # so that it is taken out afterwards
    code = "import termlab as tl\n@tl.measure('longest')\ndef longest(length): return length"
    Path("mine.py").write_text(code)
    Path("study.yaml").write_text("{corpus: texts, settings: {measure: longest}}")
    assert termlab("report", "study.yaml", "--measures", "mine.py")[0] == 0
    lengths = [len(term.split()) for term in listed("study")]
    assert lengths == sorted(lengths, reverse=True) and lengths[0] > 1
    assert "mine.py" not in Path("study/index.html").read_text("utf-8")


def test_a_batch_compares_systems_by_corpora_and_drops_a_removed_entry(termlab, texts):
    Path("gold.txt").write_text("rotor\nturbine\n")  # no phrase
    Path("tool.txt").write_text("rotor\nnoise\n")
    shared = """
        corpus: texts
        gold: [gold.txt, tool.txt]
        settings: {measure: frequency}
        lists: {other tool: tool.txt}
        systems: {counts: {measure: frequency}, both: {vote: [counts, other tool]}}
        reports:
          union: {title: Either <list>, pages: [terms]}
    """
    both = "      both: {protocol: {combine: intersection}, pages: [evaluation]}"
    Path("study.yaml").write_text(shared + both)
    assert termlab("report", "study.yaml")[0] == 0
    assert names("study/both") == sorted(["4-evaluation.html", "scores.csv", *FIRST_PAGE])
    overview = Path("study/index.html").read_text("utf-8")
    assert '<a href="union/index.html">Either &lt;list&gt;</a>' in overview
    # The tool has two of the union's three terms, and the intersection's only one.
    assert "other tool & 0.667 & 1.000 & 0.833" in Path("study/AP_by_corpus.tex").read_text()
    assert "<td>other tool</td><td>0.667</td><td>1.000</td><td>0.833" in re.sub(
        r"\n *", "", overview
    )

    Path("study/both/notes.txt").write_text("mine")
    Path("study/both/terms.csv").write_text("edited")
    Path("study.yaml").write_text(shared.replace("union:", "renamed:"))
    assert termlab("report", "study.yaml")[0] == 0
    assert [name for name in names("study") if "." not in name] == ["both", "renamed"]
    assert names("study/both") == ["notes.txt", "terms.csv"]


def test_the_lowest_terms_lose_contexts_first_when_the_page_is_full(monkeypatch):
    def contexts():
        html = term_page.term_list(project, Path("files")).data
        return len(html.encode()), [item.count("<cite>") for item in html.split("<li>")[1:]]

    project = tl.Project(settings={"measure": "frequency", "top": 100})
    size, counts = contexts()
    assert len(counts) == 100 and min(counts) >= 3
    monkeypatch.setattr(term_page, "MOST_BYTES", size // 2)
    smaller, counts = contexts()
    assert smaller < size // 2 + 1000 and counts[0] > counts[-1] >= 1


def test_a_reports_notebooks_and_systems_share_one_default_ranking(texts, monkeypatch):
    monkeypatch.setenv("TERMLAB_SHARE_WORK", "1")
    one, other = (tl.Project(texts, systems={"mine": {"measure": "learned"}}) for _ in range(2))
    assert other.compared["mine"] is one.terms


def test_the_main_job(real_data):
    fields = real_data / "fields/tib-en"
    project = tl.Project(fields / "gender-studies.jsonl.gz", reference=[str(fields)])
    mdp = project.extract(measure="mdp")
    assert len(mdp.counts.contrast.field_names) == 25
    assert {"gender", "woman"} <= set(mdp.where(top=20)) and "book" not in set(mdp.where(top=20))
