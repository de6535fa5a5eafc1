import pytest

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
    ("fr", "le/D mors", "mors"),
    ("en", "clinical/A data", "clinical data"),
    ("en", "human/A rights", "human rights"),
    ("en", "women 's/S studies", "women's studies"),
    ("en", "United/P States/P", "United States"),
    ("en", "BRCA1/P mutations", "BRCA1 mutation"),
    ("en", "wind turbines | wind turbines | Wind/P Turbine/P", "wind turbine"),
    ("en", "angles of/R attack", "angle of attack"),
    ("en", "NGOs", "NGO"),
    ("en", "Windows/P", "Windows"),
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


def test_two_terms_do_not_share_a_form(frequencies):
    found = frequencies("nl", "kosten", "kosten", "kost/V", pattern="<NOUN|VERB>")
    assert sorted(found.values()) == [1, 2]
