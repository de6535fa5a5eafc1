from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from termlab.corpus import Document
from termlab.languages import BUILT_IN, get_language
from termlab.tokens import TAG, tag_documents, tokenise
from termlab.words import build_lexicon


@pytest.mark.parametrize(
    "heading", ["^WIND TURBINES", "^Wind/P Turbines/P", "^Wind turbines turn/V", "WIND TURBINES"]
)
@pytest.mark.parametrize("prose", [[], ["wind turbine"]])
def test_forced_capitals_change_neither_count_nor_case(frequencies, heading, prose):
    assert frequencies("en", heading, heading, *prose)["wind turbine"] == 2 + len(prose)


def test_capitals_that_belong_to_a_word_survive_a_heading(frequencies):
    found = frequencies("en", "^MRNA/P IN/R AFRICA/P", "mRNA", "^NATO/P")
    assert found == {"mRNA": 2, "Africa": 1, "NATO": 1}


def test_a_label_is_no_name(frequencies):
    found = frequencies("en", "Figure/P 3/NUM", "Figure/P 4/NUM", "figure", "Apollo/P 11/NUM")
    assert found == {"figure": 3, "Apollo": 1}


def test_german_headings(frequencies):
    found = frequencies(
        "de", "^NEUE/A MASSNAHMEN", "Maßnahme", "^Vereinigtes/A Königreich",
        "Vereinigten/A Königreich", "vereinigtes/A Europa/P", "^Arbeiten hilft/V", "arbeiten/V",
    )  # fmt: skip
    assert (found["neue Maßnahme"], found["Maßnahme"]) == (1, 2)
    assert (found["Vereinigtes Königreich"], found["Arbeit"]) == (2, 1)


def test_an_acronym_is_not_the_word_that_it_spells(frequencies):
    found = frequencies(
        "en", "hearing aids", "AIDS/P research", "AIDS/P", "^HEARING AIDS", "^AIDS RESEARCH",
        "^Aids help/V",
    )  # fmt: skip
    assert (found["AIDS"], found["aid"]) == (4, 2)  # one spelling is one term
    assert (found["AIDS research"], found["hearing aid"]) == (2, 2)


def test_an_acronym_that_spells_no_word_is_one_term_in_any_case(frequencies):
    assert frequencies("en", "SCADA/P", "SCADA/P", "Scada/P") == {"SCADA": 3}


def test_the_noun_bearing_is_not_bear(frequencies):
    found = frequencies("en", "bearing", "bearings", "bearing/V", "bears/V", pattern="<NOUN|VERB>")
    assert found["bearing"] == 3
    assert "bear" in found


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "distributed/A systems | distributed/V system | distributed/P system/P"),
        ("en", "machine learning | machine learning/V"),
        ("en", "wind turbines | wind-turbine | windturbine"),
        ("en", "rights-based/A approach | rights based/A approach"),
        ("en", "masses | mass"),
        ("en", "tumour cells | tumor cell"),
        ("de", "Vereinigten/P Königreich/P | Vereinigtes/A Königreich"),
        ("de", "Mitgliedsstaaten | Mitgliedstaat"),
        ("de", "Immissionsorte | Immissionsort"),
        ("nl", "beenhulp | beenhulpen | beenhulpen | beenhulpen/V"),
        ("de", "Prozeß | Prozesse"),
        ("de", "Abgeordneten | Abgeordneter | Abgeordnete"),
        ("fr", "énergie éolienne/A | énergies éoliennes"),
        ("fr", "puissance installée/A | puissances installées/V"),
        ("fr", "réglage de/R la/D tension | réglages de/R tension"),
        ("fr", "vitesse du/R vent | vitesse de/R vent"),
        ("fr", "Etats | État"),
    ],
)
def test_one_row(frequencies, lang, text):
    lines = text.split(" | ")
    longest = frequencies(lang, *lines, pattern="<ADJ|NOUN|PROPN|VERB>+(<ADP><DET>?<NOUN>)?")
    assert longest[max(longest, key=len)] == len(lines), longest


def test_a_taggers_lemmas_are_used():
    tokens = tokenise(["turbinas turbina"], spanish := get_language("es"))
    tokens = replace(tokens, tag=np.full(2, TAG["NOUN"], np.uint8), lemma=np.array([1, 1]))
    assert build_lexicon(tokens, spanish).lemmas == ["turbina", "turbina"]


@given(st.text("aeSENsİßÉ1-'. \n", max_size=40), st.sampled_from([*BUILT_IN.values()]))
def test_any_text_keeps_its_letters(text, language):
    tokens = tag_documents([Document(text)], language)
    lexicon = build_lexicon(tokens, language)
    written = [tokens.vocabulary[word].casefold() for word in tokens.word]
    assert [lexicon.words[entry].casefold() for entry in lexicon.entry] == written
    assert all(lexicon.bases)
