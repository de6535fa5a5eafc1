import json

import numpy as np
import pytest

import termlab as tl
from termlab.candidates import Counts
from termlab.widgets import ScoringExplorer
from termlab.widgets.scoring import PAGE


def test_every_measure_shows_its_own_ranking(terms, shown):
    explorer = ScoringExplorer(terms)
    for name in tl.MEASURES:
        explorer.set(measure=name)
        assert shown(explorer, 1) == terms.rescore(name).where(top=PAGE).terms
        json.dumps(explorer.blocks(), allow_nan=False)


def test_later_cells_get_the_chosen_ranking(terms):
    explorer = ScoringExplorer(terms)
    explorer.set(measure="mdp-alpha", alpha=0, min_freq=2, max_length=2, cut_off=7)
    expected = terms.rescore("mdp-alpha", alpha=0).where(min_freq=2, max_length=2, top=7)
    assert explorer.ranking.terms == expected.terms
    assert explorer.ranking.signature == expected.signature


def test_an_option_stays_with_its_measure(terms):
    explorer = ScoringExplorer(terms.rescore("mdp-alpha", alpha=50))
    explorer.set(measure="basic")
    assert explorer.ranking.settings.options == {}
    explorer.set(measure="mdp-alpha")
    assert explorer.ranking.settings.options == {"alpha": 50}


def test_options_that_no_control_shows_are_kept(terms):
    voted = terms.rescore("vote", measures=["mdp", "flr"])
    explorer = ScoringExplorer(voted)
    explorer.set(min_freq=2)
    assert explorer.ranking.terms == voted.where(min_freq=2).terms


@pytest.mark.parametrize("query", ["FEMINIST THEORIES", "theor femin", "feminist theory"])
def test_search_finds_parts_of_words_in_any_inflection(terms, shown, query):
    explorer = ScoringExplorer(terms)
    explorer.browse("terms", query=query)
    found = shown(explorer, 1)
    assert found and all("feminis" in term.lower() and "theor" in term for term in found)


def test_search_reaches_below_the_cut_off(terms, shown, parts):
    explorer = ScoringExplorer(terms.where(top=5))
    explorer.browse("terms", query=terms.terms[-1], sort=0, descending=True)
    assert shown(explorer, 0)[0] == len(terms)
    assert parts(explorer.blocks(), "Table")[0]["rows"][0]["dim"]


def test_sorting_ignores_case_and_accents(tagged, shown):
    corpus = tagged("zebra\nÉclair\napple pie\nfig fig fig")
    explorer = ScoringExplorer(tl.extract(corpus, measure="c-value", pattern="<NOUN>"))
    explorer.browse("terms", sort=1)
    assert [term.lower() for term in shown(explorer, 1)] == [
        "apple",
        "éclair",
        "fig",
        "pie",
        "zebra",
    ]
    explorer.browse("terms", sort=3, descending=True)
    assert shown(explorer, 1)[0] == "fig"


def test_the_picked_term_stays_picked_under_another_measure(terms, parts):
    explorer = ScoringExplorer(terms)
    explorer.browse("terms", picked=str(terms.counts.keys[terms.row("sexual harassment")]))
    explorer.set(measure="learned")
    (details,) = parts(explorer.blocks(), "Table")[0]["details"].values()
    assert parts(details, "h3") == [["sexual harassment"]]


def test_details_list_the_linked_terms(tagged, parts):
    explorer = ScoringExplorer(tl.extract(tagged("wind turbine\ngas turbine"), measure="c-value"))
    explorer.browse("terms", query="wind turbine")
    (details,) = parts(explorer.blocks(), "Table")[0]["details"].values()
    assert ["Same head: turbine · gas turbine"] in parts(details, "p.note")


def test_fields_that_lack_a_term_share_one_bar(parts):
    fields = {"mills": ["A rotor is a part."], "law": ["A law."], "art": ["A song."]}
    terms = tl.extract(["The rotor turns."], lang="en", measure="mdp", reference=fields)
    (details,) = parts(ScoringExplorer(terms).blocks(), "Table")[0]["details"].values()
    (bars,) = parts(details, "div.bars")
    assert parts(bars, "span") == [["this corpus"], ["mills"], ["2 other fields"]]
    assert parts(bars, "small") == [["333,333 (1×)"], ["200,000 (1×)"], ["0 (0×)"]]


def test_no_rows_is_no_error(terms, shown):
    explorer = ScoringExplorer(terms)
    explorer.set(min_freq=10_000)
    assert shown(explorer, 1) == []


def test_only_the_visible_page_gets_citation_forms(terms, monkeypatch):
    asked, spell = [], Counts.citation_forms
    monkeypatch.setattr(Counts, "citation_forms", lambda c, r: asked.append(len(r)) or spell(c, r))
    explorer = ScoringExplorer(terms)
    explorer.browse("terms", query="e", sort=1)
    explorer.set(measure="flr")
    assert max(asked) == PAGE


def test_a_users_measure_is_listed_and_its_failure_is_one_line(terms, parts, monkeypatch):
    monkeypatch.setitem(tl.MEASURES, "mine", None)
    explorer = ScoringExplorer(terms)
    tl.measure("mine")(lambda frequency: frequency.nothing)
    view = explorer.answer({"id": 1, "actions": [["set", {"measure": "mine"}]]})
    assert view["error"] == "AttributeError: 'numpy.ndarray' object has no attribute 'nothing'"
    chooser = parts(view["blocks"], "Control")[0]
    assert "mine" in chooser["options"] and chooser["value"] == "c-value"


def test_a_measure_that_is_defined_again_is_scored_again(terms, monkeypatch):
    monkeypatch.setitem(tl.MEASURES, "mine", None)
    explorer = ScoringExplorer(terms)
    for sign in (1, -1):
        tl.measure("mine")(lambda frequency, *, sign=sign: sign * frequency)
        explorer.set(measure="mine")
        assert np.sign(explorer.ranking.scores[0]) == sign
