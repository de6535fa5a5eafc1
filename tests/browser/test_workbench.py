"""A user's whole path through the notebooks, in JupyterLab."""

import csv

import pytest
import yaml

import termlab as tl
from termlab.projects import open_project

expect = pytest.importorskip("playwright.sync_api").expect

PATTERN = "<ADJ>*<NOUN>+"
TEXTS = [
    "The wind turbine has three rotor blades. Each rotor blade has a blade tip and a blade root.",
    "The gearbox of a wind turbine is oiled. A broken blade stops the <b>main</b> shaft for $5$.",
]
SLOW = """
import os, time
import termlab as tl

@tl.measure("slow")
def slow(frequency):
    while not os.path.exists("go"):
        time.sleep(0.1)
    os.remove("go")
    return frequency

tl.widgets.ScoringExplorer(tl.Project(settings={"measure": "flr"}, folder="."))
"""


def panel(page, text):
    return page.locator(".jp-OutputArea-output > .tl-panel", has_text=text).first


def enter(box, text):
    box.fill(text)
    box.press("Enter")


def test_from_uploads_to_a_download(lab, page, tmp_path):
    folder = open_project(folder=lab.folder / "job", settings={"measure": "mdp"}).folder
    lab.open(page, "job/1-corpus.ipynb")
    corpus, fields = panel(page, "duplicates"), panel(page, "fields used")
    pattern, header = panel(page, "longest matches"), page.locator("p", has_text="Project job")
    expect(header).to_contain_text("the sample")

    enter(corpus.get_by_label("File or folder"), "no such folder")
    expect(corpus.get_by_role("alert")).to_contain_text("no such file or folder")
    # The second is larger than what Jupyter lets through by default, and has the same name.
    for number, text in enumerate([TEXTS[0], TEXTS[1] + " " * 11_000_000], 1):
        (tmp_path / "manual.txt").write_text(text)
        with page.expect_file_chooser() as dialog:
            corpus.locator(".widget-upload").click()
        dialog.value.set_files(tmp_path / "manual.txt")
        expect(corpus.locator(".tl-stats b").first).to_have_text(str(number))
    expect(header).to_contain_text("manual.txt, manual (2).txt")
    expect(pattern).to_contain_text("gearbox")

    fields.get_by_label("medicine").uncheck()
    fields.get_by_label("law").uncheck()
    box = pattern.get_by_label("Tag pattern")
    enter(box, PATTERN)
    expect(pattern.locator("pre")).to_have_text(PATTERN)
    enter(box, "<INTJ><INTJ>")
    expect(pattern.get_by_role("alert")).to_contain_text("nothing in the corpus matches")

    for again in lambda: lab.command(page, "notebook:run-all-cells"), lambda: lab.restart(page):
        again()
        expect(box).to_have_value(PATTERN)
        expect(corpus.locator(".tl-stats b").first).to_have_text("2")
        expect(fields.get_by_label("medicine")).not_to_be_checked()
    used = int(fields.locator(".tl-stats b").first.inner_text().split()[0])
    lab.shut_down(page)

    lab.open(page, "job/3-scoring.ipynb")
    explorer = panel(page, "Cut-off")
    expect(explorer.locator(".tl-signature")).to_contain_text(f"pattern:{PATTERN}")
    expect(explorer.locator(".tl-signature")).to_contain_text(f"fields-{used}-")
    terms = explorer.locator(".tl-grid").first.locator("tbody td:nth-child(2)")
    enter(explorer.get_by_label("Most words"), "2")
    enter(explorer.get_by_placeholder("Search").first, "Blades")
    explorer.get_by_role("button", name="term", exact=True).click()
    on_screen = ["blade", "blade root", "blade tip", "broken blade", "rotor blade"]
    expect(terms).to_have_text(on_screen)
    terms.nth(2).click()
    page.keyboard.press("ArrowDown")
    explorer.get_by_text("All contexts").click()
    expect(explorer.locator("cite:visible").last).to_have_text("manual (2).txt")
    expect(explorer.locator(".tl-quote:visible").last).to_contain_text("<b>main</b> shaft for $5$")
    explorer.get_by_role("combobox").last.select_option("csv")
    with page.expect_download() as download:
        explorer.get_by_role("button", name="Download").click()
    lab.shut_down(page)

    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row["term"] for row in rows] == on_screen
    stored = yaml.safe_load((folder / "project.yaml").read_text())
    assert stored["corpus"] == ["uploads/manual.txt", "uploads/manual (2).txt"]
    assert stored["settings"] == {"measure": "mdp", "pattern": PATTERN}
    assert len(stored["fields"]) == used and not {"medicine", "law"} & set(stored["fields"])
    assert [document.text for document in tl.Project(folder=folder).text] == TEXTS
    assert not page.outside


def test_long_work_shows_progress_and_bad_input_one_line(lab, page):
    lab.open(page, "slow.ipynb", SLOW)
    explorer = panel(page, "Cut-off")
    explorer.get_by_label("Measure").select_option("slow")
    expect(explorer.get_by_text("Ranking …")).to_have_css("opacity", "1")
    (lab.folder / "go").touch()
    expect(explorer.locator(".tl-signature")).to_contain_text("measure:slow")

    page.locator(".jp-InputArea-editor").last.click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text('slow(1); tl.read_corpus("nowhere")')
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("progressbar", name="Working")).to_be_visible()
    (lab.folder / "go").touch()
    output = page.locator(".jp-CodeCell .jp-OutputArea").last
    expect(output).to_have_text("termlab: no such file or folder: nowhere")
    lab.shut_down(page)


def test_the_lesson_runs_and_its_sliders_solve_an_exercise(lab, page):
    open_project(folder=lab.folder / "class", settings={"measure": "flr"})
    lab.open(page, "class/2-measures.ipynb")
    expect(page.get_by_text("mdp: the same scores for all 10 candidates")).to_be_visible()
    expect(page.locator(".vega-embed .role-mark > *").first).to_be_attached()
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    example = panel(page, "c-value of")
    for label, value in {
        "length in words": "3",
        "frequency": "12",
        "longer candidates": "0",
    }.items():
        enter(
            example.locator(".widget-slider", has_text=label).first.locator(".widget-readout"),
            value,
        )
    expect(example.locator(".tl-stats b")).to_have_text("19.02")
    lab.shut_down(page)
