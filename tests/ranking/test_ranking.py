import json

import pytest

import termlab as tl
from termlab.ranking.ranking import COLUMNS


@pytest.fixture(scope="module")
def ranking(abstracts):
    return tl.extract(abstracts, measure="c-value", add_one=True)


def test_ties_break_by_frequency_and_then_alphabetically(tagged):
    corpus = tagged("zebra\nyak\nyak\nbee\nant")
    assert tl.extract(corpus, measure="c-value").terms == ["yak", "ant", "bee", "zebra"]


def test_the_best_500_are_selected_and_exported(ranking, tmp_path):
    ranking.export(tmp_path / "terms.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "terms.jsonl").read_bytes().splitlines()]
    frame = ranking.to_frame()
    assert list(frame.columns) == COLUMNS
    assert len(frame) > 500
    assert rows == frame[frame.selected].to_dict("records")
    assert len(rows) == 500


def test_every_form_is_in_the_text(ranking, abstracts):
    text = "\n".join(document.text for document in abstracts.documents)
    assert all(form in text for forms in ranking.forms for form in forms)


def test_every_term_leads_back_to_its_row(ranking):
    assert ranking.counts.find(ranking.terms).tolist() == ranking.rows.tolist()


def test_limits(ranking):
    frame = ranking.where(min_freq=3, min_length=2, max_length=2, min_score=4).to_frame()
    assert frame.score.min() >= 4
    assert ranking.where(min_freq=3).to_frame().frequency.min() == 3
    assert {len(term.replace("'", " ").split()) for term in frame.term} == {2}
    assert ranking.where(top=7).terms == ranking.terms[:7]
    assert len(ranking.where(top_percent=10)) == pytest.approx(len(ranking) / 10, abs=1)
    assert ranking.where(top=0).to_frame().empty


def test_known_terms_are_hidden_in_any_inflection_but_longer_ones_stay(ranking):
    hidden = set(ranking) - set(ranking.where(known=["Feminist Theories", "women", "unicorn"]))
    assert hidden == {"feminist theory", "woman"}


def test_the_concordance_has_every_occurrence(ranking, abstracts):
    lines = ranking.concordance("feminist theories")
    texts = {document.source: document.text for document in abstracts.documents}
    assert len(lines) == ranking.counts.frequency[ranking.row("feminist theory")] > 1
    for document, left, match, right in lines.itertuples(index=False):
        assert match.lower().startswith("feminist theor")
        assert (left + match + right).replace(" ¶ ", "\n") in texts[document]


def test_the_example_is_a_sentence_and_not_a_heading():
    sentence = "Every spring the crew inspects each rotor blade for cracks and for signs of wear."
    ranking = tl.extract([f"Rotor blades\n\nSee rotor blade 3 (a, b). {sentence}"], measure="flr")
    assert ranking.example("rotor blade") == sentence


def test_an_example_from_an_endless_sentence_is_cut_round_the_term():
    ranking = tl.extract(
        ["and so on " * 500 + "the rotor blade" + " and so on" * 500], measure="flr"
    )
    assert "rotor blade" in ranking.example("rotor blade")
    assert len(ranking.example("rotor blade")) < 300


def test_text_stays_text_in_html(tagged):
    ranking = tl.extract(tagged("<b>$x$ y"), measure="flr")
    for html in ranking._repr_html_(), ranking.explain(int(ranking.rows[0]))._repr_html_():
        assert "&lt;b&gt;<span>$</span>x" in html


def test_an_unknown_term_is_named(ranking):
    with pytest.raises(tl.TermlabError, match="'wind turbine' is not a candidate"):
        ranking.explain("wind turbine")


def test_the_users_pattern_also_bounds_the_default_measure(abstracts):
    ranking = tl.extract(abstracts, pattern="<ADJ><NOUN>")
    assert sorted(ranking.counts.keys[ranking.rows]) == sorted(ranking.pattern_counts.keys)


def test_an_unknown_limit_lists_the_known(ranking):
    with pytest.raises(tl.TermlabError, match=r"unknown limit 'minfreq'.* min_freq"):
        ranking.where(minfreq=2)


def test_a_language_can_be_given_with_the_texts():
    assert tl.extract(["Die Türme"], lang="de", measure="flr")[:5] == ["Turm"]


def test_a_noun_taken_for_a_verb_keeps_its_own_row():
    text = "The bearings bear the load, and the bearing fails."
    counts = tl.extract([text]).counts
    assert counts.frequency[counts.find(["bearing", "bear"])].tolist() == [2, 1]


def test_et_al_is_no_term(tagged):
    corpus = tagged("Kubo/PROPN et/PROPN al./PROPN use/VERB Al/PROPN")
    assert tl.extract(corpus, measure="frequency").terms == ["Al", "Kubo"]


def test_rescoring_by_the_same_measure_keeps_its_options(ranking):
    assert "add-one:True" in ranking.rescore("c-value").signature
    assert "add-one:False" in ranking.rescore("flr").rescore("c-value").signature


def test_a_term_has_its_usual_part_of_speech(tagged):
    words = [f"blor{letter}" for letter in "bcdfgkmnpt"]
    text = "\n".join(f"the/DET {word} ./PUNCT " * 5 + f"we/PRON {word}/VERB" for word in words)
    entries = tl.extract(tagged(text), context=False).entries(examples=True)
    assert [entry.pos for entry in entries if entry.term in words] == ["NOUN"] * len(words)
