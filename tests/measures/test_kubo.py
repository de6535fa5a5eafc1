"""The paper's worked examples, computed from text through the whole pipeline."""

import numpy as np
import pytest
from scipy.stats import chi2_contingency

import termlab as tl
from termlab.measures.kubo import mdp, mdp_alpha, z_scores

INDEPENDENT = {
    "socialist/ADJ feminist theory": 7,
    "contemporary/ADJ feminist theory": 6,
    "feminist theory book": 2,
    "feminist theory": 30,
    "feminist movement": 20,
    "feminist organization": 6,
    "feminist group": 4,
    "socialist/ADJ feminist": 10,
    "radical/ADJ feminist": 15,
    "feminist": 100,
}
SIZES = [21000, 20000, 19000]


@pytest.fixture(scope="module")
def phrases(tagged):
    corpus = tagged("\n".join(phrase for phrase, n in INDEPENDENT.items() for _ in range(n)))
    return tl.extract(corpus, measure="c-value")


def field(words, feminist, article, documents=1):
    """Texts with these counts; "feminist" is in the first 40 of them and "article" in 10."""
    texts = [[] for _ in range(documents)]
    for word, count, spread in [("feminist", feminist, 40), ("article", article, 10)]:
        for n in range(count):
            texts[n % min(spread, documents)].append(f"the {word}.")
    texts[0].append("the " * (words - 2 * (feminist + article)))
    return tl.read_corpus([" ".join(text) for text in texts], lang="en")


@pytest.fixture(scope="module")
def contrasted():
    fields = {
        "one": field(21000, 15, 30),
        "two": field(20000, 30, 75),
        "three": field(19000, 0, 15),
    }
    target = field(20000, 100, 20, documents=40)
    return tl.extract(target, measure="mdp", reference=fields, pattern="<ADJ|NOUN|PROPN>")


@pytest.mark.parametrize(
    ("measure", "term", "value"),
    [
        ("c-value", "feminist", 0),
        ("c-value", "feminist theory", 40),
        ("flr", "feminist", 5444.26),
        ("flr", "feminist theory", 758.68),
    ],
)
def test_measures_of_the_target_alone(phrases, measure, term, value):
    assert phrases.rescore(measure).explain(term).score == pytest.approx(value, abs=0.005)


@pytest.mark.parametrize(
    ("measure", "term", "value"),
    [
        ("mdp", "feminist", 6.15),
        ("mdp", "article", -5.65),
        ("uc", "feminist", 9.26),
        ("uc", "article", 0.625),
    ],
)
def test_contrastive_measures(contrasted, measure, term, value):
    assert contrasted.rescore(measure).explain(term).score == pytest.approx(value, abs=0.005)


@pytest.mark.parametrize(
    ("term", "z"), [("feminist", [8.20, 6.15, 9.76]), ("article", [-1.24, -5.65, 0.69])]
)
def test_mdp_explains_each_field(contrasted, term, z):
    explanation = contrasted.explain(term)
    found = {row["field"]: round(row["z"], 2) for row in explanation.table}
    assert found == dict(zip(["one", "two", "three"], z, strict=True))
    assert explanation.note == "The minimum is set by two."


def test_explanations_hold_the_papers_numbers(phrases):
    assert phrases.explain("feminist").worked == "log2(1) * (200 - 100 / 9)"
    assert phrases.explain("feminist theory").worked == "log2(2) * (45 - 15 / 3)"
    assert phrases.rescore("flr").explain("feminist theory").worked == (
        "30 * ((38 + 1) * (75 + 1) * (45 + 1) * (2 + 1))^(1 / (2 * 2))"
    )


def test_add_one_scores_single_words(phrases):
    score = phrases.rescore("c-value", add_one=True).explain("feminist").score
    assert score == pytest.approx(200 - 100 / 9)


def test_alpha_disqualifies_only_above_it():
    scores = [mdp_alpha(100, 20000, [15, 30, 0], SIZES, alpha=alpha) for alpha in (29, 30)]
    assert scores == [0, mdp(100, 20000, [15, 30, 0], SIZES)]


def test_a_disqualified_candidate_is_never_selected(contrasted):
    ranking = contrasted.rescore("mdp-alpha", alpha=50)
    assert ranking.terms == ["feminist", "article"]
    assert ranking.scores[1] == 0
    assert ranking.selected.tolist() == [True, False]


def test_z_is_the_root_of_chi_square():
    chi_square = chi2_contingency([[100, 19900], [15, 20985]], correction=False).statistic
    assert z_scores(100, 20000, [15], [21000]) ** 2 == pytest.approx([chi_square])


def test_a_proportion_past_one_keeps_its_sign():
    scores = mdp(np.array([50, 1]), 3, np.array([[1], [50]]), np.array([2]))
    assert np.sign(scores).tolist() == [1, -1]
