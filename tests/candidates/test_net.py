import numpy as np
import pytest

import termlab as tl
from termlab.candidates import wide_spans
from termlab.languages import get_language
from termlab.tokens import tag_documents


@pytest.fixture(scope="module")
def caught(tagged):
    def cast(text):
        english = get_language("en")
        tokens = tag_documents(tagged(text).documents, english)
        words = [tokens.vocabulary[word] for word in tokens.word]
        spans = np.argwhere(wide_spans(tokens, english)).tolist()
        return {" ".join(words[start : start + extra + 1]) for start, extra in spans}

    return cast


@pytest.mark.parametrize(
    "text",
    [
        "aerodynamic/ADJ",
        "bribe/VERB",
        "criminally/ADV",
        "underarm/ADP",  # a tagger's slip
        "doubly/ADV fed/VERB induction generator",
        "type 2/NUM diabetes",
        "énergie éolienne/ADJ",
        "Gestaltung der/DET Grenze",
        "gaz à/ADP effet de/ADP serre",
    ],
)
def test_it_holds(caught, text):
    assert " ".join(word.partition("/")[0] for word in text.split()) in caught(text)


def test_no_span_ends_in_a_function_word_or_crosses_punctuation(caught):
    found = caught("the/DET speed of/ADP wind ,/PUNCT rotor 12/NUM\nblade")
    assert found == {"speed", "wind", "speed of wind", "rotor", "rotor 12", "blade"}


def test_it_holds_the_sample_s_gold_terms_with_few_candidates(abstracts):
    counts = tl.extract(abstracts, measure="c-value").counts.wide
    gold = tl.read_terms(tl.sample("womens-studies") / "gold.tsv")
    assert (counts.find(gold) >= 0).mean() > 0.95
    assert len(counts) < 0.7 * len(counts.tokens)  # a short text repeats little


def test_a_large_corpus_keeps_a_phrase_outside_the_pattern_only_if_it_recurs(tagged, monkeypatch):
    text = "type 2/NUM diabetes ./PUNCT " * 2 + "phase 3/NUM trial ./PUNCT bribe/VERB rotor blade"
    phrases = ["type 2 diabetes", "phase 3 trial", "bribe", "rotor blade"]

    def frequencies():
        wide = tl.extract(tagged(text), measure="c-value").counts.wide
        return np.append(wide.frequency, 0)[wide.find(phrases)].tolist()

    assert frequencies() == [2, 1, 1, 1]
    monkeypatch.setattr("termlab.candidates.counts.LARGE_CORPUS", 5)
    assert frequencies() == [2, 0, 1, 1]
