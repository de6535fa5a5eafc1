import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from termlab.corpus import Document, clean, clean_line, decode, iter_documents, read_corpus
from termlab.corpus.cleaning import with_title
from termlab.corpus.decoding import BLOCK
from termlab.errors import TermlabError

GERMAN = (
    "Das Abkommen\n"
    "Die Gestaltung der Grenze zwischen Irland und Nordirland blieb bis zum Ende der Verhandlungen "
    "umstritten – auch weil das Vereinigte Königreich den Binnenmarkt verlassen wollte. Dr. Weber "
    "nannte das Austrittsabkommen am 31. Januar einen Erfolg der Europäischen Union.\n"
    "Folgen für den Handel\n"
    "Neue Zölle treffen vor allem kleine Unternehmen, deren Lieferketten über den Kanal führen."
)


@pytest.mark.parametrize("width", range(40, 101, 5))
def test_wrapped_text_is_restored(width):
    assert clean("\n\n".join(textwrap.fill(line, width) for line in GERMAN.split("\n"))) == GERMAN


@pytest.mark.parametrize(
    "text",
    [
        GERMAN,
        "wind turbine\nrotor blade\nhorizontal-axis wind turbine\nyaw drive\nhub",
        "The rotor turns in the wind.\nIt drives the main generator.\nThe brake stops it quickly.",
        "Check the following parts:\n- the blades of the rotor\n- the bolts of the tower\n- oil",
    ],
)
def test_lines_that_are_not_wrapped_stay(text):
    assert clean(text) == text


def test_wrapped_list_items_stay_apart():
    items = [
        "- Check the blades of the rotor for cracks and for ice on the leading edge of each one",
        "- Tighten the bolts of the tower with the torque that the maker gives for them",
    ]
    assert clean("\n".join(textwrap.fill(item, 45) for item in items)) == "\n".join(items)


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("It is the gene-\nrator that fails", "It is the generator that fails"),
        ("It is the gene\u00ad\nrator that fails", "It is the generator that fails"),
        ("An on-line and an on-\nline test", "An on-line and an on-line test"),
        ("It is a horizontal-\naxis turbine", "It is a horizontal-axis turbine"),
        ("It is the COVID-\n19 virus", "It is the COVID-19 virus"),
        ("Das ist ein Austritts-\nabkommen", "Das ist ein Austrittsabkommen"),
        ("Das ist die EU-\nKommission", "Das ist die EU-Kommission"),
        ("Das ist die Ein-\nund Ausfuhr", "Das ist die Ein- und Ausfuhr"),
        ("Het is de in-\nen uitvoer", "Het is de in- en uitvoer"),
    ],
)
def test_hyphens_at_line_ends(broken, whole):
    assert clean(broken) == clean_line(broken) == whole


def test_look_alikes_become_plain():
    odd = "\ufeff“The ﬁrst\u00a0café’s co\u00adop\u200beration\tis non\u2011stop\x1b[0m”\ud800"
    plain = '"The first café\'s cooperation is non-stop"'
    assert clean(odd) == clean(unicodedata.normalize("NFD", odd)) == plain


@given(st.text(st.sampled_from("ab A.-,\n\r\t\u00ad\u00a0\u200b\u0301•1") | st.characters()))
def test_clean_text_has_only_single_spaces_and_breaks(text):
    cleaned = clean(text)
    assert cleaned.replace("\n", "").isprintable()
    assert not cleaned or all(
        line and line == " ".join(line.split()) for line in cleaned.split("\n")
    )


@pytest.mark.parametrize("text", ["It blows.", "Wind\nIt blows.", "Wind. It blows."])
def test_a_title_is_the_first_line_once(text):
    assert with_title("Wind", text) == "Wind\nIt blows."


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_any_unicode_decodes(text):
    assert {decode(text.encode(name)) for name in ("utf-8", "utf-8-sig", "utf-16")} == {text}


