"""The distinct tagged words of a corpus, and their lemmas."""

import re
from dataclasses import dataclass

import numpy as np

from termlab.arrays import Array, column, group, shifted
from termlab.languages import Language
from termlab.tokens import TAG, TAGS, Tokens
from termlab.words.case import in_usual_case
from termlab.words.dictionary import dictionary
from termlab.words.inflection import SHORTEST_HEAD, get_lemmatiser
from termlab.words.retagging import consistent_tags

INFLECTED = frozenset({"ADJ", "NOUN", "PROPN", "VERB", "X"})


@dataclass(frozen=True, eq=False)
class Lexicon:
    """One entry per distinct word and tag."""

    language: Language
    words: list[str]
    """As written, but without the capitals that only a heading or a sentence's start gave it."""
    tags: Array
    bases: list[str]
    """The word without its inflection, in lower case."""
    lemmas: list[str]
    """Phrases with equal lemmas are one term. Case-folded, but for acronyms such as "AIDS"."""
    entry: Array
    """Each token's entry."""


def build_lexicon(tokens: Tokens, language: Language) -> Lexicon:
    tokens = in_usual_case(tokens, language)
    token_tags = consistent_tags(tokens, language)
    first, entry = group(tokens.word.astype(np.int64) * len(TAGS) + token_tags)
    words, tags = (
        [tokens.vocabulary[word] for word in tokens.word[first].tolist()],
        token_tags[first],
    )

    pairs = zip(words, tags.tolist(), strict=True)
    bases = [_base(word, TAGS[tag], language) for word, tag in pairs]
    for index in _singular_nouns(tokens, language, entry, tags):
        bases[index] = words[index].lower()
    bases = _as_attested(words, tags, bases, language)
    given = (tokens.lemma >= 0) & (token_tags == tokens.tag)
    for index, lemma in dict(
        zip(entry[given].tolist(), tokens.lemma[given].tolist(), strict=True)
    ).items():
        bases[index] = tokens.vocabulary[lemma].lower()

    lemmas = [_lemma(word, base, language) for word, base in zip(words, bases, strict=True)]
    return Lexicon(language, words, tags, bases, _respelled(lemmas, language), entry)


def _base(word: str, tag: str, language: Language) -> str:
    lower = word.lower()
    if tag not in INFLECTED or (lower in language.stop_words and tag != "ADJ"):
        return lower
    if word != lower:
        last = word.rpartition("-")[2]
        if last.isupper():
            return lower
        if len(last) > 2 and last[:-1].isupper() and last[-1] == "s":  # NGOs
            return lower[:-1]
    if tag == "VERB" or not language.nouns:
        return _listed_lemma(lower, language)
    lemmatiser = get_lemmatiser(language)
    if language.capitalises_nouns and word.rpartition("-")[2][:1].isupper():
        return lemmatiser.nominal(lower) if tag == "ADJ" else lemmatiser.noun(lower)
    if tag == "ADJ":
        return lemmatiser.adjective(lower)
    if tag == "X" or language.capitalises_nouns:
        return lemmatiser.nominal(lower)
    return lemmatiser.noun(lower)


def _listed_lemma(word: str, language: Language) -> str:
    """Return the dictionary's lemma, or the verb of a participle that it lists by itself."""
    look_up = dictionary(language)
    lemma = (look_up(word) or word).lower().replace("_", "")
    for old, new in language.participles if lemma == word else ():
        verb = word.removesuffix(old) + new
        if word.endswith(old) and len(verb) >= SHORTEST_HEAD and look_up(verb) == verb:
            return verb
    return lemma


def _singular_nouns(tokens: Tokens, language: Language, entry: Array, tags: Array) -> list[int]:
    """Return the nouns that often have a singular article, other than as in "a systems view"."""
    is_article = column(language.singular_articles.__contains__, tokens.vocabulary)[tokens.word]
    is_last = language.head_first | ~np.isin(shifted(tokens.tag, 1), (TAG["NOUN"], TAG["ADJ"]))
    singular = np.bincount(entry, shifted(is_article, -1) & is_last)
    return np.flatnonzero((tags == TAG["NOUN"]) & (singular > 0.25 * np.bincount(entry))).tolist()


def _as_attested(words: list[str], tags: Array, bases: list[str], language: Language) -> list[str]:
    """Prefer a base that the corpus has to one that only a rule gave: "masses" is no "masse"."""
    lemmatiser, bases = get_lemmatiser(language), bases.copy()
    rules, at = lemmatiser.nouns, np.flatnonzero(tags == TAG["NOUN"]).tolist()
    nouns = [words[index].lower() for index in at]
    attested = {noun for noun, index in zip(nouns, at, strict=True) if noun == bases[index]}
    plural_endings = tuple(old for old, _ in rules.rules.regular)
    for noun, index in zip(nouns, at, strict=True):
        if noun.endswith(plural_endings) and (bases[index] == noun or bases[index] not in attested):
            for stem in rules.stems(noun, rules.rules.regular):
                if stem in attested and len(stem) >= SHORTEST_HEAD:
                    is_listed = language.linking_elements and rules.listed(noun) == bases[index]
                    may_err = bases[index] != noun and not is_listed
                    if may_err or not (lemmatiser.split_head(noun)[2] or words[index].isupper()):
                        bases[index] = stem
                    break
    return bases


def _lemma(word: str, base: str, language: Language) -> str:
    """Give each part of a hyphenated word the lemma that it would have between spaces."""
    if "-" in word and word.count("-") == base.count("-"):
        *parts, last = word.split("-")
        solid = bool(language.linking_elements)
        bases = [part.lower() if solid else _base(part, "NOUN", language) for part in parts]
        pairs = zip([*parts, last], [*bases, base.rpartition("-")[2]], strict=True)
        return "-".join(_lemma(part, part_base, language) for part, part_base in pairs)
    is_acronym = len(base) > 1 and word[:1].isupper() and word.startswith(base.upper())
    return base.upper() if is_acronym and dictionary(language)(base) else base.casefold()


def _respelled(lemmas: list[str], language: Language) -> list[str]:
    """Join spellings such as "Mitgliedsstaat" and "Mitgliedstaat", where the corpus has both."""
    present, other = set(lemmas), {}
    for pattern, replacement in language.respellings:
        expression = re.compile(pattern)
        for lemma in filter(expression.search, present):
            for match in expression.finditer(lemma):
                respelled = lemma[: match.start()] + replacement + lemma[match.end() :]
                if respelled in present:
                    other[lemma] = respelled
    return [other.get(lemma, lemma) for lemma in lemmas]
