"""`termlab lab` and `termlab review`, which open the same project in different servers."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any

from click import NoSuchOption, argument, command, echo, get_current_context, option

from termlab import startup
from termlab.cli import options

if TYPE_CHECKING:
    from termlab.projects import Project

LARGEST_UPLOAD = 2**30
"""In bytes. By default Jupyter drops the connection at 10 MB."""


@command(context_settings={"ignore_unknown_options": True})
@argument("arguments", metavar="[CORPUS]...", nargs=-1)
@options.lang
@options.gold
@options.measure
@options.no_context
@options.known
@options.memory
@options.target
@options.termbases
@options.list_column
@options.list_header
@options.list_numbers
@option(
    "--folder",
    metavar="PROJECT",
    type=Path,
    help="Where the work is kept. [default: one for each corpus]",
)
def lab(**given: Any) -> None:
    """Open a corpus's project in JupyterLab, and make it if need be.

    The corpus is any files or folders, a project, or else the sample. Further options, such as
    --no-browser or --port, go to JupyterLab.
    """
    from jupyter_server import serverapp
    from jupyterlab.labapp import LabApp

    project, further = _open([LabApp, serverapp], **given)
    _announce(project)
    _launch([f"--ServerApp.root_dir={project.folder}", *further])


@command(params=lab.params, context_settings=lab.context_settings)
def review(**given: Any) -> None:
    """Review a corpus's terms on a page of their own.

    The corpus is any files or folders, a project, or else the sample. Further options, such as
    --no-browser, --port or --theme=dark, go to Voilà.
    """
    from termlab.cli.review_page import ReviewPage, serve_review

    project, further = _open([ReviewPage], **given)
    project.check()
    _announce(project)
    serve_review(project.folder, further, LARGEST_UPLOAD)


def _open(
    servers: list[Any], arguments: list[str], folder: Path | None, **rest: Any
) -> tuple["Project", list[str]]:
    """Return the project and the server's options, and set the environment of its kernels."""
    from termlab.projects import open_project

    corpus, further = split_arguments(arguments)
    _check_options(further, servers)
    settings = options.take(rest, "measure", "context", "known")
    answers = options.take(rest, "column", "header", "numbers")
    project = open_project(corpus, folder, settings=settings, list_options=answers, **rest)
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # the kernel is this Python, which has termlab
    os.environ.setdefault("PYTHONSTARTUP", startup.__file__)
    return project, further


def _check_options(words: list[str], servers: list[Any]) -> None:
    """Refuse a mistyped option, before the file after it is saved as part of the corpus."""
    context = get_current_context()
    known = [name for option in context.command.params for name in option.opts]
    known += [f"--{name}" for server in servers for name in (*server.flags, *server.aliases)]
    for name in (word.partition("=")[0] for word in words if word.startswith("--")):
        if (
            name not in (*known, "--help-all", "--version") and "." not in name
        ):  # or it is --Class.setting
            raise NoSuchOption(name, possibilities=get_close_matches(name, set(known)), ctx=context)


def _announce(project: "Project") -> None:
    get_current_context().obj()  # the messages so far, which would wait for the server's end
    echo(f"the project is in {project.folder}", err=True)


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
