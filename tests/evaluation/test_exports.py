"""A ranking scores the same as an object and as its own export."""

import numpy as np
import pytest

import termlab as tl
from termlab.termbase import FORMATS, Entry, TermList

WORDS = """the the of and is are AIDS aids aid Aids RAM ram IT it module modules jump jumps jumping
    jumped wind turbine turbines wind-turbine WIND TURBINES CO2 CO 2 mW MW workers' rights U.S. C++
    data datum offshore off-shore , . ."""
OPTIONS = [{}, {"match": "strict"}, {"length": "multi"}, {"match": "strict", "length": "single"}]


def assert_alike(ranking, other, gold, **options):
    runs = tl.evaluate({"object": ranking, "file": other}, gold, **options).runs
    one, two = runs.values()
    assert one.cut_off == two.cut_off
    assert np.array_equal(one.keys, two.keys) and np.array_equal(one.hits, two.hits)
    assert one.hits.any()


def random_case(seed):
    rng = np.random.default_rng(seed)
    ranking = tl.extract([" ".join(rng.choice(WORDS.split(), 400))], lang="en", measure="vote")
    spellings = [one for row in ranking.entries()[:150] for one in (row.term, *row.forms)]
    changes = str, str, str.lower, str.upper, lambda text: f"{text}s"
    return ranking, [rng.choice(changes)(term) for term in rng.choice(spellings, 60).tolist()]


@pytest.mark.parametrize("seed", range(8))
def test_on_random_texts_and_gold_lists(seed, tmp_path):
    ranking, gold = random_case(seed)
    for part in ranking.where(top="all"), ranking.where(top=60):
        part.export(tmp_path / "terms.jsonl")
        for options in OPTIONS:
            assert_alike(part, tmp_path / "terms.jsonl", gold, **options)


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"deepl"}))
def test_in_each_format(format, tmp_path):
    ranking, gold = random_case(0)
    ranking = ranking.where(top=min(ranking.selected.sum(), 100))
    path = tmp_path / f"terms{(FORMATS[format].suffixes or ['.tbx'])[0]}"
    ranking.export(path, format=format)
    held = tl.read_terms(path)
    if all(list(row.forms) == [row.term] for row in held.rows):  # the format holds no forms
        ranking = TermList(tuple(map(Entry, ranking.terms)))
    for options in OPTIONS:
        assert_alike(ranking, held, gold, lang="en", **options)


@pytest.mark.parametrize(("lang", "domain"), [("en", "equi"), ("fr", "wind")])
def test_on_acter(real_data, tmp_path, lang, domain):
    corpus, gold = tl.load_acter(real_data / "gold/acter", lang, domain)
    ranking = tl.extract(corpus, measure="vote").where(top="all")
    assert_alike(ranking, TermList(tuple(ranking.entries())), gold)
