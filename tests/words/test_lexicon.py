import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import termlab as tl
from termlab.corpus import Document
from termlab.languages import BUILT_IN, get_language
from termlab.tokens import TAG, tag_documents, tokenise
from termlab.words import build_lexicon, normal_forms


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


@pytest.mark.parametrize("words", ["CAT cat", "RAM ram", "IT it", "mA MA", "https http"])
def test_words_that_are_two_terms(frequencies, words):
    lines = words.split()
    assert frequencies("en", *lines) == dict.fromkeys(lines, 1)


def test_an_ordinary_word_in_capitals_is_that_word(frequencies):
    assert frequencies("en", "valve", "valve", "VALVE") == {"valve": 3}


def test_technical_words_are_nouns():
    text = "The A/D converter runs Vue.js and F#. It coats copper(II) oxide at 5mm/s."
    terms = tl.extract([text], lang="en", measure="c-value").terms
    assert {"A/D converter", "Vue.js", "F#", "copper(II) oxide"} <= set(terms)
    assert "5mm/s" not in terms


def test_inclusive_spellings_have_the_contrast_of_the_plain_word():
    assert normal_forms(["Kund:innen", "Kunden"], BUILT_IN["de"]) == ["kunde"] * 2
    assert normal_forms(["élu·e·s", "élus"], BUILT_IN["fr"]) == ["élu"] * 2


def test_prose_in_capitals_gets_its_usual_case():
    text = "The horse's hind legs find a way to walk along the wall of the NATO camp."
    lexicon = build_lexicon(tag_documents([Document(text.upper())], BUILT_IN["en"]), BUILT_IN["en"])
    expected = "the horse 's hind legs find a way to walk along the wall of the NATO camp ."
    assert [lexicon.words[entry] for entry in lexicon.entry] == expected.split()


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("en", "a the Figure figure 3 systems Systems SYSTEMS mRNA MRNA miRNA miRna rated ( : ."),
        ("de", "das eine den Filter Filtern FILTER neue Neue neuen Teil Teile 3 : ."),
        ("fr", "le la un mors Mors prix élevés éolienne Éoliennes de 3 ."),
    ],
)
@pytest.mark.parametrize("seed", range(10))
def test_a_line_is_analysed_alike_in_any_order_and_file(lang, words, seed):
    generator, language = random.Random(seed), BUILT_IN[lang]
    lines = [
        " ".join(generator.choices(words.split(), k=generator.randint(1, 4))) for _ in range(40)
    ]

    def analysis(texts):
        lexicon = build_lexicon(tag_documents(list(map(Document, texts)), language), language)
        return sorted(
            (lexicon.words[at], lexicon.tags[at], lexicon.lemmas[at], lexicon.gender(at))
            for at in lexicon.entry
        )

    assert analysis(lines) == analysis(["\n".join(generator.sample(lines, len(lines)))])


def test_a_word_of_any_length_is_read(frequencies):
    """Work that is quadratic in a word's length would not finish."""
    word = "Wasser" * 100_000 + "beauftragten"
    assert frequencies("de", word, "Rohre") == {"Rohr": 1}
    assert normal_forms([word], BUILT_IN["de"])[0].startswith("wasser")
