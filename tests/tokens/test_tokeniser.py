import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from termlab.arrays import run_starts
from termlab.languages import BUILT_IN, get_language
from termlab.tokens import join_tokens, tokenise

PIECES = [*"aéß中😀E3 \n.,'-(@/", "'s", "n't", "l'", "-il", "etc.", "The", " D. ", "www.", "\u0301"]
TEXTS = st.lists(st.lists(st.sampled_from(PIECES)).map("".join) | st.text(), max_size=4)
LANGUAGES = st.sampled_from([*BUILT_IN.values(), get_language("es")])


def written(tokens):
    return [tokens.vocabulary[word] for word in tokens.word]


def split(text, lang):
    """Return the tokens with spaces between them, and a bar between sentences."""
    tokens = tokenise([text], get_language(lang))
    words = zip(written(tokens), run_starts(tokens.sentence), strict=True)
    return " ".join("| " * int(starts) + word for word, starts in words).removeprefix("| ")


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "IL-2, BRCA1 and 1,25-dihydroxy", "IL-2 , BRCA1 and 1,25-dihydroxy"),
        ("en", "C++ R&D grew 3.5% (and/or more).", "C++ R&D grew 3.5 % ( and / or more ) ."),
        ("en", "The U.S. Army, e.g. Fig. 3", "The U.S. Army , e.g. Fig. 3"),
        ("en", "in the U.S. The rest", "in the U.S. | The rest"),
        ("en", "Strains like E. coli grow", "Strains like E. coli grow"),
        ("en", "It lacks vitamin D. The rest", "It lacks vitamin D . | The rest"),
        ("en", "with hepatitis B. Patients", "with hepatitis B . | Patients"),
        ("en", "We give vitamin D.", "We give vitamin D ."),
        ("en", "by J. Smith and George W. Bush", "by J. Smith and George W. Bush"),
        ("en", "Women's groups don't", "Women 's groups do n't"),
        ("en", 'He said "no." Then\nheading', 'He said " no . " | Then | heading'),
        ("en", "It was 12. Results", "It was 12 . | Results"),
        ("en", "(https://a.org/x?y=1), a.b@c.de.", "( https://a.org/x?y=1 ) , a.b@c.de ."),
        ("de", "Wind- und Solarparks, z. B. Anlagen", "Wind- und Solarparks , z. B. Anlagen"),
        ("de", "am 3. Mai, im 19. Jahrhundert", "am 3. Mai , im 19. Jahrhundert"),
        ("de", "vom Typ 2. Kinder", "vom Typ 2 . | Kinder"),
        ("de", "mit Vitamin D. Kinder", "mit Vitamin D . | Kinder"),
        ("fr", "A-t-il l'énergie ? Peut-on", "A -t-il l' énergie ? | Peut -on"),
        ("fr", "aujourd'hui, un rendez-vous", "aujourd'hui , un rendez-vous"),
        ("nl", "auto's, bijv. in- en uitvoer", "auto's , bijv. in- en uitvoer"),
    ],
)
def test_tokens_and_sentences(lang, text, expected):
    assert split(text, lang) == expected


WHOLE = {
    "en": "UDP/IP A/D I/Os HTTP/2 GNU/Linux PI3K/AKT/mTOR IPv4/IPv6 CRISPR/Cas9 mg/kg/day m/s² "
    ".NET ASP.NET Vue.js H.264 X.509-based F# PKCS#11 copper(II) Ca(OH)2 dB(A) benzo(a)pyrene",
    "de": "U/min DC/AC-Wandler Eisen(III)-oxid Leser:innen Leser*in Leser_innen Leser/-innen "
    "Leser(innen) Bürger:innenrat Beauftragte:r",
    "fr": "tr/min élu·e élu·e·s élu.e.s élu·es élu(e)s élu(e)(s) élu-e-s acteur·rice·s",
}


@pytest.mark.parametrize(
    ("lang", "word"), [(lang, word) for lang, words in WHOLE.items() for word in words.split()]
)
def test_symbols_inside_a_word(lang, word):
    assert split(f"({word}), {word}.", lang) == f"( {word} ) , {word} ."


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        *(("en", text) for text in (
            "and / or", "AND / OR", "his / her", "input / output", "INPUT / OUTPUT", "12 / 03 / 20",
            "DD / MM / YYYY", "/ etc / API / V2", "API / V2 / users", "ends . Then", "ends . then",
            "ends . 12", "valve ( s )", "turbine ( WT )", "issue # 12",
        )),
        ("de", "außen / innen"), ("de", "Hinweis : innerhalb"), ("fr", "fin . le"),
        ("nl", "t / m"),
    ],
)  # fmt: skip
def test_symbols_between_words(lang, text):
    assert split(text.replace(" ", ""), lang) == text


def test_a_polymer_is_one_word():
    tokens = tokenise(["Films of poly(vinyl alcohol) (or starch) tear."], BUILT_IN["en"])
    assert written(tokens)[2:5] == ["poly(vinyl alcohol)", "(", "or"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("the workers' rights", "the workers ' rights"),
        ("workers' and peasants' rights", "workers ' and peasants ' rights"),
        ("the 'wind farms' debate", "the wind farms debate"),
        ("it is the workers'.", "it is the workers"),
        ("pre- and post-war, www.a.org a@b.org", "and post-war"),
    ],
)
def test_what_can_be_part_of_a_term(text, words):
    tokens = tokenise([text], BUILT_IN["en"])
    assert np.array(written(tokens))[tokens.is_word].tolist() == words.split()


@given(TEXTS, LANGUAGES)
def test_offsets_point_at_the_tokens_and_nothing_is_lost(texts, language):
    tokens = tokenise(texts, language)
    places = zip(tokens.document, tokens.offset, tokens.end, strict=True)
    assert [texts[document][start:end] for document, start, end in places] == written(tokens)
    assert "".join(written(tokens)) == "".join(c for c in "".join(texts) if c > " ")
    assert run_starts(tokens.sentence)[run_starts(tokens.document)].all()


@given(TEXTS, LANGUAGES)
def test_a_text_is_split_alike_alone_and_among_others(texts, language):
    whole = tokenise(texts, language)
    joined = join_tokens([tokenise([text], language) for text in ["", *texts]])
    assert written(joined) == written(whole)
    assert np.array_equal(joined.sentence, whole.sentence)
    assert np.array_equal(joined.is_word, whole.is_word)


@pytest.mark.parametrize(
    "unit", ["a", "a.", "a-", "a@", "a'", "1.", "+", ".)", "www.(", "a@b-", "A/", "poly("]
)
def test_long_junk_is_split_whole(unit):
    """A pattern that is quadratic in a chunk's length would not finish."""
    junk = unit * (60_000 // len(unit)) + "ab"
    assert "".join(written(tokenise([junk], BUILT_IN["en"]))) == junk
