"""The widgets as a report shows them: in a plain page, with no kernel and no network."""

import pandas as pd
import pytest

import termlab as tl
from termlab import charts, widgets
from termlab.reports.pages import scripts

expect = pytest.importorskip("playwright.sync_api").expect

ODD = ["</script><script>alert(1)</script>", "$x$ and $y$", "{{ x }}", "<!-- <img src=x> &amp;"]


@pytest.fixture
def show(page, monkeypatch, tmp_path):
    monkeypatch.setenv("TERMLAB_STATIC", "1")

    def show(*outputs):
        body = "".join(output._repr_mimebundle_()["text/html"] for output in outputs)
        html = f"<!doctype html><meta charset=utf-8>{scripts(body)}<body>{body}"
        (tmp_path / "page.html").write_text(html, "utf-8")
        page.goto((tmp_path / "page.html").as_uri())

    yield show
    assert not page.errors and not page.outside


@pytest.fixture(scope="module")
def terms(abstracts):
    return tl.extract(abstracts, measure="mdp")


def column(page, number):
    return page.locator(f".tl-grid tbody td:nth-child({number}):visible")


def test_a_table_searches_sorts_and_shows_text_as_typed(show, page):
    show(widgets.table(pd.DataFrame({"text": ODD, "figure": [9, 5, 1000, 10]}), rows=3))
    expect(column(page, 1)).to_have_text(ODD[:3])
    page.get_by_text("figure").click()
    expect(column(page, 2)).to_have_text(["5", "9", "10"])
    page.get_by_label("Next").click()
    expect(column(page, 1)).to_have_text([ODD[2]])
    page.get_by_placeholder("Search").fill("IMG")
    expect(column(page, 1)).to_have_text([ODD[3]])


def test_a_term_a_cause_and_an_example_can_be_picked(show, page, terms):
    show(widgets.ScoringExplorer(terms))
    page.get_by_placeholder("Search").fill("domestic viol")
    expect(column(page, 2).first).to_have_text("domestic violence")
    column(page, 2).first.click()
    expect(page.locator("pre:visible")).to_contain_text("mdp(domestic violence)")

    show(widgets.WorkedExample("uc"), widgets.ErrorExplorer(terms, ["gender", "wind turbine"]))
    page.locator("label", has_text="article").click()
    expect(page.locator(".tl-stats b:visible").first).to_have_text("0.625")
    page.locator("label", has_text="not in the text").click()
    expect(page.locator(".tl-grid b:visible")).to_have_text(["wind turbine"] * 2)


def test_a_chart_keeps_its_tooltips(show, page, terms):
    found = tl.evaluate({ODD[0]: terms}, ["gender"])
    show(charts.scores(found))
    page.locator(".mark-rect.role-mark path").hover(position={"x": 3, "y": 3})
    expect(page.locator("#vg-tooltip-element")).to_contain_text(ODD[0])
