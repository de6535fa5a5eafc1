"""Words cut into pieces, so that "rotor blade" meets "Rotorblatt" piece by piece."""

import math
from collections.abc import Callable
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from termlab.arrays import Array, column, number, ranges
from termlab.counts import Terms
from termlab.languages import Language
from termlab.tokens import TAG

SHORT = 3
"""A piece of no more letters must be a word both of the corpus and of general text."""
OWN_WORD_FREQUENCY = 1e-6
RAREST = 5e-8
LONGEST_COMPOUND = 60
NOMINAL = [TAG[name] for name in ("NOUN", "PROPN", "ADJ", "X")]


class Pieces(NamedTuple):
    """One language's segments as a sequence of lower-case lemmas and parts of compounds."""

    vocabulary: list[str]
    word: Array
    """Index into the vocabulary."""
    token: Array
    is_nominal: Array
    chance: Array
    """The share of all pieces that are this word."""
    start: Array
    """Of each segment."""
    length: Array

    def padded(self, segments: Array) -> Array:
        """Return the pieces of each segment as a row, filled up with -1."""
        length = self.length[segments, None]
        place = np.arange(length.max())
        return np.where(place < length, self.start[segments, None] + place, -1)


def cut_words(terms: Terms) -> Pieces:
    """Cut at hyphens and, in a language that writes compounds solid, between their parts."""
    lexicon = terms.lexicon
    lemmas = [lemma.lower() for lemma in lexicon.lemmas]
    is_nominal = np.isin(lexicon.tags, NOMINAL)
    split = compound_splitter(terms.language, set(compress(lemmas, is_nominal)))

    def pieces_of(lemma: str, nominal: bool) -> list[str]:
        return list(filter(None, split(lemma) if nominal else lemma.split("-"))) or [lemma]

    cut = list(map(pieces_of, lemmas, is_nominal))
    vocabulary, ids = number(piece for pieces in cut for piece in pieces)
    sizes = column(len, cut, int)
    token = np.repeat(np.arange(len(lexicon.entry)), sizes[lexicon.entry])
    word = ids[ranges((np.cumsum(sizes) - sizes)[lexicon.entry], sizes[lexicon.entry])]
    length = np.bincount(terms.tokens.document[token], minlength=len(terms.corpus.documents))
    nominal, chance = is_nominal[lexicon.entry[token]], np.bincount(word)[word] / len(word)
    return Pieces(vocabulary, word, token, nominal, chance, np.cumsum(length) - length, length)


def compound_splitter(language: Language, own_words: set[str]) -> Callable[[str], tuple[str, ...]]:
    """Split where the geometric mean of the pieces' frequencies is highest (Koehn and Knight 2003).

    Frequencies are those of general text. The corpus's own words may be pieces however rare.

    >>> from termlab.languages import get_language
    >>> split = compound_splitter(get_language("de"), set())
    >>> split("wartungsplan"), split("getriebe")
    (('wartung', 'plan'), ('getriebe',))
    """
    if not language.linking_elements:
        return lambda word: tuple(word.split("-"))
    from wordfreq import get_frequency_dict

    general = get_frequency_dict(language.code)

    def frequency(piece: str) -> float:
        if piece in language.stop_words or len(piece) < 2:
            return 0
        found = general.get(piece.casefold(), 0)
        if piece in own_words and (len(piece) > SHORT or found > OWN_WORD_FREQUENCY):
            return max(found, OWN_WORD_FREQUENCY)
        return found if len(piece) > SHORT and found > RAREST else 0

    def merit(pieces: tuple[str, ...]) -> float:
        return math.prod(map(frequency, pieces)) ** (1 / len(pieces))

    @cache
    def split(word: str) -> tuple[str, ...]:
        if len(word) > LONGEST_COMPOUND:
            return (word,)
        if "-" in word:
            first, _, rest = word.partition("-")
            firsts = (split(first.removesuffix(link)) for link in language.linking_elements)
            return max(firsts, key=merit) + split(rest)
        options = [
            (*split(word[:cut].removesuffix(link)), word[cut:])
            for cut in range(2, len(word) - 1)
            if frequency(word[cut:])
            for link in language.linking_elements
            if word[:cut].endswith(link)
        ]
        return max([(word,), *options], key=merit)

    return split
