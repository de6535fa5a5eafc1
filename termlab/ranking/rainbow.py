"""Rainbow's candidates, which need no tags: short runs of words between stop words."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from termlab.arrays import Array, number
from termlab.errors import TermlabError
from termlab.languages import Language, get_language
from termlab.tokens import Tokens
from termlab.words import Lexicon, normal_forms

NUMBER = r"[\W\d]+"


class NoTagger:
    name = "none"

    def __call__(self, tokens: Tokens) -> Array:
        return np.zeros(len(tokens), np.uint8)


def rainbow_pattern(
    lang: str,
    *,
    stop_words: Iterable[str] | None = None,
    not_first: Iterable[str] = (),
    not_last: Iterable[str] = (),
) -> str:
    """Return the pattern of one to three words without a stop word, by default the language's.

    The two other lists name words that may not start or end a sequence. A number never starts one.
    """
    if any(isinstance(words, str) for words in (stop_words, not_first, not_last)):
        raise TermlabError("give lists of words, not a string; read_terms reads one from a file")
    stop = list(get_language(lang).stop_words if stop_words is None else stop_words)

    def any_word_but(*words: str, numbers: bool = False) -> str:
        # A word with a bracket would break the pattern, and is punctuation anyway.
        listed = sorted(re.escape(word) for word in {*stop, *words} if not set(word) & set("<>"))
        return f"<.*=(?!(?:{'|'.join(listed + [NUMBER] * numbers)})$).+>"

    not_first, not_last = list(not_first), list(not_last)
    alone = any_word_but(*not_first, *not_last, numbers=True)
    first, last = any_word_but(*not_first, numbers=True), any_word_but(*not_last)
    return f"{alone}|{first}{any_word_but()}?{last}"


def lower_case_lexicon(tokens: Tokens, language: Language) -> Lexicon:
    """Keep the words as they are written, but for their capitals."""
    words, entry = number(word.lower() for word in tokens.vocabulary)
    return Lexicon(
        language, words, np.zeros(len(words), np.uint8), words, words, entry[tokens.word]
    )


def untagged_lemma_lexicon(tokens: Tokens, language: Language) -> Lexicon:
    lexicon = lower_case_lexicon(tokens, language)
    return replace(lexicon, lemmas=normal_forms(lexicon.words, language))
