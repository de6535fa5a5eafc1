"""Abbreviations that the text defines, found by the rule of Schwartz and Hearst (2003)."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termlab.arrays import Array, run_starts, shifted
from termlab.tokens import FUNCTION_TAGS, Tokens, has_tag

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
    is_bracket, closes, joins = (
        tokens.marks(frozenset(signs).__contains__) for signs in ("(", ");,", ",&/")
    )
    opens = np.flatnonzero(is_bracket & tokens.beside(tokens.is_word, -1))
    opens_sentence = run_starts(tokens.sentence)
    starts = np.flatnonzero(opens_sentence | ~shifted(tokens.is_word | joins, -1))
    ends = np.append(np.flatnonzero(opens_sentence | ~tokens.is_word), [len(word)])
    before = starts[np.searchsorted(starts, opens) - 1]
    after = ends[np.searchsorted(ends, opens, side="right")]
    kept = np.append(closes & ~opens_sentence, [False])[after] & (after > opens + 1)
    kept &= ~shifted(tokens.marks(str.isdigit), 1)[opens]
    is_minor = has_tag(tokens.tag, FUNCTION_TAGS) | ~tokens.is_word

    def stands_for(short: int, start: int, end: int) -> int:
        span = slice(max(start, end - LONGEST_ABBREVIATION - 5), end)
        words = [vocabulary[index] for index in word[span].tolist()]
        return _long_form_length(vocabulary[word[short]], words, is_minor[span].tolist())

    def initial(token: int) -> str:
        return _letters(vocabulary[word.item(token)])[:1]

    found = []
    for bracket, first, last in np.column_stack([opens, before, after])[kept].tolist():
        if last == bracket + 2 and (length := stands_for(bracket + 1, first, bracket)):
            found.append((bracket + 1, bracket - length, bracket))
        elif (
            initial(bracket - 1) == initial(bracket + 1)
            and stands_for(bracket - 1, bracket + 1, last) == last - bracket - 1
        ):
            found.append((bracket - 1, bracket + 1, last))
    return Definitions(*np.array(found, np.int64).reshape(-1, 3).T)


def _long_form_length(short: str, words: list[str], is_minor: list[bool]) -> int:
    """Return how many of the last words the abbreviation stands for, or 0.

    Minor words and signs, such as "and", "of" and a comma, may go without a letter.
    """
    has_capitals = short != short.lower() and not short[1:].islower()
    letters = _letters(short.removesuffix("s") if has_capitals else short)
    if not 2 <= len(letters) <= LONGEST_ABBREVIATION or not letters[0].isalpha():
        return 0
    spelled = list(map(_letters, words))
    lengths = [
        length
        for length in range(1, len(words) + 1)
        if not is_minor[-length] and spelled[-length].startswith(letters[0])
    ]
    for length in lengths:
        pairs = zip(spelled[-length:], is_minor[-length:], strict=True)
        initials = "".join(word[:1] + "?" * (minor and word != "") for word, minor in pairs)
        if len(initials) >= len(letters) and re.fullmatch(initials, letters):
            return length
    longest = min(len(letters) + 5, 2 * len(letters))
    for length in lengths if has_capitals else ():
        text = "".join(spelled[-length:])
        if _has_in_order(text, letters):
            is_loose = length > longest or "," in words[-length:] or len(text) < len(letters) + 3
            return 0 if is_loose or any(short in word for word in words[-length:]) else length
    return 0


def _has_in_order(text: str, letters: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)


@lru_cache(maxsize=1 << 14)
def _letters(word: str) -> str:
    """Return the letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.lower())))
