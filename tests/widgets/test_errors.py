import pandas as pd

import termlab as tl
from termlab.widgets import ErrorExplorer

GOLD = tl.sample("womens-studies") / "gold.tsv"


def test_each_side_lists_its_measures_terms_of_the_picked_cause_in_context(terms, texts_in):
    explorer = ErrorExplorer(terms, GOLD, ("mdp", "flr"))
    explorer.cause.value, explorer.systems[1].value = "longer phrase", "c-value"
    for name, table in zip(["mdp", "c-value"], explorer.tables, strict=True):
        wrong = tl.evaluate(terms.rescore(name), GOLD).false_positives()
        wrong = wrong.loc[wrong["cause"] == "longer phrase", "term"].tolist()
        assert len(table.found) == len(wrong) > 0
        assert texts_in(table.grid.html, "//b")[0] == wrong[0]
        assert terms.row(texts_in(table.grid.html, "//mark")[0]) == terms.row(wrong[0])


def test_the_download_has_the_details_and_contexts_on_screen(terms, texts_in, tmp_path):
    table = ErrorExplorer(terms, GOLD).tables[0]
    first = pd.read_csv(table.export(tmp_path / "errors.csv")).iloc[0]
    assert first["term"] == texts_in(table.grid.html, "//b")[0]
    assert f"[[{texts_in(table.grid.html, '//mark')[0]}]]" in first["context"]


def test_it_takes_an_evaluation_with_other_tools_lists(terms, texts_in):
    found = tl.evaluate(
        {"ours": terms, "theirs": ["gender", "article"]}, ["gender", "wind turbine"]
    )
    explorer = ErrorExplorer(found)
    explorer.cause.value = "not in the text"
    assert [system.value for system in explorer.systems] == ["ours", "theirs"]
    assert texts_in(explorer.tables[0].grid.html, "//b | //mark") == ["wind turbine"]
