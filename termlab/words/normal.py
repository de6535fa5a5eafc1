"""The form in which words are counted for contrast, where there are no tags."""

from collections.abc import Sequence

from termlab.languages import Language
from termlab.words.dictionary import dictionary
from termlab.words.inflection import get_lemmatiser

# Stored reference tables record this name. It must change whenever the normal forms do.
NORMALISATION = "nominal-1"


def normal_forms(words: Sequence[str], language: Language) -> list[str]:
    """Return each word case-folded, without the inflection of nouns and adjectives.

    >>> from termlab.languages import get_language
    >>> normal_forms(["Women", "BEARINGS", "bearing", "wind-turbines"], get_language("en"))
    ['woman', 'bearing', 'bearing', 'wind-turbine']
    """
    folded = [word.casefold() for word in words]
    if not language.nouns:
        look_up = dictionary(language)
        return [(look_up(word) or look_up(word.capitalize()) or word).casefold() for word in folded]
    nominal, stop_words = get_lemmatiser(language).nominal, language.stop_words
    return [word if word in stop_words else nominal(word).casefold() for word in folded]
