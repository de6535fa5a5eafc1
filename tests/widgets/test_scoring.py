import pandas as pd
import pytest

import termlab as tl
from termlab.candidates import Counts
from termlab.widgets import ScoringExplorer
from termlab.widgets.scoring_explorer import PAGE


def move(explorer, **values):
    for name, value in values.items():
        (explorer.options.get(name) or getattr(explorer, name)).value = value


def test_every_measure_shows_its_own_ranking(terms, column):
    explorer = ScoringExplorer(terms)
    for name in tl.MEASURES:
        move(explorer, measure=name, cut_off=PAGE)
        assert column(explorer.table, 2) == terms.rescore(name).where(top=PAGE).terms


def test_later_cells_get_the_chosen_ranking(terms):
    explorer = ScoringExplorer(terms)
    assert explorer.ranking.terms == terms.shortlist().terms
    move(explorer, measure="mdp-alpha", alpha=0, min_freq=2, max_length=2, cut_off=7)
    expected = terms.rescore("mdp-alpha", alpha=0).where(min_freq=2, max_length=2, top=7)
    assert explorer.ranking.terms == expected.terms
    assert explorer.ranking.signature == expected.signature


def test_the_file_is_what_the_screen_shows(terms, column, tmp_path):
    explorer = ScoringExplorer(terms)
    move(explorer, cut_off=100)
    explorer.table.search.value = "women"
    explorer.table.sort(1)
    assert "more match" in explorer.table.children[-1].value
    for below in False, True:
        move(explorer, below=below)
        explorer.export(tmp_path / "terms.csv")
        written = pd.read_csv(tmp_path / "terms.csv")
        assert written["term"].tolist() == explorer.ranking.terms
        assert written["term"][:PAGE].tolist() == column(explorer.table, 2)
        assert [f"{rank:,}" for rank in written["rank"][:PAGE]] == column(explorer.table, 1)
        assert (written["rank"].max() > 100) == below


def test_the_choices_can_be_saved_in_the_project(tmp_path):
    project = tl.Project(folder=tmp_path)
    project.save(settings={"measure": "mdp-alpha", "alpha": 9, "pattern": "<NOUN>+"})
    explorer = ScoringExplorer(project)
    move(explorer, measure="c-value", add_one=True, min_freq=2, cut_off=30)
    explorer.keep.click()
    assert tl.Project(folder=tmp_path).terms.signature == explorer.ranking.signature


def test_the_fast_ranker_can_be_saved_in_the_project(tmp_path, texts):
    project = tl.Project(folder=tmp_path / "job")
    project.save(corpus=[texts])
    explorer = ScoringExplorer(project)
    move(explorer, context=False)
    explorer.keep.click()
    assert tl.Project(folder=project.folder).settings == {"measure": "learned", "context": False}


def test_an_option_stays_with_its_measure(terms):
    explorer = ScoringExplorer(terms.rescore("mdp-alpha", alpha=50))
    move(explorer, measure="basic")
    assert explorer.ranking.settings.options == {}
    move(explorer, measure="mdp-alpha")
    assert explorer.ranking.settings.options == {"alpha": 50}


def test_options_that_no_control_shows_are_kept(terms):
    voted = terms.rescore("vote", measures=["mdp", "flr"])
    explorer = ScoringExplorer(voted)
    move(explorer, min_freq=2, below=True)
    assert explorer.ranking.terms == voted.where(min_freq=2).terms


@pytest.mark.parametrize(
    ("lang", "text", "query", "term"),
    [
        ("en", "We teach feminist theory.", "FEMINIST THEORIES", "feminist theory"),
        ("en", "We teach feminist theory.", "theor femin", "feminist theory"),
        ("en", "We count the field mice.", "field mouse", "field mouse"),
        ("en", "We count each field mouse.", "mice", "field mouse"),
        ("en", "We build a wind turbine.", "windturbines", "wind turbine"),
        ("en", "We build a wind turbine.", "wind-turbines", "wind turbine"),
        ("de", "Der Handelsvertrag gilt.", "Verträgen", "Handelsvertrag"),
        ("de", "Die irische Grenze bleibt.", "irischen Grenzen", "irische Grenze"),
        ("fr", "Le cheval national court.", "chevaux nationaux", "cheval national"),
        ("nl", "De windmolen draait.", "windmolens", "windmolen"),
    ],
)
def test_search_finds_parts_of_words_and_any_inflection(lang, text, query, term):
    explorer = ScoringExplorer(tl.extract([text, "Radio."], lang=lang, measure="frequency"))
    explorer.table.search.value = query
    assert term in explorer.ranking.terms and len(explorer.ranking) <= 2


