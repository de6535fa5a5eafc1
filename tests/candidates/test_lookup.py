import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import termlab as tl
from termlab.candidates import Phrases, TermIndex, count_candidates, find_in_text, uninflected
from termlab.corpus import Document
from termlab.languages import get_language
from termlab.tokens import tokenise

LANGUAGES = ("en", "de", "fr", "nl")


def assert_each_string_finds_its_row(counts):
    rows = np.arange(len(counts))
    terms, forms = counts.citation_forms(rows), counts.spellings(rows)
    assert len(set(terms)) == len(terms)
    assert (counts.find(terms) == rows).all()
    found = counts.find(form for some in forms for form in some)
    assert (found == np.repeat(rows, list(map(len, forms)))).all()


def test_each_string_of_the_samples_finds_its_row(abstracts):
    assert_each_string_finds_its_row(count_candidates(abstracts).wide)
    german = tl.read_corpus(tl.sample("brexit") / "articles")
    assert_each_string_finds_its_row(count_candidates(german).wide)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_string_of_real_corpora_finds_its_row(real_data, lang):
    paths = [*real_data.glob(f"gold/acter/{lang}/*/annotated/texts")]
    assert len(paths) == (0 if lang == "de" else 3)
    for path in [*paths, *real_data.glob(f"genres/{lang}/*.jsonl.gz")]:
        assert_each_string_finds_its_row(count_candidates(tl.read_corpus(path, lang=lang)).wide)


WORDS = "CO2 CO 2 aid aids AIDS Aids bearing bears key stored keystore mW MW the , . women's"


@given(st.lists(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=8), max_size=6))
def test_each_string_of_any_text_finds_its_row(lines):
    text = "\n".join(["The rotor turns.", *map(" ".join, lines)])
    assert_each_string_finds_its_row(count_candidates(tl.Corpus([Document(text)], "en")).wide)


@pytest.mark.parametrize(
    ("listed", "asked", "is_same"),
    [
        ("wind turbine", "Wind-Turbines", True),
        ("wind turbine", "WIND TURBINES", True),
        ("hearing aid", "HEARING AIDS", True),
        ("rotor", "ROTOR", True),
        ("NGO", "NGOs", True),
        ("nato", "NATO", True),
        ("AIDS", "aids", True),  # gold lists are often lower-cased
        ("AIDS", "aid", False),
        ("aid", "AIDS", False),
        ("aids", "AIDS", False),
        ("ram", "RAM", False),
        ("HTTP", "HTTPS", False),
        ("HTTPS", "HTTP", False),
        ("mW", "MW", False),
        ("MW", "mW", False),
        ("keystore", "key stored", False),
    ],
)
def test_what_the_same_term_is(listed, asked, is_same):
    assert (TermIndex.of([[listed]], "en").find([asked])[0] == 0) == is_same
    english = get_language("en")
    tokens = tokenise([f"Look at the {listed} here."], english)
    assert len(find_in_text([asked], tokens, english).phrase) == is_same


def test_an_acronym_does_not_hide_the_word_that_it_spells():
    text = ["The state pays aid to farms. Such aids are checked."]
    assert "aid" in tl.extract(text, lang="en", measure="frequency", known=["AIDS"]).terms
    assert "aid" not in tl.extract(text, lang="en", measure="frequency", known=["Aid"]).terms


def test_an_inflected_verb_is_no_part_of_a_compound():
    text = "The keystore is open. The key stored in the file is used. Open the key stores."
    counts = count_candidates(tl.read_corpus([text], lang="en")).wide
    assert set(counts.spellings(counts.find(["keystore"]))[0]) == {"keystore", "key stores"}


def test_voting_with_itself_keeps_every_row(abstracts):
    terms = tl.extract(abstracts, measure="vote")
    assert list(tl.vote([terms, terms])) == terms.terms


@pytest.mark.parametrize("measure", ["c-value", "mdp", "nc-value", "vote", "learned"])
@pytest.mark.parametrize("sample", ["womens-studies/abstracts.jsonl", "brexit/articles"])
def test_the_ranking_depends_on_the_text_alone(sample, measure):
    name, path = sample.split("/")
    corpus = tl.read_corpus(tl.sample(name) / path)

    def ranked(texts):
        terms = tl.extract(tl.Corpus(list(map(Document, texts)), corpus.lang), measure=measure)
        return terms.terms, terms.forms, terms.selected.sum()

    texts = [document.text for document in corpus]
    lines = "\n".join(texts).split("\n")
    random.Random(1).shuffle(lines)
    assert ranked(texts) == ranked(texts[::-1]) == ranked(lines) == ranked(["\n".join(lines)])


def test_quotations_have_the_keys_of_their_strings():
    text = """HEARING AIDS in İzmir help. The AIDS-related workers' rights cannot, e.g. C++ code.
        Dr. Li's U.S. wind-turbines give 1.5 MW, and IT systems give 3 mW."""
    counts = count_candidates(tl.read_corpus([text], lang="en")).wide
    forms, quoted = counts.quotations
    phrases = Phrases(counts.quote(forms.start, forms.start + forms.length), counts.language)
    for name in "exact_keys", "strict_keys", "has_space":
        assert list(getattr(quoted, name)) == list(getattr(phrases, name))
    assert list(quoted.keys(uninflected)) == list(phrases.keys(uninflected))
