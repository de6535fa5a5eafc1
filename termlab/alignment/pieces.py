"""Words cut into pieces, so that "rotor blade" meets "Rotorblatt" piece by piece."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from termlab.arrays import Array, column, number, ranges, starts_of
from termlab.candidates import Candidates
from termlab.tokens import TAG
from termlab.words import compound_splitter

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


def cut_words(terms: Candidates) -> Pieces:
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
    word = ids[ranges(starts_of(sizes)[lexicon.entry], sizes[lexicon.entry])]
    length = np.bincount(terms.tokens.document[token], minlength=len(terms.corpus.documents))
    nominal, chance = is_nominal[lexicon.entry[token]], np.bincount(word)[word] / len(word)
    return Pieces(vocabulary, word, token, nominal, chance, starts_of(length), length)
