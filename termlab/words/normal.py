"""The form in which words are counted for contrast, where there are no tags."""

from collections.abc import Sequence

import simplemma

from termlab.languages import Language

NORMALISATION = "nominal-1"


def normal_forms(words: Sequence[str], language: Language) -> list[str]:
    """Return each word in lower case, without the inflection of nouns and adjectives."""
    return [simplemma.lemmatize(word.lower(), language.code).lower() for word in words]
