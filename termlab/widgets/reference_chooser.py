"""Choosing and balancing the reference fields."""

from pathlib import Path
from typing import Any

import ipywidgets as w

from termlab.corpus import Source
from termlab.errors import TermlabError
from termlab.projects import Project, as_project
from termlab.ranking import extract
from termlab.references import TOO_NEAR, Field, name_sources
from termlab.widgets import fragments
from termlab.widgets.controls import Panel
from termlab.widgets.corpus_chooser import FileList
from termlab.widgets.fragments import Bar

LEGEND = (
    f"Each field has its nearness and its words. One with a nearness of {TOO_NEAR} or more "
    "(orange) may share the corpus's subject and sink its core terms. In very small fields, "
    "nearness is mostly chance."
)


class ReferenceChooser(Panel):
    """Tick the fields to set a corpus against, given their sizes and nearness to it.

    `reference` follows the choice, and goes to `extract`. Given a project, it is saved there.
    """

    def __init__(self, corpus: Project | Source, reference: Any = None) -> None:
        super().__init__()
        self.project = as_project(corpus, reference=reference)
        label = "Your own fields, in place of termlab's: a file, folder or table for each"
        self.files = FileList(self, self.project, label, self._set_sources)
        self.balance = w.Checkbox(self.project.balance, indent=False)
        self.balance.description = "Sample each field down to the smallest"
        self.on(self.balance, do=self._save)
        self.ticks: dict[str, w.Checkbox] = {}
        self.figures, self._list = w.HTML(), w.Box().add_class("tl-fields")
        legend = w.HTML(fragments.note(LEGEND))
        self.show(self.files, self.figures, self.balance, self.status, self._list, legend)
        self.follow(self.project, self._load, "Comparing the fields")

    @property
    def reference(self) -> Any:
        """The reference as it was given, or the chosen part of it."""
        return self.project.keywords()["reference"]

    def static(self) -> str:
        labels = (name + " (left out)" * (not tick.value) for name, tick in self.ticks.items())
        bars = fragments.div("fields", map(self._bar, self._fields, labels))
        return self.figures.value + bars + fragments.note(LEGEND)

    def _load(self) -> None:
        project = self.project
        sources = name_sources(project.reference or {}).values()
        self.files.draw([Path(one) for one in sources if isinstance(one, str | Path)])
        self._fields, self._list.children, self.figures.value = [], (), ""
        self._fields = _measure_fields(project)
        self.ticks = {}
        for one in self._fields:
            is_used = one.field in project.fields if project.fields else not one.left_out
            self.ticks[one.field] = w.Checkbox(is_used, description=one.field, indent=False)
        self.on(*self.ticks.values(), do=self._save)
        meters = (w.HTML(self._bar(one)) for one in self._fields)
        self._list.children = list(map(w.HBox, zip(self.ticks.values(), meters, strict=True)))
        self._count()

    def _set_sources(self, paths: list[Path]) -> None:
        self.project.save(_measure_fields, reference=paths, fields=None)
        self._load()

    def _save(self) -> None:
        if not (used := self._used):
            for name in self.project.fields or [one.field for one in self._fields]:
                self.ticks[name].value = True
            raise TermlabError("contrast needs a field; tick another before you clear this one")
        is_usual = used == [one for one in self._fields if not one.left_out]
        names = None if is_usual and not self.balance.value else [one.field for one in used]
        self.project.save(fields=names, balance=self.balance.value)
        self._count()

    def _count(self) -> None:
        sizes = [one.words for one in self._used]
        figures = {
            "fields used": f"{len(sizes)} of {len(self._fields)}",
            "words in them": min(sizes) * len(sizes) if self.balance.value else sum(sizes),
            "words in the corpus": self.project.text.words,
        }
        self.figures.value = fragments.stats(figures)

    def _bar(self, field: Field, label: str = "") -> str:
        figure = f"{field.nearness:.3f} · {field.words:,}"
        bar = Bar(label, field.nearness, figure, field.nearness >= TOO_NEAR)
        return fragments.bars([bar], longest=max(2 * TOO_NEAR, self._fields[0].nearness))

    @property
    def _used(self) -> list[Field]:
        return [one for one in self._fields if self.ticks[one.field].value]


def _measure_fields(project: Project) -> list[Field]:
    """Return all fields of the project's reference, ticked or not, nearest first."""
    ranking = extract(project.text, measure="frequency", reference=project.reference or None)
    return list(ranking.counts.contrast.fields)
