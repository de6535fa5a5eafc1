"""Languages as data: one file for each of the built-in ones."""

from functools import cache

from termlab.languages.dutch import DUTCH
from termlab.languages.english import ENGLISH
from termlab.languages.french import FRENCH
from termlab.languages.german import GERMAN
from termlab.languages.language import Endings, Inflection, Language, word_set

BUILT_IN = {language.code: language for language in (ENGLISH, GERMAN, FRENCH, DUTCH)}
ANY_NOUN_PHRASE = "<ADJ>*<NOUN|PROPN>+<ADJ>*(<ADP><DET>?<NOUN|PROPN>+<ADJ>?)?"


@cache
def get_language(code: str) -> Language:
    """Return a built-in language, or a plain description of one that spaCy has to tag."""
    return BUILT_IN.get(code) or Language(code, name=code, pattern=ANY_NOUN_PHRASE)


__all__ = ["BUILT_IN", "Endings", "Inflection", "Language", "get_language", "word_set"]
