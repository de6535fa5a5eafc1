"""What the widgets share: a base class with progress and one-line errors, and a few controls."""

import json
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as w

from termlab.display import escape, is_static
from termlab.errors import TermlabError
from termlab.measures import Measure
from termlab.projects import Project

Action = Callable[[], Any]


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


STYLE = f"<style>{asset('style.css')}</style>"


class Panel(w.VBox):
    """A column of widgets with a status line. In a report, `static` stands in for it."""

    def __init__(self) -> None:
        self.status = w.HTML().add_class("tl-status")
        self._is_working = False
        super().__init__()
        for name in "tl-panel", "tex2jax_ignore", "mathjax_ignore":
            self.add_class(name)

    def show(self, *children: w.Widget) -> None:
        """Set the panel's widgets. The status line should be among them, or inside one."""
        self.children = (w.HTML(STYLE, layout={"display": "none"}), *children)

    def static(self) -> str:
        """Return the HTML for a report, where there is no kernel."""
        return ""

    def say(self, text: str, kind: str = "note") -> None:
        """Set the status line. The kind is "note", "error" or "busy"."""
        role = "alert" if kind == "error" else "status"
        self.status.value = text and f'<p class="tl-{kind}" role="{role}">{escape(text)}</p>'

    def run(self, action: Action, label: str = "Working") -> None:
        """Show a progress bar while the action takes long, and one line if it fails."""
        if self._is_working:  # one control has moved another
            action()
            return
        self.say(f"{label} …", "busy")
        busy, self._is_working = self.status.value, True
        try:
            action()
        except Exception as error:  # Jupyter would hide it in the log console
            if is_static():
                raise
            self.say(one_line(error), "error")
        finally:
            self._is_working = False
            if self.status.value == busy:
                self.say("")

    def on(self, *controls: w.Widget, do: Action, label: str = "Working") -> None:
        """Run an action when a button is clicked, a tab is opened, or a value changes."""

        def run(*_: Any) -> None:
            self.run(do, label)

        for control in controls:
            if isinstance(control, w.Button):
                control.on_click(run)
            else:
                control.observe(run, "selected_index" if isinstance(control, w.Tab) else "value")
            if isinstance(control, w.Text):  # after a failure, Enter tries the same text again
                control.on_msg(lambda *_: run() if "tl-error" in self.status.value else None)

    def follow(self, project: Project, load: Action, label: str) -> None:
        """Run `load` now, and whenever the project gets another corpus."""
        project.watchers.append(lambda: self.run(load, label))
        self.run(load, label)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        text = {"text/plain": f"<{type(self).__name__}>"}
        if is_static():
            html = f'{STYLE}<div class="tl-panel tex2jax_ignore">{self.static()}</div>'
            return text | {"text/html": html}
        return super()._repr_mimebundle_(**options) | text


class Download(w.HBox):
    """A button that has the browser save a file, which `write` puts into the folder it is given."""

    def __init__(self, panel: Panel, write: Callable[[Path], Path]) -> None:
        self.button = w.Button(description="Download", icon="download")
        self._write, self._script = write, w.Output(layout={"display": "none"})
        super().__init__([self.button, self._script])
        panel.on(self.button, do=self.send, label="Writing the file")

    def send(self) -> None:
        with TemporaryDirectory() as folder:
            path = self._write(Path(folder))
            data = b64encode(path.read_bytes()).decode()
        link = {"download": path.name, "href": f"data:application/octet-stream;base64,{data}"}
        script = f"Object.assign(document.createElement('a'), {json.dumps(link)}).click()"
        output = {"output_type": "display_data", "data": {"application/javascript": script}}
        self._script.outputs = (output | {"metadata": {}},)
        self._script.outputs = ()  # or it would run again whenever the page is drawn


def text_box(label: str, value: str = "", placeholder: str = "") -> w.Text:
    """Return a box whose value changes on Enter or on leaving it, not with each letter."""
    return w.Text(value, description=label, placeholder=placeholder, continuous_update=False)


def button(label: str, tooltip: str = "") -> w.Button:
    return w.Button(description=label, tooltip=tooltip or label)


def option_controls(measure: Measure, options: dict[str, Any]) -> dict[str, w.Widget]:
    """Return a control for each of a measure's options that is a switch or a number."""
    controls = {}
    for name, default in measure.defaults.items():
        label, value = name.replace("_", " "), options.get(name, default)
        if isinstance(default, bool):
            controls[name] = w.Checkbox(value, description=label, indent=False)
        elif isinstance(default, int | float):
            is_whole = isinstance(default, int) and isinstance(value, int)
            controls[name] = (w.IntText if is_whole else w.FloatText)(value, description=label)
    return controls


def row(*children: w.Widget) -> w.HBox:
    """Return controls side by side, each under its label. They wrap on a narrow screen."""
    return w.HBox(children).add_class("tl-row")


def columns(*children: w.Widget) -> w.HBox:
    """Return widgets in columns, which go under each other on a narrow screen."""
    return w.HBox(children).add_class("tl-columns")


def one_line(error: Exception) -> str:
    cause = "" if isinstance(error, TermlabError) else f"{type(error).__name__}: "
    return cause + str(error).partition("\n")[0]
