"""What all widgets share: values in, blocks out, shown live or as a twin with no kernel."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar
from uuid import uuid4

import anywidget
import pandas as pd
import traitlets

from termlab.charts import is_static, script_json
from termlab.errors import TermlabError
from termlab.widgets import blocks
from termlab.widgets.blocks import Block
from termlab.widgets.rows import TWIN_ROWS, Details, FrameRows, Place, Rows


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


class View(anywidget.AnyWidget):
    _esm = asset("view.js") + asset("review.js")
    _css = asset("view.css") + asset("review.css")
    view = traitlets.Dict().tag(sync=True)


class Panel(ABC):
    """A widget. Subclasses say what to show for the present `values` of their controls."""

    actions: ClassVar[tuple[str, ...]] = ("set", "browse")
    """The methods that the browser may call. They can return a file for it to save."""

    def __init__(self, **values: Any) -> None:
        self.values = values
        self.places: dict[str, Place] = {}

    @abstractmethod
    def blocks(self) -> list[Block]: ...

    def twin_choices(self) -> tuple[str, Sequence[str]] | None:
        """Name the one control that works with no kernel, and its options."""
        return None

    def set(self, **values: Any) -> None:
        """Move controls. If that fails, they stay as they were."""
        before = self.values, self.places
        self.values = self.changed(values)
        self.places = {name: replace(place, page=0) for name, place in self.places.items()}
        try:
            self.blocks()
        except Exception:
            self.values, self.places = before
            raise

    def changed(self, values: dict[str, Any]) -> dict[str, Any]:
        """Return all values, given those that the user has changed."""
        return self.values | values

    def browse(self, name: str, **place: Any) -> None:
        """Search or sort a table, turn its page or pick a row."""
        self.places[name] = Place(**place)

    def control(self, type: str, name: str, label: str, **props: Any) -> Block:
        """A "select", "range", "number", "checkbox", "text" or "code" for one of the values."""
        props = {"value": self.values.get(name)} | props
        return ["Control", {"type": type, "name": name, "label": label, **props}]

    def table(
        self,
        name: str,
        rows: Rows,
        *,
        size: int = 10,
        details: Details | None = None,
        twin_rows: int = TWIN_ROWS,
    ) -> Block:
        if is_static():
            return ["Table", {"name": name, **rows.whole(size, details, twin_rows)}]
        return ["Table", {"name": name, **rows.page(self.places.get(name, Place()), size, details)}]

    def answer(self, request: dict[str, Any], buffers: Sequence[Any] = ()) -> dict[str, Any]:
        """Carry out the browser's actions in order, and return the view that follows."""
        view: dict[str, Any] = {"id": request["id"], "error": ""}
        for action, values in request["actions"]:
            if action in self.actions:
                attached = buffers if action == "upload" else ()
                try:
                    view["file"] = getattr(self, action)(*attached, **values) or view.get("file")
                except Exception as error:
                    view["error"] = one_line(error)
        try:
            return view | {"blocks": self.blocks()}
        except Exception as error:
            return view | {"error": one_line(error), "blocks": self._view.view["blocks"]}

    def twin(self) -> str:
        """Return self-contained HTML that needs no kernel."""
        control, options = self.twin_choices() or ("", [])
        before, first = self.values, self.values.get(control, "")
        views = {first: self.blocks()}
        for option in options:
            if option != first:
                self.values = self.changed({control: option})
                views[option] = self.blocks()
                self.values = before
        data = script_json({"control": control, "first": first, "views": views})
        host = f"tl-{uuid4().hex}"
        return (
            f'<style>{asset("view.css")}</style><div id="{host}"></div><script type="module">'
            f'{asset("view.js")}twin(document.getElementById("{host}"), {data});</script>'
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if is_static():
            return {"text/html": self.twin(), "text/plain": repr(self)}
        self._view.view = {"error": "", "blocks": self.blocks()}
        bundle, _metadata = self._view._repr_mimebundle_() or ({}, {})
        return bundle | {"text/plain": repr(self)}

    @cached_property
    def _view(self) -> View:
        view = View()
        view.on_msg(lambda _, *message: setattr(view, "view", self.answer(*message)))
        return view


class FrameTable(Panel):
    def __init__(self, frame: pd.DataFrame, rows: int) -> None:
        super().__init__()
        self.frame, self._rows, self._size = frame, FrameRows(frame), max(rows, 1)

    def blocks(self) -> list[Block]:
        signature = blocks.signature(str(self.frame.attrs.get("signature", "")))
        return [self.table("rows", self._rows, size=self._size), signature]


def table(frame: pd.DataFrame | pd.Series, rows: int = 12) -> FrameTable:
    """Show any DataFrame with search, sorting and pages of so many rows."""
    return FrameTable(frame if isinstance(frame, pd.DataFrame) else pd.DataFrame(frame), rows)


def one_line(error: Exception) -> str:
    cause = "" if isinstance(error, TermlabError) else f"{type(error).__name__}: "
    return cause + str(error).partition("\n")[0]
