import json

import pytest

import termlab as tl
from termlab.corpus import Document
from termlab.ranking import PRESETS
from termlab.references import sample_fields

TARGET = ["The ion hits the solar cell. Solar cells age."]


@pytest.mark.parametrize("preset", [None, *PRESETS])
def test_a_corpus_against_itself_has_mdp_0(abstracts, preset):
    ranking = tl.extract(abstracts, measure="mdp", preset=preset, reference=abstracts)
    assert not ranking.scores.any()


def test_a_corpus_against_its_own_pruned_table_has_mdp_0(abstracts):
    ranking = tl.extract(abstracts, measure="mdp", reference=tl.build_reference(abstracts))
    assert not ranking.scores.any()
    assert ranking.counts.wide.contrast.field_frequencies.all()


def test_a_rare_reading_of_a_word_has_mdp_0_against_itself(tagged):
    corpus = tagged("BE\n" + "it/PRON be/VERB\n" * 5)
    ranking = tl.extract(corpus, measure="mdp", reference=corpus)
    assert ranking.counts.contrast.field_frequencies.tolist() == [[1]]
    assert ranking.scores.tolist() == [0]


def test_the_same_words_in_another_order_are_another_text(tagged):
    ranking = tl.extract(tagged("wind farm"), measure="mdp", reference=tagged("farm wind"))
    assert ranking.explain("wind farm").score > 0


def test_inflected_forms_meet_and_substrings_do_not():
    reference = {"other": ["The nation buys Solar Cells.", "It is solar. Cell two is not."]}
    counts = tl.extract(TARGET, measure="mdp", reference=reference).counts
    rows = counts.find(["ion", "solar cell"])
    assert counts.contrast.target_frequency[rows].tolist() == [1, 2]
    assert counts.contrast.field_frequencies[rows].tolist() == [[0], [1]]
    assert counts.contrast.field_sizes.tolist() == [12]


@pytest.mark.parametrize("preset", [None, "mdp-paper"])
def test_each_path_is_a_field_and_domains_split_one(tmp_path, preset):
    rows = [{"text": f"This is about {name}.", "domain": name} for name in ("art", "law", "art")]
    (tmp_path / "mixed.jsonl").write_text("\n".join(map(json.dumps, rows)))
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "notes.txt").write_text("These are the notes.")
    paths = [tmp_path / name for name in ("mixed.jsonl", "a/notes.txt", "b/notes.txt", "a")]
    ranking = tl.extract(TARGET, measure="mdp", preset=preset, reference=paths)
    assert ranking.counts.contrast.field_names == ["art", "law", "notes", "notes 3", "a"]


def test_a_collection_that_holds_the_target_is_used_without_it():
    fields = tl.Corpus([Document(TARGET[0], domain="self"), Document("Art.", domain="art")], "en")
    assert tl.extract(TARGET, measure="mdp", reference=fields).counts.contrast.field_names == [
        "art"
    ]


def test_the_target_stays_a_field_if_the_user_names_it():
    ranking = tl.extract(TARGET, measure="mdp", reference={"self": TARGET, "art": ["Art is."]})
    assert ranking.counts.contrast.field_names == ["self", "art"]


def test_the_papers_w_counts_distinct_candidates(tagged):
    reference = {"other": tagged("law\nlaw")}
    contrast = tl.extract(
        tagged("wind farm\nwind"), preset="mdp-paper", reference=reference
    ).counts.contrast
    assert (contrast.target_size, contrast.field_sizes.tolist()) == (3, [1])


def test_fields_are_sampled_by_words_and_small_ones_kept_whole():
    large = [Document(f"text {number} of four", domain="large") for number in range(100)]
    small = [Document("just three words", domain="small")]
    samples = sample_fields(large + small, 40)
    assert (len(samples["large"]), samples["small"]) == (10, small)
    assert set(sample_fields(large[::-1], 40)["large"]) == set(samples["large"])


def test_mdp_finds_gender_studies(real_data):
    fields = real_data / "fields/tib-en"
    ranking = tl.extract(fields / "gender-studies.jsonl.gz", measure="mdp", reference=fields)
    assert len(ranking.counts.contrast.field_names) == 25
    assert {"gender", "woman", "feminism"} <= set(ranking.where(top=10))
    assert not {"book", "chapter", "study"} & set(ranking.where(top=500))
