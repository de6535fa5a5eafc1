"""The papers' worked examples: one term's counts, which any measure can score without a corpus."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from termlab.arrays import Array
from termlab.errors import TermlabError
from termlab.measures import Explanation, Measure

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
WHOLE_CORPUS = {"size", "document_count", "target_size", "field_sizes", "reference_size"}


def examples_for(measure: Measure) -> dict[str, Numbers]:
    """Return the terms and counts of the examples that have all that a measure asks for."""
    inputs, examples = set(measure.inputs), dict[str, Numbers]()
    if lacking := inputs - ANY.keys():
        raise TermlabError(
            f"{measure.name} asks for {', '.join(sorted(lacking))}, which no slider can stand for; "
            "pick a term in the ScoringExplorer to see its working"
        )
    for term, numbers in PAPER:
        if inputs <= numbers.keys():
            examples.setdefault(term, numbers)
    if measure.name == "simple-maths":
        examples["Sketch Engine's example"] = SKETCH_ENGINE
    return examples or {"feminist theory": ANY}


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
