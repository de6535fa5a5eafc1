"""The scoring explorer."""

from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import ipywidgets as w
import numpy as np
import pandas as pd

from termlab.arrays import Array
from termlab.candidates import MAX_WORDS, TermSearch
from termlab.display import escape
from termlab.files import PathLike
from termlab.measures import MEASURES, get_measure
from termlab.projects import Project
from termlab.ranking import Ranking
from termlab.termbase import FORMATS, check_format, write_glossary
from termlab.widgets import fragments
from termlab.widgets.controls import Download, Panel, button, columns, option_controls, row
from termlab.widgets.paging import Table
from termlab.widgets.term_details import TermDetails, describe

PAGE = 12
STATIC_DETAILS = 60
NO_LIMITS = {"min_freq": 1, "min_length": 1, "max_length": MAX_WORDS}


class ScoringExplorer(Panel):
    """A ranking, with controls for the measure, its options and the limits.

    Nothing is tagged or counted again. Given a project, a button saves the choices in it.
    """

    def __init__(self, terms: Ranking | Project) -> None:
        super().__init__()
        self._project = terms if isinstance(terms, Project) else None
        ranking = terms.terms if isinstance(terms, Project) else terms
        settings = ranking.settings
        given = ranking.where(top=None, top_percent=None, min_score=None)
        self._by_measure = cache(lambda measure: given.rescore(measure.name))  # some are slow
        self._with_options = lru_cache(4)(type(given).rescore)
        self._own_cut_off = len(ranking) if ranking.shortlist() is ranking else None

        self.measure = w.Dropdown(description="Measure", options=MEASURES.keys())
        self.measure.value = settings.measure
        self.min_freq = _number_box("Least frequency", settings.min_freq or 1, 1)
        self.min_length = _number_box("Least words", settings.min_length or 1, 1, MAX_WORDS)
        self.max_length = _number_box("Most words", settings.max_length or MAX_WORDS, 1, MAX_WORDS)
        self.cut_off = _number_box("Cut-off", 0, 0)
        self.below = w.Checkbox(description="Also below the cut-off", indent=False)
        self.format = w.Dropdown(options=FORMATS.keys(), value="xlsx", layout={"width": "90px"})
        self.keep = button("Use in the project", "For the review, the other notebooks and reports")
        self.options: dict[str, w.Widget] = {}
        self.details, self._signature = TermDetails(), w.HTML()
        self.table = RankingTable(self._pick)
        self._controls = row()
        self._scored: Any = None

        self._limit_boxes = self.min_freq, self.min_length, self.max_length
        self.on(self.measure, *self._limit_boxes, self.below, do=self._update, label="Ranking")
        self.on(self.cut_off, do=self._move_cut_off)
        self.on(self.keep, do=self._save)
        saving = row(self.format, Download(self, self._write), self.below)
        self.keep.layout.display = None if self._project and self._project.follows_file else "none"
        both = columns(w.VBox([self.table, saving]), self.details).add_class("tl-ranking")
        self.show(self._controls, self.status, both, self._signature)
        self._update()

    @property
    def ranking(self) -> Ranking:
        """The rows of the table, on all of its pages: searched, sorted and cut off as shown."""
        shown = self.table.shown
        if np.array_equal(shown, self._whole.rows[: len(shown)]):
            return self._whole.where(top=len(shown))
        return replace(self._whole, order=shown).where(top="all")

    def export(self, path: PathLike, *, format: str | None = None) -> None:
        """Write the rows of the table, each with the rank that it has there."""
        whole, examples = self._whole, check_format(path, format).examples
        entries = self.ranking.entries(examples=examples)
        for entry, position in zip(entries, self.table.found.tolist(), strict=True):
            entry.rank, entry.selected = position + 1, position < self._cut_off
        about: dict[str, Any] = {"lang": whole.counts.language.code, "signature": whole.signature}
        about["target_lang"] = getattr(whole, "target_lang", None)
        write_glossary(entries, path, format=format, inputs=whole, **about)

    def static(self) -> str:
        whole, rows = self._whole, self.table.shown[:STATIC_DETAILS].tolist()
        views = [describe(whole, one) + fragments.explanation(whole.explain(one)) for one in rows]
        self.table.links, details = fragments.one_of(views)
        hint = fragments.note(f"Pick one of the first {len(rows)} terms to see its working.")
        sides = fragments.div("stack", [self.table.static(), hint]), details
        return fragments.div("columns", sides) + fragments.signature(whole.signature)

    def _update(self) -> None:
        """Rank as the controls say. If a measure fails, the last one stays."""
        before, measure = self._scored, get_measure(self.measure.value)
        is_other = before is None or before.measure is not measure
        try:
            options = {} if is_other else self._changed_options()
            self._scored = self._with_options(self._by_measure(measure), measure.name, **options)
        except Exception:
            self.measure.value = before.measure.name if before else measure.name
            raise
        if is_other:
            self._offer_options(self._scored)
        self._whole = self._scored.where(**self._limits)
        selected = int(self._whole.selected.sum())
        self._cut_off = selected if self._own_cut_off is None else self._own_cut_off
        self.cut_off.value = self._cut_off
        self.table.rank(self._whole, self._cut_off, self.below.value)
        self._signature.value = fragments.signature(self._whole.signature)
        self.say(f"{measure.name}: {measure.summary}".removesuffix(": "))

    def _offer_options(self, scored: Ranking) -> None:
        self.options = option_controls(scored.measure, scored.settings.measure_options)
        self._first_options = {name: control.value for name, control in self.options.items()}
        self.on(*self.options.values(), do=self._update, label="Ranking")
        limits = *self._limit_boxes, self.cut_off
        self._controls.children = (self.measure, *limits, *self.options.values(), self.keep)

    def _changed_options(self) -> dict[str, Any]:
        values = {name: control.value for name, control in self.options.items()}
        return {name: one for name, one in values.items() if one != self._first_options[name]}

    @property
    def _limits(self) -> dict[str, int | None]:
        values = {name: getattr(self, name).value for name in NO_LIMITS}
        return {name: None if one == NO_LIMITS[name] else one for name, one in values.items()}

    def _move_cut_off(self) -> None:
        if self.cut_off.value != self._cut_off:  # else it has followed the measure's own
            self._own_cut_off = self.cut_off.value
            self._update()

    def _pick(self, position: int) -> None:
        term = (self._scored, int(self._whole.rows[position])) if position >= 0 else None
        self.details.pick(term)

    def _write(self, folder: Path) -> Path:
        path = folder / f"terms{FORMATS[self.format.value].suffixes[0]}"
        self.export(path, format=self.format.value)
        return path

    def _save(self) -> None:
        assert self._project
        settings = self._whole.settings
        chosen = {"measure": settings.measure, **settings.options, **self._limits}
        chosen |= {"names": settings.names or None, "context": None if settings.context else False}
        if self._own_cut_off is not None:
            chosen |= {"top": self._own_cut_off, "top_percent": None, "min_score": None}
        self._project.save(settings=chosen)
        self.say("Saved. The other notebooks use these settings when you next run them.")


