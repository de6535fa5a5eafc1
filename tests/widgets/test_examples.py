import pytest

import termlab as tl
from termlab.widgets import WorkedExample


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
    example.set(term=term)
    assert example.score == pytest.approx(score, abs=0.005)


def test_sliders_and_options_reach_the_measure():
    example = WorkedExample("mdp-alpha")
    example.set(alpha=15)
    assert example.score == 0
    example.set(field_frequencies_2=0)
    assert example.score == pytest.approx(8.20, abs=0.005)


@pytest.mark.parametrize("name", ["mdp", "uc", "c-value", "flr", "specificity", "pmi", "tf-idf"])
def test_each_slider_works_at_both_ends(name, parts):
    for slider in parts(WorkedExample(name).blocks(), "Control"):
        for end in ("min", "max") if slider["type"] == "range" else ():
            example = WorkedExample(name)
            example.set(**{slider["name"]: slider[end]})
            assert abs(example.score) < 1e9


def test_a_users_measure_gets_sliders(monkeypatch):
    monkeypatch.setitem(tl.MEASURES, "mine", None)
    tl.measure("mine")(lambda frequency, documents, length: frequency * documents * length)
    example = WorkedExample("mine")
    example.set(frequency=7, documents=5)
    assert example.score == 70


def test_a_measure_of_whole_counts_is_refused():
    with pytest.raises(tl.TermlabError, match="no slider can stand for"):
        WorkedExample("learned")
