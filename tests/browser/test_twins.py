"""The widgets' twins in a plain page, with no kernel and no network."""

import pandas as pd
import pytest

import termlab as tl
from termlab import charts, widgets

expect = pytest.importorskip("playwright.sync_api").expect

ODD = ["</script><script>alert(1)</script>", "$x$ and $y$", "{{ x }}", "<!-- <img src=x> &amp;"]


@pytest.fixture
def show(page, monkeypatch):
    monkeypatch.setenv("TERMLAB_STATIC", "1")

    def show(*outputs, head=""):
        body = "".join(output._repr_mimebundle_()["text/html"] for output in outputs)
        page.set_content(f"<!doctype html><head>{head}</head><body>{body}")

    yield show
    assert not page.errors and not page.outside


@pytest.fixture(scope="module")
def terms(abstracts):
    return tl.extract(abstracts, measure="mdp")


def column(page, number):
    return page.locator(f".tl-grid tbody td:nth-child({number})")


def test_a_table_searches_sorts_and_shows_text_as_typed(show, page):
    show(widgets.table(pd.DataFrame({"text": ODD, "figure": [9, None, 100, 10]}), rows=3))
    expect(column(page, 1)).to_have_text(ODD[:3])
    page.get_by_role("button", name="figure").click()
    expect(column(page, 2)).to_have_text(["100", "10", "9"])
    page.get_by_role("button", name="figure").click()
    expect(column(page, 2)).to_have_text(["9", "10", "100"])
    page.get_by_label("Next page").click()
    expect(column(page, 1)).to_have_text([ODD[1]])
    page.get_by_label("Search").fill("IMG <")
    expect(column(page, 1)).to_have_text([ODD[3]])


def test_picking_a_term_shows_its_details(show, page, terms):
    show(widgets.ScoringExplorer(terms))
    column(page, 2).nth(3).click()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".tl-details h3")).to_have_text(terms.terms[4])
    page.get_by_label("Search").fill("domestic viol")
    expect(page.locator(".tl-details h3")).to_have_text("domestic violence")
    expect(page.locator(".tl-details pre")).to_contain_text("mdp(domestic violence)")


def test_a_cause_and_an_example_can_be_picked(show, page, terms):
    errors = widgets.ErrorExplorer(terms, ["gender", "wind turbine"])
    show(widgets.WorkedExample("uc"), errors)
    page.locator("select[name=term]").select_option("article")
    expect(page.locator(".tl-stats b").first).to_have_text("0.625")
    page.get_by_role("button", name="not in the text").first.click()
    expect(column(page, 2)).to_have_text(["wind turbine"] * 2)


def test_the_other_twins_draw(show, page, terms, abstracts, tmp_path):
    choosers = widgets.CorpusChooser, widgets.ReferenceChooser, widgets.PatternEditor
    reviewer = widgets.Reviewer(tl.Review(terms, tmp_path / "glossary.db"))
    show(*(chooser(abstracts) for chooser in choosers), reviewer)
    expect(page.locator(".tl-root:has(tbody tr)")).to_have_count(4)


def test_a_chart_keeps_its_tooltips(show, page, terms):
    found = tl.evaluate({ODD[0]: terms}, ["gender"])
    show(charts.scores(found), head=charts.vega_script())
    page.locator(".mark-rect.role-mark path").hover(position={"x": 3, "y": 3})
    expect(page.locator("#vg-tooltip-element")).to_contain_text(ODD[0])
