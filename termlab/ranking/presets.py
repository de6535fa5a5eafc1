"""Presets: the settings that reproduce a published method."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from termlab.arrays import Array, number
from termlab.errors import TermlabError
from termlab.languages import Language, get_language
from termlab.ranker import DEFAULT_MEASURE
from termlab.tokens import Tagger, Tokens
from termlab.words import Lexicon, build_lexicon, normal_forms

# Adjective, noun, preposition, and an optional article.
SLOTS = {"A": "<ADJ>", "N": "<NOUN|PROPN>", "P": "<ADP>", "d": "<DET>?"}
TERMSUITE_SHAPES = {
    "de": "N A AN AAN NdN NPdN NPdAN ANPdN",
    "nl": "N A AN AAN NN NPdN NPdAN ANPdN",
    "en": "N A AN AAN NN ANN NNN NPdN NPdAN ANPdN",
    "fr": "N A AN NA NAA NN NPdN NPdNA NAPdN",
}
WORD_WITH_A_LETTER = r"<.*=.*[^\W\d].*>"
NUMBER = r"[\W\d]+"


@dataclass(frozen=True)
class Preset:
    """Defaults for `extract`. What the user sets comes first."""

    measure: str = DEFAULT_MEASURE
    pattern: str | None = None
    tagger: Tagger | None = None
    min_freq: int | None = None
    tagged_reference: bool = False
    lexicon: Callable[[Tokens, Language], Lexicon] = build_lexicon


def mdp_paper(language: Language) -> Preset:
    """Kubo et al.: their two patterns, and tagged fields sampled to the target's size."""
    return Preset(
        measure="mdp",
        pattern="<ADJ|NOUN|PROPN>*<NOUN|PROPN>+|<ADJ>*<NOUN|PROPN>+<ADP>*<NOUN|PROPN>+",
        tagged_reference=True,
    )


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
    tags = np.zeros(len(words), np.uint8)
    return Lexicon(language, words, tags, words, words, entry[tokens.word], tokens)


def untagged_lemma_lexicon(tokens: Tokens, language: Language) -> Lexicon:
    lexicon = lower_case_lexicon(tokens, language)
    return replace(lexicon, lemmas=normal_forms(lexicon.words, language))


def rainbow(language: Language) -> Preset:
    """Okapi Rainbow: lower-cased runs of up to three words between stop words, by their count."""
    return Preset(
        measure="frequency",
        pattern=rainbow_pattern(language.code),
        tagger=NoTagger(),
        min_freq=2,
        lexicon=lower_case_lexicon,
    )


def rainbow_lemmas(language: Language) -> Preset:
    """Rainbow with inflected forms counted together: the V2 of Brkic Bakaric et al."""
    return replace(rainbow(language), lexicon=untagged_lemma_lexicon)


def termsuite(language: Language) -> Preset:
    """TermSuite: short patterns of nouns and adjectives, by their specificity.

    As in the tool, compounds and variants keep their own rows, and `Ranking.variants` links them.
    """
    shapes = TERMSUITE_SHAPES.get(language.code, " ".join(TERMSUITE_SHAPES.values()))
    pattern = "|".join("".join(map(SLOTS.__getitem__, shape)) for shape in shapes.split())
    return Preset(measure="specificity", pattern=pattern)


def sketch_engine(language: Language) -> Preset:
    """Sketch Engine: keywords of any class and multi-word noun phrases, by simple maths."""
    return Preset(measure="simple-maths", pattern=f"{WORD_WITH_A_LETTER}|{language.pattern}")


PRESETS: dict[str, Callable[[Language], Preset]] = {
    "mdp-paper": mdp_paper,
    "rainbow": rainbow,
    "rainbow-lemmas": rainbow_lemmas,
    "termsuite": termsuite,
    "sketch-engine": sketch_engine,
}
