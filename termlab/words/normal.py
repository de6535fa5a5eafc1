"""The form in which words are counted for contrast, where there are no tags."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from termlab.languages import Language
from termlab.words.dictionary import dictionary
from termlab.words.inflection import get_lemmatiser

# Stored reference tables record this name. It must change whenever the normal forms do.
NORMALISATION = "nominal-1"
REMEMBERED_WORDS = 200_000


def normal_forms(words: Sequence[str], language: Language) -> list[str]:
    """Return each word case-folded, without the inflection of nouns and adjectives.

    >>> from termlab.languages import get_language
    >>> normal_forms(["Women", "BEARINGS", "bearing", "wind-turbines"], get_language("en"))
    ['woman', 'bearing', 'bearing', 'wind-turbine']
    """
    return list(map(_normaliser(language), map(str.casefold, words)))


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
