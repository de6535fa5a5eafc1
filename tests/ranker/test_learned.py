import gc
import subprocess
import sys
import weakref
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import termlab as tl
from termlab.ranker import prediction
from termlab.ranker.model import get_model
from termlab.ranker.prediction import LEAST_SELECTED, best_expected_f1
from termlab.ranker.second_pass import overlapping_spans
from termlab.ranker.structure import Structure
from termlab.ranker.vectors import word_vectors
from termlab.ranking.ranking import sort_scores

BREXIT = tl.sample("brexit")


@pytest.fixture(scope="module")
def ranking(abstracts):
    return tl.extract(abstracts)


@pytest.fixture(scope="module")
def german():
    return tl.extract(tl.read_corpus(BREXIT / "articles", lang="de"))


def average_precision(ranking, gold):
    return tl.evaluate(ranking, gold).table["AP"].iloc[0]


def test_it_is_the_default_and_gives_probabilities(ranking):
    assert ranking.measure.name == "learned"
    assert 0 < ranking.scores[-1] < 0.01 < 0.8 < ranking.scores[0] < 1


def test_nearness_to_the_likely_terms_improves_the_ranking(ranking, monkeypatch):
    gold = tl.sample("womens-studies") / "gold.tsv"
    monkeypatch.setattr(prediction, "SUBJECT_WEIGHT", 0)
    without = sort_scores(ranking.pattern_counts, ranking.settings, ranking.result.wanting())
    assert average_precision(ranking, gold) > average_precision(without, gold)


def test_it_beats_the_other_measures_on_both_samples(ranking, german):
    golds = tl.sample("womens-studies") / "gold.tsv", BREXIT / "gold-a.tsv"
    for own, gold in zip((ranking, german), golds, strict=True):
        others = [average_precision(own.rescore(name), gold) for name in ("vote", "mdp", "flr")]
        assert average_precision(own, gold) > max(others)


def test_the_shipped_model_has_exactly_the_features_of_the_code(ranking):
    assert set(ranking.result.features) == set(get_model(None).second_in_context.names)


def test_a_model_of_format_1_ranks_as_it_did(abstracts, tmp_path):
    folder = Path(__file__).parent
    expected = (folder / "format-1-top.txt").read_text("utf-8").splitlines()
    ranking = tl.extract(abstracts, model=folder / "format-1.npz")
    assert len(set(ranking.terms[:50]) & set(expected)) >= 45
    get_model(folder / "format-1.npz").save(tmp_path / "again.npz")
    assert tl.extract(abstracts, model=tmp_path / "again.npz").terms == ranking.terms


def test_names_come_in_only_when_wanted(german):
    with_names = german.rescore("learned", names=True)
    for name in "Nordirland", "Großbritannien":
        assert german.all_scores[german.row(name)] < with_names.all_scores[german.row(name)]
        assert name in with_names.shortlist().terms
    assert not {"Großbritannien", "London"} & set(german.shortlist().terms)
    assert {"Austrittsabkommen", "Binnenmarkt"} <= set(german.terms[:30])


def test_one_page_gives_a_short_list_of_its_terms():
    page = tl.extract(tl.read_corpus(BREXIT / "articles/10-backstop.txt", lang="de"))
    assert {"Backstop", "Austrittsabkommen", "Zollunion"} <= set(page.shortlist().terms)
    assert 5 < page.selected.sum() < len(page) / 3


@given(st.lists(st.sampled_from(["wind", "Rotor", "the", "of", "(", "WR", ")", "3", ".", "β"])))
def test_any_tiny_text_is_ranked_and_explained(words):
    tiny = tl.extract(tl.read_corpus([" ".join(["A turbine turns.", *words])], lang="en"))
    assert ((tiny.scores > 0) & (tiny.scores < 1)).all()
    assert tiny.explain(int(tiny.rows[0])).table


def test_a_pattern_of_function_words_is_ranked(abstracts):
    assert "of the" in tl.extract(abstracts, pattern="<ADP><DET>").terms


@pytest.mark.parametrize("lang", ["es", "eu"])  # wordfreq lacks Basque
def test_a_language_without_shipped_files_is_ranked(tagged, lang):
    text = "la/DET turbina gira/VERB en/ADP el/DET parque eólico/ADJ ./PUNCT\n"
    other = tl.extract(tl.Corpus(tagged(text * 3).documents, lang))
    assert other.all_scores[other.row("turbina")] > other.all_scores[other.row("turbina gira")]
    assert "measure:learned" in other.signature


