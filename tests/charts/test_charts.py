import json

import pandas as pd
import pytest
import vl_convert

import termlab as tl
from termlab import charts
from termlab.charts import rankings
from termlab.charts.showing import MIME_TYPE
from termlab.charts.style import colour

GOLD = tl.sample("womens-studies") / "gold.tsv"
STUDY = pd.DataFrame({"varied": "fields", "size": [1, 1, 4], "AP": [0.1, 0.3, 0.4]})


@pytest.fixture(scope="module")
def terms(abstracts, other_fields):
    return tl.extract(abstracts, measure="mdp", reference=other_fields)


@pytest.fixture(scope="module")
def found(terms):
    return tl.evaluate({"mdp": terms, "flr": terms.rescore("flr")}, GOLD)


def rows(chart, column):
    """Return the chart's largest table that has this column."""
    tables = map(pd.DataFrame, chart.to_dict()["datasets"].values())
    return max((table for table in tables if column in table), key=len)


def test_every_chart_draws_with_tooltips_in_jupyterlabs_vega(terms, found, monkeypatch):
    monkeypatch.delenv("TERMLAB_STATIC", raising=False)
    gold = list(tl.read_terms(GOLD))
    of_evaluations = ["scores", "precision_recall", "cutoffs", "overlap", "causes", "stages"]
    for chart in [
        charts.document_sizes(terms.counts.corpus),
        charts.document_sizes(tl.read_corpus(["mill", "the mill " * 900], lang="en")),
        charts.target_against_reference(terms),
        charts.rank_movement(terms, ["mdp", "flr", "c-value"]),
        charts.union_against_intersection(terms, [gold[:90], gold[30:]]),
        charts.data_size(STUDY),
        *(getattr(charts, name)(found) for name in of_evaluations),
    ]:
        spec = chart._repr_mimebundle_()[0][MIME_TYPE]
        svg = vl_convert.vegalite_to_svg(spec, vl_version="5.8", allowed_base_urls=[])
        assert "role-mark" in svg and "NaN" not in svg, spec["title"]
        assert '"tooltip"' in json.dumps(spec)


def test_ranks_are_those_of_each_measure(terms):
    for measure, term, rank in rows(charts.rank_movement(terms, ["flr", "mdp"], 5), "rank")[
        ["measure", "term", "rank"]
    ].itertuples(index=False):
        assert terms.rescore(measure).where(top=rank).terms[-1] == term


def test_the_scatter_accounts_for_every_candidate(terms):
    points = rows(charts.target_against_reference(terms), "alike")
    assert (points["alike"] + 1).sum() == len(terms)


def test_thinning_keeps_the_best_terms(terms, monkeypatch):
    monkeypatch.setattr(rankings, "MOST_POINTS", 20)
    points = rows(charts.target_against_reference(terms), "alike")
    assert len(points) == 20 and terms.terms[0] in set(points["term"])


def test_the_bars_add_up(terms, found):
    assert rows(charts.causes(found), "cause")["terms"].sum() == len(found.false_positives())
    assert rows(charts.stages(found), "stage")["terms"].sum() == len(found.missed())
    assert rows(charts.document_sizes(terms.counts.corpus), "from")["documents"].sum() == 60


def test_a_faultless_system_has_empty_bars(terms):
    found = tl.evaluate(terms.where(top=3), terms.terms[:3])
    assert rows(charts.causes(found), "cause")["terms"].sum() == 0


def test_a_system_keeps_its_colour_and_shares_it_with_none():
    def colours(*names):
        return dict(zip(names, colour("system", names).to_dict()["scale"]["range"], strict=True))

    assert colours("mdp", "uc")["mdp"] == colours("mine", "flr", "learned", "mdp")["mdp"]
    assert len(set(colours(*"abcde", "mdp", "learned", "flr").values())) == 8


def test_bad_choices_name_what_would_work(terms, found):
    with pytest.raises(tl.TermlabError, match=r"unknown metric 'accuracy'; choose from .*F1"):
        charts.scores(found, "accuracy")
    with pytest.raises(tl.TermlabError, match="two or more measures"):
        charts.rank_movement(terms, "mdp")


def test_a_saved_chart_spares_its_inputs_and_does_not_name_them(terms, tmp_path):
    gold = tmp_path / "gold.txt"
    gold.write_text("gender\n")
    (tmp_path / "link.svg").symlink_to(gold)
    chart = charts.scores(tl.evaluate(terms, gold)).properties(title="Mine")
    with pytest.raises(tl.TermlabError, match="one of the inputs"):
        charts.save(chart, tmp_path / "link.svg")
    assert gold.read_text() == "gender\n" and str(tmp_path) not in chart.to_json()


def test_a_saved_curve_has_no_invisible_points(terms, tmp_path):
    charts.save(charts.precision_recall(tl.evaluate(terms, ["gender"])), tmp_path / "curve.svg")
    svg = (tmp_path / "curve.svg").read_text("utf-8")
    assert "mark-line" in svg and "mark-symbol role-mark" not in svg


def test_a_chart_shows_the_same_figure_as_the_table():
    found = tl.evaluate(["t0"], [f"t{n}" for n in range(69)], lang="en")  # 1/69 is 0.01449
    svg = vl_convert.vegalite_to_svg(charts.scores(found).to_dict(), allowed_base_urls=[])
    assert ">0.014<" in svg and "0.014 [" in repr(found)
