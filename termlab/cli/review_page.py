"""The server behind `termlab review`: Voilà, with a token, on the review notebook."""

import webbrowser
from pathlib import Path
from threading import Thread

from jupyter_core.utils import run_sync
from tornado.web import RequestHandler
from traitlets.config import Config
from voila.app import Voila

NOTEBOOK = "6-review.ipynb"
OWN_HOST = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"
"""Without this policy, Voilà's page would fetch a style sheet from the internet."""


class ReviewPage(Voila):
    def launch_browser(self) -> None:
        """Voilà would leave the token out. A file keeps it off the browser's command line."""
        page = Path(self.connection_dir, "open.html")
        page.write_text(f'<meta http-equiv="refresh" content="0;url={self.display_url}">')
        Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()

    def stop(self) -> None:
        """Kill the kernels, as a busy one would print a traceback. Decisions are saved already."""
        run_sync(self.kernel_manager.shutdown_all)(now=True)
        super().stop()


def _set_cookie(request: RequestHandler, **_: object) -> None:
    """Give the page the XSRF cookie, without which it cannot end its kernel when it is closed."""
    request.xsrf_token  # noqa: B018


def serve_review(folder: Path, arguments: list[str], largest_upload: int) -> None:
    config = Config()
    config.Voila.auto_token, config.Voila.root_dir = True, str(folder)
    config.Voila.tornado_settings = {
        "headers": {"Content-Security-Policy": OWN_HOST},
        "websocket_max_message_size": largest_upload,
    }
    config.VoilaConfiguration.show_tracebacks = True  # termlab's own errors are one line
    config.VoilaConfiguration.file_allowlist = []
    config.VoilaConfiguration.prelaunch_hook = _set_cookie
    config.TagRemovePreprocessor.remove_cell_tags = {"needs-kernel"}  # they are about Jupyter
    ReviewPage.launch_instance([str(folder / NOTEBOOK), *arguments], config=config)
