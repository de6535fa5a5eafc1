import logging

import numpy as np
import pytest

import termlab as tl
from termlab.candidates import Tally, term_keys
from termlab.references.nearness import measure_nearness, too_near


@pytest.mark.parametrize(
    ("lang", "fields", "phrase"),
    [
        ("en", 26, "case studies"),
        ("de", 26, "Europäischen Union"),
        ("fr", 1, "guerres mondiales"),
        ("nl", 1, "Verenigde Staten"),
    ],
)
def test_each_table_has_its_fields_its_credit_and_todays_keys(lang, fields, phrase):
    table = tl.shipped_reference(lang)
    assert len(table.header.fields) == fields
    assert table.header.credit and table.header.licence.startswith("CC BY-SA")
    tallies = table.tallies(term_keys([phrase], lang))
    assert sum(tally.counts.sum() for tally in tallies.values()) > 20


def test_the_targets_own_subject_is_left_out_and_reported(abstracts, caplog):
    with caplog.at_level(logging.INFO, "termlab"):
        ranking = tl.extract(abstracts, measure="mdp")
    contrast = ranking.counts.contrast
    assert contrast.left_out[0] == contrast.fields[0].field == "gender-studies"
    assert "physics" in contrast.field_names
    assert len(contrast.field_names) + len(contrast.left_out) == len(contrast.fields) == 26
    assert "gender-studies" in caplog.text
    assert "gender-studies" in ranking.rescore("weirdness").explain("woman").note
    assert {"woman", "gender", "feminism"} <= set(ranking.where(top=5))


def test_the_german_sample_needs_no_reference():
    ranking = tl.extract(tl.sample("brexit") / "articles", measure="mdp")
    assert {"Brexit", "Austrittsabkommen", "Austritt"} <= set(ranking.where(top=10))


def test_fields_that_the_user_gives_are_never_left_out(abstracts):
    ranking = tl.extract(abstracts, measure="mdp", reference=tl.shipped_reference("en"))
    assert len(ranking.counts.contrast.field_names) == 26
    assert ranking.counts.contrast.fields[0].field == "gender-studies"


def test_a_language_without_a_table_says_so(tagged):
    corpus = tl.Corpus(tagged("energía eólica").documents, "es")
    ranking = tl.extract(corpus, measure="c-value")
    assert not ranking.counts.has_contrast
    with pytest.raises(tl.TermlabError, match=r"'es'; pass --reference"):
        ranking.rescore("mdp")


def test_nearness_runs_from_the_median_field_to_the_target():
    words = np.array([1, 2], np.uint64)
    counts = {"a": [2, 2], "b": [2, 2], "c": [2, 2], "same": [50, 50], "half": [26, 2]}
    fields = {name: Tally(words, np.array(some), 1000) for name, some in counts.items()}
    nearness = measure_nearness(words, fields["same"], fields)
    assert list(nearness.values()) == pytest.approx([0, 0, 0, 1, (0.25 / 2) ** 0.5])


def test_half_of_the_fields_always_stay():
    assert too_near({"general": 1.0}) == ()
    assert too_near({"a": 0.5, "b": 0.9, "c": 0.6}) == ("b",)


def test_a_rare_acronym_does_not_score_by_a_common_word(tagged):
    corpus = tagged("AIDS\n" + "it/PRON aids/VERB\n" * 9)
    counts = tl.extract(corpus, measure="mdp", reference={"other": ["It aids. " * 20]}).counts
    assert counts.contrast.target_frequency.tolist() == [1]
    assert counts.contrast.field_frequencies.tolist() == [[2]]


@pytest.mark.parametrize(
    ("texts", "core"),
    [
        ("acter/en/wind/annotated/texts", {"wind", "turbine", "wind turbine", "energy"}),
        ("acl-rd-tec-2/docs.jsonl", {"corpus", "language", "translation", "grammar"}),
    ],
)
def test_core_terms_are_on_top(real_data, texts, core):
    corpus = tl.read_corpus(real_data / "gold" / texts, lang="en")
    assert core <= set(tl.extract(corpus, measure="mdp", top=20))
