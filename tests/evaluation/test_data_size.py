import numpy as np
import pytest

import termlab as tl
from termlab.evaluation.data_size import _smaller_fields, _smaller_target

GOLD = tl.sample("womens-studies") / "gold.tsv"


@pytest.fixture(scope="module")
def ranking(abstracts, other_fields):
    return tl.extract(abstracts, measure="mdp", reference=other_fields)


@pytest.fixture(scope="module")
def study(ranking):
    return tl.study_data_size(ranking, GOLD, repeats=1)


def test_each_curve_ends_at_the_rankings_own_figure(ranking, study):
    largest = study.groupby("varied").last()
    assert list(largest.index) == ["fields", "target words", "words per field"]
    assert set(largest["AP"]) == {tl.evaluate(ranking, GOLD).table["AP"].iloc[0]}
    assert list(largest["size"][:2]) == [3, ranking.counts.size]
    assert (study.groupby("varied")["AP"].nunique() > 1).all()


def test_more_text_finds_more_terms(study):
    assert study.query("varied == 'target words'")["AP"].is_monotonic_increasing


def test_the_seed_decides(ranking, study):
    assert tl.study_data_size(ranking, GOLD, repeats=1).equals(study)
    assert not tl.study_data_size(ranking, GOLD, repeats=1, seed=1).equals(study)


def test_without_contrast_only_the_target_varies(ranking):
    study = tl.study_data_size(ranking.rescore("flr"), GOLD, repeats=2)
    assert list(study["varied"]) == ["target words"] * 9


def test_a_smaller_target_holds_only_its_own_terms(ranking):
    size, counts = _smaller_target(ranking, 0.25, np.random.default_rng(0))
    assert size == pytest.approx(counts.size, rel=0.15)
    forms = {form for some in counts.spellings(np.arange(len(counts))) for form in some}
    assert forms < {form for some in ranking.forms for form in some}
    study = tl.study_data_size(ranking.rescore("flr"), GOLD, repeats=1, recall_base="corpus")
    assert study["AP"].min() > study["AP"].max() / 2


def test_a_smaller_target_keeps_the_words_of_its_preset(abstracts):
    rainbow = tl.extract(abstracts, preset="rainbow")
    counts = _smaller_target(rainbow, 0.5, np.random.default_rng(0))[1]
    assert counts.citation_forms(counts.find(["woman", "women"])) == ["woman", "women"]


def test_small_samples_do_not_warn_of_their_few_documents(abstracts, caplog):
    few = tl.extract([document.text for document in abstracts][:6], measure="tf-idf")
    tl.study_data_size(few, GOLD, repeats=1)
    assert "document frequency" not in caplog.text


def test_smaller_fields_keep_their_proportions(ranking):
    whole = ranking.counts.contrast
    half = _smaller_fields(ranking, 0.5, np.random.default_rng(0))[1].contrast
    assert half.field_sizes == pytest.approx(whole.field_sizes / 2, abs=1)
    assert half.field_frequencies.sum() == pytest.approx(whole.field_frequencies.sum() / 2, rel=0.1)


def test_a_plain_list_cannot_be_ranked_again():
    with pytest.raises(tl.TermlabError, match="needs a ranking"):
        tl.study_data_size(["rotor"], GOLD)
