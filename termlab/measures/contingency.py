"""Tests of a two-by-two table, given as one cell, its row's and column's totals, and the total.

Each is negative where the cell holds less than chance would put there.
"""

import numpy as np

from termlab.arrays import Array
from termlab.measures.explanation import Details


def cells(both: Array, row: Array, column: Array, total: Array | int) -> tuple[Array, Array]:
    """Return the four observed and the four expected counts, along the first axis."""
    both, row, column, total = np.array(np.broadcast_arrays(both, row, column, total), float)
    # Overlapping words ("very very very") can claim more of a tiny text than it has.
    total = np.maximum(total, row + column - both)
    observed = np.array([both, row - both, column - both, total - row - column + both])
    expected = [a * b / total for a in (row, total - row) for b in (column, total - column)]
    return observed, np.array(expected)


def g_squared(both: Array, row: Array, column: Array, total: Array | int) -> Array:
    observed, expected = cells(both, row, column, total)
    ratio = np.divide(observed, expected, out=np.ones_like(observed), where=observed > 0)
    return np.sign(observed[0] - expected[0]) * np.abs(2 * (observed * np.log(ratio)).sum(axis=0))


def chi_squared(both: Array, row: Array, column: Array, total: Array | int) -> Array:
    observed, expected = cells(both, row, column, total)
    squares = (observed - expected) ** 2
    terms = np.divide(squares, expected, out=np.zeros_like(squares), where=expected > 0)
    return np.sign(observed[0] - expected[0]) * terms.sum(axis=0)


G_SQUARED = "{sign} * 2 * ({sum of O * ln(O / E)})"
CHI_SQUARED = "{sign} * ({sum of (O - E)^2 / E})"


def show_cells(names: list[str], observed: Array, expected: Array, note: str = "") -> Details:
    """Give the values of the two formulas above, and the table behind them."""
    pairs = [(f"{o:.0f}", f"{e:.8g}") for o, e in zip(observed, expected, strict=True)]
    logs = " + ".join(f"{o} * ln({o} / {e})" for o, e in pairs if float(o))
    squares = " + ".join(f"({o} - {e})^2 / {e}" for o, e in pairs if float(e))
    sign = -1 if observed[0] < expected[0] else 1
    table = zip(names, observed.astype(int), expected, strict=True)
    return Details(
        {"sign": sign, "sum of O * ln(O / E)": logs, "sum of (O - E)^2 / E": squares},
        [{"cell": name, "O": o, "E": e} for name, o, e in table],
        note,
    )
