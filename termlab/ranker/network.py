"""A network with one hidden layer, run by NumPy alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from termlab.arrays import Array

Table = Mapping[str, Array]
"""Features by name. One that a corpus lacks counts as average."""

BLOCK_ROWS = 4096
FARTHEST = 4  # standard deviations: no corpus is so odd that one feature decides everything


@dataclass(frozen=True, eq=False)
class Network:
    """It has two outputs: the log-odds of being a term, and of being a term or a name."""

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

    def blocks(self, table: Table) -> Iterator[Array]:
        """Yield the inputs of all rows, a few at a time."""
        for start in range(0, len(next(iter(table.values()))), BLOCK_ROWS):
            yield self.inputs(table, slice(start, start + BLOCK_ROWS))

    def log_odds(self, table: Table) -> Array:
        return np.concatenate([self.output(inputs) for inputs in self.blocks(table)])


def stack(table: Table, names: list[str], rows: slice | Array) -> Array:
    """Return a matrix of these rows and features, with NaN for those that the table lacks."""
    matrix = np.full((len(names), len(next(iter(table.values()))[rows])), np.nan, np.float32)
    for values, name in zip(matrix, names, strict=True):
        if name in table:
            values[:] = table[name][rows]
    return matrix.T


def standardise(x: Array, centre: Array, scale: Array) -> Array:
    standard = ((x - centre) / scale).clip(-FARTHEST, FARTHEST)
    standard[np.isnan(standard)] = 0
    return standard


def probability(log_odds: Array) -> Array:
    return 1 / (1 + np.exp(-log_odds.astype(float)))