class RankingTable(Table):
    """A ranking's rows. A term's string is built only when it is shown or sorted."""

    def __init__(self, on_pick: Any) -> None:
        self._searches = cache(TermSearch)
        self.links: list[str] = []
        """In a report, the ids of the first rows' details."""
        self._below = w.HTML()
        super().__init__(PAGE, on_pick)
        self.children += (self._below,)

    @property
    def shown(self) -> Array:
        """The rows of the ranking's counts that are in the table, in its order."""
        return self._ranking.rows[self.found]

    def rank(self, ranking: Ranking, cut_off: int, with_rest: bool) -> None:
        self._ranking, self._cut_off = ranking, cut_off
        rows = ranking.rows if with_rest else ranking.rows[:cut_off]
        first = {"rank": np.arange(1, len(rows) + 1), "term": "", "score": ranking.all_scores[rows]}
        counts = {name: getattr(ranking.counts, name)[rows] for name in ("frequency", "documents")}
        self.fill(pd.DataFrame(first | counts))

    def refresh(self) -> None:
        self._below.value = ""
        super().refresh()

    def matching(self, query: str) -> Array:
        matches = self._searches(self._ranking.counts).matching(query)[self._ranking.rows]
        if more := matches[len(self.frame) :].sum():
            self._below.value = fragments.note(f"Below the cut-off, {more:,} more match.")
        return matches[: len(self.frame)]

    def texts(self, column: int) -> list[str]:
        return self._terms(np.arange(len(self.frame)))  # the other columns are figures

    def cells(self, positions: Array) -> list[list[str]]:
        rows = super().cells(positions)
        for at, cells, term in zip(positions.tolist(), rows, self._terms(positions), strict=True):
            cells[1] = escape(term) if at < self._cut_off else f"<em>{escape(term)}</em>"
            if at < len(self.links):
                cells[1] = f'<label for="{self.links[at]}">{cells[1]}</label>'
        return rows

    def _terms(self, positions: Array) -> list[str]:
        if not len(positions):
            return []
        return self._ranking.counts.citation_forms(self._ranking.rows[positions])


def _number_box(label: str, value: int, least: int, most: int = 10**9) -> w.BoundedIntText:
    return w.BoundedIntText(value, min=least, max=most, description=label)
