"""Learning from accepts and rejects: a logistic regression that corrects the ranking's own odds.

It starts from the ranking and moves only as far as the decisions call for, so it is safe from the
first decision on. The same decisions always give the same order.
"""

import numpy as np
from scipy import optimize, sparse, special

from termlab.arrays import Array
from termlab.ranker import Prediction
from termlab.ranking import Ranking
from termlab.review.likeness import likeness_of_form, likeness_of_meaning, likeness_of_use

POOL = 6000  # the ranks further down seldom hold a term, and keep their order
PRIOR_WEIGHT = 0.8  # each reviewer has a taste of their own


class Reranker:
    def __init__(self, ranking: Ranking) -> None:
        counts, self._rows = ranking.counts, ranking.rows
        pool = self._rows[:POOL]
        self._place = np.full(len(counts), -1)
        self._place[pool] = np.arange(len(pool))
        evidence = [*likeness_of_form(counts, pool), *likeness_of_use(counts, pool)]
        if isinstance(result := ranking.result, Prediction):
            self._prior = PRIOR_WEIGHT * special.logit(ranking.scores[:POOL].clip(1e-6, 1 - 1e-6))
            evidence += likeness_of_meaning(counts, pool, result.meanings(pool))
            features = result.inputs(pool)
            features = (features - features.mean(axis=0)) / (features.std(axis=0) + 0.1)
            evidence.append(sparse.csr_array(features * np.sqrt(1.4 / features.shape[1])))
        else:  # ranks serve any measure: the odds are about even at 300, and fall with the rank
            self._prior = -np.log((np.arange(len(pool)) + 30) / 330)
            evidence += likeness_of_meaning(counts, pool)
        evidence.append(sparse.csr_array(np.c_[np.ones(len(pool)), self._prior / 3]))
        self._evidence = sparse.hstack(evidence, "csr")

    def order(self, decided: Array, accepted: Array) -> Array:
        """Return all rows, the likeliest first, given the verdicts on some of them."""
        place = self._place[decided]
        place, accepted = place[place >= 0], accepted[place >= 0]
        if not len(place):
            return self._rows
        in_order = np.argsort(place)
        place, accepted = place[in_order], accepted[in_order]
        weights = fit_correction(self._evidence[place], self._prior[place], accepted)
        best_first = np.argsort(-(self._prior + self._evidence @ weights), kind="stable")
        return np.concatenate([self._rows[best_first], self._rows[POOL:]])


def fit_correction(evidence: sparse.csr_array, prior: Array, accepted: Array) -> Array:
    """Fit a logistic regression whose log-odds start from the prior, with an L2 penalty of 1."""
    used = np.unique(evidence.indices)
    examples = evidence[:, used]

    def loss_and_gradient(weights: Array) -> tuple[float, Array]:
        log_odds = prior + examples @ weights
        loss = np.logaddexp(0, log_odds).sum() - log_odds[accepted].sum() + weights @ weights / 2
        return loss, examples.T @ (special.expit(log_odds) - accepted) + weights

    fitted = optimize.minimize(
        loss_and_gradient, np.zeros(len(used)), jac=True, method="CG", options={"gtol": 0.02}
    )
    weights = np.zeros(evidence.shape[1])
    weights[used] = fitted.x
    return weights
