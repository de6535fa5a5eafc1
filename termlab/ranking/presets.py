"""Presets: the settings that reproduce a published method."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from termlab.languages import Language
from termlab.measures import DEFAULT_MEASURE
from termlab.ranking.rainbow import (
    NoTagger,
    lower_case_lexicon,
    rainbow_pattern,
    untagged_lemma_lexicon,
)
from termlab.tokens import Tagger, Tokens
from termlab.words import Lexicon, build_lexicon

# Adjective, noun, preposition, and an optional article.
SLOTS = {"A": "<ADJ>", "N": "<NOUN|PROPN>", "P": "<ADP>", "d": "<DET>?"}
TERMSUITE_SHAPES = {
    "de": "N A AN AAN NdN NPdN NPdAN ANPdN",
    "nl": "N A AN AAN NN NPdN NPdAN ANPdN",
    "en": "N A AN AAN NN ANN NNN NPdN NPdAN ANPdN",
    "fr": "N A AN NA NAA NN NPdN NPdNA NAPdN",
}
WORD_WITH_A_LETTER = r"<.*=.*[^\W\d].*>"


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
