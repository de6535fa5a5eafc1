import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, f1_score, precision_recall_curve

from termlab.evaluation.metrics import (
    average_precision,
    curve_ranks,
    f1_at_ranks,
    metrics_at,
    precision_at_ranks,
)

HITS = np.array([1, 0, 1, 1, 0], bool)
some_hits = st.lists(st.booleans(), min_size=1, max_size=60).filter(any).map(np.array)


def test_the_worked_example():
    expected = {"P": 0.6, "R": 0.5, "F1": 6 / 11}
    expected |= {"AP": 0.4028, "AP ranks": 0.7033, "AP hits": 0.8056}
    assert metrics_at(HITS, 6, 5) == pytest.approx(expected, abs=5e-5)


def test_ranks_past_the_end_are_misses():
    assert metrics_at(HITS, 6, 10) == metrics_at(np.append(HITS, [False] * 5), 6, 10)
    assert metrics_at(HITS, 6, 10)["P"] == 0.3


def test_an_empty_list_scores_nothing():
    assert set(metrics_at(HITS[:0], 6, 0).values()) == {0}


@given(some_hits, st.integers(0, 9))
def test_against_scikit_learn(hits, absent):
    scores, size = -np.arange(len(hits)), hits.sum() + absent
    theirs = average_precision_score(hits, scores)
    assert metrics_at(hits, size, len(hits))["AP hits"] == pytest.approx(theirs)
    assert average_precision(hits, size) == pytest.approx(theirs * hits.sum() / size)
    assert precision_at_ranks(hits) == pytest.approx(
        precision_recall_curve(hits, scores)[0][-2::-1]
    )
    k, truth = len(hits) // 2 + 1, np.append(hits, [True] * absent)
    f1 = f1_score(truth, np.arange(len(truth)) < k)
    assert f1_at_ranks(hits, size)[k - 1] == pytest.approx(f1)
    assert metrics_at(hits, size, k)["F1"] == pytest.approx(f1)


@given(some_hits, st.integers(3, 20))
def test_a_thinned_curve_keeps_its_ends(hits, points):
    ranks = curve_ranks(hits, points)
    assert len(ranks) <= points
    assert {*(np.flatnonzero(hits)[[0, -1]] + 1), len(hits)} <= set(ranks)
