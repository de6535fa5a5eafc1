"""Running notebooks with papermill, one after the other in one kernel."""

import logging
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from termlab.errors import TermlabError
from termlab.projects import REVIEW_FILE
from termlab.projects.notebooks import Notebook, parameter_names
from termlab.projects.parameters import read_project, write_project

Run = Callable[[str, Notebook], Notebook]

KERNEL = "python3"
OPTIONS = ["--HistoryManager.enabled=False", "--InteractiveShellApp.ignore_cwd=True"]
OPTIONS += ["--IPKernelApp.exec_lines=__import__('termlab.startup').startup.speed_up()"]
DOWNLOADS = "downloads"

logging.getLogger("papermill").addHandler(logging.NullHandler())  # its errors are raised too


@contextmanager
def notebook_runner(
    parameters: dict[str, Any], review: Path | None, downloads: dict[str, bytes]
) -> Iterator[Run]:
    """Start this very Python as a kernel, and yield a function that runs a named notebook in it.

    The notebooks get a project of their own, with a copy of the review. What they write to
    its folder DOWNLOADS is added to `downloads`.
    """
    from jupyter_client import KernelManager
    from jupyter_client.kernelspec import KernelSpecManager

    # With no folders to look in, "python3" is ipykernel's own: sys.executable.
    manager = KernelManager(
        kernel_name=KERNEL, kernel_spec_manager=KernelSpecManager(kernel_dirs=[])
    )
    manager.client_class = "jupyter_client.asynchronous.AsyncKernelClient"
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        write_project(folder, parameters)
        given = read_project(folder) | {"folder": scratch, "review_file": str(folder / REVIEW_FILE)}
        if review:
            shutil.copyfile(review, folder / REVIEW_FILE)
        own = {"TERMLAB_STATIC": "1", "TERMLAB_SHARE_WORK": "1", "IPYTHONDIR": scratch}
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        manager.start_kernel(env=os.environ | own, extra_arguments=OPTIONS, **silent)
        try:
            yield lambda name, notebook: _run(name, notebook, given, manager)
            downloads |= {path.name: path.read_bytes() for path in folder.glob(f"{DOWNLOADS}/*")}
        finally:
            manager.shutdown_kernel(now=True)


def _run(name: str, notebook: Notebook, parameters: dict[str, Any], manager: Any) -> Notebook:
    import papermill
    from nbclient.exceptions import DeadKernelError

    wanted = parameter_names(notebook)
    try:
        return papermill.execute_notebook(
            notebook,
            None,
            {key: value for key, value in parameters.items() if key in wanted},
            kernel_name=KERNEL,
            language="python",
            progress_bar=False,
            request_save_on_cell_execute=False,
            km=manager,
        )
    except papermill.PapermillExecutionError as error:
        kind = "" if error.ename == "TermlabError" else f"{error.ename}: "
        cell, cause = (text.strip().partition("\n")[0] for text in (error.source, error.evalue))
        raise TermlabError(f"{kind}{cause} (in {name}, at `{cell[:60]}`)") from error
    except DeadKernelError as error:
        raise TermlabError(f"the kernel died in {name}; is there enough memory?") from error
