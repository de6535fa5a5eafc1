"""A measure's worked example, with sliders on its counts."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from termlab.candidates import MAX_WORDS
from termlab.display import html_table, show_value
from termlab.measures import Explanation, get_measure
from termlab.teaching import examples_for, explain_numbers
from termlab.widgets import fragments
from termlab.widgets.controls import Panel, columns, option_controls, row

LABELS = {
    "target_frequency": "frequency in the target",
    "target_size": "size of the target",
    "field_frequencies": "frequency in field {number}",
    "field_sizes": "size of field {number}",
    "reference_frequency": "frequency in the reference",
    "reference_size": "size of the reference",
    "independent": "frequency on its own",
    "containers": "longer candidates that hold it",
    "container_frequency": "frequency of the longer ones",
    "length": "length in words",
    "left_neighbours": "words before “{word}”",
    "right_neighbours": "words after “{word}”",
    "longer_terms": "longer candidates that hold it",
    "shorter_terms": "shorter candidates in it",
    "left_half": "frequency of the left half",
    "right_half": "frequency of the right half",
    "documents": "documents that hold it",
    "document_count": "documents in the corpus",
    "size": "words in the corpus",
}
NEVER_ZERO = {"frequency", "target_frequency", "documents", "document_count", "length"}
NEVER_ZERO |= {"left_half", "right_half"}

# Together, these two ranges keep every count well within the size of its corpus.
MOST = 400
SIZE_STEPS = [1024, *(digit * 10**power for power in range(3, 10) for digit in (1, 2, 5))]
# The first of a pair can never exceed the second, so moving one pulls the other along.
AT_MOST = [
    ("documents", "frequency"),
    ("documents", "target_frequency"),
    ("documents", "document_count"),
    ("independent", "frequency"),
    ("containers", "container_frequency"),
    ("container_frequency", "frequency"),
    ("containers", "frequency"),
    ("frequency", "left_half"),
    ("frequency", "right_half"),
    ("frequency", "target_frequency"),
    ("target_frequency", "frequency"),
]
AT_MOST_IN_A_PHRASE = [("independent", "right_neighbours_1"), ("independent", "left_neighbours_2")]


class WorkedExample(Panel):
    """Move the counts of one term, and see the registered measure work out its score.

    `sliders` has one for each count that the measure asks for, as in `sliders["frequency"]`.
    """

    def __init__(self, measure: str) -> None:
        super().__init__()
        self.measure = get_measure(measure)
        self._examples = examples_for(self.measure)
        self.term = w.Dropdown(description="Example", options=list(self._examples))
        self.term.layout = {"width": "200px", "display": None if self.term.options[1:] else "none"}
        self.options = option_controls(self.measure, {})
        self.on(self.term, do=self._load)
        self.on(*self.options.values(), do=self._draw)
        self._slider_box, self.result = w.VBox().add_class("tl-sliders"), w.HTML()
        controls = w.VBox([row(self.term, *self.options.values()), self._slider_box])
        self.show(columns(controls, self.result), self.status)
        self._load()

    @property
    def score(self) -> float:
        return self._explain().score

    def static(self) -> str:
        views = {}
        for term in self._examples:
            self.term.value = term
            counts = [
                {"count": one.description, "value": one.value} for one in self.sliders.values()
            ]
            table = fragments.div("stack", [html_table(counts)])
            views[term] = fragments.div("columns", [table, self.result.value])
        return fragments.tabs(views)

    def _load(self) -> None:
        """Make the sliders of the chosen example."""
        example, words = self._examples[self.term.value], self.term.value.split()
        has_words = any(name.endswith("neighbours") for name in self.measure.inputs)
        self.sliders: dict[str, w.Widget] = {}
        for name in self.measure.inputs:
            if name != "length" or not has_words:
                for at, (key, start) in enumerate(_keyed(name, example[name]).items()):
                    word = words[min(at, len(words) - 1)]
                    label = LABELS.get(name, name).format(number=at + 1, word=word)
                    self.sliders[key] = _slider(name, label, start)
        _keep_possible(self.sliders, AT_MOST + AT_MOST_IN_A_PHRASE * (len(words) > 1))
        self.on(*self.sliders.values(), do=self._draw)
        by_field = sorted(self.sliders, key=lambda key: key[-1] * key[-1].isdigit())
        self._slider_box.children = [self.sliders[key] for key in by_field]
        self._draw()

    def _draw(self) -> None:
        explained = self._explain()
        score = {f"{explained.measure} of “{explained.term}”": show_value(explained.score)}
        parts = fragments.stats(score), fragments.explanation(explained)
        self.result.value = fragments.div("stack", parts)

    def _explain(self) -> Explanation:
        term, numbers = self.term.value, dict(self._examples[self.term.value])
        for name, start in numbers.items():
            keyed = _keyed(name, start).items()
            values = [self.sliders[key].value if key in self.sliders else one for key, one in keyed]
            numbers[name] = values if isinstance(start, list) else values[0]
        if numbers.get("length") not in (None, len(term.split())):
            term = "T"
        options = {name: control.value for name, control in self.options.items()}
        return explain_numbers(self.measure, term, numbers, options)


def _keyed(name: str, start: int | list[int]) -> dict[str, int]:
    """Return the key and first value of each of a count's sliders: one, or one a field or word."""
    if isinstance(start, list):
        return {f"{name}_{number}": one for number, one in enumerate(start, 1)}
    return {name: start}


def _slider(name: str, label: str, start: int) -> w.Widget:
    if "size" in name:
        steps = [(f"{size:,}", size) for size in sorted({start, *SIZE_STEPS})]
        return w.SelectionSlider(options=steps, value=start, description=label)
    most = MAX_WORDS if name == "length" else MOST
    return w.IntSlider(start, min=int(name in NEVER_ZERO), max=most, description=label)


def _keep_possible(sliders: dict[str, w.Widget], at_most: list[tuple[str, str]]) -> None:
    """Link the sliders, so that they never show counts that no text could have."""

    def follow(leader: str, follower: str, rule: Callable[[int, int], int]) -> None:
        def move(change: Any) -> None:
            sliders[follower].value = rule(change.new, sliders[follower].value)

        if leader in sliders and follower in sliders:
            sliders[leader].observe(move, "value")

    for smaller, larger in at_most:
        follow(smaller, larger, max)
        follow(larger, smaller, min)
    # The longer candidates occur if and only if there are some.
    follow("containers", "container_frequency", lambda count, total: total if count else 0)
    follow("container_frequency", "containers", lambda total, count: max(count, min(total, 1)))
    if {"length", "shorter_terms"} <= sliders.keys():  # n words have so many shorter parts
        length, parts = (sliders["length"], "value"), (sliders["shorter_terms"], "max")
        w.dlink(length, parts, lambda n: n * (n + 1) // 2 - 1)
