"""The distinct tagged words of a corpus."""

from dataclasses import dataclass

import numpy as np

from termlab.arrays import Array, group
from termlab.languages import Language
from termlab.tokens import TAGS, Tokens
from termlab.words.normal import normal_forms


@dataclass(frozen=True, eq=False)
class Lexicon:
    """One entry per distinct word and tag."""

    language: Language
    words: list[str]
    """As written, but without the capitals that only a heading or a sentence's start gave it."""
    tags: Array
    lemmas: list[str]
    """Phrases with equal lemmas are one term. In lower case, but for acronyms such as "AIDS"."""
    entry: Array
    """Each token's entry."""


def build_lexicon(tokens: Tokens, language: Language) -> Lexicon:
    first, entry = group(tokens.word.astype(np.int64) * len(TAGS) + tokens.tag)
    words = [tokens.vocabulary[word] for word in tokens.word[first]]
    return Lexicon(language, words, tokens.tag[first], normal_forms(words, language), entry)
