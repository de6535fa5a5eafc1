"""What a measure is, and the register of them."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any, TypeVar

import numpy as np

from termlab.arrays import Array
from termlab.errors import TermlabError, check_flag, check_number, choose
from termlab.measures.explanation import Details, Explanation, fill_formula
from termlab.references import ContrastiveCounts

F = TypeVar("F", bound=Callable[..., Any])

USUAL_CUT_OFF = 500  # the advice of Brkic Bakaric et al.
CONTRAST_INPUTS = {
    *("target_frequency", "field_frequencies", "reference_frequency"),
    *("target_size", "field_sizes", "reference_size"),
}


def best_500(scores: Array) -> int:
    return min(len(scores), USUAL_CUT_OFF)


@dataclass(frozen=True, eq=False)
class Scores:
    """A score per candidate. A measure may return this, to keep the work that explains them."""

    values: Array
    details: Callable[[int], Details] | None = None


@dataclass(frozen=True)
class Measure:
    """A pure function from counts to one score per candidate; higher is better."""

    name: str
    function: Callable[..., Array | Scores]
    formula: str = ""
    """With `{placeholders}` for inputs, options and the values that `details` gives."""
    details: Callable[..., Details] | None = None
    """More to explain. It asks for one term's inputs, or for `counts` and `row`, by name."""
    cut_off: Callable[[Array], int] = best_500
    """How many to select, given the scores from the best down."""
    wide: bool = False
    """It ranks the wider set of candidates, not only the matches of the pattern."""
    contrastive: bool = False
    """It reads the reference through `counts`, which its parameters do not show."""

    @property
    def summary(self) -> str:
        return (inspect.getdoc(self.function) or "").partition("\n")[0]

    @cached_property
    def inputs(self) -> list[str]:
        """The counts that it needs, which are the function's parameters without a default."""
        return [name for name in self._parameters if name not in self.defaults]

    @property
    def defaults(self) -> dict[str, Any]:
        """The options, which are the other parameters."""
        parameters = self._parameters.values()
        return {one.name: one.default for one in parameters if one.default is not one.empty}

    @property
    def uses_reference(self) -> bool:
        read = {*CONTRAST_INPUTS, "word_reference_frequencies"}
        return self.contrastive or not read.isdisjoint(self.inputs)

    def contrasts(self, counts: ContrastiveCounts) -> bool:
        """Tell whether it sets these counts against a reference. Some can do without one."""
        return self.uses_reference and counts.has_contrast

    def check(self, options: Mapping[str, object]) -> None:
        """Refuse unknown options, and values that are not of their default's kind."""
        for name, value in options.items():
            if name not in self.defaults:
                known = ", ".join(self.defaults) or "none"
                raise TermlabError(f"{self.name} has no option {name!r}; its options: {known}")
            if isinstance(self.defaults[name], bool):
                check_flag(name, value)
            elif isinstance(self.defaults[name], Real):
                check_number(name, value)

    def score(self, counts: ContrastiveCounts, **options: Any) -> Scores:
        result = self.function(**self._read(counts), **options)
        result = result if isinstance(result, Scores) else Scores(result)
        scores = np.asarray(result.values, float)
        if scores.shape != (len(counts),):
            raise TermlabError(f"{self.name} must return one number per candidate")
        if np.isnan(scores).any():
            (term,) = counts.citation_forms(np.flatnonzero(np.isnan(scores))[:1])
            raise TermlabError(f"{self.name} must return no NaN, but does for {term!r}; is it 0/0?")
        return replace(result, values=scores + 0.0)  # no negative zero

    def explain(
        self, counts: ContrastiveCounts, row: int, scores: Scores, **options: Any
    ) -> Explanation:
        values = {name: _of_row(name, value, row) for name, value in self._read(counts).items()}
        values |= self.defaults | options
        details = scores.details(row) if scores.details else Details()
        if self.details:
            known = values | {"counts": counts, "row": row}
            asked = inspect.signature(self.details).parameters
            details = self.details(*(known[name] for name in asked))
        shown = [name for name, value in values.items() if np.isscalar(value)]
        formula = self.formula or f"{self.name}({', '.join(f'{{{name}}}' for name in shown)})"
        contrasted = self.contrasts(counts)
        return Explanation(
            term=counts.citation_forms(np.array([row]))[0],
            measure=self.name,
            score=scores.values[row],
            formula=fill_formula(formula),
            worked=fill_formula(formula, values | details.values),
            table=details.table,
            note=f"{details.note} {counts.contrast.note if contrasted else ''}".strip(),
        )

    @cached_property
    def _parameters(self) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(self.function).parameters

    def _read(self, counts: ContrastiveCounts) -> dict[str, Any]:
        return {name: _read_input(counts, name) for name in self.inputs}


MEASURES: dict[str, Measure] = {}


def measure(name: str, formula: str = "", **traits: Any) -> Callable[[F], F]:
    """Register a function as a measure, for every list, widget and report.

    Its parameters name the counts that it needs, such as `frequency` or `field_sizes`, and
    `counts` gives it all of them. Those with a default are options. The traits are the other
    attributes of `Measure`.
    """
    if not isinstance(name, str):
        raise TermlabError('a measure needs a name, as in @termlab.measure("mine")')
    name = name.lower()

    def register(function: F) -> F:
        # Otherwise a signature could name a published measure for another formula's figures.
        if (known := MEASURES.get(name)) and _is_built_in(known.function) > _is_built_in(function):
            raise TermlabError(f"{name} is a built-in measure; give yours another name")
        MEASURES[name] = Measure(name, function, formula, **traits)
        return function

    return register


def get_measure(name: str) -> Measure:
    return choose(MEASURES, str(name).lower(), "measure")


def _is_built_in(function: Callable[..., Any]) -> bool:
    return (function.__module__ or "").startswith("termlab.")


def _read_input(counts: ContrastiveCounts, name: str) -> Any:
    if name == "counts":
        return counts
    if name == "field_frequencies":
        return counts.contrast.field_frequencies.astype(np.int64)  # so that no product overflows
    if name in CONTRAST_INPUTS:
        return getattr(counts.contrast, name)
    if not hasattr(ContrastiveCounts, name):
        raise TermlabError(
            f"a measure cannot ask for {name!r}; it can ask for frequency, independent, documents, "
            "length, field_frequencies and the other counts in docs/measures.md"
        )
    return getattr(counts, name)


def _of_row(name: str, value: Any, row: int) -> Any:
    return value[row] if isinstance(value, np.ndarray) and name != "field_sizes" else value
