from base64 import b64decode

import pytest

import termlab as tl
from termlab.termbase import FORMATS
from termlab.widgets import Reviewer


@pytest.fixture
def reviewer(terms, tmp_path):
    return Reviewer(tl.Review(terms, tmp_path / "glossary.db"))


@pytest.fixture
def ask(parts):
    def ask(reviewer, *actions):
        view = reviewer.answer({"id": 1, "actions": actions})
        return view | parts(view["blocks"], "Review")[0]

    return ask


def test_undo_brings_the_term_back_with_its_edits(reviewer, ask):
    id = ask(reviewer)["cards"][4]["id"]
    view = ask(
        reviewer, ("edit", {"id": id, "note": "check"}), ("decide", {"id": id, "accept": True})
    )
    assert id not in [card["id"] for card in view["cards"]]
    for note in ("check", ""):
        restored = ask(reviewer, ("undo", {}))["restored"]
        assert (restored["id"], restored["note"]) == (id, note)
    assert ask(reviewer, ("undo", {}))["restored"] is None


def test_a_failing_action_does_not_lose_the_next(reviewer, ask):
    card = ask(reviewer)["cards"][0]
    view = ask(reviewer, ("download", {}), ("decide", {"id": card["id"], "accept": True}))
    assert view["error"] == "the glossary is empty; accept a term first"
    assert reviewer.review.accepted == [card["form"]]


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_downloads(reviewer, ask, tmp_path, format):
    reviewer.review.decide("sexual harassment", translation="sexuelle Belästigung")
    choices = {"format": format, "target_lang": "de"}
    file = ask(reviewer, ("set", choices), ("download", {}))["file"]
    (tmp_path / file["name"]).write_bytes(b64decode(file["data"]))
    assert list(tl.read_terms(tmp_path / file["name"], lang="en")) == ["sexual harassment"]


def test_an_alignment_brings_translations_to_choose_from(tmp_path, ask):
    pairs = tl.align(tl.sample("parallel") / "segments.tmx", source="en", target="de")
    review = tl.Review(pairs, tmp_path / "glossary.db")
    review.decide("nacelle")
    card = ask(Reviewer(review), ("undo", {}))["restored"]
    assert card["translation"] == "Gondel" and card["choices"][:2] == ["Gondel", "Maschinenhaus"]


def test_the_list_comes_to_an_end(tagged, tmp_path, ask):
    terms = tl.extract(tagged("mill"), measure="c-value")
    reviewer = Reviewer(tl.Review(terms, tmp_path / "glossary.db"))
    assert ask(reviewer, ("decide", {"id": 0, "accept": False}))["cards"] == []
