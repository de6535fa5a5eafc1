"""Measures of how a candidate lies in other candidates, and of the company that it keeps."""

import numpy as np

from termlab.arrays import Array
from termlab.candidates import Counts
from termlab.measures.explanation import Details
from termlab.measures.kubo import c_value
from termlab.measures.registry import measure

TOP_TERMS = 200


def context_factor(c_values: Array, contexts: tuple[Array, Array, Array]) -> Array:
    """Weigh each word beside a candidate by the share of the best candidates that it is beside."""
    term, word, frequency = contexts
    is_top = c_values > 0
    if is_top.sum() > TOP_TERMS:
        is_top = c_values >= np.sort(c_values)[-TOP_TERMS]
    weight = np.bincount(word, is_top[term]) / max(is_top.sum(), 1)
    return np.bincount(term, frequency * weight[word], len(c_values))


def _parts_of_nc_value(counts: Counts, row: int, add_one: bool) -> Details:
    nested = counts.container_frequency, counts.containers
    c_values = c_value(counts.length, counts.frequency, *nested, add_one=add_one)
    return Details(
        {"C-value": c_values[row], "context": context_factor(c_values, counts.contexts)[row]},
        note="Each noun, verb or adjective beside the term adds to its context the share of the "
        f"{TOP_TERMS} best candidates by C-value that it is also beside.",
    )


@measure("nc-value", "0.8 * {C-value} + 0.2 * {context}", details=_parts_of_nc_value)
def nc_value(
    length: Array,
    frequency: Array,
    container_frequency: Array,
    containers: Array,
    contexts: tuple[Array, Array, Array],
    *,
    add_one: bool = False,
) -> Array:
    """C-value, raised by the words that also stand beside the best terms (Frantzi et al. 2000)."""
    c_values = c_value(length, frequency, container_frequency, containers, add_one=add_one)
    return 0.8 * c_values + 0.2 * context_factor(c_values, contexts)


@measure("basic", "{length} * ln({frequency}) + {alpha} * {longer_terms}")
def basic(length: Array, frequency: Array, longer_terms: Array, *, alpha: float = 0.72) -> Array:
    """Long, frequent, and part of many other candidates (Bordea et al. 2013).

    Unlike C-value, it rewards nesting, but only that of two words or more.

    >>> print(basic(2, 45, 3).round(2))
    9.77
    """
    return length * np.log(frequency) + alpha * longer_terms


@measure(
    "combobasic",
    "{length} * ln({frequency}) + {alpha} * {longer_terms} + {beta} * {shorter_terms}",
)
def combobasic(
    length: Array,
    frequency: Array,
    longer_terms: Array,
    shorter_terms: Array,
    *,
    alpha: float = 0.75,
    beta: float = 0.1,
) -> Array:
    """Basic, with a reward for holding other candidates (Astrakhantsev 2015).

    >>> print(combobasic(2, 45, 3, 2).round(2))
    10.06
    """
    return basic(length, frequency, longer_terms, alpha=alpha) + beta * shorter_terms


def _words_of_rake(counts: Counts, row: int) -> Details:
    words = zip(counts.words_of(row), counts.word_degrees[row], counts.word_uses[row], strict=False)
    table = [{"word": word, "degree": degree, "uses": uses} for word, degree, uses in words if uses]
    quotients = " + ".join(f"{word['degree']}/{word['uses']}" for word in table)
    return Details({"sum of degree / uses": quotients or "0"}, table)


@measure("rake", "{sum of degree / uses}", details=_words_of_rake)
def rake(word_degrees: Array, word_uses: Array) -> Array:
    """Made of words that usually stand in long candidates (Rose et al. 2010).

    >>> print(rake([8, 4], [3, 2]).round(2))
    4.67
    """
    return np.sum(word_degrees / np.maximum(word_uses, 1), axis=-1)
