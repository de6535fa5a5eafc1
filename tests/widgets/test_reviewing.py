"""The card's side in the kernel. tests/browser follows the same paths with real keys."""

import re

import pytest

import termlab as tl
from termlab.termbase import FORMATS
from termlab.widgets import Reviewer, TranslationExplorer


class Window:
    """Stands in for review.js."""

    def __init__(self, reviewer, name="one"):
        self.reviewer, self.name, self.card = reviewer, name, {}
        self.ask("touch")

    def ask(self, action, **values):
        replies = []
        self.reviewer.card.send = replies.append
        request = {"window": self.name, "action": action, "term": self.card.get("term")}
        self.reviewer.card.answer(request | values)
        self.card = replies[-1].get("card", self.card)
        return replies[0]

    def change(self, **fields):
        return self.ask("change", fields=fields)


@pytest.fixture
def reviewer(terms, tmp_path):
    return Reviewer(tl.Review(terms, tmp_path / "glossary.db"))


@pytest.fixture(scope="module")
def pairs():
    return tl.align(tl.sample("parallel"), source="en", target="de", measure="flr")


def test_the_next_two_cards_are_those_that_were_announced(reviewer):
    window = Window(reviewer)
    for accept in [True, False] * 5:
        second, third, *_ = window.card["next"]
        window.change(accepted=accept)
        assert (window.card["term"], window.card["next"][0]) == (second, third)


def test_two_tabs_of_one_kernel_undo_their_own_and_ask_before_overwriting(reviewer):
    one, two = Window(reviewer), Window(reviewer, "two")
    term = one.card["term"]
    one.change(note="mine")
    one.change(accepted=False)
    assert two.ask("undo")["said"].startswith("Nothing")
    assert (two.card["term"], two.card["verdict"]) == (term, "rejected in another window")
    assert "its note to “mine”" in two.change(note="theirs")["conflict"]
    assert "rejected" in two.change(status="preferred")["conflict"]
    assert "conflict" not in two.change(translation="Begriff")
    assert reviewer.review.rejected == [term]
    two.change(accepted=True)
    two.ask("overrule")
    assert reviewer.review.accepted == [term]


def test_an_added_term_can_be_undone_and_then_decided(reviewer):
    window = Window(reviewer)
    for accept in True, False:
        window.ask("add", term="pension at 63")
        window.ask("undo")
        assert (window.card["term"], window.card["verdict"]) == ("pension at 63", "")
        assert "error" not in window.change(accepted=accept)
        assert reviewer.review.accepted == ["pension at 63"] * accept
        window.ask("undo")


def test_skipped_terms_come_last_and_the_list_ends(tmp_path):
    terms = tl.extract(["The mill has a wheel."], lang="en", measure="flr")
    window = Window(Reviewer(tl.Review(terms, tmp_path / "glossary.db")))
    first = window.card["term"]
    window.ask("skip")
    window.change(accepted=True)
    assert window.card["term"] == first
    window.change(accepted=True)
    assert "term" not in window.card


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_downloads(reviewer, tmp_path, format):
    reviewer.review.decide("sexual harassment", translation="sexuelle Belästigung")
    reviewer.format.value, reviewer.target_lang.value = format, "de"
    path = reviewer._write(tmp_path)
    assert list(tl.read_terms(path, lang="en")) == ["sexual harassment"]


def test_a_slip_in_the_download_is_one_line(reviewer):
    Window(reviewer).ask("download")
    assert "accept a term first" in reviewer.status.value


def test_the_search_finds_inflections_and_notes(reviewer):
    reviewer.review.decide("feminist theory")
    reviewer.review.decide("gender", False, note="ask the client")
    for query, label in ("Feminist theories", "✓ feminist theory"), ("CLIENT", "✗ gender"):
        reviewer.search.value = query
        assert [text for text, _ in reviewer.decisions.options] == [label]


def test_the_list_shows_all_or_one_verdict(reviewer):
    reviewer.review.decide("feminist theory")
    reviewer.review.decide("gender", False)
    for label, signs in ("rejected", "✗"), ("accepted", "✓"), ("all", "✗✓"):
        reviewer.verdict.label = label
        assert "".join(text[0] for text, _ in reviewer.decisions.options) == signs


def test_the_reading_view_shows_the_whole_text_as_text(tmp_path):
    texts = ["The <b>rotor blades</b> & the rotor. " * 400, "A rotor lock holds the rotor."]
    terms = tl.extract(texts, lang="en", measure="flr")
    reviewer = Reviewer(tl.Review(terms, tmp_path / "glossary.db"))
    for term in "rotor", "rotor blade":
        reviewer.review.add(term)
    reviewer.tabs.selected_index, pages = 1, []
    for number in range(len(reviewer.reading.document.options)):
        reviewer.reading.document.index = number
        pages.append(reviewer.reading.page.html)
    marked = re.findall(r">([^<]+)</mark>", "".join(pages))
    assert (marked.count("rotor blades"), marked.count("rotor")) == (400, 402)
    assert len(pages) > 2 and "<b>" not in pages[0]


def test_a_picked_translation_gets_its_own_example(pairs, tmp_path):
    window = Window(Reviewer(tl.Review(pairs, tmp_path / "glossary.db")))
    window.ask("add", term="nacelles")
    assert window.card["choices"][:2] == ["Gondel", "Maschinenhaus"]
    window.change(translation="Maschinenhaus")
    assert window.card["contexts"].index("Maschinenhaus") < window.card["contexts"].index("Gondel")
    assert "Maschinenhaus" in window.reviewer.review.entries(examples=True)[0].example_translation


def test_a_weak_translation_is_offered_but_not_stored_unless_picked(pairs, tmp_path):
    weak = next(one for one in pairs.entries() if 0 < one.confidence < 0.3)
    window = Window(Reviewer(review := tl.Review(pairs, tmp_path / "glossary.db")))
    window.ask("open", term=weak.term)
    assert not window.card["fields"]["translation"] and weak.translation in window.card["choices"]
    window.change(accepted=True)
    for name in "terms.tbx", "terms.xlsx":
        review.export(tmp_path / name)
        assert [row.translation for row in tl.read_terms(tmp_path / name, lang="en").rows] == [""]
    review.edit(weak.term, translation=weak.translation)
    assert review.entries()[0].translation_forms == weak.translation_forms


def test_a_new_document_takes_its_translations_from_the_memory(tmp_path):
    text, memory = ["The nacelle has a skylight."], tl.sample("parallel") / "segments.tmx"
    terms = tl.extract(text, lang="en", memory=memory, target="de", measure="flr")
    window = Window(Reviewer(tl.Review(terms, tmp_path / "glossary.db")))
    window.ask("open", term="nacelle")
    assert (
        window.card["fields"]["translation"] == "Gondel" and "skylight" in window.card["contexts"]
    )
    window.ask("open", term="skylight")
    assert "not in the memory" in window.card["facts"]


def test_every_inconsistent_translation_opens_its_segments(pairs):
    explorer = TranslationExplorer(pairs)
    assert len(explorer.terms.options) > 1
    for term, usages in pairs.inconsistencies().items():
        explorer.terms.value = term
        for html in explorer.segments.value, explorer.static():
            assert all(usage.segments[0].origin in html for usage in usages)
