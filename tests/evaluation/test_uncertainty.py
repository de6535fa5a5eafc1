import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from termlab.evaluation.metrics import average_precision
from termlab.evaluation.uncertainty import (
    ap_interval,
    ap_shares,
    f1_interval,
    holm,
    sign_flip_test,
    wilson_interval,
)


@given(st.integers(0, 50), st.integers(1, 50))
def test_wilson_against_scipy(successes, more):
    theirs = stats.binomtest(successes, successes + more).proportion_ci(method="wilson")
    assert wilson_interval(successes, successes + more) == pytest.approx(tuple(theirs), abs=1e-9)


def test_intervals_against_scipys_bootstrap():
    rng = np.random.default_rng(0)
    hits = rng.random(1500) < np.linspace(0.8, 0, 1500)
    truth = np.append(hits, [True] * 200)

    def figures(sample):
        sample = np.sort(sample)
        size, selected = truth[sample].sum(), sample[sample < 500]
        f1 = 2 * truth[selected].sum() / (len(selected) + size)
        return np.array([f1, average_precision(truth[sample[sample < 1500]], size)])

    items = (np.arange(len(truth)),)
    theirs = stats.bootstrap(
        items, figures, n_resamples=2000, method="percentile", random_state=rng
    )
    f1, ap = np.transpose(theirs.confidence_interval)
    assert f1_interval(hits[:500].sum(), 500, truth.sum()) == pytest.approx(f1, abs=0.004)
    assert ap_interval(hits, truth.sum()) == pytest.approx(ap, abs=0.004)


@pytest.mark.parametrize("hit", [True, False])
def test_a_tiny_list_has_a_wide_interval_even_at_0_or_1(hit):
    assert ap_interval(np.full(3, hit), 3) == pytest.approx(wilson_interval(3 * hit, 3))


@given(st.lists(st.booleans(), max_size=40).map(lambda hits: np.array(hits, bool)))
def test_the_shares_add_up_to_ap(hits):
    assert ap_shares(hits, 50).sum() == pytest.approx(average_precision(hits, 50))


@pytest.mark.parametrize(("wins", "losses"), [(15, 5), (40, 30), (10, 10), (4, 0)])
def test_equal_steps_give_the_sign_test(wins, losses):
    ours = sign_flip_test(np.array([0.1] * wins + [-0.1] * losses + [0] * 9))
    assert ours == pytest.approx(stats.binomtest(wins, wins + losses).pvalue, abs=0.01)


def test_against_scipys_permutation_test():
    differences = np.random.default_rng(1).normal(0.07, 1, 600)
    theirs = stats.permutation_test(
        (differences,), np.sum, permutation_type="samples", n_resamples=2000, random_state=0
    )
    assert sign_flip_test(differences) == pytest.approx(theirs.pvalue, rel=0.2, abs=0.02)


@pytest.mark.parametrize(("advantage", "least", "most"), [(0, 0.02, 0.08), (0.8, 0.8, 1)])
def test_how_often_two_systems_are_told_apart(advantage, least, most):
    rng, significant = np.random.default_rng(2), []
    for _ in range(400):
        truth = rng.random(1000) < 0.15
        shared = truth + rng.normal(0, 0.7, 1000)
        orders = [
            np.argsort(-shared - x * truth + rng.normal(0, 0.7, 1000)) for x in (advantage, 0)
        ]
        one, other = (ap_shares(truth[order], truth.sum())[order.argsort()] for order in orders)
        significant.append(sign_flip_test(one - other) < 0.05)
    assert least <= np.mean(significant) <= most


def test_holm_never_passes_1_and_keeps_the_order():
    assert holm(np.array([0.6, 0.001, 0.7, 0.02])) == pytest.approx([1, 0.004, 1, 0.06])
