"""A measure's worked example, with sliders on its counts."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from types import SimpleNamespace
from typing import Any

import numpy as np

from termlab.arrays import Array
from termlab.candidates import MAX_WORDS
from termlab.charts import is_static
from termlab.display import show_value
from termlab.errors import TermlabError
from termlab.measures import Explanation, Measure, get_measure
from termlab.widgets import blocks
from termlab.widgets.blocks import Block
from termlab.widgets.panel import Panel
from termlab.widgets.scoring import option_controls

Numbers = dict[str, Any]

SIZES = {"target_size": 20_000, "field_sizes": [21_000, 20_000, 19_000], "reference_size": 60_000}
FEMINIST = {"target_frequency": 100, "field_frequencies": [15, 30, 0], "frequency": 100}
ARTICLE = {"target_frequency": 20, "field_frequencies": [30, 75, 15], "frequency": 20}
THEORY = {"length": 2, "frequency": 45, "container_frequency": 15, "containers": 3}
THEORY |= {"independent": 30}
THEORY_NEIGHBOURS = {"left_neighbours": [38, 45], "right_neighbours": [75, 2]}

# The counts of Kubo et al.'s examples. A measure gets those that have all it asks for.
PAPER: list[tuple[str, Numbers]] = [
    ("feminist", SIZES | FEMINIST | {"documents": 40, "reference_frequency": 45}),
    ("article", SIZES | ARTICLE | {"documents": 10, "reference_frequency": 120}),
    ("feminist theory", THEORY | THEORY_NEIGHBOURS),
    (
        "feminist",
        {"length": 1, "frequency": 200, "container_frequency": 100, "containers": 9}
        | {"independent": 100, "left_neighbours": [38], "right_neighbours": [75]},
    ),
]
# For any other measure: the paper's phrase, with invented counts where the paper gives none.
ANY = SIZES | THEORY | THEORY_NEIGHBOURS | {"target_frequency": 45, "field_frequencies": [2, 6, 0]}
ANY |= {"documents": 25, "document_count": 100, "size": 20_000}
ANY |= {"reference_frequency": 8, "longer_terms": 3, "shorter_terms": 2}
ANY |= {"left_half": 200, "right_half": 90}
SKETCH_ENGINE = {"target_frequency": 35, "target_size": 112_289_776}
SKETCH_ENGINE |= {"reference_frequency": 263, "reference_size": 1_559_716_979}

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
WHOLE_CORPUS = {"size", "document_count", "target_size", "field_sizes", "reference_size"}


class WorkedExample(Panel):
    """Move the counts of one term, and see the registered measure work out its score."""

    def __init__(self, measure: str) -> None:
        self.measure = get_measure(measure)
        inputs = set(self.measure.inputs)
        if lacking := inputs - ANY.keys():
            raise TermlabError(
                f"{measure} asks for {', '.join(sorted(lacking))}, which no slider can stand for; "
                "pick a term in the ScoringExplorer to see its working"
            )
        self._examples: dict[str, Numbers] = {}
        for term, numbers in PAPER:
            if inputs <= numbers.keys():
                self._examples.setdefault(term, numbers)
        self._examples = self._examples or {"feminist theory": ANY}
        if self.measure.name == "simple-maths":
            self._examples["Sketch Engine's example"] = SKETCH_ENGINE
        super().__init__(term=next(iter(self._examples)))

    @property
    def score(self) -> float:
        return self._explain().score

    def twin_choices(self) -> tuple[str, Sequence[str]]:
        return "term", list(self._examples)

    def changed(self, values: dict[str, Any]) -> dict[str, Any]:
        """Another example brings its own counts."""
        return (self._options if "term" in values else self.values) | values

    def blocks(self) -> list[Block]:
        explained = self._explain()
        chooser = self.control("select", "term", "Example", options=list(self._examples))
        top = blocks.controls(
            chooser if len(self._examples) > 1 else "",
            *option_controls(self, self.measure, self._options),
        )
        hint = blocks.note("In the workbench, these sliders move." * is_static())
        label = f"{explained.measure} of “{explained.term}”"
        score = blocks.stats({label: show_value(explained.score)})
        sliders = ["div.sliders", *(one for _, one in sorted(self._sliders(), key=itemgetter(0)))]
        return [blocks.columns([top, sliders, hint], [score, *blocks.explanation(explained)])]

    def _sliders(self) -> Iterator[tuple[int, Block]]:
        """Yield each slider, after the number of its field or word, or 0."""
        example, words = self._example, self.values["term"].split()
        has_words = any(name.endswith("neighbours") for name in self.measure.inputs)
        for name in self.measure.inputs:
            if name == "length" and has_words:
                continue
            most = max(100, 3 * int(np.max(example[name])))
            span = {"min": int(name in NEVER_ZERO), "max": MAX_WORDS if name == "length" else most}
            if "size" in name:
                span |= {"min": 1000, "step": 1 if np.any(np.mod(example[name], 1000)) else 1000}
            for at, (key, value) in enumerate(self._values_of(name).items()):
                word = words[min(at, len(words) - 1)]
                label = LABELS.get(name, name).format(number=at + 1, word=word)
                yield at + (key != name), self.control("range", key, label, value=value, **span)

    @property
    def _options(self) -> Numbers:
        given = (name for name in self.measure.defaults if self.values.get(name) is not None)
        return {name: self.values[name] for name in given}

    @property
    def _example(self) -> Numbers:
        return self._examples[self.values["term"]]

    def _values_of(self, name: str) -> dict[str, int]:
        """Return the name and value of each of an input's sliders."""
        start = self._example[name]
        starts = (
            {f"{name}_{number}": one for number, one in enumerate(start, 1)}
            if isinstance(start, list)
            else {name: start}
        )
        return {key: self.values.get(key, one) for key, one in starts.items()}

    def _explain(self) -> Explanation:
        numbers = {}
        for name, start in self._example.items():
            values = list(self._values_of(name).values())
            numbers[name] = values if isinstance(start, list) else values[0]
        return explain_numbers(self.measure, self.values["term"], numbers, self._options)


class OneTerm(SimpleNamespace):
    """Stands in for `ContrastiveCounts`, with one row and no corpus."""

    def __len__(self) -> int:
        return 1

    def citation_forms(self, rows: Array) -> list[str]:
        return [self.term]

    def words_of(self, row: int) -> list[str]:
        return self.term.split()


def explain_numbers(measure: Measure, term: str, numbers: Numbers, options: Numbers) -> Explanation:
    """Score and explain a term that has these counts."""
    arrays = {
        name: np.array(value if name in WHOLE_CORPUS else [value])[()]
        for name, value in (ANY | numbers).items()
    }
    counts: Any = OneTerm(
        **arrays,
        field_names=[f"field {number}" for number in (1, 2, 3)],
        has_contrast=False,  # so the explanation says nothing of a real reference
        term=term,
    )
    counts.contrast = counts
    with np.errstate(all="ignore"):
        return measure.explain(counts, 0, measure.score(counts, **options), **options)
