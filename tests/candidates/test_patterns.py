import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.chunk.regexp import tag_pattern2re_pattern
from regex import fullmatch

import termlab as tl
from termlab import TermlabError
from termlab.candidates import MAX_WORDS, TagPattern
from termlab.languages import get_language
from termlab.tokens import tag_documents

PATTERNS = [
    "<ADJ|NOUN|PROPN>*<NOUN|PROPN>",
    "<NOUN>(<ADP><DET>?<NOUN>)+",
    "<A.*>{1,2}<NOUN>|<DET>",
    "(<NOUN>|<ADJ><NOUN>)<.*>?",
]


@pytest.fixture(scope="module")
def matches(tagged):
    def find(pattern, text):
        grid = TagPattern(pattern).match(tag_documents(tagged(text).documents, get_language("en")))
        return {(start, start + extra + 1) for start, extra in np.argwhere(grid).tolist()}

    return find


@given(
    st.sampled_from(PATTERNS),
    st.lists(st.sampled_from(["ADJ", "NOUN", "ADP", "DET", "PROPN"]), min_size=1, max_size=12),
)
def test_patterns_match_as_in_nltk(matches, pattern, tags):
    expected = {
        (a, b)
        for a in range(len(tags))
        for b in range(a + 1, min(len(tags), a + MAX_WORDS) + 1)
        if fullmatch(tag_pattern2re_pattern(pattern), "".join(f"<{tag}>" for tag in tags[a:b]))
    }
    assert matches(pattern, " ".join(f"w/{tag}" for tag in tags)) == expected


def test_a_slot_can_restrict_its_word(matches):
    assert matches("<NOUN><ADP=of|for><NOUN>", "rule Of/ADP law in/ADP force") == {(0, 3)}


def test_a_whole_chunk_rule_is_understood(matches):
    assert matches("NP: {<ADJ> <NOUN>}", "a/DET red/ADJ fox") == {(1, 3)}


def test_punctuation_never_matches(matches):
    assert matches("<.*>+", "wind ,/NOUN sun") == {(0, 1), (2, 3)}


@pytest.mark.parametrize(
    "pattern",
    ["NOUN+", "<NOUN", "(<NOUN>", "<NN>+", "<ADJ|NUON>", "*<NOUN>", "<>", "<NOUN=(>", " "],
)
def test_a_bad_pattern_gets_a_working_one(pattern):
    with pytest.raises(TermlabError, match=r"bad pattern .* one that works is"):
        TagPattern(pattern)


def test_a_repeat_inside_a_repeat_ends(monkeypatch):
    text = ["Die Donaudampfschifffahrtsgesellschaftskapitänswitwe prüft die Festigkeit."]
    ranking = tl.extract(text, lang="de", measure="frequency", pattern=r"<NOUN=(\w+)+keit>")
    assert ranking.terms == ["Festigkeit"]
    monkeypatch.setattr("termlab.candidates.patterns.SECONDS", 0.05)
    with pytest.raises(tl.TermlabError, match="takes too long"):
        tl.extract(text, lang="de", measure="frequency", pattern=r"<NOUN=(\w|\w\w|\w)+\1\d>")
