"""The parts of German and Dutch compounds."""

import math
from collections.abc import Callable, Container
from functools import cache

from termlab.languages import Language
from termlab.words.inflection import get_lemmatiser

SHORT = 3
"""A piece of no more letters must be a word both of the corpus and of general text."""
OWN_WORD_FREQUENCY = 1e-6
RAREST = 5e-8
LONGEST_COMPOUND = 60


def split_compound(word: str, language: Language, own_words: Container[str] = ()) -> list[str]:
    """Return the lemmas of a compound's parts, or of the word itself if it is none.

    >>> from termlab.languages import get_language
    >>> split_compound("EU-Grenzkontrollen", get_language("de"))
    ['eu', 'grenze', 'kontrolle']
    """
    lemmatiser, split = get_lemmatiser(language), compound_splitter(language, own_words)
    *modifiers, head = (
        piece for part in lemmatiser.noun(word.lower()).split("-") for piece in split(part)
    )
    return [*(modifier_lemma(piece, language) for piece in modifiers), head]


def modifier_lemma(piece: str, language: Language) -> str:
    """Return the word that stands as this piece in a compound, such as "grenze" for "grenz"."""
    if not language.linking_elements:
        return piece
    from wordfreq import get_frequency_dict

    lemmatiser, general = get_lemmatiser(language), get_frequency_dict(language.code)
    options = [lemmatiser.noun(piece + ending) for ending in ("", "e", "n")]
    nouns = [option for option in options if lemmatiser.nouns.listed(option) == option]
    if lemmatiser.adjectives.listed(piece) == piece:
        nouns.append(piece)
    return max(nouns, key=lambda noun: general.get(noun.casefold(), 0), default=piece)


def compound_splitter(
    language: Language, own_words: Container[str]
) -> Callable[[str], tuple[str, ...]]:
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

    def mean_frequency(pieces: tuple[str, ...]) -> float:
        return math.prod(map(frequency, pieces)) ** (1 / len(pieces))

    @cache
    def split(word: str) -> tuple[str, ...]:
        if len(word) > LONGEST_COMPOUND:
            return (word,)
        if "-" in word:
            first, _, rest = word.partition("-")
            firsts = (split(first.removesuffix(link)) for link in language.linking_elements)
            return max(firsts, key=mean_frequency) + split(rest)
        options = [
            (*split(word[:cut].removesuffix(link)), word[cut:])
            for cut in range(2, len(word) - 1)
            if frequency(word[cut:])
            for link in language.linking_elements
            if word[:cut].endswith(link)
        ]
        return max([(word,), *options], key=mean_frequency)

    return split
