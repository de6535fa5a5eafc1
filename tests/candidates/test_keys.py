import numpy as np

from termlab.arrays import BLOCK
from termlab.candidates import SpanKeys
from termlab.candidates.keys import BASE

WORDS = ["wind", "", "turbine", "é", "x" * 80]


def polynomial(text):
    return sum(ord(letter) * pow(BASE, n, 2**64) for n, letter in enumerate(text)) % 2**64


def test_a_key_is_the_polynomial_of_its_letters_across_the_borders_of_blocks():
    word = np.random.default_rng(0).integers(len(WORDS), size=BLOCK + 2)
    span_keys, start = SpanKeys.of_words(WORDS, word), np.arange(len(word) - 2)
    keys = span_keys(np.append(0, start), 3)[1:]
    for at in 0, BLOCK - 2, BLOCK - 1:
        assert keys[at] == polynomial("".join(WORDS[index] for index in word[at : at + 3]))
    of_three = [spans for _, length, spans in span_keys.every_span(4) if length == 3]
    assert np.concatenate(of_three).tolist() == keys.tolist()
