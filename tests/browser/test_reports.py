"""Reports with the network blocked, and the notebooks in JupyterLab."""

import json

import pytest

import termlab as tl
from termlab.cli import run

expect = pytest.importorskip("playwright.sync_api").expect

ODD = "Use </script><script>alert(1)</script> with $x$ and {{ x }} here"
CHARTS = {"index": 1, "1-corpus": 1, "2-measures": 1, "3-scoring": 2, "4-evaluation": 8}
CHARTS |= {"5-errors": 2, "6-review": 0}
MARK = ".role-mark > *"


@pytest.fixture(scope="module")
def report(tmp_path_factory, abstracts):
    """The sample, with markup in its text and in its name, and a second gold list."""
    folder = tmp_path_factory.mktemp("report")
    corpus, second = folder / "$x$ {{ x }} <b>.jsonl", folder / "second.txt"
    texts = [f"{ODD}. The article is about domestic violence.", *(one.text for one in abstracts)]
    corpus.write_text("\n".join(json.dumps({"text": text}) for text in texts))
    second.write_text("gender\ndomestic violence\narticle\n")
    golds = ["--gold", tl.sample("womens-studies") / "gold.tsv", "--gold", second]
    assert run(list(map(str, ["report", corpus, *golds, "-o", folder / "out"]))) == 0
    return folder / "out"


@pytest.fixture
def visit(page):
    yield lambda path: page.goto(path.as_uri())
    assert not page.errors and not page.outside


@pytest.mark.parametrize("name", CHARTS)
def test_a_page_draws_on_its_own(report, visit, page, name, tmp_path):
    alone = tmp_path / "alone.html"
    alone.write_bytes((report / f"{name}.html").read_bytes())
    assert alone.stat().st_size < 5_000_000
    visit(alone)
    expect(page.locator(f".tl-chart:has({MARK})")).to_have_count(CHARTS[name])
    expect(page.locator(".tl-chart")).to_have_count(CHARTS[name])
    expect(page.locator(".output > div:empty, .output > pre")).to_have_count(0)
    expect(page.locator(".highlight")).to_have_count(6 * (name == "2-measures"))
    assert page.locator("nav a").count() == len(CHARTS)


def test_the_index_leads_with_findings_and_links_to_a_table_that_searches(report, visit, page):
    visit(report / "index.html")
    expect(page.locator(".leading li")).to_have_count(20)
    expect(page.locator("dl")).to_contain_text("gender-studies")
    page.locator("nav").get_by_text("Scoring").click()
    page.get_by_placeholder("Search").first.fill("domestic viol")
    page.locator(".tl-grid label").first.click()
    expect(page.locator(".tl-one-of h3:visible")).to_contain_text("domestic violence")


def test_text_shows_as_typed(report, visit, page):
    visit(report / "index.html")
    expect(page.locator("h1")).to_have_text("Terms in “$x$ {{ x }} <b>”")
    visit(report / "1-corpus.html")
    expect(page.get_by_role("cell", name=ODD)).to_be_visible()


def test_formulas_are_drawn_solutions_folded_and_colours_follow_the_theme(report, visit, page):
    visit(report / "2-measures.html")
    expect(page.locator("math mfrac").first).to_be_visible()
    assert not any("$" in text for text in page.locator(".prose").all_text_contents())
    expect(page.get_by_text("One occurrence has cost")).to_be_hidden()
    page.emulate_media(color_scheme="dark")
    expect(page.locator("h1")).to_have_css("color", "rgb(255, 255, 255)")


def test_a_translation_memory_gets_the_bilingual_page(visit, page, tmp_path):
    memory = tl.sample("parallel") / "segments.tmx"
    (tmp_path / "memory.yaml").write_text(
        json.dumps({"corpus": str(memory), "pages": ["bilingual"]})
    )
    assert run(["report", str(tmp_path / "memory.yaml"), "--target", "de", "--show-code"]) == 0
    visit(tmp_path / "memory/7-bilingual.html")
    expect(page.locator(".tl-panel").nth(1)).to_contain_text("Maschinenhaus")
    expect(page.locator("main")).to_contain_text("project.align()")
