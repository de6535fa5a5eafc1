"""Choosing the ranker's settings for a test domain among the other domains alone."""

from dataclasses import replace
from itertools import combinations, product
from statistics import mean
from typing import NamedTuple

import numpy as np

import termlab as tl
from benchmarks.common import ACTER_DOMAINS
from termlab.candidates import map_shards
from termlab.evaluation import average_precision
from termlab.ranker import Model
from termlab.ranker.habit import MOST_GENEROUS
from termlab.ranker.training import label
from training.ranker import Example, examples, train

DOMAINS = (*ACTER_DOMAINS, "acl", "genia")


class Settings(NamedTuple):
    most_generous: float
    prominence: float

    def apply(self, model: Model) -> Model:
        height, slope, intercept = model.habit
        habit = np.array([self.most_generous if slope else height, slope, intercept])
        return replace(model, habit=habit, prominence=self.prominence)


SHIPPED = Settings(MOST_GENEROUS, Model.prominence)
GRID = [Settings(*values) for values in product((0.4, 0.7, 1.0), (0.0, 0.5))]


def choose_settings() -> dict[str, Settings]:
    """A model without two domains is an inner fold of both, so ten models serve all five."""
    pairs = list(combinations(DOMAINS, 2))
    merit: dict[str, list] = {domain: [] for domain in DOMAINS}
    for (one, other), found in zip(pairs, map_shards(_fold, pairs, "Inner folds"), strict=True):
        merit[one].append(found[other])
        merit[other].append(found[one])
    return {domain: GRID[np.mean(rows, axis=0).argmax()] for domain, rows in merit.items()}


def _fold(left_out: tuple[str, str]) -> dict[str, np.ndarray]:
    corpora = list(examples())
    model = train([one for one in corpora if one.domain not in left_out])
    return {
        domain: np.mean([_merits(one, model) for one in corpora if one.domain == domain], axis=0)
        for domain in left_out
    }


def _merits(example: Example, model: Model) -> list[float]:
    """Return the mean of AP and F1 over the candidates, under each of the grid's settings."""
    ranking = tl.extract(example.corpus, model=model)
    is_term = label(ranking.counts, tl.read_terms(example.terms))[:, 0]
    merits = []
    for settings in GRID:
        tried = ranking.rescore("learned", model=settings.apply(model))
        hits, selected = is_term[tried.rows], tried.selected
        f1 = 2 * hits[selected].sum() / (selected.sum() + hits.sum())
        merits.append(mean([average_precision(hits, hits.sum()), f1]))
    return merits
