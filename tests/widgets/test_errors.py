import termlab as tl
from termlab.widgets import ErrorExplorer

GOLD = tl.sample("womens-studies") / "gold.tsv"


def test_each_side_lists_its_measures_terms_of_the_picked_cause_in_context(terms, parts):
    explorer = ErrorExplorer(terms, GOLD, ("mdp", "flr"))
    explorer.set(cause="longer phrase", right="c-value")
    for name, page in zip(["mdp", "c-value"], parts(explorer.blocks(), "Table"), strict=True):
        wrong = tl.evaluate(terms.rescore(name), GOLD).false_positives()
        wrong = wrong[wrong["cause"] == "longer phrase"]
        assert page["total"] == len(wrong) > 0
        first = page["rows"][0]["cells"][1]
        assert parts(first, "b") == [[wrong["term"].iloc[0]]]
        assert terms.row(parts(first, "mark")[0][0]) == terms.row(wrong["term"].iloc[0])


def test_a_term_that_is_not_in_the_text_has_no_context(terms, parts, shown):
    explorer = ErrorExplorer(terms, ["gender", "wind turbine"])
    explorer.set(cause="not in the text")
    assert parts(shown(explorer, 1), "b") == [["wind turbine"]]
    assert parts(shown(explorer, 1), "mark") == []
