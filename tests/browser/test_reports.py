"""Reports with the network blocked: on a phone, on a wide screen and on paper."""

import csv
import json

import pypdfium2
import pytest

import termlab as tl
from termlab.cli import run

expect = pytest.importorskip("playwright.sync_api").expect

ODD = "Use </script><script>alert(1)</script> with $x$ and {{ x }} here"
CHARTS = {"index": 0, "1-corpus": 1, "2-measures": 1, "3-scoring": 2, "4-evaluation": 9}
CHARTS |= {"5-errors": 2, "6-review": 0, "8-check": 0}
MARK = ".role-mark > *"
CUT_OFF = """selector => [...document.querySelectorAll(selector)]
    .filter(one => one.checkVisibility())
    .filter(one => one.getBoundingClientRect().right > Math.min(
        innerWidth, one.closest('.output, .prose').getBoundingClientRect().right) + 1)
    .map(one => one.textContent.slice(0, 40))"""
BROKEN_WORDS = r"""() => {
    const walker = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
    const range = new Range(), broken = [];
    while (walker.nextNode()) {
        if (!walker.currentNode.parentNode.checkVisibility()) continue;
        for (const word of walker.currentNode.data.matchAll(/(?<![\d:|])\b\p{L}{4,}/gu)) {
            range.setStart(walker.currentNode, word.index);
            range.setEnd(walker.currentNode, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map(box => box.top)).size > 1)
                broken.push(word[0]);
        }
    }
    return broken;
}"""


@pytest.fixture(scope="module")
def report(tmp_path_factory, abstracts):
    """The sample, with markup in its text and in its name, and a second gold list."""
    folder = tmp_path_factory.mktemp("report")
    corpus, second = folder / "$x$ {{ x }} <b>.jsonl", folder / "second.txt"
    texts = [f"{ODD}. The article is about domestic violence.", *(one.text for one in abstracts)]
    texts += ["Wage theft is the withholding of pay that is owed. Wage theft hurts a wife."] * 3
    corpus.write_text("\n".join(json.dumps({"text": text}) for text in texts))
    second.write_text("gender\ndomestic violence\narticle\n")
    options = ["--gold", tl.sample("womens-studies") / "gold.tsv", "--gold", second]
    options += ["--pages", "all", "-o", folder / "out"]
    assert run(list(map(str, ["report", corpus, *options]))) == 0
    return folder / "out"


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    """A translation memory from German, and a termbase that it departs from."""
    folder = tmp_path_factory.mktemp("german")
    (folder / "client.csv").write_text("de,en\nGetriebe,transmission\n")
    options = ["--lang", "de", "--target", "en", "--termbase", folder / "client.csv"]
    options += ["--show-code", "-o", folder / "out"]
    assert run(list(map(str, ["report", tl.sample("parallel") / "segments.tmx", *options]))) == 0
    return folder / "out"


@pytest.fixture
def visit(page):
    def visit(path):
        page.goto(path.as_uri())
        expect(page.locator(f".tl-chart:not(:has({MARK}))")).to_have_count(0)
        if path.name != "index.html":
            expect(page.locator(".tl-grid table:not(.dataTable)")).to_have_count(0)

    yield visit
    assert not page.errors and not page.outside


def search(page, query):
    page.get_by_label("Search the terms").fill(query)
    return page.locator("#terms h3:visible").all_inner_texts()


def saved(page, link):
    with page.expect_download() as download:
        link.click()
    return download.value.path().read_bytes()


def printed(page):
    """Return the text that falls on the sheets, without spaces."""
    sheets = pypdfium2.PdfDocument(page.pdf(format="A4"))
    return "".join("".join(sheet.get_textpage().get_text_bounded() for sheet in sheets).split())


def assert_fits(page, visit, path):
    page.set_viewport_size({"width": 1200, "height": 900})
    visit(path)
    assert page.evaluate(BROKEN_WORDS) == []
    page.set_viewport_size({"width": 703, "height": 900})  # A4 within its margins
    page.emulate_media(media="print")
    assert page.evaluate(CUT_OFF, "table, .tl-chart svg") == []
    page.emulate_media(media="screen")
    page.set_viewport_size({"width": 390, "height": 800})
    visit(path)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate(CUT_OFF, ".tl-chart svg, .tl-chart text, #terms p") == []
    page.wait_for_function(  # they are laid out afresh, not merely shrunk
        "[...document.querySelectorAll('.tl-chart svg')].every(it => it.width.baseVal.value < 520)"
    )


@pytest.mark.parametrize("name", CHARTS)
def test_a_page_stands_alone_and_fits_phone_screen_and_paper(report, visit, page, name, tmp_path):
    alone = tmp_path / f"{name}.html"
    alone.write_bytes((report / alone.name).read_bytes())
    assert alone.stat().st_size < 5_000_000 and bytes(report.parent) not in alone.read_bytes()
    assert_fits(page, visit, alone)
    expect(page.locator(".tl-chart")).to_have_count(CHARTS[name])
    expect(page.locator(".output > div:empty, .tl-columns > .save")).to_have_count(0)
    assert bool(page.locator(".highlight").count()) == (name == "2-measures")
    assert page.locator("nav a").count() == len(CHARTS)


