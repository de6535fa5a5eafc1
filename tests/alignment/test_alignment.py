import json
import shutil

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import termlab as tl
from termlab.alignment import links, memory, translations
from termlab.cli import run
from termlab.corpus import read_segments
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


def test_a_word_that_stands_only_inside_compounds_is_not_cut_up():
    pairs = [
        ("Use hardware acceleration.", "Hardwarebeschleunigung verwenden."),
        ("Check the hardware configuration.", "Prüfen Sie die Hardwarekonfiguration."),
        ("Check the acceleration.", "Prüfen Sie die Beschleunigung."),
        ("Use the configuration.", "Die Konfiguration verwenden."),
    ]
    found = tl.align(pairs, source="en", target="de", measure="frequency")
    assert found["hardware"].translation == "Hardware"


def test_phrases_of_other_lengths():
    pairs = align(FRENCH)
    assert pairs["wind turbine"]["translation"] == "éolienne"
    assert pairs["gear box"]["translation"] == "boîte de vitesses"


def test_a_translation_does_not_depend_on_what_else_is_asked(pairs, monkeypatch):
    rows = pairs.ranking.rows[:40]
    together = pairs.translate(rows)
    monkeypatch.setattr(translations, "BATCH_OCCURRENCES", 3)
    assert pairs.translate(rows[::-1])[::-1] == together
    assert pairs.translate(rows[:0]) == []


def test_a_large_memory_is_aligned_in_parts(monkeypatch):
    monkeypatch.setattr(links, "MODEL_CELLS", 100)
    monkeypatch.setattr(memory, "LARGE_MEMORY", 10)
    pairs = align([*FRENCH, ("It is.", "Il l'est.")] * 4)
    assert pairs["wind turbine"]["translation"] == "éolienne"
    assert pairs["gear box"]["translation"] == "boîte de vitesses"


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


@settings(max_examples=25)
@given(st.lists(st.tuples(*[st.text("ab -.'1é", max_size=12)] * 2), max_size=4))
def test_odd_segments_do_no_harm(noise):
    entries = align(noise + FRENCH * 2 + noise).entries(examples=True)
    assert all(0 <= entry["confidence"] <= 1 for entry in entries)
    assert all(bool(entry["translation"]) == bool(entry["translation_forms"]) for entry in entries)


def test_a_file_that_is_off_by_one_row_is_refused():
    sources, targets, *_ = zip(*read_segments(MEMORY, "en", "de"), strict=True)
    with pytest.raises(tl.TermlabError, match="1 row off"):
        align(list(zip(sources, targets[1:], strict=False)), "de")
    with pytest.raises(tl.TermlabError, match="do not translate each other"):
        align(list(zip(sources, sorted(targets), strict=True)), "de")


def test_rows_that_slip_late_in_a_file_have_no_vote(pairs):
    assert pairs.translator.memory.is_aligned.all()
    sources, targets, *_ = zip(*read_segments(MEMORY, "en", "de"), strict=True)
    slipped = list(zip(sources, targets[:-15] + targets[-14:], strict=False))
    is_aligned = align(slipped, "de").translator.memory.is_aligned
    assert is_aligned[:-15].all()
    assert is_aligned[-14:].sum() <= 2


def test_a_document_and_its_translation(tmp_path, capsys):
    import docx

    segments = [one[:2] for one in read_segments(MEMORY, "en", "de")]
    english = [source for source, _ in segments]
    german = [target for _, target in segments[:10] + segments[13:]]
    (tmp_path / "en.md").write_text("\n\n".join(english), "utf-8")
    document = docx.Document()
    for at in range(0, len(german), 4):
        document.add_paragraph(" ".join(german[at : at + 4]))
    document.save(tmp_path / "de.docx")
    files = [str(tmp_path / "de.docx"), str(tmp_path / "en.md")]
    found = [one[:2] for one in align(files, "de").translator.memory.segments]
    assert len(set(found) & set(segments)) >= len(german) - 4
    assert run(["align", *files, "--source", "en", "--target", "de", "--measure", "c-value"]) == 0
    assert "Windenergieanlage" in capsys.readouterr().out
    with pytest.raises(tl.TermlabError, match="none is a document in de"):
        align([tmp_path / "en.md", shutil.copy(tmp_path / "en.md", tmp_path / "more.md")], "de")


