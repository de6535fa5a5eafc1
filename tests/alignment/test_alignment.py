import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import termlab as tl
from termlab.alignment import links, translations
from termlab.cli import run
from termlab.files import shipped_folder

MEMORY = shipped_folder("data") / "parallel/segments.tmx"
FRENCH = [
    ("The wind turbine is running.", "L'éolienne tourne."),
    ("Two wind turbines stand in the field.", "Deux éoliennes se dressent dans le champ."),
    ("Stop the wind turbine.", "Arrêtez l'éolienne."),
    ("The gear box is heavy.", "La boîte de vitesses est lourde."),
    ("Open the gear box.", "Ouvrez la boîte de vitesses."),
    ("We sell gear boxes.", "Nous vendons des boîtes de vitesses."),
]


def align(pairs, target="fr"):
    return tl.align(pairs, source="en", target=target, measure="c-value")


@pytest.fixture(scope="module")
def pairs():
    return align(MEMORY, "de")


@pytest.mark.parametrize(
    ("term", "translation"),
    [
        ("wind turbines", "Windenergieanlage"),
        ("rotor blade", "Rotorblatt"),
        ("emergency stop button", "Not-Halt-Taster"),
        ("slip ring", "Schleifring"),
        ("gearbox", "Getriebe"),
        ("rotor", "Rotor"),  # only ever part of a compound
    ],
)
def test_translations_are_citation_forms(pairs, term, translation):
    assert pairs[term]["translation"] == translation


def test_entry_has_forms_and_an_example_pair(pairs):
    entry = pairs["rotor blade"]
    assert set(entry["translation_forms"]) >= {"Rotorblatt", "Rotorblätter"}
    assert "rotor blade" in entry["example"]
    assert "Rotorbl" in entry["example_translation"]
    assert entry["source"].startswith("segments.tmx")


def test_only_the_inconsistent_terms_are_flagged(pairs):
    flagged = {
        entry["term"]: [entry["translation"], *entry["alternatives"]]
        for entry in pairs.entries()
        if entry["inconsistent"]
    }
    assert flagged == {
        "nacelle": ["Gondel", "Maschinenhaus"],
        "control cabinet": ["Schaltschrank", "Steuerschrank"],
    }
    used = pairs.concordance("nacelle")["translation"]
    assert used.value_counts().to_dict() == {"Gondel": 3, "Maschinenhaus": 2}


def test_confidence_grows_with_evidence_and_agreement(pairs):
    assert pairs["gearbox"]["confidence"] > pairs["nacelle"]["confidence"]
    assert pairs["wind turbine"]["confidence"] > pairs["circuit diagram"]["confidence"]
    assert pairs.to_frame()["confidence"].between(0, 1).all()


def test_a_misaligned_pair_has_no_vote(caplog):
    caplog.set_level("INFO")
    stray = ("The wind turbine has a gear box and a ladder.", "Le chat dort.")
    pairs = align([*FRENCH * 5, stray])
    assert pairs["ladder"]["translation"] == ""
    assert "misaligned, such as segment 31" in caplog.text


def test_terms_that_share_a_translation_share_its_citation_form():
    more = [("Sell the gearing.", "Vendez les boîtes de vitesses.")]
    more += [("The gearing is heavy.", "Les boîtes de vitesses sont lourdes.")]
    found = {entry["term"]: entry["translation"] for entry in align(FRENCH + more).entries()}
    assert found["gearing"] == found["gear box"] == "boîte de vitesses"


def test_compounds_in_the_source():
    pairs = tl.align(MEMORY, source="de", target="en", measure="c-value")
    assert pairs["Rotorblätter"]["translation"] == "rotor blade"
    assert pairs["Blitzschutzsystem"]["translation"] == "lightning protection system"


def test_phrases_of_other_lengths():
    pairs = align(FRENCH)
    assert pairs["wind turbine"]["translation"] == "éolienne"
    assert pairs["gear box"]["translation"] == "boîte de vitesses"


def test_a_translation_does_not_depend_on_what_else_is_asked(pairs, monkeypatch):
    rows = pairs.ranking.rows[:40]
    together = pairs.translate(rows)
    monkeypatch.setattr(translations, "BATCH_MENTIONS", 3)
    assert pairs.translate(rows[::-1])[::-1] == together
    assert pairs.translate(rows[:0]) == []


def test_a_large_memory_is_aligned_in_parts(monkeypatch):
    monkeypatch.setattr(links, "MODEL_CELLS", 300)
    assert align(FRENCH * 4)["wind turbine"]["translation"] == "éolienne"


def test_frames_tables_and_lists_agree(tmp_path):
    frame = pd.DataFrame([*FRENCH, ("Untranslated.", None)], columns=["en-GB", "French"])
    frame.to_csv(tmp_path / "pairs.csv", sep=";", index=False)
    expected = align(FRENCH).entries()
    assert align(frame[["French", "en-GB"]]).entries() == expected
    assert align(tmp_path / "pairs.csv").entries() == expected


@pytest.mark.parametrize(
    ("given_pairs", "message"),
    [
        ([], "no segment"),
        ([("a", "b", "c")], "segment 1 is not a pair"),
        ([("The rotor turns. " * 200, "Le rotor tourne. " * 200)], "split them"),
        ([pair[::-1] for pair in FRENCH * 3], "source segments are in fr, not en"),
        (pd.DataFrame(columns=["a", "b", "c"]), "name two en and fr"),
    ],
)
def test_bad_input_is_named(given_pairs, message):
    with pytest.raises(tl.TermlabError, match=message):
        align(given_pairs)


@given(st.lists(st.tuples(*[st.text("ab -.'1é", max_size=12)] * 2), max_size=4))
def test_odd_segments_do_no_harm(noise):
    entries = align(noise + FRENCH + noise).entries(examples=True)
    assert all(0 <= entry["confidence"] <= 1 for entry in entries)
    assert all(bool(entry["translation"]) == bool(entry["translation_forms"]) for entry in entries)


def test_exports_carry_the_pairs(pairs, tmp_path):
    pairs.export(tmp_path / "pairs.tbx")
    german = tl.read_terms(tmp_path / "pairs.tbx", lang="de").rows
    assert ("Rotorblatt", "rotor blade") in [(row.term, row.translation) for row in german]


def test_command(tmp_path, capsys):
    command = ["align", str(MEMORY), "--source", "en", "--target", "de", "--measure", "c-value"]
    assert run([*command, "--top", "5"]) == 0
    assert "Windenergieanlage" in capsys.readouterr().out
    assert run([*command, "--top", "all", "-o", str(tmp_path / "pairs.jsonl")]) == 0
    rows = list(map(json.loads, (tmp_path / "pairs.jsonl").read_bytes().splitlines()))
    assert next(row for row in rows if row["term"] == "gearbox")["translation"] == "Getriebe"
    assert {"rank", "score", "forms", "selected", "translation_forms"} <= rows[0].keys()
