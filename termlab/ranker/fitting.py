"""Fitting a network to labelled features, with scikit-learn."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from termlab.arrays import Array
from termlab.progress import progress
from termlab.ranker.network import Network, Table, stack, standardise

if TYPE_CHECKING:
    from sklearn.neural_network import MLPClassifier

NEGATIVES_KEPT = 0.3
FEATURES_SEEN = 0.75  # by each member, so that none leans on a few
SNAPSHOTS = 20  # of the weights in the second epoch, whose mean is kept
FEWEST_STEPS = 400  # an epoch
PENALTY = 0.5


class LabelledTable(NamedTuple):
    table: Table
    labels: Array
    weight: Array

    def without(self, prefixes: tuple[str, ...], weight: float = 1) -> "LabelledTable":
        """Leave out the features whose names start so, and scale the weights."""
        kept = {name: one for name, one in self.table.items() if not name.startswith(prefixes)}
        return LabelledTable(kept, self.labels, self.weight * weight)


def sample(
    tables: Iterable[LabelledTable], random: np.random.Generator
) -> tuple[list[str], Array, Array, Array]:
    """Return the names, features, labels and weights of a sample that stands for all rows."""
    drawn = []
    for table, labels, weight in tables:
        kept = (weight * np.where(labels.any(axis=1), 1, NEGATIVES_KEPT)).clip(max=1)
        rows = np.flatnonzero(random.random(len(kept)) < kept)
        some = {name: values[rows] for name, values in table.items()}
        drawn.append(LabelledTable(some, labels[rows], weight[rows] / kept[rows]))
    names = list({name: None for one in drawn for name in one.table})
    features, y, weights = zip(*drawn, strict=True)
    x = np.concatenate([np.ascontiguousarray(stack(one, names, slice(None))) for one in features])
    return names, x, np.concatenate(y), np.concatenate(weights)


def fit_network(
    tables: Iterable[LabelledTable], members: int, units: int, random: np.random.Generator
) -> Network:
    """Fit several networks. The mean of their log-odds is one network, only wider."""
    from sklearn.neural_network import MLPClassifier

    names, x, y, weight = sample(tables, random)
    centre, scale = np.nanmean(x, axis=0), np.nanstd(x, axis=0) + 0.01
    is_flag = (np.nanmin(x, axis=0) == 1) & (np.nanmax(x, axis=0) == 1)
    centre[is_flag], scale[is_flag] = 0, 1  # so that it differs from its absence
    x = standardise(x, centre, scale)
    weight = (weight / weight.mean()).astype(np.float32)
    seen = random.random((members, len(names))) < FEATURES_SEEN
    seen |= is_flag
    batch = min(512, len(x) // FEWEST_STEPS + 1)
    weights, fitted = np.zeros((members, len(names), units), np.float32), []
    for member in progress(range(members), "Training", unit="networks"):
        network = MLPClassifier(
            (units,),
            alpha=PENALTY * batch / 512,  # scikit-learn divides it by the size of the batch
            batch_size=batch,
            learning_rate_init=0.003,
            random_state=random.integers(2**31),
        )
        fitted.append(fit_averaged(network, x.compress(seen[member], axis=1), y, weight, random))
        weights[member, seen[member]] = network.coefs_[0]
    return Network(
        np.array(names),
        centre,
        scale,
        weights=np.hstack(list(weights)),
        bias=np.hstack([one.intercepts_[0] for one in fitted]),
        output_weights=np.vstack([one.coefs_[1] for one in fitted]) / members,
        output_bias=np.mean([one.intercepts_[1] for one in fitted], axis=0),
    )


def fit_averaged(
    network: "MLPClassifier", x: Array, y: Array, weight: Array, random: np.random.Generator
) -> "MLPClassifier":
    """Train for two epochs, and average the weights over the second, which steadies them."""
    network.partial_fit(x, y, sample_weight=weight, classes=range(y.shape[1]))
    snapshots = []
    for rows in np.array_split(random.permutation(len(x)), min(SNAPSHOTS, len(x))):
        network.partial_fit(x[rows], y[rows], sample_weight=weight[rows])
        snapshots.append([one.copy() for one in (*network.coefs_, *network.intercepts_)])
    means = [np.mean(arrays, axis=0) for arrays in zip(*snapshots, strict=True)]
    network.coefs_, network.intercepts_ = means[:2], means[2:]
    return network
