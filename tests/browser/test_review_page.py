"""A translator's whole path, on the review's own page and in JupyterLab."""

import os
import re
import subprocess
import sys
import time

import nbformat
import psutil
import pytest

import termlab as tl
from termlab.projects import open_project
from termlab.termbase import DecisionLog

expect = pytest.importorskip("playwright.sync_api").expect

MANUAL = """The rotor blade is bolted to the hub. Each rotor blade has a pitch bearing.
The nacelle is the housing that holds the gearbox and the generator. Open the nacelle with care.
Engage the rotor lock before you enter the hub. Never work at height without a safety harness.
The wind turbine stops in a storm. Some call the wind turbine a wind mill.
Check the <b>yaw brake</b> for $5 & the gearbox oil for $6. The yaw brake holds the nacelle."""
SELECT = """(page, words) => {
    const texts = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && !texts.currentNode.data.includes(words));
    const range = new Range(), at = texts.currentNode.data.indexOf(words);
    range.setStart(texts.currentNode, at), range.setEnd(texts.currentNode, at + words.length);
    const boxes = range.getClientRects(), first = boxes[0], last = boxes[boxes.length - 1];
    return [first.left + 1, first.top + 8, last.right - 1, last.top + 8];
}"""


class Screen:
    def __init__(self, page):
        self.page, self.said = page, page.locator("[data-part=said]")
        self.title, self.tally = page.locator(".tl-card h3"), page.locator("[data-part=tally]")
        page.set_default_timeout(90_000)
        page.set_viewport_size({"width": 1280, "height": 720})

    def wait(self):
        expect(self.title).not_to_be_empty()
        return self

    def type(self, keys):
        self.page.keyboard.type(keys)

    def tab(self, name):
        self.page.locator(".tl-reviewer").get_by_role("tab", name=name).click()

    def download(self, folder):
        with self.page.expect_download() as started:
            self.type("d")
        started.value.save_as(folder / started.value.suggested_filename)
        return folder / started.value.suggested_filename

    def assert_dead(self, message):
        expect(self.said).to_contain_text(message)
        expect(self.page.locator(".tl-reviewer [inert]")).to_have_count(5)


def verdicts(folder):
    return {entry.term: entry.selected for entry in DecisionLog(folder / "review.db").entries()}


@pytest.fixture
def server(tmp_path):
    """`termlab review` on a manual, with its address."""
    (tmp_path / "manual.txt").write_text(MANUAL, "utf-8")
    command = [sys.executable, "-m", "termlab", "review", "manual.txt", "--folder", "client"]
    command += ["--measure", "flr", "--no-browser", "--Voila.ip=127.0.0.1", "--port=18866"]
    log = tmp_path / "log.txt"
    with log.open("w") as file:
        environment = os.environ | {"TERMLAB_STATIC": "0"}
        process = subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=file)
    try:
        while not (address := re.search(r"http://\S+token=\w+", log.read_text("utf-8"))):
            assert process.poll() is None, log.read_text("utf-8")
            time.sleep(0.2)
        yield psutil.Process(process.pid), address[0]
    finally:
        process.terminate()
        process.wait(60)


def test_the_page_with_two_tabs_a_failed_save_and_a_killed_kernel(page, server, tmp_path):
    process, address = server
    project, one = tmp_path / "client", Screen(page)
    assert "login" in page.request.get(address.split("?")[0]).url
    page.goto(address)
    first = one.wait().title.inner_text()
    (kernel,) = process.children()
    assert page.locator(".jp-InputArea-editor:visible").count() == 0
    box = page.locator(".tl-desk").bounding_box()
    assert box["y"] + box["height"] <= 720 and box["x"] + box["width"] <= 1280

    two = Screen(page.context.new_page())
    two.page.goto(address)
    expect(two.title).to_have_text(first)
    expect(page.get_by_text(re.compile("(Loading|Error displaying) widget"))).to_have_count(0)

    # Keys and text in one go, without waiting for the cards.
    second, third = page.locator("[data-part=next]").inner_text()[9:].split(" · ")[:2]
    one.type("arnask Anna\nauu")
    expect(one.said).to_contain_text("Took back")
    expect(page.locator("[name=note]")).to_have_value("")
    one.type("nask the client\na")
    expect(one.tally).to_have_text("2 accepted · 1 rejected")
    assert verdicts(project) == {first: True, second: False, third: True}

    expect(two.tally).to_have_text("2 accepted · 1 rejected")
    two.type("ur")
    expect(two.said).to_have_text(f"Not saved: another window has accepted “{first}”.")
    assert verdicts(project)[first]
    two.type("o")
    expect(one.tally).to_have_text("1 accepted · 2 rejected")
    two.page.close()

    page.get_by_label("Find").fill(first[:-1].upper())
    page.get_by_role("option", name=f"✗ {first}", exact=True).click()
    expect(one.title).to_have_text(first)
    one.type("a+nacelles\ntGondel\ns+wind turbine\n+wind mill\nywind turbin\n")
    expect(one.said).to_contain_text("'wind turbin' is not a candidate")
    one.type("ywind turbines\nsss")
    expect(page.locator("[name=status]")).to_have_value("forbidden")

    one.tab("Read")
    expect(page.locator(".tl-page mark[data-term='wind mill']")).to_have_count(1)
    left, top, right, bottom = page.locator(".tl-page").evaluate(SELECT, "ork at heig")
    page.mouse.move(left, top)
    page.mouse.down()
    page.mouse.move(right, bottom)
    page.mouse.up()
    expect(page.locator(".tl-page mark[data-term='work at height']")).to_have_count(1)
    expect(one.title).to_have_text("work at height")

    (project / "review.db").rename(project / "away.db")
    one.type("r")
    one.assert_dead("Not saved")
    one.type("rrr")
    (project / "away.db").rename(project / "review.db")
    before = verdicts(project)
    one.type("\n")
    expect(page.locator(".tl-reviewer [inert]")).to_have_count(0)

    kernel.kill()
    one.type("r" * 12)
    one.assert_dead("The kernel does not answer")
    expect(one.title).to_have_text("work at height")
    assert verdicts(project) == before and before["work at height"] and before[first]

    page.reload()
    one.wait().type("u")
    expect(one.said).to_have_text("Took back the last change to “work at height”.")
    one.type("a")
    expect(one.said).to_have_text("Saved: “work at height” is accepted.")
    one.tab("Download")
    page.get_by_label("Format").select_option(label="TBX, for most CAT tools")
    page.get_by_label("Language of the translations").fill("German")
    one.title.click()
    path = one.download(tmp_path)
    concepts = {concept.terms[0].text: concept for concept in tl.read_termbase(path)}
    assert path.name == "client-terms.tbx"
    assert {first, third, "work at height"} <= concepts.keys()
    assert concepts["nacelle"].preferred("de").text == "Gondel"
    assert "housing that holds" in concepts["nacelle"].definition
    assert [(term.text, term.status) for term in concepts["wind turbine"].terms[1:]] == [
        ("wind mill", "forbidden")
    ]

    (tmp_path / "theirs.csv").write_text("en,de,owner\nhub cap,Nabenhaube,QA\nnacelle,Gondel,R&D\n")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload").click()
    chooser.value.set_files(tmp_path / "theirs.csv")
    expect(page.get_by_text("theirs.csv has 2 concepts")).to_be_visible()
    merged = one.download(tmp_path).read_text("utf-8-sig")
    assert "hub cap,Nabenhaube,QA" in merged and "work at height" in merged
    assert merged.count("\nnacelle,") == 1
    assert page.outside == []


