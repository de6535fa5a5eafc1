import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from termlab.widgets import table


def test_any_frame_can_be_shown_searched_and_sorted(texts_in):
    frame = pd.DataFrame(
        {
            "figure": [np.nan, np.inf, 0.25],
            "count": pd.array([1, None, 3], "Int64"),
            "forms": [["a", "<b>"], [], None],
            "kept": [True, False, True],
            "when": pd.to_datetime(["2020-01-01", None, "2021-01-01"]),
            "kind": pd.Categorical(["x", None, "y"]),
            7: [1, "one", None],
        },
        index=["p", "q", "r"],
    )
    widget = table(pd.concat([frame, frame[["kept"]]], axis=1))
    assert texts_in(widget.grid.html, "//tr[1]/td")[:4] == ["p", "", "1", "a, <b>"]
    assert texts_in(widget.grid.html, "//tr[2]/td") == [
        "q",
        "inf",
        "",
        "",
        "no",
        "",
        "",
        "one",
        "no",
    ]
    widget.search.value = "YES"
    for column in range(9):
        widget.sort(column)
        assert sorted(widget.found) == [0, 2]


def test_an_empty_frame_can_be_searched():
    widget = table(pd.DataFrame({"term": [], "score": []}))
    widget.search.value = "x"
    widget.sort(1)
    assert widget.count.value == "No rows" and not widget.status.value


@given(st.lists(st.none() | st.integers(-99, 99), min_size=1, max_size=12), st.booleans())
def test_pages_hold_each_row_once_in_order_with_gaps_last(column, values, descending):
    widget = table(pd.DataFrame({"value": pd.array(values, "Int64")}), rows=3)
    for _ in range(2 - descending):
        widget.sort(0)
    seen = column(widget, 1)
    while not widget.forward.disabled:
        widget.forward.click()
        seen += column(widget, 1)
    present = sorted((value for value in values if value is not None), reverse=descending)
    assert seen == [*map(str, present), *[""] * values.count(None)]


def test_text_sorts_without_accents_and_with_gaps_last(column):
    widget = table(pd.DataFrame({"term": ["fig", None, "Éclair", "apple"]}))
    for order in ["apple", "Éclair", "fig", ""], ["fig", "Éclair", "apple", ""]:
        widget.sort(0)
        assert column(widget, 1) == order


@pytest.mark.parametrize(
    ("index", "head"),
    [(None, ["n"]), (["a"], ["", "n"]), (pd.MultiIndex.from_tuples([("a", "b")]), ["", "", "n"])],
)
def test_an_index_is_shown_unless_it_only_numbers_the_rows(texts_in, index, head):
    assert texts_in(table(pd.Series([1], index, name="n")).grid.html, "//th") == head


def test_the_file_has_the_rows_found(tmp_path):
    widget = table(pd.DataFrame({"term": ["gear", "hub", "gearbox"], "n": [1, 2, 3]}), rows=1)
    widget.search.value = "gear"
    widget.sort(1)
    assert pd.read_csv(widget.export(tmp_path / "a.csv"))["term"].tolist() == ["gearbox", "gear"]


def test_a_report_gets_a_part_of_a_huge_frame_and_says_so():
    html = table(pd.DataFrame({"text": ["long " * 100] * 100_000})).static()
    assert len(html) < 500_000 and "of 100,000 rows" in html


def test_stacked_columns_share_a_cell_but_stay_apart_in_a_download(tmp_path, monkeypatch):
    frame = pd.DataFrame({"term": ["hub"], "context": ["a <b>"], "original": ["die Nabe"]})
    monkeypatch.setenv("TERMLAB_STATIC", "0")
    widget = table(frame, stack_from="context")
    assert widget.cells(widget.found) == [["hub", 'a &lt;b&gt;<p class="tl-note">die Nabe</p>']]
    assert pd.read_csv(widget.export(tmp_path / "table.csv")).equals(frame)
    monkeypatch.setenv("TERMLAB_STATIC", "1")
    assert "original" in table(frame, stack_from="context").static()
