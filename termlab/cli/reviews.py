"""`termlab review`."""

import os
import webbrowser
from pathlib import Path
from threading import Thread
from typing import Annotated

from typer import Argument, Option, echo

from termlab.cli import options
from termlab.cli.lab import LARGEST_UPLOAD, Folder, Memories, Termbases, split_arguments
from termlab.cli.report import Known, Measure, Target

NOTEBOOK = "6-review.ipynb"
OWN_HOST_ONLY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"
)
"""Voilà's page would fetch its icons from elsewhere."""


def review(
    arguments: Annotated[
        list[str] | None,
        Argument(metavar="[CORPUS]", help="Files or folders, or a project. [default: the sample]"),
    ] = None,
    lang: options.Lang = None,
    measure: Measure = None,
    known: Known = None,
    memory: Memories = None,
    target: Target = None,
    termbases: Termbases = None,
    folder: Folder = None,
    browser: Annotated[bool, Option(help="Open the page in your browser.")] = True,
) -> None:
    """Review a corpus's terms on a page of their own, and make its project if there is none.

    Further options, such as --port or --theme=dark, go to Voilà.
    """
    from termlab.projects import open_project

    corpus, further = split_arguments(arguments or [])
    project = open_project(
        corpus,
        folder,
        lang=lang,
        settings=options.given(measure=measure, known=known),
        memory=memory,
        target=target,
        termbases=termbases,
    )
    project.check()
    echo(f"the project is in {project.folder}", err=True)
    _serve(project.folder / NOTEBOOK, further, browser)


def _serve(notebook: Path, arguments: list[str], browser: bool) -> None:
    from traitlets.config import Config
    from voila.app import Voila

    class ReviewPage(Voila):
        def launch_browser(self) -> None:
            """Voilà would leave the token out. A file keeps it off the browser's command line."""
            page = Path(self.connection_dir, "open.html")
            page.write_text(f'<meta http-equiv="refresh" content="0;url={self.display_url}">')
            Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()

    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # the kernel is this Python, which has termlab
    config = Config()
    config.Voila.auto_token, config.Voila.open_browser = True, browser
    config.Voila.tornado_settings = {
        "headers": {"Content-Security-Policy": OWN_HOST_ONLY},
        "websocket_max_message_size": LARGEST_UPLOAD,
    }
    config.VoilaConfiguration.show_tracebacks = True  # termlab's own errors are one line
    config.VoilaConfiguration.file_allowlist = []
    config.TagRemovePreprocessor.remove_cell_tags = {"needs-kernel"}  # they are about Jupyter
    ReviewPage.launch_instance([str(notebook), *arguments], config=config)
