"""Real Chromium, and a JupyterLab on localhost for it to visit."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import pytest

PATIENCE = 90  # seconds; a kernel is slow to start on a busy machine


@pytest.fixture(scope="session")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
    if not path:
        pytest.skip("needs Chromium on the PATH")
    playwright.expect.set_options(timeout=PATIENCE * 1000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """A page with no way out: `page.outside` lists what it tried, `page.errors` what failed."""
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    page = context.new_page()
    page.set_default_timeout(PATIENCE * 1000)
    page.outside, page.errors = [], []

    def is_outside(url):
        return urlsplit(url).scheme in ("http", "https") and urlsplit(url).hostname != "127.0.0.1"

    context.route(is_outside, lambda route: page.outside.append(route.request.url) or route.abort())
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
    yield page
    context.close()


class Lab:
    def __init__(self, folder, url, token):
        self.folder, self.url, self.token = folder, url, token

    def open(self, page, name, *cells):
        """Open a notebook of the folder, written first if cells are given, and run all of it."""
        if cells:
            notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
            notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(notebook, self.folder / name)
        page.goto(f"{self.url}lab/workspaces/{Path(name).stem}/tree/{name}?token={self.token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'"
        )
        self.command(page, "notebook:run-all-cells")

    def restart(self, page):
        """Restart the kernel, and run all cells again."""
        self.command(page, "notebook:clear-all-cell-outputs")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self.command(page, "notebook:run-all-cells")

    def shut_down(self, page):
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")

    def command(self, page, name, **arguments):
        page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    """`termlab lab` on a project without a corpus in `lab.folder`, with settings of its own."""
    home, token = tmp_path_factory.mktemp("lab"), secrets.token_hex()
    (home / "work").mkdir()
    settings = home / "config/lab/user-settings/@jupyterlab"
    for name, values in {
        "apputils-extension/notification": {"fetchNews": "false"},
        "notebook-extension/tracker": {"windowingMode": "none"},
    }.items():
        (settings / name).parent.mkdir(parents=True)
        (settings / f"{name}.jupyterlab-settings").write_text(json.dumps(values))
    folders = {f"JUPYTER_{kind.upper()}_DIR": home / kind for kind in ("config", "data", "runtime")}
    environment = os.environ | folders | {"JUPYTER_TOKEN": token, "TERMLAB_STATIC": "0"}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    options += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    with (home / "log.txt").open("w") as log:
        command = [sys.executable, "-m", "termlab", "lab", "--folder", ".", *options]
        server = subprocess.Popen(command, cwd=home / "work", env=environment, stderr=log)
    try:
        deadline = time.monotonic() + PATIENCE
        while not list((home / "runtime").glob("jpserver-*-open.html")):
            is_starting = server.poll() is None and time.monotonic() < deadline
            assert is_starting, (home / "log.txt").read_text()
            time.sleep(0.2)
        info = json.loads(next((home / "runtime").glob("jpserver-*.json")).read_text())
        yield Lab(home / "work", info["url"], token)
    finally:
        server.terminate()
        server.wait(PATIENCE)
