"""The gender of a noun, and the ending that it gives an adjective in a dictionary."""

from collections import Counter, defaultdict
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from termlab.arrays import column
from termlab.languages import Language
from termlab.tokens import TAG
from termlab.words.dictionary import read_table

if TYPE_CHECKING:
    from termlab.words.lexicon import Lexicon


def gender_of(noun: str, language: Language) -> str:
    """Return the gender of a lower-case lemma by its ending, or "Plur" if it has no singular.

    >>> from termlab.languages import get_language
    >>> gender_of("nachlaufwirbelmodell", get_language("de"))
    'Neut'
    """
    return by_longest_ending("-" + noun, _genders(language))


def by_longest_ending(word: str, table: dict[str, str]) -> str:
    """Look a word up in a table of endings, where a hyphen marks the start of a word."""
    for cut in range(len(word) + 1):
        if value := table.get(word[cut:]):
            return value
    return ""


@cache
def _genders(language: Language) -> dict[str, str]:
    return {row[0]: row[1] for row in read_table("genders", language)}


def genders_in_text(lexicon: "Lexicon") -> dict[str, str]:
    """Return the genders that the corpus's own articles show, as in "das neue Patentgericht"."""
    articles, entry = dict(lexicon.language.gender_articles), lexicon.entry
    tag, beside = lexicon.token_tags, lexicon.tokens.beside
    is_article = column(articles.__contains__, lexicon.words)[entry] & (tag == TAG["DET"])
    is_head = (tag == TAG["NOUN"]) & (lexicon.language.head_first | ~beside(tag == TAG["NOUN"], 1))
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for distance, between in ((1, True), (2, beside(tag == TAG["ADJ"], 1))):
        at = np.flatnonzero(is_article & between & beside(is_head, distance))
        for article, noun in zip(entry[at].tolist(), entry[at + distance].tolist(), strict=True):
            base = lexicon.bases[noun]
            if lexicon.words[noun].lower() == base and not base.endswith("en"):  # may be a plural
                votes[base][articles[lexicon.words[article]]] += 1
    uses: Counter[str] = Counter()
    for base, count in zip(lexicon.bases, lexicon.frequency.tolist(), strict=True):
        uses[base] += count
    best = {
        noun: max((n, gender) for gender, n in counts.items()) for noun, counts in votes.items()
    }
    return {noun: gender for noun, (count, gender) in best.items() if count >= uses[noun] / 10}


def agreeing(adjective: str, base: str, gender: str, language: Language) -> str:
    """Return an inflected adjective as it stands before a noun of this gender, with no article."""
    ending = dict(language.agreement)[gender]
    if not ending:
        return in_case_of(adjective, base)
    for old, new in language.adjectives.regular if language.adjectives else ():
        if adjective.endswith(old) and not new:
            return adjective.removesuffix(old) + ending
    return adjective


def in_case_of(word: str, base: str) -> str:
    """Give a word's lower-case base the capitals that the word has.

    >>> in_case_of("EU-Ländern", "eu-land")
    'EU-Land'
    """
    if word.islower():
        return base
    if word.lower().startswith(base):
        return word[: len(base)]
    if "-" in word and word.count("-") == base.count("-"):
        return "-".join(map(in_case_of, word.split("-"), base.split("-")))
    pairs = zip(word.ljust(len(base)), base, strict=False)
    return "".join(new.upper() if old.isupper() else new for old, new in pairs)
