"""The kernel in which papermill runs a report's notebooks, one after the other."""

import logging
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client import AsyncKernelClient, KernelManager
from jupyter_client.kernelspec import KernelSpec

from termlab.errors import TermlabError

LAUNCH = (
    "import sys, termlab.startup; termlab.startup.speed_up(); "
    "sys.modules['debugpy'] = None; "  # the debugger takes longer to load than the kernel
    "import ipykernel.kernelapp; ipykernel.kernelapp.launch_new_instance()"
)
OPTIONS = [
    "--HistoryManager.enabled=False",
    "--InteractiveShellApp.ignore_cwd=True",
    "--IPKernelApp.exec_lines=import termlab.charts, termlab.widgets",
]

logging.getLogger("papermill").addHandler(logging.NullHandler())  # its errors are raised too


class _Client(AsyncKernelClient):
    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """Wait until both channels answer. Jupyter's client goes on to wait for silence."""
        while await self.is_alive():
            with suppress(Empty, TimeoutError):
                await self.kernel_info(reply=True, timeout=1)
                await self.get_iopub_msg(timeout=0.05)
                return
        raise TermlabError("the kernel died as it started; is ipykernel installed?")


class Kernel(KernelManager):
    """This very Python, whichever kernels are installed."""

    _client: _Client | None = None

    @property
    def kernel_spec(self) -> KernelSpec:
        return KernelSpec(argv=[sys.executable, "-Pc", LAUNCH, "-f", "{connection_file}", *OPTIONS])

    def client(self, **options: Any) -> Any:
        """Return a new connection. papermill makes one for each notebook, and closes none."""
        self._client = _Client(parent=self, **self.get_connection_info(session=True), **options)
        return self._client

    def run(self, name: str, notebook: Any, parameters: dict[str, Any]) -> Any:
        """Return the notebook with its outputs, or fail with the cell and its error."""
        import papermill
        from nbclient.exceptions import DeadKernelError

        try:
            return papermill.execute_notebook(
                notebook,
                None,
                parameters,
                kernel_name="python3",
                language="python",
                progress_bar=False,
                request_save_on_cell_execute=False,
                km=self,
            )
        except papermill.PapermillExecutionError as error:
            kind = "" if error.ename == "TermlabError" else f"{error.ename}: "
            cell, cause = (text.strip().partition("\n")[0] for text in (error.source, error.evalue))
            raise TermlabError(f"{kind}{cause} (in {name}, at `{cell[:60]}`)") from error
        except DeadKernelError as error:
            raise TermlabError(f"the kernel died in {name}; is there enough memory?") from error
        finally:
            if self._client:  # left open, it would take the next one's replies after a restart
                self._client.stop_channels()


@contextmanager
def running_kernel() -> Iterator[Kernel]:
    """Start a kernel without waiting for it. It loads termlab while the caller checks the input."""
    kernel = Kernel()
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        own = {"TERMLAB_STATIC": "1", "TERMLAB_SHARE_WORK": "1", "IPYTHONDIR": profile}
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        kernel.start_kernel(env=os.environ | own, **silent)
        try:
            yield kernel
        finally:
            kernel.shutdown_kernel(now=True)
