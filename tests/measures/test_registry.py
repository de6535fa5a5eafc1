import numpy as np
import pytest

import termlab as tl


@pytest.fixture
def ranking(tagged):
    before = dict(tl.MEASURES)
    yield tl.extract(tagged("wind turbine\nwind turbine\nblade"), measure="c-value")
    for name in tl.MEASURES.keys() - before.keys():
        del tl.MEASURES[name]


def test_a_users_measure_ranks_and_explains(ranking):
    @tl.measure("weighted")
    def weighted(frequency, length, *, power=2):
        return frequency * length**power

    rescored = ranking.rescore("weighted", power=3)
    assert rescored.terms[0] == "wind turbine"
    assert rescored.explain("wind turbines").worked == "weighted(2, 2, 3)"
    assert rescored.signature.endswith("measure:weighted|power:3")


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda frequency: frequency[:1], "one number per candidate"),
        (lambda frequency: frequency * np.nan, "no NaN, but does for '"),
        (lambda freq: freq, "cannot ask for 'freq'"),
    ],
)
def test_a_faulty_measure_is_named(ranking, function, message):
    tl.measure("faulty")(function)
    with pytest.raises(tl.TermlabError, match=message):
        ranking.rescore("faulty")


def test_any_parameter_with_a_default_is_an_option(ranking):
    tl.measure("power")(lambda frequency, power=2: frequency**power)
    assert ranking.rescore("power").scores[0] == 4
    assert ranking.rescore("power", power=3).scores[0] == 8


def test_a_placeholder_without_a_value_stays_a_name(ranking):
    tl.measure("typo", "{freq} * {length}")(lambda frequency, length: frequency * length)
    assert ranking.rescore("typo").explain("wind turbine").worked == "freq * 2"


def test_a_measure_needs_a_name_of_its_own():
    with pytest.raises(tl.TermlabError, match="needs a name"):
        tl.measure(lambda frequency: frequency)
    with pytest.raises(tl.TermlabError, match="mdp is a built-in measure"):
        tl.measure("MDP")(lambda frequency: frequency)


def test_a_measure_that_reads_the_references_words_names_it(ranking):
    tl.measure("rare")(lambda word_reference_frequencies: -word_reference_frequencies.sum(axis=1))
    assert "|reference:" in ranking.rescore("rare").signature


def test_an_unknown_option_lists_the_known(ranking):
    with pytest.raises(tl.TermlabError, match="no option 'alpha'; its options: add_one"):
        ranking.rescore("c-value", alpha=5)


def test_document_frequency_says_when_there_are_too_few(ranking, caplog):
    tl.measure("spread")(lambda documents: documents)
    ranking.rescore("spread")
    assert "only 1 document" in caplog.text
