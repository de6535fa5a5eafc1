import csv
import json
from unittest.mock import Mock

import pandas as pd
import pytest

import termlab as tl
from termlab.cli import run
from termlab.corpus import memories
from termlab.termbase import Concept, Term, Termbase


def termbase(*concepts, languages=("en", "de")):
    """Each concept is a string per language. Commas part its terms, and a star forbids one."""

    def terms(text, lang):
        for word in filter(None, text.split(",")):
            word, _, pos = word.partition("/")
            yield Term(word.lstrip("*"), lang, "forbidden" * (word[0] == "*"), pos=pos)

    pairs = (zip(concept, languages, strict=False) for concept in concepts)
    return Termbase([Concept([term for pair in some for term in terms(*pair)]) for some in pairs])


@pytest.fixture
def translation(tmp_path):
    def write(*pairs, languages=("en", "de")):
        with (tmp_path / "job.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([languages, *pairs])
        return tmp_path / "job.csv"

    return write


WIND = termbase(
    ("rotor blade", "Rotorblatt,*Flügel"),
    ("blade", "Klinge"),
    ("tower", "Turm"),
    ("hub", "Nabe,*Achse"),
    ("axis", "Achse"),
    ("sign in/VERB", "anmelden"),
    ("report/VERB", "melden"),
    ("main bearing", "vorderes Hauptlager"),
    ("encryption", "Verschlüsselung"),
)


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("Clean the rotor blades.", "Reinigen Sie die Rotorblätter."),
        ("The rotor blade tip is red.", "Die Rotorblattspitze ist rot."),
        ("Climb the steel tower.", "Besteigen Sie den Stahlturm."),
        ("The hub height is fixed.", "Die Nabenhöhe ist fest."),
        ("Check the rotor blade and fin.", "Prüfen Sie Rotor- und Leitblatt."),
        ("You have signed in.", "Sie haben sich angemeldet."),
        ("Please sign in now.", "Bitte melden Sie sich jetzt an."),
        ("Read the report first.", "Lesen Sie zuerst den Bericht."),
        ("Grease the main bearings.", "Fetten Sie die vorderen Hauptlager."),
        ("Encryption failed.", "Fehler beim Verschlüsseln."),
        ("The axis is level.", "Die Achse ist waagerecht."),
        ("Call `hub` for %(tower)s.", "Rufen Sie `hub` für %(tower)s auf."),
    ],
)
def test_a_right_translation_raises_no_alarm(translation, source, target):
    assert list(tl.check(translation((source, target)), WIND)) == []


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("The towers sway.", "Der Sturm tobt.", [("translation", "tower", "", "Turm")]),
        (
            "Clean the rotor blade.",
            "Reinigen Sie das Blatt.",
            [("translation", "rotor blade", "", "Rotorblatt")],
        ),
        ("He signed in.", "Er hat sich eingeloggt.", [("translation", "sign in", "", "anmelden")]),
        (
            "The tip is red.",
            "Die Flügelspitze ist rot.",
            [("forbidden", "Flügel", "Flügelspitze", "Rotorblatt")],
        ),
        ("Oil the hubs.", "Ölen Sie die Achsen.", [("forbidden", "Achse", "Achsen", "Nabe")]),
        (
            "Oil the tower's hubs.",
            "Ölen Sie die Achsen.",
            [("forbidden", "Achse", "Achsen", "Nabe"), ("translation", "tower", "", "Turm")],
        ),
    ],
)
def test_a_wrong_translation_is_found(translation, source, target, expected):
    found = tl.check(translation(("Start here.", ""), (source, target)), WIND)
    assert [finding[:4] for finding in found] == expected
    assert {finding[4:8] for finding in found} == {("job.csv", 2, target, source)}


@pytest.mark.parametrize(
    ("lang", "term", "right", "wrong"),
    [
        ("pl", "łopata wirnika", "Sprawdź stan łopaty wirnika.", "Sprawdź stan skrzydła."),
        ("fi", "potkuri", "Tarkista potkurin kunto.", "Tarkista siiven kunto."),
        ("it", "elica", "Controllare lo stato dell'elica.", "Controllare lo stato della pala."),
        ("sv", "rotorblad", "Kontrollera rotorbladsspetsen.", "Kontrollera vingen."),
        ("ru", "лопасть", "Проверьте состояние лопастей.", "Проверьте крыло."),
        ("hr", "lopatica", "Provjerite lopaticu.", "Provjerite krilo."),
        ("nl", "rotorblad", "Controleer de rotorbladtip.", "Controleer de wiek."),
    ],
)
def test_any_language_works_without_a_tagger(translation, lang, term, right, wrong):
    pairs = [("Check the rotor blade.", text) for text in (right, wrong)]
    listed = termbase(("rotor blade", term), languages=("en", lang))
    found = tl.check(translation(*pairs, languages=("en", lang)), listed)
    assert [finding.segment for finding in found] == [2]


def test_the_direction_that_a_table_is_read_in_is_named(translation, caplog):
    job = translation(("Ölen Sie die Achsen.", "Oil the hubs."), languages=("de", "en"))
    with caplog.at_level("INFO", "termlab"):
        tl.check(job, WIND)
    assert "checking de into en" in caplog.text
    assert [one.found for one in tl.check(job, WIND, source="en", target="de")] == ["Achsen"]


def test_a_finding_in_a_translated_document_names_that_document(tmp_path):
    (source := tmp_path / "en.txt").write_text("Read this first. Oil the hub every 20 days.")
    (target := tmp_path / "de.txt").write_text("Lesen Sie dies. Fetten Sie die Achse alle 20 Tage.")
    found = tl.check([source, target], WIND, source="en", target="de")
    assert [(one.found, one.source, one.segment) for one in found] == [("Achse", "de.txt", 2)]


