import numpy as np
import pytest
from scipy.special import logit

import termlab as tl
from termlab.ranker import Model, fitting
from termlab.ranker.fitting import LabelledTable, fit_network
from termlab.ranker.network import probability
from termlab.ranker.training import label


@pytest.fixture(scope="module")
def adjectives(abstracts):
    """A gold list unlike those of the shipped model: the terms are the adjectives."""
    return tl.extract(abstracts, measure="frequency", pattern="<ADJ>").terms


@pytest.fixture(scope="module")
def model(abstracts, adjectives):
    return tl.train([(abstracts, adjectives)])


def test_a_model_learns_the_choices_of_its_gold_list_for_other_text(model, other_fields):
    corpus = tl.read_corpus(other_fields, lang="en")
    wanted = set(tl.extract(corpus, measure="frequency", pattern="<ADJ>").terms)
    assert len(wanted & set(tl.extract(corpus, model=model).terms[:50])) >= 45
    assert len(wanted & set(tl.extract(corpus).terms[:50])) < 15


def test_a_saved_model_ranks_alike(model, abstracts, tmp_path):
    model.save(tmp_path / "mine.model")
    ranking = tl.extract(abstracts, model=model)
    loaded = tl.extract(abstracts, model=tmp_path / "mine.model")
    assert (ranking.all_scores == loaded.all_scores).all()
    assert f"model:ranker-{model.checksum}" in ranking.signature


def test_training_is_seeded(model, abstracts, adjectives):
    assert tl.train([(abstracts, adjectives)]).checksum == model.checksum


def test_the_joined_network_gives_the_mean_of_scikit_learn_s_log_odds(monkeypatch):
    chances, fit = [], fitting.fit_averaged

    def spy(member, x, *others):
        chances.append(fit(member, x, *others).predict_proba(x))
        return member

    monkeypatch.setattr(fitting, "fit_averaged", spy)
    random = np.random.default_rng(0)
    x = random.normal(size=(200, 8)).astype(np.float32)
    table = dict(zip("abcdefgh", x.T, strict=True))
    network = fit_network([LabelledTable(table, x[:, :2] > 0, np.full(200, 9))], 3, 8, random)
    expected = probability(logit(chances).mean(axis=0))
    assert probability(network.log_odds(table)) == pytest.approx(expected, abs=1e-3)


def test_labels_meet_any_spelling_and_tell_names(tagged, tmp_path):
    counts = tl.extract(tagged("rotors\nhub\nDenmark\nday"), measure="frequency").counts
    gold = tmp_path / "gold.tsv"
    gold.write_text(
        "rotors\tCommon_Term\nhubs\tCommon_Term\ndenmark\tNamed_Entity\nabsent\tCommon_Term\n",
        "utf-8",
    )
    labels = label(counts, tl.read_terms(gold))[counts.find(["rotors", "hub", "Denmark", "day"])]
    assert labels.tolist() == [[1, 1, 0], [1, 1, 0], [0, 1, 0], [0, 0, 0]]


def test_bad_examples_are_refused(abstracts):
    with pytest.raises(tl.TermlabError, match="only 1 of the gold terms"):
        tl.train([(abstracts, ["feminism", "rotor blade"])])
    with pytest.raises(tl.TermlabError, match="list of pairs"):
        tl.train(("texts/", "gold.tsv"))
    with pytest.raises(tl.TermlabError, match="list of pairs"):
        tl.train([])
    with pytest.raises(tl.TermlabError, match="positive number for each"):
        tl.train([(abstracts, ["feminism"])], weights=[0])


def test_bad_model_files_are_refused(model, tmp_path):
    path = tmp_path / "model.npz"
    with pytest.raises(tl.TermlabError, match="cannot read"):
        Model.load(path)
    model.save(path)
    with np.load(path) as stored:
        arrays = dict(stored)
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(tl.TermlabError, match="damaged"):
        Model.load(path)
    np.savez(path, **arrays | {"second weights": arrays["second weights"][:5]})
    with pytest.raises(tl.TermlabError, match="damaged"):
        Model.load(path)
    np.savez(path, **arrays | {"ranker_version": 99})
    with pytest.raises(tl.TermlabError, match="version 99"):
        Model.load(path)


def test_a_model_is_not_saved_over_its_gold_list(tmp_path):
    sample, gold = tl.sample("brexit"), tmp_path / "gold.tsv"
    gold.write_bytes((sample / "gold-a.tsv").read_bytes())
    with pytest.raises(tl.TermlabError):
        tl.train([(sample / "articles", gold)]).save(gold)
    assert gold.read_bytes() == (sample / "gold-a.tsv").read_bytes()