@pytest.mark.parametrize("text", ["é", "Café", "Größe: 5 €", "l’énergie éolienne", "à côté"])
def test_short_windows_text_decodes(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "mac-roman", "cp850"])
def test_rarer_encodings_are_found(encoding):
    assert decode(GERMAN.replace("–", "-").encode(encoding)) == GERMAN.replace("–", "-")


def test_mixed_encodings_are_refused_not_garbled():
    with pytest.raises(TermlabError, match="partly UTF-8"):
        decode("Größe ".encode() + "Größe".encode("cp1252"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_an_accent_far_into_a_file_or_on_a_block_boundary(encoding):
    for text in "a" * (BLOCK - 1) + "é and é", "a" * (BLOCK + 9) + " café":
        is_same = decode(text.encode(encoding)) == text
        assert is_same


def test_a_huge_file_streams_in_whole_paragraphs(write):
    path = write("huge.txt", (GERMAN + "\n\n") * 25_000)
    pieces = list(iter_documents(path))
    (whole,) = read_corpus(path)
    assert len(pieces) > 1
    assert {piece.source for piece in pieces} == {"huge.txt"}
    assert len({"\n".join(piece.text for piece in pieces), whole.text}) == 1
    assert set(whole.text.split("\n")) == set(GERMAN.split("\n"))


def test_a_broken_word_is_joined_in_text_that_is_not_wrapped():
    assert (
        clean("The wind tur-\nbine turns.\nIt is tall.") == "The wind turbine turns.\nIt is tall."
    )


@pytest.mark.parametrize("width", range(30, 101, 7))
def test_a_heading_that_fills_its_line_stays_apart(width):
    text = "Folgen des Austritts für den Handel mit Waren\n" + GERMAN.split("\n")[1]
    assert clean("\n".join(textwrap.fill(line, width) for line in text.split("\n"))) == text


@pytest.mark.parametrize(
    "wrapped",
    [
        "Wir untersuchen den Transport der Ladung in organischen\nSolarzellen aus Polymeren.",
        "It is a test of the state-of-\nthe-art rotor.",
        "Es geht um die europäisch-\natlantische Ordnung.",
    ],
)
def test_two_lines_are_enough(wrapped):
    assert clean(wrapped) == wrapped.replace("-\n", "-").replace("\n", " ")


def test_long_terms_of_one_length_stay_apart():
    terms = "horizontal-axis wind turbine\nvertical-axis wind turbine\ndoubly fed induction machine"
    assert clean(terms) == terms


@pytest.mark.parametrize("mark", "'’‘ʼ´`′")
def test_any_apostrophe(mark):
    text = "The pilot's seat and the owner's `manual`s"
    assert clean(text.replace("'", mark)) == clean_line(text.replace("'", mark)) == text


@pytest.mark.parametrize(
    "placeholder",
    [
        "%s", "%1$s", "%(count)d", "%.2f", "%1", "%@", "%APP%", "%s-based", "%{n}", "<name>",
        "{0}", "{}", "{0}th", "{file_name}", "{size:.1f}", "{{ user.name }}", "{% endif %}",
        "${user}", "$HOME", "$(NAME)",
    ],
)  # fmt: skip
def test_placeholders_are_not_prose(placeholder):
    text = f"Send {placeholder} jobs."
    assert Document(clean(text)).prose == f"Send {'_' * len(placeholder)} jobs."


@pytest.mark.parametrize(
    "text",
    ["R&D at AT&T, p&l", "5%ige Lösung, 20%des, 5 % of $5", "p<0.05 and x>1", "a {set of words}"],
)
def test_prose_that_resembles_placeholders_stays(text):
    assert Document(clean(text)).prose == text


@pytest.mark.parametrize("encoding", ["mac-roman", "cp1252"])
@pytest.mark.parametrize("word", ["Nabenhöhe", "Prüfung", "Gerät"])
def test_one_accent_in_a_long_text(encoding, word):
    text = "Der Rotor treibt den Generator an, und der Turm steht fest. " * 900 + f"Die {word} da."
    assert decode(text.encode(encoding)) == text
