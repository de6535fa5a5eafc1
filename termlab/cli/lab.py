"""`termlab lab`."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from termlab.cli import options
from termlab.cli.report import Gold, Known, Measure, Target


def lab(
    arguments: Annotated[
        list[str] | None,
        Argument(metavar="[CORPUS]", help="Files or folders. [default: the sample]"),
    ] = None,
    lang: options.Lang = None,
    gold: Gold = None,
    measure: Measure = None,
    known: Known = None,
    target: Target = None,
    folder: Annotated[
        Path,
        Option("--folder", metavar="FOLDER", help="Where your notebooks and reviews are kept."),
    ] = Path("termlab-notebooks"),
) -> None:
    """Copy the notebooks, and open them in JupyterLab.

    Further options, such as --no-browser or --port, go to JupyterLab.
    """
    from termlab.corpus import language_code, list_files
    from termlab.measures import get_measure
    from termlab.reports import copy_notebooks

    corpus, further = _split(arguments or [])

    def whole(paths: list[Path]) -> str | list[str] | None:
        """A notebook runs in its own folder, so it needs absolute paths."""
        list_files(paths)
        texts = [str(path.expanduser().resolve()) for path in paths]
        return texts[0] if len(texts) == 1 else texts or None

    settings = options.given(
        measure=measure and get_measure(measure).name, known=whole([known] if known else [])
    )
    parameters = options.given(
        settings=settings or None,
        corpus=whole(corpus),
        gold=whole(gold or []),
        lang=lang and language_code(lang),
        target=target and language_code(target),
    )
    for path in copy_notebooks(folder, parameters):
        echo(f"kept {path} with your edits; set its parameters in its first code cell", err=True)
    _launch([f"--ServerApp.root_dir={folder.resolve()}", *further])


def _split(words: list[str]) -> tuple[list[Path], list[str]]:
    """Tell the corpus from JupyterLab's options, whose values are no files."""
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

    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # the kernel is this Python, which has termlab
    LabApp.launch_instance(["--LabApp.default_url=/lab/tree/1-corpus.ipynb", *arguments])
