"""The distinct tagged words of a corpus, and their lemmas."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, takewhile

import numpy as np

from termlab.arrays import Array, count_marked, count_pairs, group, number
from termlab.languages import Language
from termlab.tokens import LONGEST_WORD, TAG, TAGS, Tokens, has_tag, is_technical
from termlab.words.abbreviations import Definitions, find_definitions
from termlab.words.agreement import gender_of, genders_in_text, in_case_of
from termlab.words.attestation import AttestedWords
from termlab.words.case import in_usual_case
from termlab.words.dictionary import dictionary
from termlab.words.inflection import SHORTEST_HEAD, get_lemmatiser
from termlab.words.normal import generic_forms, is_acronym, keeps_case
from termlab.words.retagging import consistent_tags

INFLECTED = frozenset({"ADJ", "NOUN", "PROPN", "VERB", "X"})
CONSONANTS_ONLY = re.compile("[b-df-hj-np-tv-xz]+").fullmatch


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
    """Phrases with equal lemmas are one term. Case-folded, but for acronyms such as "AIDS".

    A French article's is empty.
    """
    entry: Array
    """Each token's entry."""
    tokens: Tokens
    """The tokens with their words as in `words`. Only the text's own tokens have true ends."""

    @cached_property
    def abbreviations(self) -> Definitions:
        """Those that the text defines."""
        return find_definitions(self.tokens)

    def base_form(self, entry: int) -> str:
        """Return the base with the word's own capitals."""
        return in_case_of(self.words[entry], self.bases[entry])

    def gender(self, entry: int) -> str:
        base = self.bases[entry]
        return self._genders.get(base) or gender_of(base, self.language)

    def uses(self, word: str, base: str) -> int:
        """Return how often a word occurs with this base. A word's entries stand together."""
        last = self._last_entry.get(word, -1)
        entries = takewhile(lambda entry: self.words[entry] == word, range(last, -1, -1))
        return sum(self.frequency.item(entry) for entry in entries if self.bases[entry] == base)

    @cached_property
    def inflected(self) -> set[int]:
        """The entries that differ from their bases, and those that may be a French plural."""
        plural = ("s", "x") if self.language.adjectives_follow else ()
        pairs = enumerate(zip(self.words, self.bases, strict=True))
        return {at for at, (word, base) in pairs if word.lower() != base or word.endswith(plural)}

    @cached_property
    def token_tags(self) -> Array:
        """Each token's tag, with the tagger's slips mended."""
        return self.tags.take(self.entry)

    @cached_property
    def frequency(self) -> Array:
        return np.bincount(self.entry)

    @cached_property
    def attested(self) -> AttestedWords:
        return AttestedWords(self.words, self.language)

    @cached_property
    def _last_entry(self) -> dict[str, int]:
        return dict(zip(self.words, count(), strict=False))

    @cached_property
    def _genders(self) -> dict[str, str]:
        return genders_in_text(self)


def build_lexicon(tokens: Tokens, language: Language) -> Lexicon:
    """Return the words of these tokens, each in its usual case and with its lemma."""
    vocabulary, generic = number(generic_forms(tokens.vocabulary, language))
    given = tokens
    tokens = replace(tokens, vocabulary=vocabulary, word=generic.take(tokens.word), lemma=None)
    tokens = in_usual_case(tokens, language)
    token_tags = consistent_tags(tokens, language)
    first, entry = group(tokens.word.astype(np.int64) * len(TAGS) + token_tags)
    words = [tokens.vocabulary[word] for word in tokens.word[first].tolist()]
    tags = token_tags[first]

    pairs = zip(words, tags.tolist(), strict=True)
    bases = [_base(word, TAGS[tag], language) for word, tag in pairs]
    for index in _singular_nouns(tokens, language, entry, tags):
        bases[index] = words[index].lower()
    bases = _as_attested(words, tags, bases, language)
    if given.lemma is not None:
        at = (given.lemma >= 0) & (token_tags == tokens.tag)
        indices, lemma, counts = count_pairs(entry[at], generic[given.lemma[at]])
        texts = [vocabulary[one].lower() for one in lemma.tolist()]
        for _, text, index in sorted(zip(counts.tolist(), texts, indices.tolist(), strict=True)):
            bases[index] = text  # the commonest comes last

    lemmas = [_lemma(word, base, language) for word, base in zip(words, bases, strict=True)]
    function_lemmas = dict(language.function_lemmas)
    for index in np.flatnonzero(has_tag(tags, "ADP DET")).tolist():
        lemmas[index] = function_lemmas.get(words[index].lower(), lemmas[index])
    return Lexicon(language, words, tags, bases, _respelled(lemmas, language), entry, tokens)


