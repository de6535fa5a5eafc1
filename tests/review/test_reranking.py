import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from termlab.review.reranking import fit_correction


def test_with_even_prior_odds_the_fit_is_scikit_learns():
    rng = np.random.default_rng(0)
    evidence, accepted = rng.normal(size=(60, 8)), rng.random(60) < 0.4
    expected = LogisticRegression(fit_intercept=False).fit(evidence, accepted).coef_[0]
    weights = fit_correction(sparse.csr_array(evidence), np.zeros(60), accepted)
    assert weights == pytest.approx(expected, abs=0.01)
