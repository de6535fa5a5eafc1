"""Abbreviations that the text defines, found by the rule of Schwartz and Hearst (2003)."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termlab.arrays import Array, column, run_starts, shifted
from termlab.tokens import Tokens

LONGEST_ABBREVIATION = 10


class Definitions(NamedTuple):
    """One entry per definition, as positions of tokens."""

    short: Array
    start: Array
    """Of the long form."""
    end: Array


def find_definitions(tokens: Tokens) -> Definitions:
    """Find "long form (LF)" and "LF (long form)".

    The abbreviation's letters must stand in the long form in their order, the first at its start.
    """
    vocabulary, word = tokens.vocabulary, tokens.word
    opens = np.flatnonzero(column("(".__eq__, vocabulary)[word][1:-2]) + 1
    closes = column(frozenset(");,").__contains__, vocabulary)[word]
    starts_run = run_starts(tokens.sentence) | ~tokens.is_word | ~shifted(tokens.is_word, -1)
    bounds = np.append(np.flatnonzero(starts_run), [len(word)])  # of the runs of words
    before = bounds[np.searchsorted(bounds, opens) - 1]
    after = bounds[np.searchsorted(bounds, opens + 1, side="right")]
    kept = closes[after.clip(max=len(word) - 1)] & (after < len(word)) & tokens.is_word[opens - 1]

    def stands_for(short: int, start: int, end: int) -> int:
        words = word[max(start, end - LONGEST_ABBREVIATION - 5) : end].tolist()
        return _long_form_length(vocabulary[word[short]], [vocabulary[index] for index in words])

    found = []
    for bracket, first, last in np.column_stack([opens, before, after])[kept].tolist():
        if last == bracket + 2 and (length := stands_for(bracket + 1, first, bracket)):
            found.append((bracket + 1, bracket - length, bracket))
        elif stands_for(bracket - 1, bracket + 1, last) == last - bracket - 1:
            found.append((bracket - 1, bracket + 1, last))
    return Definitions(*np.array(found, np.int64).reshape(-1, 3).T)


def _long_form_length(short: str, words: list[str]) -> int:
    """Return how many of the last words the abbreviation stands for, or 0."""
    has_capitals = short != short.lower() and not short[1:].islower()
    letters = _letters(short.removesuffix("s") if has_capitals else short)
    if not 2 <= len(letters) <= LONGEST_ABBREVIATION or not letters[0].isalpha():
        return 0
    spelled = list(map(_letters, words[-min(len(letters) + 5, 2 * len(letters)) :]))
    if "".join(word[:1] for word in spelled[-len(letters) :]) == letters:
        return len(letters)
    for length in range(1, len(spelled) + 1) if has_capitals else ():
        text = "".join(spelled[-length:])
        rest = iter(text[1:])
        if text[:1] == letters[0] and all(letter in rest for letter in letters[1:]):
            repeats_it = any(short in word for word in words[-length:])
            return 0 if repeats_it or len(text) < len(letters) + 3 else length
    return 0


@lru_cache(maxsize=1 << 14)
def _letters(word: str) -> str:
    """Return the letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.lower())))