def _base(word: str, tag: str, language: Language) -> str:
    lower = word.lower()
    if tag not in INFLECTED or (lower in language.stop_words and tag != "ADJ"):
        return lower
    last = word.rpartition("-")[2]
    if len(last) > 2 and last[-1] == "s" and last[:-1].isupper():  # NGOs
        return lower[:-1]
    if len(word) > LONGEST_WORD or _never_inflects(last, language):
        return lower
    if tag == "VERB" or not language.nouns:
        return _listed_lemma(lower, language)
    lemmatiser = get_lemmatiser(language)
    if language.capitalises_nouns and word.rpartition("-")[2][:1].isupper():
        return lemmatiser.nominal(lower) if tag == "ADJ" else lemmatiser.german_noun(lower)
    if tag == "ADJ":
        return lemmatiser.adjective(lower)
    if tag == "NOUN" and language.head_first and "-" in word:  # pots-de-vin
        return "-".join(_base(part, tag, language) for part in word.split("-"))
    if tag == "X" or language.capitalises_nouns:
        return lemmatiser.nominal(lower)
    return lemmatiser.noun(lower)


def _never_inflects(word: str, language: Language) -> bool:
    """Tell whether a word is such as "AIDS", "Node.js" or "https", whose s is no plural's."""
    if word.isupper():
        return is_acronym(word, language) or not word.isalpha() or not language.nouns
    return is_technical(word) or bool(CONSONANTS_ONLY(word))


def _listed_lemma(word: str, language: Language) -> str:
    """Return the lemma of a verb, or of any word in a language that is not built in."""
    look_up = dictionary(language)
    start, head = "", word
    if language.linking_elements:
        start, head, _ = get_lemmatiser(language).split_head(word)
    lemma = (look_up(head) or head).lower().replace("_", "")
    for old, new in language.verb_endings if lemma == head else ():
        verb = head.removesuffix(old) + new
        if head.endswith(old) and len(verb) >= SHORTEST_HEAD and look_up(verb) == verb:
            return start + verb
    return start + lemma


def _singular_nouns(tokens: Tokens, language: Language, entry: Array, tags: Array) -> list[int]:
    """Return the nouns that often have a singular article, other than as in "a systems view"."""
    is_article = tokens.marks(language.singular_articles.__contains__)
    modifies = tokens.beside(has_tag(tokens.tag, "NOUN ADJ"), 1)
    has_article = tokens.beside(is_article, -1) & (language.head_first | ~modifies)
    singular = count_marked(entry, has_article, len(tags))
    return np.flatnonzero((tags == TAG["NOUN"]) & (singular > 0.25 * np.bincount(entry))).tolist()


def _as_attested(words: list[str], tags: Array, bases: list[str], language: Language) -> list[str]:
    """Prefer a base that the corpus has to one that only a rule gave: "masses" is no "masse"."""
    lemmatiser, bases = get_lemmatiser(language), bases.copy()
    rules, at = lemmatiser.nouns, np.flatnonzero(tags == TAG["NOUN"]).tolist()
    nouns = [words[index].lower() for index in at]
    attested = {noun for noun, index in zip(nouns, at, strict=True) if noun == bases[index]}
    endings = rules.rules.regular + tuple(rule for rule in rules.rules.irregular if rule[0] == "e")
    plural_endings = tuple(old for old, _ in endings)
    for noun, index in zip(nouns, at, strict=True):
        base = bases[index]
        if not noun.endswith(plural_endings) or (base != noun and base in attested):
            continue
        stem = next(filter(attested.__contains__, rules.stems(noun, endings)), "")
        if len(stem) >= SHORTEST_HEAD and not _never_inflects(words[index], language):
            is_listed = rules.listed(noun) == base or noun in rules.exceptions
            if not is_listed or (base != noun and not language.linking_elements):
                bases[index] = stem
    return bases


def _lemma(word: str, base: str, language: Language) -> str:
    """Give each part of a hyphenated word the lemma that it would have between spaces."""
    if "-" in word and word.count("-") == base.count("-"):
        *parts, last = word.split("-")
        solid = bool(language.linking_elements)
        bases = [part.lower() if solid else _base(part, "NOUN", language) for part in parts]
        pairs = zip([*parts, last], [*bases, base.rpartition("-")[2]], strict=True)
        return "-".join(_lemma(part, part_base, language) for part, part_base in pairs)
    if word[1:].islower():
        return base.casefold()
    singular = word.removesuffix("s")
    return singular if keeps_case(singular, language) else base.casefold()


def _respelled(lemmas: list[str], language: Language) -> list[str]:
    """Join spellings such as "Mitgliedsstaat" and "Mitgliedstaat", where the corpus has both."""
    present, other = dict.fromkeys(lemmas), {}
    for pattern, replacement in language.respellings:
        expression = re.compile(pattern)
        for lemma in filter(expression.search, present):
            for match in expression.finditer(lemma, 0, LONGEST_WORD):
                respelled = lemma[: match.start()] + replacement + lemma[match.end() :]
                if respelled in present:
                    other[lemma] = respelled
    return [other.get(lemma, lemma) for lemma in lemmas]
