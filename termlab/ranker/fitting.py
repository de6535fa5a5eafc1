"""Fitting both passes to lessons, with scikit-learn."""

import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from termlab.arrays import Array
from termlab.progress import progress
from termlab.ranker.habit import HABIT, density, fit_habit
from termlab.ranker.lessons import Lesson
from termlab.ranker.model import Model
from termlab.ranker.network import Network, stack, standardise

NEGATIVES_KEPT = 0.25
BARE_WEIGHT = 0.15
FIRST_MEMBERS, SECOND_MEMBERS = 5, 10
FIRST_UNITS, SECOND_UNITS = 32, 48
FEATURES_SEEN = 0.75  # by each member, so that none leans on a few
EPOCHS = 3
FEWEST_STEPS = 400  # an epoch
CONFIDENCE = 0.85  # on an unseen domain, the log-odds are this much too bold


def fit(lessons: Sequence[Lesson], seed: int = 0) -> Model:
    random = np.random.default_rng(seed)
    bare = [one.bare()._replace(weight=one.weight * BARE_WEIGHT) for one in lessons]
    first = fit_network(*sample([*lessons, *bare], random), FIRST_MEMBERS, FIRST_UNITS, random)
    again = [one.after(first) for one in lessons] + [one.after(first).bare() for one in bare]
    second = fit_network(*sample(again, random), SECOND_MEMBERS, SECOND_UNITS, random)
    calibrated = replace(
        second,
        output_weights=second.output_weights * CONFIDENCE,
        output_bias=second.output_bias * CONFIDENCE,
    )
    habit = fit_habit(
        [density(one.anatomy.counts) for one in lessons],
        [one.table[HABIT][0] for one in lessons],
        np.array([one.weight.sum() for one in lessons]),
    )
    return Model(first, calibrated, habit)


def sample(
    lessons: Sequence[Lesson], random: np.random.Generator
) -> tuple[list[str], Array, Array, Array]:
    """Return the names, features, labels and weights of a sample that stands for all rows."""
    names = list({name: None for lesson in lessons for name in lesson.table})
    x, y, weight = [], [], []
    for lesson in lessons:
        kept = (lesson.weight * np.where(lesson.labels[:, 1], 1, NEGATIVES_KEPT)).clip(max=1)
        rows = np.flatnonzero(random.random(len(kept)) < kept)
        x.append(stack(lesson.table, names, rows))
        y.append(lesson.labels[rows])
        weight.append(lesson.weight[rows] / kept[rows])
    return names, np.concatenate(x), np.concatenate(y), np.concatenate(weight)


def fit_network(
    names: list[str],
    x: Array,
    y: Array,
    weight: Array,
    members: int,
    units: int,
    random: np.random.Generator,
) -> Network:
    """Fit several networks. The mean of their log-odds is one network, only wider."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    centre, scale = np.nanmean(x, axis=0), np.nanstd(x, axis=0) + 0.01
    is_flag = (np.nanmin(x, axis=0) == 1) & (np.nanmax(x, axis=0) == 1)
    centre[is_flag], scale[is_flag] = 0, 1  # so that it differs from its absence
    x = np.ascontiguousarray(standardise(x, centre, scale))
    weight = (weight / weight.mean()).astype(np.float32)
    seen = random.random((members, len(names))) < FEATURES_SEEN
    seen |= is_flag | (np.array(names) == HABIT)
    batch = min(512, len(x) // FEWEST_STEPS + 1)
    weights, fitted = np.zeros((members, len(names), units), np.float32), []
    for member in progress(range(members), "Training", unit="networks"):
        network = MLPClassifier(
            (units,),
            alpha=0.3 * batch / 512,  # scikit-learn divides it by the size of the batch
            batch_size=batch,
            learning_rate_init=0.003,
            max_iter=EPOCHS,
            random_state=random.integers(2**31),
        )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # it stops early on purpose
            fitted.append(network.fit(x.compress(seen[member], axis=1), y, sample_weight=weight))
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
