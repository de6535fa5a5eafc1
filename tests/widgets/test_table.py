import json

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from termlab.widgets import table


def test_any_frame_becomes_strict_json(parts):
    frame = pd.DataFrame(
        {
            "figure": [np.nan, np.inf, 0.25],
            "count": pd.array([1, None, 3], "Int64"),
            "forms": [["a", "b"], [], None],
            "kept": [True, False, True],
            "when": pd.to_datetime(["2020-01-01", None, "2021-01-01"]),
            "kind": pd.Categorical(["x", None, "y"]),
            7: [1, "one", None],
        },
        index=["p", "q", "r"],
    )
    widget = table(pd.concat([frame, frame[["kept"]]], axis=1))
    page = parts(json.loads(json.dumps(widget.blocks(), allow_nan=False)), "Table")[0]
    assert page["rows"][1]["cells"] == ["q", "∞", None, None, "no", None, None, "one", "no"]
    assert page["rows"][0]["cells"][:4] == ["p", None, 1, "a, b"]
    for column in range(len(page["columns"])):
        widget.browse("rows", sort=column, query="yes")
        assert parts(widget.blocks(), "Table")[0]["total"] == 2


def test_an_empty_frame_can_be_searched(shown):
    widget = table(pd.DataFrame({"term": [], "score": []}))
    widget.browse("rows", query="x", sort=1)
    assert shown(widget, 0) == []


@given(st.lists(st.none() | st.integers(-99, 99), min_size=1), st.booleans())
def test_pages_hold_each_row_once_in_order_with_gaps_last(shown, values, descending):
    widget, seen = table(pd.DataFrame({"value": pd.array(values, "Int64")}), rows=3), []
    for page in range(-(-len(values) // 3)):
        widget.browse("rows", sort=0, descending=descending, page=page)
        seen += shown(widget, 0)
    present = sorted((value for value in values if value is not None), reverse=descending)
    assert seen == present + [None] * values.count(None)


def test_a_twin_of_a_huge_frame_is_small_and_says_so(monkeypatch):
    monkeypatch.setenv("TERMLAB_STATIC", "1")
    html = table(pd.DataFrame({"text": ["long " * 100] * 100_000}))._repr_mimebundle_()["text/html"]
    assert len(html) < 200_000 and "the first of 100,000" in html
