"""The form in which words are counted for contrast, where there are no tags."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from termlab.languages import Language
from termlab.tokens import LONGEST_WORD, without_gender_marks
from termlab.words.agreement import in_case_of
from termlab.words.dictionary import dictionary
from termlab.words.inflection import REMEMBERED_WORDS, get_lemmatiser

# Stored reference tables record this name. It must change whenever the normal forms do.
NORMALISATION = "nominal-1"
SHORT_ACRONYM, LONGEST_ACRONYM = 3, 6  # letters
MILLI_OR_MEGA = re.compile("[mM](?:A|Ah|Hz|J|N|Pa|V|VA|W|Wh|Ω)")


def normal_forms(words: Sequence[str], language: Language) -> list[str]:
    """Return each word case-folded, without the inflection of nouns and adjectives.

    >>> from termlab.languages import get_language
    >>> normal_forms(["Women", "BEARINGS", "bearing", "wind-turbines"], get_language("en"))
    ['woman', 'bearing', 'bearing', 'wind-turbine']
    """
    return list(map(_normaliser(language), map(str.casefold, generic_forms(words, language))))


def generic_forms(words: Sequence[str], language: Language) -> list[str]:
    """Return the words, with the masculine for each inclusive spelling.

    >>> from termlab.languages import get_language
    >>> generic_forms(["Leser:innen", "Kund*innen", "ÄrztInnen", "Leserin"], get_language("de"))
    ['Leser', 'Kunde', 'Arzt', 'Leserin']
    """
    stems = without_gender_marks(words, language)
    if not language.capitalises_nouns:
        return stems
    pairs = zip(words, stems, strict=True)
    return [stem if stem == word else _masculine(stem, language) for word, stem in pairs]


def _masculine(stem: str, language: Language) -> str:
    """Restore what a German noun loses before "-in": the e of "Kunde", the vowel of "Arzt"."""
    nouns, look_up = get_lemmatiser(language).nouns, dictionary(language)
    for cut in range(len(stem) - 3) if stem[0].isupper() and len(stem) <= LONGEST_WORD else ():
        head = stem[cut:].lower()
        *_, without_umlaut = nouns.stems(head, (("", ""),))
        is_weak = look_up(f"{head}en".title()) == f"{head}e".title() and not head.endswith("er")
        for noun in (
            head + "e" * is_weak,
            without_umlaut,
            without_umlaut + "e",
            head + "e",
            head + "er",
        ):
            if look_up(noun.title()) == noun.title():
                return in_case_of(stem, stem[:cut].lower() + noun)
    return stem


@cache
def _normaliser(language: Language) -> Callable[[str], str]:
    """Shards share most of their words, so each process remembers those that it met last."""
    look_up, nominal = dictionary(language), get_lemmatiser(language).nominal

    @lru_cache(REMEMBERED_WORDS)
    def normal_form(word: str) -> str:
        if not language.nouns:
            return (look_up(word) or look_up(word.capitalize()) or word).casefold()
        return word if word in language.stop_words else nominal(word).casefold()

    return normal_form


def is_acronym(word: str, language: Language) -> bool:
    """Tell "NATO" and "RAM" from an ordinary word in capitals, such as "BLADES"."""
    if not word.isupper():
        return False
    look_up = dictionary(language)
    if look_up(word.lower()) or look_up(word.title()):
        return len(word) <= SHORT_ACRONYM or bool(look_up(word))
    return len(word) <= LONGEST_ACRONYM


def keeps_case(word: str, language: Language) -> bool:
    """Tell whether a word is another in lower case, as "AIDS", "RAM", "mW" and "MW" are."""
    if len(word) < 2 or word[1:].islower():
        return False
    is_a_word = is_acronym(word, language) and dictionary(language)(word.lower())
    return bool(is_a_word or MILLI_OR_MEGA.fullmatch(word))


def is_shouted(phrase: str, language: Language) -> bool:
    """Tell whether a phrase is in capitals that say nothing of its words: "HEARING AIDS"."""
    return phrase.isupper() and not all(is_acronym(word, language) for word in phrase.split())