def test_a_region_has_its_own_terms(translation):
    listed = termbase(("screen", "tela", "ecrã"), languages=("en", "pt-BR", "pt-PT"))
    job = translation(("Touch the screen.", "Toque no ecrã."), languages=("en", "pt-BR"))
    assert [finding.expected for finding in tl.check(job, listed)] == ["tela"]


def test_forbidden_terms_in_documents():
    listed = termbase(
        ("allowlist,*whitelist",),
        ("health check,*health-check,*healthcheck",),
        ("UNIX,*Unix",),
        ("pop-up,*Pop-up",),
        ("primary,*master",),
        ("master key",),
        ("operating system,*OS",),
    )
    text = (
        "Run the health checks on UNIX. Pop-up windows ask for the master key.\n"
        "We whitelisted two masters. A healthcheck runs on Unix, and os is a module."
    )
    assert [
        (one.found, one.expected, one.segment) for one in tl.check([text], listed, lang="en")
    ] == [
        ("whitelisted", "allowlist", 3),
        ("masters", "primary", 3),
        ("healthcheck", "health check", 4),
        ("Unix", "UNIX", 4),
    ]


def test_a_termbase_in_another_language_is_refused():
    with pytest.raises(tl.TermlabError, match="no terms in French"):
        tl.check(["Le moyeu est au centre du rotor."], WIND, lang="fr")


def test_spellings_are_counted_and_inflection_is_none():
    text = (
        "The DNS01 challenge is slow. Use DNS01 challenges, or a DNS-01 challenge. "
        "Open the keystore, both keystores or the key store. The key stored there is safe. "
        "A wind turbine has a wind-turbine blade. Push to GitHub, as GitHub is not Github."
    )
    found = [one for one in tl.check([text], lang="en") if one.rule == "spelling"]
    assert [(one.found, one.expected, one.note) for one in found] == [
        ("DNS-01", "DNS01", "DNS01: 2, DNS-01: 1"),
        ("key store", "keystore", "keystore: 2, key store: 1"),
        ("Github", "GitHub", "GitHub: 2, Github: 1"),
    ]


def test_abbreviations_that_are_never_spelled_out():
    text = (
        "WARNING NOTES\nA certificate signing request (CSR) goes to the ACME server in the EU. "
        "Send CSRs over TLS, as Transport Layer Security is NOT optional. ACME replies."
    )
    found = tl.check([text], lang="en")
    assert [(one.rule, one.term, one.segment, one.note) for one in found] == [
        ("abbreviation", "ACME", 2, "2 times")
    ]


def test_the_command_writes_findings_and_says_so_in_its_status(translation, tmp_path, capsys):
    listed = tmp_path / "client.csv"
    listed.write_text("en,de\ntower,Turm\n", "utf-8")
    job = translation(("=The tower sways.", "=Der Mast schwankt."))
    command = ["check", str(job), "--termbase", str(listed)]
    assert run(command) == 3
    assert "job.csv:1: “tower” is not translated as “Turm”" in capsys.readouterr().out
    for name in "found.jsonl", "found.xlsx":
        assert run([*command, "-o", str(tmp_path / name)]) == 3
    row = json.loads((tmp_path / "found.jsonl").read_text("utf-8"))
    assert (row["rule"], row["expected"], row["segment"]) == ("translation", "Turm", 1)
    sheet = pd.read_excel(tmp_path / "found.xlsx", engine="calamine")
    assert list(sheet.context) == ["=Der Mast schwankt."]
    for source in job, listed:
        assert run([*command, "-o", str(source)]) == 1
    assert run(["check", str(translation(("The tower.", "Der Turm."))), *command[2:]]) == 0


def test_a_table_of_records_is_no_translation():
    found = tl.check(tl.sample("womens-studies") / "abstracts.jsonl")
    assert "sentences" in found.checked


def test_a_term_that_is_translated_in_several_ways():
    found = tl.check(tl.sample("parallel") / "segments.tmx")
    assert {(*one[1:4], one.note) for one in found if one.rule == "translation"} == {
        ("nacelle", "Maschinenhaus", "Gondel", "Gondel: 3, Maschinenhaus: 2"),
        ("control cabinet", "Steuerschrank", "Schaltschrank", "Schaltschrank: 3, Steuerschrank: 2"),
    }


def test_documents_in_two_languages_are_not_half_checked(tmp_path):
    (tmp_path / "en.txt").write_text("The tower of the turbine sways in the wind. " * 9, "utf-8")
    (tmp_path / "de.txt").write_text("Der Mast der Anlage schwankt sehr, wenn es stürmt.", "utf-8")
    with pytest.raises(tl.TermlabError, match="--source and --target"):
        tl.check(tmp_path, WIND)


def test_forbidding_a_term_in_a_review_does_not_forbid_its_translation(tmp_path):
    review = tl.Review(tl.extract(["The mast sways."], lang="en", context=False), tmp_path / "r.db")
    review.decide("mast", translation="Turm", status="forbidden")
    for name in "terms.csv", "terms.xlsx", "terms.jsonl", "terms.tbx":
        review.export(tmp_path / name, target_lang="de")
        (concept,) = tl.read_termbase(tmp_path / name, lang="en", target="de")
        assert [term.is_forbidden for term in concept.terms] == [True, False]


def test_each_translation_is_read_once_and_namesakes_stay_apart(tmp_path, monkeypatch):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "job.csv").write_text("en,de\nThe tower.,Der Mast.\n", "utf-8")
    monkeypatch.setattr(memories, "read_units", reads := Mock(wraps=memories.read_units))
    assert [one.source for one in tl.check(tmp_path, WIND)] == ["a/job.csv", "b/job.csv"]
    assert reads.call_count == 2
