"""The terms that a glossary lists in the plural, told by counts in the corpus and general text."""

from collections import Counter
from functools import cache

from termlab.languages import Language
from termlab.tokens import TAG
from termlab.words.agreement import gender_of
from termlab.words.dictionary import read_table
from termlab.words.lexicon import Lexicon

# A phrase that is never singular stays plural once its frequency, times the number of usual
# plurals with the same head ("women's studies", "gender studies"), reaches this.
PLURAL_EVIDENCE = 30


def stays_plural(lexicon: Lexicon, entries: list[int], head: int, total: int, share: float) -> bool:
    """Tell whether to list a phrase in the plural; a `share` of its `total` uses are singular."""
    language, entry = lexicon.language, entries[head]
    word, base = lexicon.words[entry], lexicon.bases[entry]
    if language.capitalises_nouns:
        if word.endswith("s"):  # a genitive, mostly
            return False
        if not word.lower().startswith(base) and gender_of(word.lower(), language) == "Plur":
            return share < 0.5  # "Messdaten"
        is_name = head > 0 and lexicon.words[entries[0]].istitle()
    else:
        is_name = word.istitle() and (len(entries) > 1 or lexicon.tags[entry] == TAG["PROPN"])
    plurals, plural_heads = _usual_plurals(language)
    *phrases, noun = plural_keys(lexicon, entries, head)
    if len(entries) > 1 and not plurals.isdisjoint(phrases):
        return share < 0.3
    if is_name or (plural_heads[noun] >= 4 and _is_seldom_singular(lexicon, entry)):
        return share < 0.1
    is_likely = len(entries) > 1 and total * plural_heads[noun] >= PLURAL_EVIDENCE
    return share < 0.02 and (noun in plurals or is_likely)


def plural_keys(lexicon: Lexicon, entries: list[int], head: int) -> list[str]:
    """Return the lemmas of the phrase, of its head with one modifier, and of its head."""
    lemmas = [lexicon.lemmas[entry] for entry in entries]
    start = head if lexicon.language.adjectives_follow else max(head - 1, 0)
    return [" ".join(lemmas), " ".join(lemmas[start : start + 2]), lemmas[head]]


def nominative_plural(lexicon: Lexicon, entry: int) -> str:
    """Take off the n of a German dative: "Ländern" is "Länder", but "Staaten" stays."""
    word, base = lexicon.words[entry], lexicon.bases[entry]
    if not (lexicon.language.capitalises_nouns and word.endswith("n")):
        return word
    if word[:-1].lower() == base:  # "Mitteln", but not "Regeln" or "Kunden"
        is_dative = word[-2] != "e" and lexicon.gender(entry) != "Fem"
    else:
        has_umlaut = not word.lower().startswith(base) and len(word) > len(base) + 1
        is_attested = lexicon.uses[word[:-1], base] > lexicon.uses[word, base] / 10
        is_dative = is_attested or has_umlaut or word.lower() == base + "ern"
    return word[:-1] if is_dative else word


def _is_seldom_singular(lexicon: Lexicon, entry: int) -> bool:
    base = lexicon.bases[entry]
    singular = lexicon.uses[lexicon.base_form(entry), base]
    return lexicon.uses[lexicon.words[entry], base] >= 10 * max(singular, 1)


@cache
def _usual_plurals(language: Language) -> tuple[frozenset[str], Counter[str]]:
    """Return the lemmas of the usual plurals, and how many of them each head has."""
    rows = read_table("plurals", language)
    return frozenset(phrase for phrase, _ in rows), Counter(head for _, head in rows)
