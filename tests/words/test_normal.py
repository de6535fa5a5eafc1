from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st
from simplemma.strategies import DefaultDictionaryFactory

from termlab.languages import BUILT_IN, get_language
from termlab.words import NORMALISATION, normal_forms
from termlab.words.dictionary import read_table

EXAMPLES = {
    "en": """women>woman bearings>bearing bearing>bearing building>building criteria>criterion
        data>data physics>physics wives>wife Wind-Turbines>wind-turbine NGOs>ngo was>was""",
    "de": """Energien>energie erneuerbaren>erneuerbar erneuerbarer>erneuerbar Arbeiter>arbeiter
        Rechner>rechner Ländern>land Vereinigten>vereinigt hohen>hoch Prozesse>prozess
        Soldaten>soldat Daten>daten System>system großen>gross EU-Staaten>eu-staat
        Nachlaufwirbelkräften>nachlaufwirbelkraft""",
    "fr": """éoliennes>éolienne nationaux>national nationales>national travaux>travail taux>taux
        pays>pays actives>actif marche>marche""",
    "nl": """duurzame>duurzaam modellen>model energieën>energie Europese>europees sociale>sociaal
        passieve>passief leden>lid tiphoekregelingen>tiphoekregeling""",
    "es": "energías>energía",
    "zu": "Amanzi>amanzi",
}
FINGERPRINTS = {
    "nominal-1": {
        "en": "2d2f18b0cf12",
        "de": "6ab3448dc56e",
        "fr": "b6e8b1e325da",
        "nl": "cf9f628579ba",
    }
}


@pytest.mark.parametrize("lang", EXAMPLES)
def test_only_nouns_and_adjectives_lose_their_inflection(lang):
    expected = dict(pair.split(">") for pair in EXAMPLES[lang].split())
    assert (
        dict(zip(expected, normal_forms([*expected], get_language(lang)), strict=True)) == expected
    )


@given(st.text("aeinrsßäéx-'1", max_size=14), st.sampled_from([*BUILT_IN]))
def test_letter_case_makes_no_difference(word, lang):
    assert len(set(normal_forms([word, word.upper(), word.title()], BUILT_IN[lang]))) == 1


@pytest.mark.parametrize("lang", BUILT_IN)
def test_normal_forms_change_only_with_their_name(lang):
    """Stored reference tables rest on them: rename NORMALISATION, and build the tables anew."""
    language = BUILT_IN[lang]
    listed = list(DefaultDictionaryFactory().get_dictionary(lang))
    sample = listed[:: len(listed) // 4000]
    words = [start + word for word in sample for start in ("", "zyx", "zyx-")]
    words += [word for _, word, _ in read_table("lemmas", language)]
    digest = sha256(" ".join(normal_forms(words, language)).encode()).hexdigest()
    assert digest[:12] == FINGERPRINTS[NORMALISATION][lang]
