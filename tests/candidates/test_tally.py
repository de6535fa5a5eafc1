from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import termlab as tl
from termlab.candidates import (
    MAX_WORDS,
    add_tallies,
    normal_keys,
    shards,
    tally_sequences,
    term_keys,
)
from termlab.languages import get_language
from termlab.tokens import tokenise

ENGLISH = get_language("en")
lines = st.lists(st.sampled_from(["ion", "nation", "gas", "of"]), min_size=1, max_size=9)


def tally(texts):
    tokens = tokenise(texts, ENGLISH)
    return tally_sequences(tokens, normal_keys(tokens, ENGLISH))


@given(st.lists(lines, min_size=1, max_size=6))
def test_tallies_add_up_to_a_naive_count(lines):
    expected = Counter(
        " ".join(words[start : start + length])
        for words in lines
        for length in range(1, MAX_WORDS + 1)
        for start in range(len(words) - length + 1)
    )
    total = add_tallies([tally([" ".join(words)]) for words in lines])
    found = dict(zip(total.keys, total.counts, strict=True))
    assert found == dict(zip(term_keys(expected, "en"), expected.values(), strict=True))
    assert total.size == sum(map(len, lines))


def test_a_hyphen_between_digits_is_no_spelling_variant():
    assert len(set(term_keys(["IL-2", "IL2", "IL 2"], "en"))) == 1
    assert len(set(term_keys(["type 1-2", "type 12"], "en"))) == 2


def test_keys_never_change():
    """Stored reference tables depend on them."""
    base = 0x9E3779B97F4A7C15
    key = sum(ord(letter) * base**place for place, letter in enumerate("windturbine")) % 2**64
    assert term_keys(["wind turbine"], "en") == np.uint64(key)


@pytest.mark.parametrize("characters", [300, 9000])
@pytest.mark.parametrize("measure", ["c-value", "flr", "uc", "mdp"])
def test_any_sharding_gives_the_ranking_of_the_whole(
    abstracts, other_fields, monkeypatch, measure, characters
):
    corpus = tl.Corpus(abstracts.documents[:25], "en")
    whole = tl.extract(corpus, measure=measure, reference=other_fields)
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", characters)
    sharded = tl.extract(corpus, measure=measure, reference=other_fields)
    assert sharded.entries(examples=True) == whole.entries(examples=True)