def test_a_user_s_reference_lowers_what_is_common_in_it(abstracts, ranking):
    field = ["They discussed sexual harassment at length."] * 300
    lowered, row = tl.extract(abstracts, reference={"law": field}), ranking.row("sexual harassment")
    assert lowered.all_scores[row] < ranking.all_scores[row] / 2
    assert (lowered.all_scores <= ranking.all_scores).all()
    assert "Lowered by its use in your reference" in lowered.explain(row).note


@pytest.mark.parametrize("names", [False, True])
def test_the_explanation_adds_up_to_the_score(ranking, names):
    scored = ranking.rescore("learned", names=names)
    screened = np.setdiff1d(scored.rows, scored.result.rows)[0]
    unwanted = scored.where(kind="name").explain("feminist theory")
    assert "Lowered by its kind" in unwanted.note
    for explanation in scored.explain(int(screened)), unwanted:
        assert eval(explanation.worked, {"exp": np.exp}) == pytest.approx(
            explanation.score, rel=0.05
        )
    for term, word in ("feminist theory", "Raised by"), ("article", "Lowered by"):
        explanation = scored.explain(term)
        worked = eval(explanation.worked, {"exp": np.exp})
        assert worked == pytest.approx(explanation.score, abs=0.01)
        assert word in explanation.note


@given(st.lists(st.floats(LEAST_SELECTED, 1), max_size=20))
def test_the_cut_off_has_the_best_expected_f1(chances):
    chances.sort(reverse=True)
    f1 = [2 * sum(chances[:k]) / (k + sum(chances) or 1) for k in range(len(chances) + 1)]
    assert f1[best_expected_f1(np.array(chances))] == pytest.approx(max(f1))


def test_heads_and_parts(tagged):
    corpus = tagged("wind turbine blade\nénergie éolienne/ADJ\nspeed of/ADP the/DET rotor")
    counts = tl.extract(corpus, measure="c-value").counts.wide
    structure = Structure(counts, np.arange(len(counts)))
    rows = counts.find(["wind turbine blade", "énergie éolienne", "speed of the rotor"])
    heads = dict(structure.pooled("row", np.arange(len(counts))))["row, head"].astype(int)
    assert counts.citation_forms(heads[rows]) == ["blade", "énergie", "speed"]
    opening, closing = (counts.citation_forms(part[rows]) for part in structure.parts)
    assert opening == ["wind turbine", "énergie", "speed"]
    assert closing == ["turbine blade", "éolienne", "rotor"]


def test_an_unlisted_compound_is_near_its_parts():
    compound, near, far, unknown = word_vectors(["zollpapierstapel", "zoll", "pferd", "qqqq"], "de")
    assert compound @ near > compound @ far + 0.2
    assert not unknown.any()


def test_features_are_computed_once_and_freed_with_the_counts(monkeypatch):
    first = tl.extract(tl.read_corpus(["The wind turbine turns."], lang="en"))
    monkeypatch.setattr(prediction, "Structure", None)
    assert len(first.rescore("learned", names=True)) == len(first)
    counts = weakref.ref(first.counts)
    del first
    gc.collect()
    assert counts() is None


def test_ranking_imports_no_heavy_library():
    code = (
        "import sys, termlab as tl; tl.extract(tl.read_corpus(['Wind farms.'], lang='en')).terms;"
        "print({'sklearn', 'scipy', 'pandas'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_overlapping_spans_are_the_best_spans_around_and_inside(ranking):
    counts, mentions = ranking.counts, ranking.counts.mentions
    chance = np.random.default_rng(0).random(len(counts))
    found = dict(overlapping_spans(Structure(counts, np.arange(len(counts))), chance))
    for row in np.flatnonzero(counts.frequency == 1)[::40]:
        start, end, others = (
            counts.start[row],
            counts.start[row] + counts.length[row],
            counts.term != row,
        )
        around = others & (mentions.start <= start) & (mentions.end >= end)
        inside = others & (mentions.start >= start) & (mentions.end <= end)
        for name, spans in ("longer terms: around it", around), ("its parts: best", inside):
            best = chance[counts.term[spans]].max(initial=0)
            assert found[name][row] == pytest.approx(best, abs=1e-4)


def test_the_core_terms_of_a_large_corpus_lead(real_data):
    corpus = tl.read_corpus(real_data / "gold/ttc-wind-de/docs.jsonl.gz", lang="de")
    assert {"Windenergie", "Windenergieanlage", "Windpark"} <= set(tl.extract(corpus, top=50).terms)
