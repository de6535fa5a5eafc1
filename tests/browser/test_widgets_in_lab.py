"""The widgets and charts as a user meets them in JupyterLab."""

import csv

import pytest

import termlab as tl
from termlab.termbase import DecisionLog

expect = pytest.importorskip("playwright.sync_api").expect

SETUP = """
import termlab as tl
sample = tl.sample("womens-studies")
terms = tl.extract(tl.read_corpus(sample / "abstracts.jsonl", lang="en"), measure="c-value")
"""
REVIEW = 'tl.widgets.Reviewer(tl.Review(terms, "{}.db"))'
# A kernel that answers far more slowly than the keys come.
SLOW = """
import time
answer = tl.widgets.Reviewer.answer
tl.widgets.Reviewer.answer = lambda *request: time.sleep(0.3) or answer(*request)
"""


def settle(page):
    expect(page.locator(".tl-root[aria-busy=true]")).to_have_count(0)


def stored(lab, name):
    return DecisionLog(lab.folder / f"{name}.db", "en").decisions()


def test_controls_change_the_ranking_and_later_cells_see_it(lab, page, abstracts):
    lab.open(
        page,
        "scoring.ipynb",
        SETUP,
        "explorer = tl.widgets.ScoringExplorer(terms); explorer",
        "tl.charts.rank_movement(terms, ['c-value', 'flr'])",
        'tl.widgets.WorkedExample("c-value")',
        "print(explorer.ranking.measure.name, explorer.ranking.terms[0], sep='|')",
    )
    terms = tl.extract(abstracts, measure="c-value")
    first = page.locator(".tl-grid tbody tr td:nth-child(2)").first
    expect(first).to_have_text(terms.terms[0])
    page.locator("select[name=measure]").select_option("flr")
    expect(first).to_have_text(terms.rescore("flr").terms[0])
    page.get_by_role("slider", name="Least words").fill("3")
    best = terms.rescore("flr").where(min_length=3).terms[0]
    expect(first).to_have_text(best)

    picked = terms.rescore("flr").where(min_length=3).terms[30]
    page.locator(".tl-toolbar input").press_sequentially(picked + "x")
    page.locator(".tl-toolbar input").press("Backspace")
    page.get_by_role("cell", name=picked, exact=True).click()
    expect(page.locator(".tl-details h3")).to_have_text(picked)
    page.locator("input[name=min_freq]").fill("-1")
    expect(page.locator(".tl-error").first).to_have_text(
        "min_freq must be a number from 0 up, not -1"
    )

    expect(page.locator(".jp-RenderedVegaLite .mark-line path").first).to_be_attached()
    score = page.locator(".tl-stats b")
    expect(score).to_have_text("40")
    page.locator("input[name=frequency]").fill("55")
    expect(score).to_have_text("50")

    page.locator(".jp-InputArea-editor").last.click()
    page.keyboard.press("Control+Enter")
    expect(page.locator(".jp-OutputArea-output").last).to_have_text(f"flr|{best}")
    assert not page.outside


def test_corpus_text_is_shown_as_typed(lab, page):
    odd = "<script>alert(1)</script> $x$ {{ x }}"
    text = f"The rotor {odd} turns."
    explorer = f'tl.widgets.ScoringExplorer(tl.extract([{text!r}], lang="en", measure="frequency"))'
    lab.open(page, "odd.ipynb", "import termlab as tl", explorer)
    page.get_by_role("cell", name="rotor", exact=True).click()
    expect(page.locator(".tl-lines")).to_have_text(text)


def test_keyboard_review_survives_a_restart(lab, page):
    lab.open(page, "review.ipynb", SETUP, REVIEW.format("review"))
    term = page.locator(".tl-card h3")
    term.click()
    seen = []
    for key in "arr":
        seen.append(term.inner_text())
        page.keyboard.press(key)
    page.keyboard.press("u")
    expect(term).to_have_text(seen[2])
    page.keyboard.type("ea better form\nnadd a draft\na")
    settle(page)
    expect(page.locator(".jp-Cell")).to_have_count(2)  # "a" and "dd" are JupyterLab's keys too

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    term.click()
    page.keyboard.type("aaaaa", delay=800)  # into a widget whose kernel is gone
    assert "Not saved yet" in page.locator(".tl-review").inner_text()
    lab.restart(page)
    expect(page.locator(".tl-stats b")).to_have_text(["2", "1"])
    assert term.inner_text() not in seen
    assert [(one.term, one.accepted) for one in stored(lab, "review")] == list(
        zip(seen, [True, False, True], strict=True)
    )

    page.locator("select[name=format]").select_option("csv")
    term.click()
    with page.expect_download() as download:
        page.keyboard.press("d")
    assert download.value.suggested_filename == "review.csv"
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert {row["term"]: row["note"] for row in rows} == {
        seen[0]: "",
        "a better form": "add a draft",
    }


def test_500_terms_typed_faster_than_the_kernel_answers(lab, page):
    lab.open(page, "fast.ipynb", SETUP, SLOW, REVIEW.format("fast"))
    term = page.locator(".tl-card h3")
    term.click()
    on_screen = {}
    for key in "ara" * 6:
        on_screen[term.inner_text()] = key == "a"
        page.keyboard.press(key)
    # Far ahead of the cards: a slip, its undoing, and a note typed before the undoing is answered.
    page.keyboard.type("ar" * 240 + "runa rare one\n" + "ar")
    expect(page.locator(".tl-stats b")).to_have_text(["253", "247"])
    settle(page)

    decisions = stored(lab, "fast")
    assert {one.term: one.accepted for one in decisions[:18]} == on_screen
    assert [one.accepted for one in decisions[18:]] == [True, False] * 241
    assert [one.note for one in decisions[-3:]] == ["", "a rare one", ""]


def test_an_upload_larger_than_a_message_becomes_the_corpus(lab, page, tmp_path):
    text = "The wind turbine turns. " * 500_000
    (tmp_path / "wind.txt").write_text(text)
    (tmp_path / "empty.txt").write_text("")
    cell = 'import termlab as tl; tl.widgets.CorpusChooser(tl.sample("brexit") / "articles")'
    lab.open(page, "upload.ipynb", cell)
    figures = page.locator(".tl-stats b")
    expect(figures.nth(2)).to_have_text("German")
    page.locator(".tl-root input[type=file]").set_input_files(sorted(tmp_path.iterdir()))
    expect(figures).to_have_text(["1", "2,000,000", "English", "0", "1"])
    assert next(lab.folder.glob("uploads/*/wind.txt")).read_text() == text
