import pytest

import termlab as tl


def test_the_terms_that_a_list_lacks_share_its_last_places():
    fused = tl.vote([["a", "b", "c", "d"], ["C"]])
    # Points out of 4: a 3.5 + 1.5, b 2.5 + 1.5, c 1.5 + 3.5, d 0.5 + 1.5.
    assert [(row.term, row.score) for row in fused.rows] == [
        ("a", 5 / 8),
        ("c", 5 / 8),
        ("b", 4 / 8),
        ("d", 2 / 8),
    ]
    assert fused.rows[1].forms == ("c", "C")


def test_a_list_that_repeats_a_term_votes_for_it_once():
    fused = tl.vote([["rotor", "hub", "hubs"], ["rotor", "hub"]], lang="en")
    assert [(row.term, row.score) for row in fused.rows] == [("rotor", 0.75), ("hub", 0.25)]


def test_rankings_and_files_meet(abstracts, tmp_path):
    ranking = tl.extract(abstracts, measure="c-value", top=50)
    (tmp_path / "other.txt").write_text("feminist theories\nunheard term\n", "utf-8")
    fused = tl.vote([ranking, tmp_path / "other.txt"])
    assert len(fused) == 51
    assert fused.rows[0].term == "feminist theory"
    assert sum(row.selected for row in fused.rows) == 26
    assert tl.evaluate(fused, ["feminist theory"], lang="en").table["AP"].iloc[0] == 1


@pytest.mark.parametrize("rankings", [[], [["a"]], "list.txt"])
def test_it_needs_two_lists(rankings):
    with pytest.raises(tl.TermlabError, match="two or more"):
        tl.vote(rankings)
