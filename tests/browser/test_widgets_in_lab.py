"""The widgets and charts as a user meets them in JupyterLab."""

import csv

import pytest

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
