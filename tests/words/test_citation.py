from dataclasses import replace

import numpy as np
import pytest

from termlab.languages import get_language
from termlab.tokens import TAG, tokenise
from termlab.words import Form, build_lexicon, citation_forms

CASES = [
    ("de", "erneuerbaren/A Energien", "erneuerbare Energie"),
    ("de", "Vereinigten/A Königreichs/P", "Vereinigtes Königreich"),
    ("de", "Vereinigten/A Staaten/P", "Vereinigte Staaten"),
    ("de", "Olympischen/A Spielen | Olympische/A Spiele", "Olympische Spiele"),
    ("de", "Neuen/A Ländern", "Neue Länder"),
    ("de", "Gestaltungen der/D Grenze", "Gestaltung der Grenze"),
    ("de", "harten/A Brexits", "harter Brexit"),
    ("de", "hohen/A Zöllen", "hoher Zoll"),
    ("de", "jungen/A Menschen", "junger Mensch"),
    ("de", "schnellere/A Termine | schnelleren/A Terminen", "schnellerer Termin"),
    ("de", "personenbezogenen/A Daten", "personenbezogene Daten"),
    ("de", "genauen/A Messdaten", "genaue Messdaten"),
    ("de", "Berliner/A Mauer", "Berliner Mauer"),
    ("de", "instationären/A Nachlaufwirbelmodellen", "instationäres Nachlaufwirbelmodell"),
    ("de", "das/D grüne/A Zertifikat", "grünes Zertifikat"),
    ("de", "EU-Ländern", "EU-Land"),
    ("de", "Maßnahmen", "Maßnahme"),
    ("fr", "énergies éoliennes/A", "énergie éolienne"),
    ("fr", "droits de/R l'/D homme", "droits de l'homme"),
    ("fr", "réseaux nationaux/A", "réseau national"),
    ("fr", "prix élevés/A", "prix élevé"),
    ("fr", "turbines à/R gaz modernes/A", "turbine à gaz moderne"),
    ("fr", "turbines à/R vapeur modernes/A", "turbine à vapeur moderne"),
    ("fr", "parcs d'/R éoliennes flottantes/A", "parc d'éoliennes flottantes"),
    ("fr", "Nations/P unies/A", "Nations unies"),
    ("fr", "pots-de-vin", "pot-de-vin"),
    ("fr", "expertise annuelles/A", "expertise annuelle"),
    ("fr", "le/D mors", "mors"),
    ("en", "clinical/A data", "clinical data"),
    ("en", "human/A rights", "human rights"),
    ("en", "women 's/S studies", "women's studies"),
    ("en", "United/P States/P", "United States"),
    ("en", "BRCA1/P mutations", "BRCA1 mutation"),
    ("en", "wind turbines | wind turbines | Wind/P Turbine/P", "wind turbine"),
    ("en", "angles of/R attack", "angle of attack"),
    ("en", "acquis | acquis | acquis", "acquis"),
    ("en", "windfarms", "windfarm"),
    ("en", "NGOs", "NGO"),
    ("en", "Windows/P", "Windows"),
    ("en", "cornea", "cornea"),
    ("en", "procfs", "procfs"),
    ("en", "Streptococcus/P pyogenes", "Streptococcus pyogenes"),
    ("en", "cytokines", "cytokine"),
    ("de", "tmpfs", "tmpfs"),
    ("de", "apt-cache", "apt-cache"),
    ("de", "Git-Repositories", "Git-Repositories"),
    ("de", "Kreiselpumpen", "Kreiselpumpe"),
    ("de", "Spannungsquelle", "Spannungsquelle"),
    ("de", "nosokomialen/A Infektionen", "nosokomiale Infektion"),
    ("de", "Brandschutzbeauftragte | Brandschutzbeauftragten", "Brandschutzbeauftragter"),
    ("de", "Versicherte | Versicherten | Versicherter", "Versicherter"),
    ("de", "Messgeräte", "Messgerät"),
    ("de", "Kund:innen | Kund*in | KundInnen | Kunden", "Kunde"),
    ("de", "Zahnärzt_innen | Zahnarzt", "Zahnarzt"),
    ("de", "LinkedIn/P", "LinkedIn"),
    ("fr", "salarié·e·s | salarié.e.s | salarié(e)s | salarié", "salarié"),
    ("fr", "conducteur·rice·s agréé·e·s/A", "conducteur agréé"),
    ("fr", "tutoriels", "tutoriel"),
    ("nl", "duurzame/A energieën", "duurzame energie"),
    ("nl", "dynamische/A modellen", "dynamisch model"),
    ("nl", "grote/A windparken", "groot windpark"),
    ("nl", "offshore/A windparken", "offshore windpark"),
    ("nl", "het/D witwassen", "witwassen"),
]


@pytest.mark.parametrize(("lang", "text", "expected"), CASES)
def test_citation_form(frequencies, lang, text, expected):
    lines = text.split(" | ")
    found = frequencies(lang, *lines)
    assert found.get(expected) == len(lines), found


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "ratified/V", "ratify"),
        ("en", "unused/V", "unused"),
        ("de", "typgenehmigt/V", "typgenehmigt"),
        ("de", "ratifiziert/V", "ratifizieren"),
        ("de", "bilateralen/A", "bilateral"),
        ("fr", "éoliennes/A", "éolien"),
        ("fr", "éoliennes", "éolienne"),
        ("nl", "duurzame/A", "duurzaam"),
        ("nl", "Europese/A", "Europees"),
    ],
)
def test_single_adjectives_and_verbs(frequencies, lang, text, expected):
    assert frequencies(lang, text, pattern="<ADJ|VERB|NOUN>") == {expected: 1}


def test_a_head_that_is_often_plural_needs_less_evidence(frequencies):
    found = frequencies("en", *["queer/A studies", "ball bearings"] * 3)
    assert {"queer studies", "ball bearing"} <= found.keys()


def test_a_head_that_the_corpus_seldom_has_in_the_singular(frequencies):
    found = frequencies("en", *["media", "bearings"] * 10, "digital/A media")
    assert found == {"media": 11, "digital media": 1, "bearing": 10}


def test_two_terms_do_not_share_a_form(frequencies):
    found = frequencies("nl", "kosten", "kosten", "kost/V", pattern="<NOUN|VERB>")
    assert sorted(found.values()) == [1, 2]


def test_another_language_takes_the_form_closest_to_its_lemmas():
    tokens = tokenise(["turbinas eólicas turbina eólica eólico"], spanish := get_language("es"))
    tags = np.array([TAG[name] for name in ("NOUN", "ADJ", "NOUN", "ADJ", "ADJ")], np.uint8)
    lexicon = build_lexicon(replace(tokens, tag=tags, lemma=np.array([2, 4, 2, 4, 4])), spanish)
    entry = lexicon.entry.tolist()
    phrase, word = [Form(entry[:2], 5), Form(entry[2:4], 1)], [Form(entry[:1], 5)]
    cited = citation_forms([phrase, word, word], lexicon)  # asked twice, a term keeps its form
    assert cited == ["turbina eólica", "turbina", "turbina"]
