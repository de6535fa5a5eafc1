import pytest

import termlab as tl

TEXT = """The/DET tool changer reads/VERB max_speed and/CCONJ getValue from/ADP setup.py
The/DET codes G0 G1 G2 G17 G18 G19 move/VERB to/ADP X0 Y0
The/DET hormones T3 and/CCONJ siRNA bind/VERB CO2 in/ADP Denmark/PROPN
The/DET rules of/ADP the/DET European/ADJ Commission cover/VERB DNA and/CCONJ pH"""


@pytest.fixture
def ranking(tagged):
    return tl.extract(tagged(TEXT), measure="frequency")


@pytest.mark.parametrize(
    ("kind", "terms"),
    [
        ("term", ["tool changer", "hormones", "T3"]),
        ("abbreviation", ["DNA", "pH", "siRNA"]),
        ("name", ["Denmark", "European Commission"]),
        ("identifier", ["max_speed", "getValue", "setup.py", "G17", "X0 Y0"]),
    ],
)
def test_any_measure_tells_the_kinds_by_rule(ranking, kind, terms):
    assert ranking.kinds_of(ranking.counts.find(terms)) == [kind] * len(terms)
    assert set(ranking.where(kind=kind).to_frame()["kind"]) == {kind}


def test_kinds_are_a_limit_that_the_signature_shows(ranking):
    some = ranking.where(kind=["name", "term"])
    assert set(some.kinds) == {"name", "term"}
    assert "kind:term,name" in some.signature
    assert len(some.where(kind=None)) == len(ranking)
    assert ranking.where(top=0).kinds == []


@pytest.mark.parametrize("kind", ["noun", 3, ["term", None]])
def test_an_unknown_kind_is_refused(ranking, kind):
    with pytest.raises(tl.TermlabError, match="term, abbreviation, name, identifier"):
        ranking.where(kind=kind)


def test_what_is_marked_as_code_is_an_identifier_unless_it_is_a_word():
    text = "Set `rootfs` and `spindle`. The rootfs is on the spindle."
    ranking = tl.extract([text], lang="en", measure="frequency")
    assert ranking.kinds_of(ranking.counts.find(["rootfs", "spindle"])) == ["identifier", "term"]


MANUAL = """A canned cycle drills a hole at the programmed feed rate. G81 starts the canned cycle.
G80 cancels it, and G0 X0 Y0 moves the spindle home. G1, G2, G3 and G4 are other codes.
Set max_speed in the file machine.ini to limit the spindle speed. The spindle speed is in RPM.
Siemens makes the controller in Germany. The tool changer needs the tool length offset."""


def test_the_default_selects_identifiers_and_names_only_when_asked():
    ranking = tl.extract([MANUAL], lang="en")
    assert {"canned cycle", "spindle speed"} <= set(ranking.shortlist())
    assert set(ranking.shortlist().kinds) <= {"term", "abbreviation"}
    assert "Germany" in ranking.rescore("learned", names=True).shortlist().terms
    assert {"G81", "max_speed"} <= set(ranking.where(kind="identifier").shortlist())
    asked = tl.extract([MANUAL], lang="en", kind=["term", "identifier"], names=True)
    assert {"spindle speed", "G81", "Germany"} <= set(asked.shortlist())
    assert ranking.where(kind="name").where(kind=None).terms == ranking.terms


def test_a_keyword_of_code_is_an_identifier_and_a_fragment_sinks():
    code = "".join(f"\nThe block {n} ends here:\no10{n} endif" for n in range(6))
    uses = "".join(f"\nThe tool changer holds {n} tools." for n in range(2, 20))
    ranking = tl.extract([MANUAL + code + uses], lang="en")
    assert ranking.kinds_of(ranking.counts.find(["endif"])) == ["identifier"]
    assert "tool changer" in ranking.terms[:5]
    assert "changer" not in ranking.shortlist().terms
