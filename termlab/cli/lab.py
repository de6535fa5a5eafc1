"""`termlab lab` and `termlab review`, which open the same project in different servers."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, echo

from termlab import startup
from termlab.cli import options

Folder = Annotated[
    Path | None,
    Option(metavar="PROJECT", help="The project's folder. [default: one for each corpus]"),
]
REVIEW_HELP = """Review a corpus's terms on a page of their own, and make its project if need be.

Further options, such as --no-browser, --port or --theme=dark, go to Voilà."""
LARGEST_UPLOAD = 2**30
"""In bytes. By default Jupyter drops the connection at 10 MB."""


def lab(
    context: Context,
    arguments: Annotated[
        list[str] | None,
        Argument(metavar="[CORPUS]", help="Files or folders, or a project. [default: the sample]"),
    ] = None,
    lang: options.Lang = None,
    gold: options.Gold = None,
    measure: options.Measure = None,
    known: options.Known = None,
    memory: options.Memories = None,
    target: options.Target = None,
    termbases: options.Termbases = None,
    list_column: options.ListColumn = None,
    list_header: options.ListHeader = None,
    list_numbers: options.ListNumbers = None,
    folder: Folder = None,
) -> None:
    """Open a corpus's project in JupyterLab, and make it if there is none.

    Further options, such as --no-browser or --port, go to JupyterLab.
    """
    from termlab.projects import open_project

    corpus, further = split_arguments(arguments or [])
    project = open_project(
        corpus,
        folder,
        lang=lang,
        gold=gold,
        settings=options.given(measure=measure, known=known),
        memory=memory,
        target=target,
        termbases=termbases,
        list_options=options.given(column=list_column, header=list_header, numbers=list_numbers),
    )
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # the kernel is this Python, which has termlab
    os.environ.setdefault("PYTHONSTARTUP", startup.__file__)
    if is_review := context.info_name == "review":
        project.check()
    echo(f"the project is in {project.folder}", err=True)
    if is_review:
        from termlab.cli.review_page import serve_review

        serve_review(project.folder, further, LARGEST_UPLOAD)
    else:
        _launch([f"--ServerApp.root_dir={project.folder}", *further])


def split_arguments(words: list[str]) -> tuple[list[Path], list[str]]:
    """Tell the corpus from the server's options, whose values are no files."""
    corpus: list[Path] = []
    further: list[str] = []
    for word in words:
        if word.startswith("-") or (further and not Path(word).exists()):
            further.append(word)
        else:
            corpus.append(Path(word))
    return corpus, further


def _launch(arguments: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    limit = f"--ServerApp.tornado_settings={{'websocket_max_message_size': {LARGEST_UPLOAD}}}"
    LabApp.launch_instance(["--LabApp.default_url=/lab/tree/1-corpus.ipynb", limit, *arguments])
