import re
from math import exp, log, log2, log10, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.collocations import BigramCollocationFinder
from nltk.metrics import BigramAssocMeasures as Nltk
from scipy import stats

import termlab as tl
from termlab.measures import containment, distribution, keyness, unithood

MODULES = {module.__name__ for module in (distribution, keyness, containment, unithood)}
FURTHER = [name for name, one in tl.MEASURES.items() if one.function.__module__ in MODULES]
OTHER = {"other": ["The wind is a wind. A blade cuts."]}


@pytest.fixture(scope="module")
def toy(tagged):
    corpus = tagged(
        "wind turbine\nwind turbine blade\nwind turbine turns/VERB\nwind",
        "wind turbine\nwind farm turns/VERB\nblade",
        "the/DET farm",
    )
    return tl.extract(corpus, measure="c-value", reference=OTHER)


def score(ranking, measure, term, **options):
    return ranking.rescore(measure, **options).explain(term).score


# The toy has 17 words: wind 6, turbine 4, wind turbine 3 + 1. The other field has 8: wind 2.
@pytest.mark.parametrize(
    ("measure", "term", "expected"),
    [
        ("frequency", "wind turbine", 4),
        ("tf-idf", "wind turbine", 4 * log(3 / 2)),
        ("residual-idf", "wind turbine", -log2(2 / 3) + log2(1 - exp(-4 / 3))),
        ("average-term-frequency", "wind turbine", 2),
        ("domain-consensus", "wind", stats.entropy([4, 2])),
        ("basic", "turbine", log(4)),  # nesting counts only from two words up
        ("basic", "wind turbine", 2 * log(4) + 0.72 * 1),
        ("combobasic", "wind turbine", 2 * log(4) + 0.75 * 1 + 0.1 * 2),
        ("rake", "wind turbine", 12 / 6 + 9 / 4),
        # Three candidates have a C-value. "turns" stands beside two of them, "blade" beside one.
        ("nc-value", "wind turbine", 0.8 * 3 + 0.2 * (2 / 3 + 1 / 3)),
        ("weirdness", "wind", (6 / 17) / (3 / 8)),
        ("log-ratio", "turbine", log2((4 / 17) / (0.5 / 8))),
        ("specificity", "turbine", log10(1 + (4 / 17) / (1 / 8))),
        ("domain-pertinence", "blade", (2 / 17) / (1 / 8)),
        ("domain-pertinence", "wind", 1),
        (
            "glossex",
            "wind turbine",
            0.2 * (log(6 / 17 * 8 / 3) + log(4 / 17 * 8)) / 2 + 0.8 * 2 * 4 * log10(4) / 10,
        ),
        ("glossex", "wind", 0.2 * log(6 / 17 * 8 / 3) + 0.8 * 0.1 * log10(6)),
        # "wind turbine | blade" has 4 * 2, and "wind | turbine blade" only 6 * 1.
        ("pmi", "wind turbine blade", log2(17 / 8)),
    ],
)
def test_values_worked_by_hand(toy, measure, term, expected):
    assert score(toy, measure, term) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("measure", "reference"),
    [
        ("pmi", Nltk.pmi),
        ("t-score", Nltk.student_t),
        ("dice", Nltk.dice),
        ("log-likelihood", Nltk.likelihood_ratio),
        ("chi-square", Nltk.chi_sq),
        ("phi", lambda *table: sqrt(Nltk.phi_sq(*table))),
    ],
)
def test_unithood_agrees_with_nltk_from_the_text_on(tagged, measure, reference):
    words = np.random.default_rng(0).choice(["wind", "farm", "blade", "rotor", "tower"], 60)
    text = " ".join(words) + " wind farm" * 10
    ranking = tl.extract(tagged(text), measure=measure, min_length=2, max_length=2)
    finder = BigramCollocationFinder.from_words(text.split())
    for (left, right), expected in finder.score_ngrams(reference):
        is_signed = measure in ("log-likelihood", "chi-square", "phi")
        sign = np.sign(finder.score_ngram(Nltk.pmi, left, right)) if is_signed else 1
        assert ranking.explain(f"{left} {right}").score == pytest.approx(sign * expected)


@pytest.mark.parametrize(
    "measure", ["pmi", "t-score", "dice", "log-likelihood", "chi-square", "phi"]
)
def test_a_single_word_has_no_unithood(toy, measure):
    assert not toy.rescore(measure).where(max_length=1).scores.any()


@given(st.integers(1, 999), st.integers(0, 5000), st.integers(5001, 10**10))
def test_keyness_agrees_with_scipy_and_is_negative_for_what_is_rarer(f, g, size):
    table, sign = [[f, g], [1000 - f, size - g]], np.sign(f * size - g * 1000)
    for function, kind in [
        (keyness.log_likelihood_keyness, "log-likelihood"),
        (keyness.chi_square_keyness, "pearson"),
    ]:
        expected = stats.chi2_contingency(table, correction=False, lambda_=kind).statistic
        assert function(f, 1000, g, size) == pytest.approx(sign * expected, abs=1e-4)


@pytest.mark.parametrize("measure", FURTHER)
def test_the_worked_formula_comes_to_the_score(toy, measure):
    names = {"ln": log, "log2": log2, "log10": log10, "exp": exp, "sqrt": sqrt}
    ranking = toy.rescore(measure)
    for term in ranking:
        explanation = ranking.explain(term)
        formula = re.sub(", else", " else", explanation.worked.replace("^", "**"))
        assert eval(formula, names) == pytest.approx(explanation.score, abs=0.01)


@pytest.mark.filterwarnings("error")
@given(
    st.lists(st.sampled_from(["wind", "farm", "windfarm", "of/ADP", "big/ADJ", "\n"]), max_size=9)
)
def test_any_tiny_text_has_finite_scores(tagged, words):
    ranking = tl.extract(tagged(" ".join([*words, "wind"])), measure="c-value", reference=OTHER)
    for counts in (ranking.counts, ranking.counts.wide):
        for name in FURTHER:
            assert np.isfinite(tl.MEASURES[name].score(counts).values).all(), name
