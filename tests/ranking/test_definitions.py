"""Definitions, long forms and examples, on synthetic text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import termlab as tl
from termlab.corpus import Corpus, Document, clean

GLOSSARY = """Glossary
ball screw
A type of lead-screw that uses small hardened balls between the nut and the screw.
lead-screw
A threaded rod that a motor turns to move a table.
backlash
The amount of play that appears when an axis reverses."""


def rank(*texts: str, lang: str = "en") -> tl.Ranking:
    return tl.extract(Corpus(list(map(Document, texts)), lang), measure="frequency")


@pytest.mark.parametrize(
    ("lang", "term", "text"),
    [
        ("en", "nacelle", "A nacelle is a housing that holds the gearbox and the generator."),
        ("en", "primary key", "A primary key is a column that identifies each row."),
        ("en", "rotor blade", "Rotor blades are long wings that catch the wind."),
        ("en", "operator", "'operator' means a person who runs a plant."),
        ("en", "yaw", "The turning of the whole machine into the wind is called yaw."),
        ("de", "Gondel", "Die Gondel ist ein Gehäuse, das den Generator enthält."),
        ("de", "Nabenhöhe", "Unter Nabenhöhe versteht man den Abstand der Nabe vom Boden."),
        ("fr", "nacelle", "Une nacelle est un carter qui abrite le générateur."),
        ("fr", "exploitant", "On entend par « exploitant » la personne qui gère une centrale."),
        ("nl", "gondel", "Een gondel is een behuizing waarin de generator zit."),
        ("nl", "ashoogte", "Onder ashoogte wordt verstaan de afstand van de as tot de grond."),
    ],
)
def test_a_defining_sentence_is_found(lang, term, text):
    assert rank(text, lang=lang).definition(term) == text


@pytest.mark.parametrize(
    ("lang", "term", "text"),
    [
        ("en", "nacelle", "The nacelle is a good place for the sensors of the plant."),
        ("en", "nacelle", "The nacelle is mounted on top of the tower."),
        ("en", "result", "The result is a rotor that turns too slowly."),
        ("en", "gearbox", "A fault in the gearbox is a risk for the whole plant."),
        ("en", "vibration", "Vibration means that the rotor is out of balance."),
        ("en", "nacelle", "Nacelle\nThe worker who opens the hatch wears a harness."),
        ("en", "note", "Note: a rotor that turns slowly."),
        ("de", "Antrag", "Dem Antrag ist ein Plan der ganzen Anlage beizufügen."),
        ("de", "Gondel", "In der Gondel ist ein Kran für schwere Teile."),
        ("fr", "nacelle", "La nacelle est un bon endroit pour les capteurs."),
        ("nl", "gondel", "De gondel is een belangrijk deel van de turbine."),
    ],
)
def test_a_remark_is_no_definition(lang, term, text):
    assert rank(text, lang=lang).definition(term) == ""


@pytest.mark.parametrize(
    ("lang", "term", "lead", "entry"),
    [
        ("de", "Betreiber", "Im Sinne dieses Gesetzes bezeichnet der Ausdruck:\n1. ",
         '"Betreiber" jede Person, die eine Anlage nutzt'),
        ("fr", "exploitant", "Aux fins du présent texte, on entend par:\n1) ",
         "«exploitant», toute personne qui gère une centrale"),
        ("nl", "exploitant", "In deze wet wordt verstaan onder:\na. ",
         "exploitant: de persoon die een centrale beheert"),
    ],
)  # fmt: skip
def test_a_legal_list_defines(lang, term, lead, entry):
    assert rank(f"{lead}{entry};", lang=lang).definition(term) == entry


def test_a_definition_keeps_its_items_and_needs_no_candidate():
    text = "(4) 'safe and dry site' means:\n(a) a hall; or\n(b) a tent;\n(5) 'tent' means a roof."
    expected = "'safe and dry site' means: (a) a hall; or (b) a tent"
    assert rank(text).definition("safe and dry sites") == expected


def test_a_glossary_gives_each_term_its_own_text_and_example():
    ranking = rank(GLOSSARY)
    own = "lead-screw: A threaded rod that a motor turns to move a table."
    assert ranking.definition("lead-screw") == ranking.example("lead-screw") == own
    assert ranking.definition("ball screws").startswith("ball screw: A type of lead-screw")
    assert ranking.definition("nut") == ""
    assert rank(GLOSSARY, "Oil the lead-screw weekly.").example("lead-screw").startswith("Oil")


def test_a_list_needs_no_heading_and_ends_at_the_next_section():
    entries = GLOSSARY.removeprefix("Glossary\n") + "\nencoder\nA device to measure position."
    section = "\nInstallation\nComputer\nA machine with two cores and much memory."
    ranking = rank(entries + section)
    assert ranking.definition("encoder") == "encoder: A device to measure position."
    assert ranking.definition("computer") == rank(GLOSSARY + section).definition("computer") == ""


@settings(max_examples=60)
@given(st.lists(st.sampled_from([*GLOSSARY.split(), *"\n\n:;'()«–", "is a", "means", "1°", "a)"])))
def test_a_definition_quotes_only_words_of_the_text(words):
    text = clean(" ".join(["A rotor", *words]))
    for entry in rank(text).entries(examples=True):
        assert all(word.strip(":") in text for word in entry.definition.split())


def test_an_abbreviation_has_its_long_form_and_shares_the_definition():
    text = "A power curve is a chart of output against wind speed."
    entries = rank(f"Plot the power curves (PC) first. {text} The PC rises.").entries()
    found = {entry.term: (entry.long_form, entry.definition) for entry in entries}
    assert found["PC"] == ("power curve", text)
    assert found["power curve"] == ("", text)


def test_the_order_of_the_files_changes_nothing():
    texts = [f"A hub is a part that joins the {what}. Oil the shaft by the {what}."
             for what in ("blades", "spokes", "plates")]  # fmt: skip
    one, other = rank(*texts), rank(*reversed(texts))
    assert one.definition("hub") == other.definition("hub") != ""
    assert one.example("shaft") == other.example("shaft")