def test_sorting_ignores_case_and_accents(tagged, column):
    corpus = tagged("zebra\nÉclair\napple pie\nfig fig fig")
    table = ScoringExplorer(tl.extract(corpus, measure="c-value", pattern="<NOUN>")).table
    table.sort(1)
    assert " ".join(column(table, 2)).lower() == "apple éclair fig pie zebra"
    table.sort(3)
    assert column(table, 2)[0] == "fig"


def test_all_contexts_can_be_opened_with_their_document(terms, texts_in):
    explorer = ScoringExplorer(terms.rescore("frequency"))
    details, lines = explorer.details, terms.concordance(explorer.ranking.terms[0])
    details.tabs.selected_index = 1
    assert len(details.contexts.found) == len(lines) > 50
    details.contexts.go_to(len(lines))
    assert texts_in(details.passage.value, "//cite") == [lines["document"].iloc[-1]]


def test_details_give_the_kind_the_definition_and_the_variants(texts_in):
    definition = "A wind turbine is a machine that turns wind into power."
    texts = [definition, "The gas turbine has a control unit (CU). The CU is small."]
    explorer = ScoringExplorer(tl.extract(texts, lang="en", measure="frequency"))
    explorer.table.search.value = "wind turbine"
    assert {definition, "Same head: turbine · gas turbine"} <= set(
        texts_in(explorer.details.summary.value, "//p")
    )
    explorer.table.search.value = "CU"
    assert texts_in(explorer.details.summary.value, "//h3") == ["CU abbreviation of control unit"]


def test_fields_that_lack_a_term_share_one_bar(texts_in):
    fields = {"mills": ["A rotor is a part."], "law": ["A law."], "art": ["A song."]}
    terms = tl.extract(["The rotor turns."], lang="en", measure="mdp", reference=fields)
    html = ScoringExplorer(terms).details.summary.value
    assert texts_in(html, "//*[@class='tl-bars']/*[text()]") == [
        *["this corpus", "333,333 (1×)", "mills", "200,000 (1×)", "2 other fields", "0 (0×)"]
    ]


def test_no_rows_is_no_error(terms, column):
    explorer = ScoringExplorer(terms)
    move(explorer, min_freq=10_000)
    assert column(explorer.table, 2) == [] and "tl-error" not in explorer.status.value


def test_only_the_visible_page_gets_citation_forms(terms, monkeypatch):
    asked, spell = [], Counts.citation_forms
    monkeypatch.setattr(Counts, "citation_forms", lambda c, r: asked.append(len(r)) or spell(c, r))
    explorer = ScoringExplorer(terms)
    explorer.table.search.value = "e"
    move(explorer, measure="flr")
    assert max(asked) == PAGE


def test_a_measure_is_scored_once_however_many_are_tried_in_between(terms, monkeypatch):
    monkeypatch.setitem(tl.MEASURES, "slow", None)
    calls = []
    tl.measure("slow")(lambda frequency: calls.append(1) or frequency)
    explorer = ScoringExplorer(terms)
    move(explorer, measure="slow")
    move(explorer, measure="mdp-alpha")
    for alpha in range(20):
        move(explorer, alpha=alpha)
    move(explorer, measure="slow", min_freq=2)
    assert calls == [1] and explorer.ranking.measure.name == "slow"


def test_a_measure_that_fails_gets_one_line(terms, monkeypatch):
    monkeypatch.setitem(tl.MEASURES, "mine", None)
    tl.measure("mine")(lambda frequency: frequency.nothing)
    explorer = ScoringExplorer(terms)
    move(explorer, measure="mine")
    assert "AttributeError" in explorer.status.value and explorer.measure.value == "c-value"
