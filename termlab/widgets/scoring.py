"""The scoring explorer."""

from functools import lru_cache, partial
from numbers import Real
from typing import Any

from termlab.candidates import MAX_WORDS
from termlab.charts import is_static
from termlab.measures import MEASURES, Measure, get_measure
from termlab.ranking import Ranking
from termlab.widgets import blocks
from termlab.widgets.blocks import Block
from termlab.widgets.panel import Panel
from termlab.widgets.terms import RankingRows, row_of, term_details

OWN_VALUES = ("measure", "min_freq", "min_length", "max_length", "cut_off")
RANKINGS_KEPT = 16
PAGE = 18


class ScoringExplorer(Panel):
    """A table of all candidates, with controls for the measure, its options and the limits.

    Nothing is tagged or counted again. `ranking` follows what the reader chooses.
    """

    def __init__(self, ranking: Ranking) -> None:
        limits, shortlist = ranking.settings, ranking.shortlist()
        super().__init__(
            measure=ranking.measure.name,
            min_freq=limits.min_freq or 1,
            min_length=limits.min_length or 1,
            max_length=limits.max_length or MAX_WORDS,
            cut_off=len(ranking) if shortlist is ranking else None,
        )
        self._given = ranking.where(top=None, top_percent=None, min_score=None)
        self._scored = lru_cache(RANKINGS_KEPT)(self._score)
        self._details = lru_cache(RANKINGS_KEPT)(_details)
        self._limited = lru_cache(RANKINGS_KEPT)(lambda scored, **limits: scored.where(**limits))

    @property
    def ranking(self) -> Ranking:
        """The ranking that the controls describe, down to the cut-off if one is set."""
        cut_off = self.values["cut_off"]
        return self._whole if cut_off is None else self._whole.where(top=cut_off)

    def changed(self, values: dict[str, Any]) -> dict[str, Any]:
        if values.get("measure", self.values["measure"]) == self.values["measure"]:
            return self.values | values
        # Options stay with their measure: one's alpha is not another's.
        return {name: self.values[name] for name in OWN_VALUES} | values

    def blocks(self) -> list[Block]:
        whole, cut_off = self._whole, self.values["cut_off"]
        selected = int(whole.selected.sum())
        rows = RankingRows(whole, selected if cut_off is None else cut_off)
        return [
            "" if is_static() else self._controls(whole, selected),
            blocks.note(f"{whole.measure.name}: {whole.measure.summary}".removesuffix(": ")),
            self.table("terms", rows, size=PAGE, details=partial(self._details, self._chosen)),
            blocks.signature(f"Rows in italics are below the cut-off. {self.ranking.signature}"),
        ]

    def _controls(self, ranking: Ranking, selected: int) -> Block:
        words = {"min": 1, "max": MAX_WORDS}
        return blocks.controls(
            self.control("select", "measure", "Measure", options=list(MEASURES)),
            self.control("number", "min_freq", "Least frequency", min=1),
            self.control("range", "min_length", "Least words", **words),
            self.control("range", "max_length", "Most words", **words),
            self.control("number", "cut_off", "Cut-off", min=0, placeholder=f"{selected:,} (own)"),
            *option_controls(self, ranking.measure, ranking.settings.measure_options),
        )

    @property
    def _chosen(self) -> Ranking:
        """By the chosen measure and options, before the limits."""
        values = self.values
        options = {name: one for name, one in values.items() if name not in OWN_VALUES}
        options = {name: one for name, one in options.items() if one is not None}
        return self._scored(get_measure(values["measure"]), **options)

    @property
    def _whole(self) -> Ranking:
        """Within the limits, before the cut-off."""
        values = self.values
        neutral = {"min_freq": 1, "min_length": 1, "max_length": MAX_WORDS}
        limits = {name: None if values[name] == n else values[name] for name, n in neutral.items()}
        return self._limited(self._chosen, **limits)

    def _score(self, measure: Measure, **options: Any) -> Ranking:
        return self._given.rescore(measure.name, **options)


def option_controls(panel: Panel, measure: Measure, options: dict[str, Any]) -> list[Block]:
    """Make a control for each of a measure's options that is a switch or a number."""
    controls = []
    for name, default in measure.defaults.items():
        label, value = name.replace("_", " "), options.get(name, default)
        if isinstance(default, bool):
            controls.append(panel.control("checkbox", name, label, value=value))
        elif isinstance(default, int):
            most = max(100, 4 * default, value)
            controls.append(panel.control("range", name, label, value=value, min=0, max=most))
        elif isinstance(default, Real):
            controls.append(panel.control("number", name, label, value=value, step="any"))
    return controls


def _details(ranking: Ranking, id: str) -> list[Block]:
    row = row_of(ranking.counts, id)
    if row < 0:
        return [blocks.note(f"The picked term is no candidate for {ranking.measure.name}.")]
    return term_details(ranking, row)
