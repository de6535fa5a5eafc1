"""Measures of how firmly a candidate's words stay together.

They are defined for pairs, so a longer phrase is cut in two at its weakest point: `left_half` and
`right_half` are the frequencies of the halves. A single word scores 0, as a pair does by chance.
"""

import numpy as np

from termlab.arrays import Array
from termlab.candidates import Counts
from termlab.measures import contingency
from termlab.measures.explanation import Details
from termlab.measures.registry import measure

CELLS = ["both halves", "only the left half", "only the right half", "neither"]


def _cells_of_halves(counts: Counts, row: int) -> Details:
    table = counts.frequency[row], counts.left_half[row], counts.right_half[row], counts.size
    notes = {1: "A single word has no halves to associate, and scores 0.", 2: ""}
    note = notes.get(counts.length[row], "It is cut in two where chance explains it best.")
    return contingency.show_cells(CELLS, *contingency.cells(*table), note)


@measure(
    "pmi", "log2({frequency} * {size} / ({left_half} * {right_half}))", details=_cells_of_halves
)
def pmi(frequency: Array, left_half: Array, right_half: Array, size: int) -> Array:
    """Pointwise mutual information, which favours rare pairs (Church and Hanks 1990).

    >>> print(pmi(8, 10, 100, 1000))
    3.0
    """
    return np.log2(frequency * size / (left_half * right_half))


@measure(
    "t-score",
    "({frequency} - {left_half} * {right_half} / {size}) / sqrt({frequency})",
    details=_cells_of_halves,
)
def t_score(frequency: Array, left_half: Array, right_half: Array, size: int) -> Array:
    """Occurrences beyond chance in standard errors, which favours frequent pairs.

    >>> print(t_score(4, 10, 100, 1000))
    1.5
    """
    return (frequency - left_half * right_half / size) / np.sqrt(frequency)


@measure(
    "dice",
    "2 * {frequency} / ({left_half} + {right_half}) if {length} > 1, else 0",
    details=_cells_of_halves,
)
def dice(frequency: Array, left_half: Array, right_half: Array, length: Array) -> Array:
    """The share of the halves' occurrences in which they are together (Dice 1945).

    >>> print(dice(8, 10, 30, 2))
    0.4
    """
    return np.where(length > 1, 2 * frequency / (left_half + right_half), 0.0)


@measure("log-likelihood", contingency.G_SQUARED, details=_cells_of_halves)
def log_likelihood(frequency: Array, left_half: Array, right_half: Array, size: int) -> Array:
    """The evidence, as G², that the halves attract each other (Dunning 1993)."""
    return contingency.g_squared(frequency, left_half, right_half, size)


@measure("chi-square", contingency.CHI_SQUARED, details=_cells_of_halves)
def chi_square(frequency: Array, left_half: Array, right_half: Array, size: int) -> Array:
    """The evidence, as Pearson's uncorrected chi-square, that the halves attract each other."""
    return contingency.chi_squared(frequency, left_half, right_half, size)


@measure("phi", "{sign} * sqrt(({sum of (O - E)^2 / E}) / {size})", details=_cells_of_halves)
def phi(frequency: Array, left_half: Array, right_half: Array, size: int) -> Array:
    """The correlation of the halves, from -1 to 1. Its square is Gale and Church's phi² (1991)."""
    signed = chi_square(frequency, left_half, right_half, size)
    return np.sign(signed) * np.sqrt(np.abs(signed) / size)