def test_jupyterlab_with_a_change_of_tab_and_a_restart(page, lab, tmp_path):
    memory, settings = tl.sample("parallel") / "segments.tmx", {"measure": "flr"}
    project = open_project([memory], lab.folder / "pairs", target="de", settings=settings).folder
    screen = Screen(page)
    lab.open(page, "pairs/7-bilingual.ipynb")
    screen.wait()
    page.get_by_role("option", name=re.compile("nacelle → ")).click()
    expect(page.locator(".tl-panel mark", has_text="Maschinenhaus").first).to_be_visible()
    page.get_by_label("Any other term").fill("no such term")
    screen.type("\n")
    expect(page.get_by_role("alert").filter(has_text="no such term")).to_have_count(1)

    screen.title.click()
    screen.type("+nacelle\n2")
    expect(page.locator("[name=translation]")).to_have_value("Maschinenhaus")
    screen.type("a+rotor shaft\nt")
    expect(page.locator("[name=translation]")).to_be_focused()
    page.keyboard.press("Backspace")
    screen.type("\na")
    expect(screen.said).to_have_text("Saved: “rotor shaft” is accepted.")

    cells = "jupyterapp.shell.currentWidget.model.toJSON().cells.map((one) => one.cell_type)"
    types, term = page.evaluate(cells), screen.title.inner_text()
    lab.command(page, "launcher:create")
    page.locator(".lm-DockPanel-tabBar").get_by_text("7-bilingual.ipynb").click()
    screen.title.scroll_into_view_if_needed()
    screen.type("r")
    expect(screen.said).to_have_text(f"Saved: “{term}” is rejected.")
    assert page.evaluate(cells) == types

    before = verdicts(project)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    screen.type("ar" * 6)
    screen.assert_dead("run all cells again")
    assert verdicts(project) == before and page.evaluate(cells) == types

    lab.command(page, "notebook:run-all-cells")
    expect(screen.said).to_be_empty()
    screen.wait().title.click()
    screen.type("u")
    expect(screen.tally).to_have_text("2 accepted · 0 rejected")
    rows = tl.read_terms(screen.download(tmp_path), lang="en").rows
    assert {row.term: row.translation for row in rows} == {
        "nacelle": "Maschinenhaus",
        "rotor shaft": "",
    }


def test_ctrl_c_during_the_work_leaves_no_traceback_and_no_kernel(page, server, tmp_path):
    process, address = server
    path = tmp_path / "client/6-review.ipynb"
    notebook = nbformat.read(path, as_version=4)
    notebook.cells = [
        nbformat.v4.new_code_cell("open('busy', 'w').close()\nwhile True: sum(range(10**7))")
    ]
    nbformat.write(notebook, path)
    page.goto(address, wait_until="commit")
    while not path.with_name("busy").exists():
        assert process.status() != psutil.STATUS_ZOMBIE
        time.sleep(0.1)
    [kernel] = process.children()
    process.terminate()  # Voilà stops as on Ctrl-C, which a background job would ignore
    process.wait(60)
    assert not kernel.is_running()
    assert "Traceback" not in (tmp_path / "log.txt").read_text("utf-8")
