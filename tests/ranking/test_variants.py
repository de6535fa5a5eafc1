import numpy as np
import pytest

import termlab as tl
from termlab.ranking.variants import find_variants

GERMAN = """Das Austrittsabkommen gilt seit heute. Wir lesen das Abkommen über den Austritt.
Ein Handelsabkommen fehlt noch. Die Europäische Union (EU) will eine Grenzkontrolle.
Die Kontrolle der Grenze ist teuer."""
ENGLISH = """We measured the wind speed. The speed of wind is high. The rotor speed is low.
It is a wind turbine (WT). The turbine design is new. We tested the design turbine."""


def linked(text, lang, term):
    ranking = tl.extract(tl.read_corpus([text], lang=lang), measure="c-value")
    variants = find_variants(ranking.counts, ranking.row(term))
    names = ranking.counts.citation_forms(np.array([variant.row for variant in variants], int))
    return {name: variant.relation for name, variant in zip(names, variants, strict=True)}


def test_a_compound_has_its_twin_its_parts_and_its_siblings():
    assert linked(GERMAN, "de", "Austrittsabkommen") == {
        "Abkommen über den Austritt": "phrasal twin",
        "Abkommen": "part",
        "Austritt": "part",
        "Handelsabkommen": "same head",
    }


@pytest.mark.parametrize(
    ("term", "other", "relation"),
    [
        ("Kontrolle der Grenze", "Grenzkontrolle", "phrasal twin"),
        ("Grenze", "Grenzkontrolle", "compound"),
        ("Abkommen", "Handelsabkommen", "compound"),
        ("EU", "Europäische Union", "long form"),
        ("Europäische Union", "EU", "abbreviation"),
    ],
)
def test_links_run_both_ways(term, other, relation):
    assert linked(GERMAN, "de", term)[other] == relation


def test_a_permutation_keeps_the_head():
    assert linked(ENGLISH, "en", "wind speed") == {
        "speed of wind": "permutation",
        "speed": "same head",
        "rotor speed": "same head",
    }
    assert "design turbine" not in linked(ENGLISH, "en", "turbine design")