@pytest.mark.parametrize("name", ["index", "7-bilingual", "8-check"])
def test_long_german_words_stay_whole(german, visit, page, name):
    assert_fits(page, visit, german / f"{name}.html")


def test_the_first_page_has_every_term_and_finds_any_inflection(report, visit, page):
    visit(report / "index.html")
    terms = list(tl.read_terms(report / "terms.xlsx"))
    page.get_by_text(f"Show all {len(terms):,}").click()
    assert page.locator("#terms h3:visible").all_inner_texts() == terms
    assert page.locator("#terms li:not(:has(cite))").count() == 0
    assert terms[-1] in search(page, terms[-1].upper())
    for typed, term in ("Women", "woman"), ("feminist theories", "feminist theory"):
        assert search(page, typed)[0] == term
    assert "domestic violence" in search(page, "domestic viol")
    assert search(page, "zzz") == []
    assert search(page, "wage thefts")[0] == "wage theft"
    expect(page.locator(".definition:visible").first).to_contain_text("withholding of pay")
    for kind in "tbx", "xlsx":
        link = page.get_by_text(kind.upper(), exact=True)
        assert saved(page, link) == (report / f"terms.{kind}").read_bytes()


def test_a_memory_gives_translations_and_a_termbase_a_check(german, visit, page):
    pages = sorted(path.stem for path in german.glob("*.html"))
    assert pages == ["7-bilingual", "8-check", "index"]
    visit(german / "index.html")
    for typed in "Maschinenhäusern", "nacelles":
        assert "Maschinenhaus" in search(page, typed)
    assert "Rotorblatt" in search(page, "Rotorblättern")
    visit(german / "8-check.html")
    expect(page.locator(".tl-grid").first).to_contain_text("transmission")
    expect(page.locator("main")).to_contain_text("project.findings(")
    expect(page.locator("main")).not_to_contain_text(str(german.parent))


def test_paper_has_all_terms_found_and_the_last_column(report, visit, page):
    visit(report / "index.html")
    search(page, "gender")
    found = page.locator("#terms li:not(.unmatched) h3").all_text_contents()
    text = printed(page)
    assert found and all(term.replace(" ", "") in text for term in found)
    assert "wagetheftterm" not in text
    visit(report / "4-evaluation.html")
    last_column = page.locator(".output > table").first.locator("td:last-child").all_inner_texts()
    text = printed(page)
    assert last_column and all(figure in text for figure in last_column)


def test_a_chart_and_a_table_save_from_the_page(report, visit, page):
    page.emulate_media(color_scheme="dark")
    visit(report / "4-evaluation.html")
    figure = page.locator("figure").first
    svg, png, pdf = (
        saved(page, figure.get_by_text(one, exact=True)) for one in ("SVG", "PNG", "PDF")
    )
    assert b"sketch-engine style" in svg and b"currentColor" not in svg
    assert png.startswith(b"\x89PNG") and int.from_bytes(png[16:20]) > 1500
    assert "sketch-engine style" in pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_bounded()

    cutoffs = page.locator(".tl-grid").first
    rows = list(
        csv.reader(saved(page, cutoffs.get_by_text("CSV")).decode("utf-8-sig").splitlines())
    )
    assert rows[0][:3] == ["system", "cut-off", "P"] and len(rows) == 1 + 8 * 6  # on all its pages
    latex = saved(page, cutoffs.get_by_text("LaTeX")).decode()
    assert "termlab:" in latex and f"learned & 50 & {float(rows[1][2]):.3f}" in latex


def test_text_shows_as_typed(report, visit, page):
    visit(report / "index.html")
    expect(page.locator("h1")).to_have_text("Terms in “$x$ {{ x }} <b>”")
    expect(page.locator("cite").first).to_contain_text("$x$ {{ x }} <b>")
    visit(report / "1-corpus.html")
    expect(page.get_by_role("cell", name=ODD)).to_be_visible()


def test_formulas_are_drawn_solutions_folded_and_colours_follow_the_theme(report, visit, page):
    visit(report / "2-measures.html")
    expect(page.locator("math mfrac").first).to_be_visible()
    assert not any("$" in text for text in page.locator(".prose").all_text_contents())
    expect(page.get_by_text("One occurrence has cost")).to_be_hidden()
    page.emulate_media(color_scheme="dark")
    expect(page.locator("h1")).to_have_css("color", "rgb(255, 255, 255)")


def test_a_charts_menu_saves_it_in_jupyterlab(lab, page):
    chart = 'tl.charts.document_sizes(tl.read_corpus(["The mill turns."], lang="en"))'
    lab.open(page, "chart.ipynb", "import termlab as tl", chart)
    page.locator(".vega-embed summary").click()
    assert b"Document sizes" in saved(page, page.get_by_text("Save as SVG"))
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
