import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from nltk.metrics import AnnotationTask, f_measure, jaccard_distance

import termlab as tl

EXPERTS = {"a": ["rotor", "blades", "hub"], "b": ["Rotor", "blade", "tower"]}
ITEMS = list("abcdefghij")


@pytest.mark.parametrize(
    ("match", "combine", "terms"),
    [
        ("lemma", "union", ["blades", "hub", "rotor", "tower"]),
        ("lemma", "intersection", ["blades", "rotor"]),
        ("strict", "union", ["blade", "blades", "hub", "rotor", "tower"]),
        ("strict", "intersection", ["rotor"]),
    ],
)
def test_union_and_intersection(match, combine, terms):
    found = tl.evaluate(["rotor"], EXPERTS, match=match, combine=combine, lang="en")
    assert found.gold.terms == terms
    assert f"combine:{combine}-of-2" in found.signature


def test_with_and_without_names(tmp_path):
    path = tmp_path / "gold.tsv"
    path.write_text("rotor\tSpecific_Term\nvestas\tNamed_Entity\n")
    for names, precision in [(True, 1), (False, 0.5)]:
        row = tl.evaluate(["rotor", "Vestas"], path, names=names, lang="en").table.iloc[0]
        assert (row["P"], row["R"]) == (precision, 1)


@given(st.sets(st.sampled_from(ITEMS), min_size=1), st.sets(st.sampled_from(ITEMS), min_size=1))
def test_agreement_against_nltk(one, other):
    assume(len(one & other) < len(ITEMS))
    lists = {"one": one, "other": other}
    row = tl.evaluate(ITEMS, lists, match="strict").agreement().iloc[0]
    task = AnnotationTask([(name, item, item in lists[name]) for name in lists for item in ITEMS])
    assert row["kappa"] == pytest.approx(task.kappa())
    assert row["F1"] == pytest.approx(f_measure(one, other))
    assert row["Jaccard"] == pytest.approx(1 - jaccard_distance(one, other))


def test_agreement_needs_two_lists():
    with pytest.raises(tl.TermlabError, match="two or more"):
        tl.evaluate(ITEMS, ITEMS, match="strict").agreement()


def test_patterns_are_the_commonest_tags_in_the_text(tagged):
    corpus = tagged("stall/VERB\nstall\nstall\nrotor\noffshore/ADJ wind\nyaw/VERB")
    gold = ["rotor", "stall", "offshore wind", "yaw"]
    patterns = tl.evaluate(tl.extract(corpus, measure="flr"), gold).patterns()
    assert patterns.to_numpy().tolist() == [
        ["NOUN", 2, 0.5, "stall"],
        ["ADJ NOUN", 1, 0.25, "offshore wind"],
        ["VERB", 1, 0.25, "yaw"],
    ]


def test_terms_without_a_text_are_tagged_on_their_own():
    patterns = tl.evaluate(["x"], ["domestic violence", "sexual harassment"], lang="en").patterns()
    assert patterns[["pattern", "terms"]].to_numpy().tolist() == [["ADJ NOUN", 2]]


def test_one_odd_label_does_not_hide_the_names(tmp_path):
    path = tmp_path / "gold.tsv"
    path.write_text("hub\tSpecific Term\nrotor\tCommon_Term\nVestas\tNamed_Entity\n")
    assert tl.evaluate(["hub"], path, names=False, lang="en").gold.terms == ["hub", "rotor"]


def test_names_of_groups_above_the_header_of_a_run_are_no_terms(tmp_path):
    path = tmp_path / "run.csv"
    path.write_text("Details,Values,\nterm,score,frequency\nhub,1,3\nyaw,4,2\nrotor,2,9\n")
    assert list(tl.read_terms(path)) == ["yaw", "rotor", "hub"]
