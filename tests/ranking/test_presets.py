from math import log10

import pytest

import termlab as tl
from termlab.ranking import PRESETS

TEXT = ["The Wind Farms grow. Cost of power, wind farms. A wind farm. Cost of power in 2020, 2020."]


def counted(ranking):
    return dict(zip(ranking.terms, ranking.scores.tolist(), strict=True))


def test_rainbow_counts_lower_cased_runs_between_stop_words_and_punctuation():
    expected = {"wind": 3, "farms": 2, "wind farms": 2, "cost": 2, "power": 2}
    assert counted(tl.extract(TEXT, preset="rainbow")) == expected


def test_rainbow_on_lemmas_joins_inflected_forms():
    assert counted(tl.extract(TEXT, preset="rainbow-lemmas"))["wind farms"] == 3


def test_rainbow_stops_at_three_words_and_keeps_single_letters():
    ranking = tl.extract(["Take vitamin C pills."], preset="rainbow", min_freq=1)
    assert len(ranking) == 4 + 3 + 2
    assert "vitamin c pills" in ranking


def test_rainbow_takes_the_users_lists():
    pattern = tl.rainbow_pattern("en", stop_words=["in"], not_first=["of"], not_last=["of"])
    terms = set(tl.extract(TEXT, preset="rainbow", pattern=pattern))
    assert "cost of power" in terms
    assert not {"of", "cost of", "of power"} & terms


def test_a_stop_list_may_hold_capitals_and_symbols_but_is_no_string():
    pattern = tl.rainbow_pattern("en", stop_words=["The", "<", ">", "{", "a|b", ""])
    assert tl.extract(["The rotor and the rotor"], preset="rainbow", pattern=pattern).terms == [
        "rotor"
    ]
    with pytest.raises(tl.TermlabError, match="lists of words"):
        tl.rainbow_pattern("en", stop_words="stop-words.txt")


def test_rainbow_ignores_tags_that_came_with_the_text(tagged):
    ranking = tl.extract(tagged("the/NOUN blades turn/VERB"), preset="rainbow", min_freq=1)
    assert set(ranking) == {"blades", "turn", "blades turn"}


def test_termsuite_has_adjectives_and_the_german_genitive(tagged):
    text = tagged("Gestaltung der/DET Grenze\nStreit um/ADP die/DET irische/ADJ Grenze")
    ranking = tl.extract(tl.Corpus(text.documents, "de"), preset="termsuite")
    found = {forms[0] for forms in ranking.forms}
    assert {"Gestaltung der Grenze", "Streit um die irische Grenze", "irische"} <= found


def test_termsuite_splits_compounds_and_links_variants_without_merging_them():
    text = "Das Austrittsabkommen gilt. Das Abkommen über den Austritt ist lang."
    ranking = tl.extract(tl.read_corpus([text], lang="de"), preset="termsuite")
    linked = ranking.variants("Austrittsabkommen").set_index("term")["relation"]
    assert linked.to_dict() == {
        "Abkommen über den Austritt": "phrasal twin",
        "Abkommen": "part",
        "Austritt": "part",
    }
    assert ranking.to_frame()["frequency"].max() == 1


def test_termsuite_counts_an_unknown_candidate_once_in_the_general_corpus(tagged):
    ranking = tl.extract(tagged("rotor\nrotor"), preset="termsuite", reference=["It is the law."])
    assert counted(ranking) == {"rotor": pytest.approx(log10(1 + 4))}


def test_sketch_engine_lists_any_word_but_only_noun_phrases(tagged):
    ranking = tl.extract(tagged("rotor blade turn/VERB fast/ADV 12/NUM"), preset="sketch-engine")
    assert set(ranking.where(max_length=1)) == {"rotor", "blade", "turn", "fast"}
    assert ranking.where(min_length=2).terms == ["rotor blade"]


@pytest.mark.parametrize("preset", sorted(PRESETS.keys() - {"mdp-paper"}))
@pytest.mark.parametrize(
    ("lang", "text", "term"),
    [
        ("en", "We need the wind energy.", "wind energy"),
        ("de", "Das ist die erneuerbare Energie.", "erneuerbare Energie"),
        ("fr", "Nous utilisons l'énergie éolienne.", "énergie éolienne"),
        ("nl", "Wij gebruiken de duurzame energie.", "duurzame energie"),
    ],
)
def test_each_preset_works_alone_in_each_language(preset, lang, text, term):
    ranking = tl.extract(tl.read_corpus([f"{text} {text}"], lang=lang), preset=preset)
    assert term.lower() in [found.lower() for found in ranking]
    assert ranking.explain(term).score > 0
