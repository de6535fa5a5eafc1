import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import rankdata

import termlab as tl
from termlab.measures.vote import VOTERS, points


@pytest.fixture(scope="module")
def ranking(abstracts):
    return tl.extract(abstracts, measure="vote")


@given(st.lists(st.integers(-3, 3), min_size=1))
def test_points_are_scipy_s_mean_ranks(scores):
    assert points(np.array(scores)) == pytest.approx((rankdata(scores) - 0.5) / len(scores))


def test_the_score_is_the_mean_rank_under_the_voters(ranking):
    counts = ranking.counts
    ranks = [rankdata(tl.MEASURES[name].score(counts).values) for name in VOTERS]
    assert ranking.all_scores == pytest.approx((np.mean(ranks, axis=0) - 0.5) / len(counts))
    assert "feminist theory" in ranking.terms[:30]


def test_voters_can_be_chosen(ranking):
    alone = ranking.rescore("vote", measures=["frequency"])
    assert (np.diff(alone.counts.frequency[alone.rows]) <= 0).all()
    pair = ranking.rescore("vote", measures=["flr", "mdp"])
    assert (pair.rows == ranking.rescore("vote", measures="flr, mdp").rows).all()


def test_the_explanation_adds_up(ranking):
    explanation = ranking.explain("feminist theory")
    assert [line["measure"] for line in explanation.table] == list(VOTERS)
    assert eval(explanation.worked) == pytest.approx(explanation.score, abs=1e-3)


@pytest.mark.parametrize("measures", [[], ["vote"], ["flr", "nonsense"]])
def test_bad_voters_are_refused(ranking, measures):
    with pytest.raises(tl.TermlabError, match="measure"):
        ranking.rescore("vote", measures=measures)


def test_without_a_reference_the_contrastive_voters_abstain(tagged):
    corpus = tl.Corpus(tagged("turbina eólica/ADJ\nturbina").documents, "es")
    table = tl.extract(corpus, measure="vote").explain("turbina").table
    assert [line["measure"] for line in table] == ["flr", "frequency"]
