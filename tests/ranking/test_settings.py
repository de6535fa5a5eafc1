import math

import pytest

import termlab as tl
from termlab.ranking import Settings


@pytest.fixture(scope="module")
def terms(abstracts):
    return tl.extract(abstracts, measure="frequency")


@pytest.mark.parametrize(
    "keywords",
    [
        {"min_score": "0.5"},
        {"min_score": math.nan},
        {"top_percent": math.inf},
        {"top_percent": 101},
        {"top": 2.5},
        {"top": True},
        {"min_freq": -1},
        {"names": "no"},
        {"cache": "no"},
        {"alpha": "5", "measure": "mdp-alpha"},
        {"add_one": "no", "measure": "c-value"},
        {"measure": 3},
        {"pattern": 3},
        {"preset": ["rainbow"]},
    ],
)
def test_a_wrong_value_is_named(keywords):
    with pytest.raises(tl.TermlabError, match=next(iter(keywords))):
        Settings.of("en", **keywords)


def test_known_terms_add_up(terms):
    left = terms.where(known=["woman"]).where(known=["gender"])
    assert {"woman", "gender"} <= set(terms)
    assert not {"woman", "gender"} & set(left)
    assert left.where(known=None).terms == terms.terms


def test_the_signature_tells_known_lists_apart(terms):
    one, other = terms.where(known=["woman", "man"]), terms.where(known=["gender", "man"])
    assert one.signature != other.signature
    assert one.signature == terms.where(known=["man", "woman"]).signature


def test_rescoring_keeps_names(abstracts):
    again = tl.extract(abstracts, measure="c-value", names=True).rescore("learned")
    assert again.terms == tl.extract(abstracts, names=True).terms
    assert "names:True" in again.signature


def test_a_presets_pattern_bounds_any_measure(abstracts):
    own = tl.extract(abstracts, preset="termsuite")
    voted = tl.extract(abstracts, preset="termsuite", measure="vote")
    assert max(voted.counts.length[voted.rows]) <= max(own.counts.length)
    assert len(voted) == len(own)


def test_the_learned_ranker_never_reads_untagged_text(abstracts):
    again = tl.extract(abstracts, preset="rainbow").rescore("learned")
    assert again.counts.tokens.tag.any()
    assert again.terms == tl.extract(abstracts, preset="rainbow", measure="learned").terms
    assert again.rescore("frequency").terms == tl.extract(abstracts, preset="rainbow").terms
