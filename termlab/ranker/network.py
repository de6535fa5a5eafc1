"""A network with one hidden layer, run by NumPy alone."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from termlab.arrays import Array, blocks

Table = Mapping[str, Array]
"""Features by name. One that a corpus lacks counts as average."""

BLOCK_ROWS = 2048
FARTHEST = 4  # standard deviations: no corpus is so odd that one feature decides everything


@dataclass(frozen=True, eq=False)
class Network:
    """It gives the log-odds of being a term, a term or a name and, if taught, an identifier."""

    names: Array
    centre: Array
    scale: Array
    weights: Array
    bias: Array
    output_weights: Array
    output_bias: Array

    def inputs(self, table: Table, rows: slice | Array) -> Array:
        """Return these rows of the table in standard units."""
        return standardise(stack(table, self.names.tolist(), rows), self.centre, self.scale)

    def hidden(self, inputs: Array) -> Array:
        return np.maximum(inputs @ self.weights + self.bias, 0)

    def output(self, inputs: Array) -> Array:
        return self.hidden(inputs) @ self.output_weights + self.output_bias

    def log_odds(self, table: Table, rows: Array | None = None) -> Array:
        """Return the outputs for these rows of the table, or for all."""
        size = len(next(iter(table.values())) if rows is None else rows)
        parts = (block if rows is None else rows[block] for block in blocks(size, BLOCK_ROWS))
        return np.concatenate([self.output(self.inputs(table, part)) for part in parts])


def stack(table: Table, names: list[str], rows: slice | Array) -> Array:
    """Return a matrix of these rows and features, with NaN for those that the table lacks."""
    matrix = np.empty((len(names), len(next(iter(table.values()))[rows])), np.float32)
    for values, name in zip(matrix, names, strict=True):
        values[:] = table[name][rows] if name in table else np.nan
    return matrix.T


def standardise(x: Array, centre: Array, scale: Array) -> Array:
    """Put a matrix into standard units, in place."""
    x -= centre
    x /= scale
    np.copyto(x.clip(-FARTHEST, FARTHEST, out=x), 0, where=np.isnan(x))
    return x


def probability(log_odds: Array) -> Array:
    return 1 / (1 + np.exp(-log_odds.astype(float)))