def test_a_picked_alternative_gets_its_own_example(pairs):
    row = pairs.row("nacelle")
    picked = pairs.translate_as(row, "Maschinenhaus")
    assert "Maschinenhaus" in picked["example_translation"]
    assert "nacelle" in picked["example"]
    assert picked["alternatives"] == ["Gondel"]
    assert pairs.translate_as(row, "Kanzel")["example_translation"] == ""


def test_inconsistencies_name_their_segments(pairs):
    found = pairs.inconsistencies()
    assert found.keys() == {"nacelle", "control cabinet"}
    for usage in found["nacelle"]:
        assert all(usage.translation in one.target and one.number for one in usage.segments)


def test_a_detached_particle_joins_its_verb():
    things = [("file", "die Datei"), ("row", "die Zeile"), ("table", "die Tabelle")]
    pairs = [(f"Select the {en}.", f"Wählen Sie {de} aus.") for en, de in things]
    pairs += [(f"Open the {en}.", f"Öffnen Sie {de}.") for en, de in things]
    terms = tl.align(pairs, source="en", target="de", measure="frequency", pattern="<VERB>")
    assert terms["select"].translation == "auswählen"


def test_a_new_document_takes_its_translations_from_several_memories(tmp_path, capsys):
    more = tmp_path / "more.csv"
    more.write_text("en,de\nOil the hoist.,Den Kran ölen.\nA hoist,Ein Kran\n", "utf-8")
    manual = tmp_path / "manual.txt"
    manual.write_text("Check the rotor blades, the hoist and the rain gauge.", "utf-8")
    terms = tl.extract(manual, lang="en", measure="c-value", memory=[MEMORY, more], target="de")
    frame = terms.to_frame().set_index("term")[["translation", "in_memory"]]
    assert frame.loc[["rotor blade", "hoist", "rain gauge"]].values.tolist() == [
        ["Rotorblatt", True], ["Kran", True], ["", False],
    ]  # fmt: skip
    assert isinstance(terms, tl.Ranking)
    assert terms.rescore("frequency").where(min_length=2)["rotor blade"].translation == "Rotorblatt"
    assert terms.concordance("rain gauge")["match"].tolist() == ["rain gauge"]
    with pytest.raises(tl.TermlabError):
        terms.export(more)

    review = tl.Review(terms, tmp_path / "review.db")
    review.decide("rotor blade", accept=True)
    assert review.entries()[0].translation == "Rotorblatt"
    command = [
        "extract",
        str(manual),
        "--measure",
        "c-value",
        "--top",
        "all",
        "--memory",
        str(MEMORY),
    ]
    assert run([*command, "--target", "de"]) == 0
    assert "Rotorblatt" in capsys.readouterr().out
    assert run(command) != 0


def test_the_memory_need_not_have_the_term_as_a_candidate():
    pairs = [
        ("We must drain the tank.", "Nous devons vider le réservoir."),
        ("Never drain the oil.", "Il ne faut jamais vider l'huile."),
    ]
    terms = tl.extract(["The drain is dirty."], measure="frequency", memory=pairs, target="fr")
    assert terms.translator.memory.source.find(["drain"]) == -1
    assert terms["drain"].translation == "vider"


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


def test_choosing_kinds_keeps_the_translations():
    pairs = tl.align(
        tl.sample("parallel") / "segments.tmx", source="en", target="de", context=False
    )
    assert pairs.where(kind="term")["tower"].translation == "Turm"
