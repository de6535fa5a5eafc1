import random

import pytest

import termlab as tl
from termlab.widgets import WorkedExample

MISPRINT = {"target_size": 10**4, "reference_size": 10**6}
MISPRINT |= {"target_frequency": 1, "reference_frequency": 0}
CORE_TERM = MISPRINT | {"target_frequency": 100, "reference_frequency": 200}


@pytest.mark.parametrize(
    ("measure", "term", "score"),
    [
        ("mdp", "feminist", 6.15),
        ("mdp", "article", -5.65),
        ("mdp-alpha", "feminist", 0),
        ("uc", "feminist", 9.26),
        ("uc", "article", 0.625),
        ("c-value", "feminist", 0),
        ("c-value", "feminist theory", 40),
        ("flr", "feminist", 5444.26),
        ("flr", "feminist theory", 758.68),
        ("simple-maths", "Sketch Engine's example", 1.1224),
    ],
)
def test_the_published_values(measure, term, score):
    example = WorkedExample(measure)
    example.term.value = term
    assert example.score == pytest.approx(score, abs=0.005)


@pytest.mark.parametrize(
    ("measure", "moves", "score"),
    [
        ("frequency", {"frequency": 45}, 45),
        ("c-value", {"frequency": 12, "container_frequency": 12, "containers": 1}, 0),
        ("c-value", {"length": 3, "frequency": 12, "containers": 0}, 19.02),
        ("flr", {"independent": 50, "left_neighbours_1": 0, "right_neighbours_1": 0}, 50),
        ("flr", {"independent": 5, "left_neighbours_1": 24, "right_neighbours_1": 24}, 125),
        ("uc", {"field_frequencies_3": 1}, 3.91),
        ("mdp", {"field_frequencies_2": 100}, 0),
        ("mdp-alpha", {"alpha": 30}, 6.15),
        ("specificity", MISPRINT, 2.00),
        ("specificity", CORE_TERM, 1.71),
        ("simple-maths", MISPRINT, 101),
        ("simple-maths", CORE_TERM | {"n": 100}, 33.67),
        ("pmi", {"size": 1024, "left_half": 1, "right_half": 1}, 10),
        ("pmi", {"size": 1024, "left_half": 16, "right_half": 16, "frequency": 16}, 6),
    ],
)
def test_the_sliders_reach_each_exercise(measure, moves, score):
    example = WorkedExample(measure)
    if measure == "flr":
        example.term.value = "feminist"
    for name, value in moves.items():
        (example.sliders | example.options)[name].value = value
    assert example.score == pytest.approx(score, abs=0.005)


@pytest.mark.parametrize("name", ["mdp", "uc", "c-value", "flr", "chi-square", "tf-idf"])
def test_no_moves_lead_to_impossible_counts(name):
    example, rng = WorkedExample(name), random.Random(0)
    for _ in range(60):
        slider = rng.choice(list(example.sliders.values()))
        ends = (
            [size for _, size in slider.options] if hasattr(slider, "options") else [0, 1, 9, 999]
        )
        slider.value = rng.choice(ends)
        n = {key: one.value for key, one in example.sliders.items()}
        f, nested = n.get("frequency", 0), n.get("container_frequency", 0)
        assert n.get("containers", 0) <= nested <= f and bool(nested) == bool(n.get("containers"))
        assert n.get("documents", 0) <= min(f, n.get("document_count", f))
        halves = n.get("left_half", f), n.get("right_half", f)
        assert f <= min(halves) and sum(halves) <= n.get("size", 1000)
        assert abs(example.score) < 1e12 and not example.status.value
        assert example.score >= 0 or name in ("mdp", "chi-square")


def test_a_term_has_no_more_parts_than_its_length_allows(monkeypatch):
    monkeypatch.setitem(tl.MEASURES, "parts", None)
    tl.measure("parts")(lambda length, shorter_terms: shorter_terms + 0 * length)
    example = WorkedExample("parts")
    for length, most in (3, 5), (1, 0):
        example.sliders["length"].value, example.sliders["shorter_terms"].value = length, 99
        assert example.score == most


def test_a_users_measure_gets_sliders(monkeypatch):
    monkeypatch.setitem(tl.MEASURES, "mine", None)
    tl.measure("mine")(lambda frequency, documents, length: frequency * documents * length)
    example = WorkedExample("mine")
    example.sliders["frequency"].value, example.sliders["documents"].value = 7, 5
    assert example.score == 70


def test_a_measure_of_whole_counts_is_refused():
    with pytest.raises(tl.TermlabError, match="no slider can stand for"):
        WorkedExample("learned")
