"""What "the same term" is. Every string that is matched with another goes through here.

A phrase is looked up by its exact spelling, then without its capitals, spaces and hyphens, and then
without its inflection. Capitals stay where they tell two terms apart: "AIDS" finds neither "aid"
nor "aids". Lower case says nothing, since many lists are lower-cased, so "aids" may find "AIDS".
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np

from termlab.arrays import (
    Array,
    column,
    distinct,
    find,
    group,
    ranges,
    release_memory,
    sieve,
    starts_of,
)
from termlab.candidates.keys import SpanKeys, spelling_keys, text_keys
from termlab.corpus import clean_line
from termlab.languages import Language, get_language
from termlab.tokens import Tokens, tokenise
from termlab.words import dictionary, is_acronym, is_shouted, keeps_case, normal_forms

Entries = tuple[Array, Array]
"""Keys, and the row of each. Of equal keys, the first counts."""
Respell = Callable[[Sequence[str], Language], list[str]]

LONGEST_PHRASE = 20  # tokens
PLAIN_WORD = re.compile(r"[^\Wİ]+(-[^\Wİ]+)*")  # "İ" alone grows in lower case


def caseless(words: Sequence[str], language: Language) -> list[str]:
    return list(map(str.casefold, words))


def folded(words: Sequence[str], language: Language) -> list[str]:
    """Return the words without the capitals that mean nothing."""
    return [word if keeps_case(word, language) else word.casefold() for word in words]


def uninflected(words: Sequence[str], language: Language) -> list[str]:
    """Return the folded words without their inflection. "HTTPS" is no plural, but "NGOs" is.

    >>> uninflected(["Aids", "AIDS", "HTTPS", "NGOs", "BLADES", "mW"], get_language("en"))
    ['aid', 'AIDS', 'https', 'ngo', 'blade', 'mW']
    """
    forms = normal_forms(words, language)
    for index, word in enumerate(words):
        if not word[1:].islower():
            singular = word.removesuffix("s")
            if keeps_case(singular, language):
                forms[index] = singular
            elif is_acronym(singular, language):
                forms[index] = singular.casefold()
    return forms


def lemmatised(words: Sequence[str], language: Language) -> list[str]:
    """Return the dictionary's lemmas, of verbs too."""
    look_up = dictionary(language)
    return [(look_up(word) or look_up(word.lower()) or word).casefold() for word in words]


Steps = Sequence[tuple[Respell, Respell]]
"""How to respell the phrase that is looked up, and what it is looked up in."""
SAME_TERM: Steps = (folded, caseless), (uninflected, uninflected)
ANY_FORM: Steps = ((folded, lemmatised),)
"""For a verb. It works one way: "bear" finds "bearing", but "bearing" does not find "bears"."""


class Phrases:
    """Strings from outside, split into words as a corpus is."""

    def __init__(self, texts: Iterable[str], language: Language) -> None:
        self.texts, self.language = list(map(clean_line, texts)), language
        self._keys: dict[Respell, Array] = {}

    @cached_property
    def tokens(self) -> Tokens:
        # Tools that join spaCy's tokens write "trans - activator".
        texts = (text.replace(" - ", "-") for text in self.texts)
        plain = [text.lower() if is_shouted(text, self.language) else text for text in texts]
        return tokenise(plain, self.language)

    @cached_property
    def length(self) -> Array:
        return np.bincount(self.tokens.document, minlength=len(self.texts))

    @cached_property
    def exact_keys(self) -> Array:
        return text_keys(self.texts)

    @cached_property
    def strict_keys(self) -> Array:
        """Keys that ignore letter case and nothing else, as TermEval 2020 does."""
        return text_keys([text.lower() for text in self.texts])

    @cached_property
    def has_space(self) -> Array:
        return column(lambda text: " " in text, self.texts)

    def keys(self, respell: Respell) -> Array:
        if respell not in self._keys:
            words = respell(self.tokens.vocabulary, self.language)
            span_keys = SpanKeys.of_words(words, self.tokens.word)
            self._keys[respell] = span_keys(starts_of(self.length), self.length)
        return self._keys[respell]


class Quotations:
    """Spans of a text, with the keys that `Phrases` would give their strings.

    Only the strings that may split or fold otherwise on their own are built: those with
    punctuation, and those in capitals.
    """

    def __init__(
        self,
        tokens: Tokens,
        language: Language,
        start: Array,
        length: Array,
        quote: Callable[[Array, Array], list[str]],
    ) -> None:
        self._tokens, self._language, self._start, self._length = tokens, language, start, length
        self._odd = self._count(~tokens.marks(PLAIN_WORD.fullmatch)) > 0
        self._odd |= self._count(tokens.marks(lambda word: word != word.upper())) == 0
        self._odd_phrases = Phrases(quote(start[self._odd], (start + length)[self._odd]), language)
        self._keys: dict[Respell, Array] = {}

    @cached_property
    def exact_keys(self) -> Array:
        return spelling_keys(self._tokens, self._start, self._length)

    @cached_property
    def strict_keys(self) -> Array:
        lower = replace(self._tokens, vocabulary=[word.lower() for word in self._tokens.vocabulary])
        keys = spelling_keys(lower, self._start, self._length)
        keys[self._odd] = self._odd_phrases.strict_keys
        return keys

    @cached_property
    def has_space(self) -> Array:
        spaced = self._tokens.follows_space
        return self._count(spaced) > spaced[self._start]

    def keys(self, respell: Respell) -> Array:
        if respell not in self._keys:
            words = respell(self._tokens.vocabulary, self._language)
            span_keys = SpanKeys.of_words(words, self._tokens.word)
            self._keys[respell] = span_keys(self._start, self._length)
            self._keys[respell][self._odd] = self._odd_phrases.keys(respell)
        return self._keys[respell]

    def _count(self, marked: Array) -> Array:
        """Return the number of marked tokens in each span."""
        before = np.append([0], np.cumsum(marked))
        return before[self._start + self._length] - before[self._start]


def term_keys(phrases: Iterable[str], lang: str) -> Array:
    """Return keys that are equal for a term's inflections, letter cases and spelling variants.

    >>> len(set(term_keys(["Wind turbines", "wind-turbine", "aid", "AIDS"], "en")))
    3
    """
    return Phrases(phrases, get_language(lang)).keys(uninflected)


class TermIndex:
    """Finds the row that a string stands for, among rows that each have several spellings.

    >>> index = TermIndex.of([["aid", "aids"], ["CO 2"], ["CO2"]], "en")
    >>> index.find(["Aids", "AIDS", "CO2", "co-2"])
    array([ 0, -1,  2,  1])
    """

    def __init__(
        self, language: Language, spellings: Entries, entries: Callable[[Respell], Entries]
    ) -> None:
        """`entries` keys the rows' words once they are respelled. It is called when needed."""
        self._language, self._entries = language, entries
        self._spellings = _sorted(spellings)
        self._tables: dict[Respell, Entries] = {}

    @classmethod
    def of(cls, rows: Sequence[Sequence[str]], lang: str) -> Self:
        """Index lists of spellings. Where a phrase fits several rows equally, the first wins."""
        phrases = Phrases(chain.from_iterable(rows), get_language(lang))
        row = np.repeat(np.arange(len(rows)), column(len, rows, int))
        spellings = phrases.exact_keys, row
        return cls(phrases.language, spellings, lambda respell: (phrases.keys(respell), row))

    @classmethod
    def for_queries(
        cls, queries: Phrases, spellings: Phrases | Quotations, at: Array, row: Array
    ) -> Self:
        """Index those of the spellings at these places that one of the queries can find."""
        can_match = sieve(queries.keys(folded))(spellings.keys(caseless))
        can_match |= sieve(queries.keys(uninflected))(spellings.keys(uninflected))
        can_match |= sieve(queries.exact_keys)(spellings.exact_keys)
        at, row = at[can_match[at]], row[can_match[at]]
        exact = spellings.exact_keys[at], row
        return cls(queries.language, exact, lambda respell: (spellings.keys(respell)[at], row))

    def find(self, phrases: Iterable[str] | Phrases) -> Array:
        """Return each phrase's row, or -1. `Phrases` keep their keys for the next time."""
        given = phrases if isinstance(phrases, Phrases) else Phrases(phrases, self._language)
        rows = _rows_of(given.exact_keys, self._spellings)
        for asked, listed in SAME_TERM:
            if len(missing := np.flatnonzero(rows < 0)):
                if listed not in self._tables:
                    self._tables[listed] = _sorted(self._entries(listed))
                    release_memory(len(self._tables[listed][0]))
                if given is phrases:
                    keys = given.keys(asked)[missing]
                else:
                    texts = map(given.texts.__getitem__, missing)
                    keys = Phrases(texts, self._language).keys(asked)
                rows[missing] = _rows_of(keys, self._tables[listed])
        return rows


@dataclass(frozen=True, eq=False)
class Matches:
    """One entry per occurrence of a phrase, by its start and then with the longest first."""

    phrase: Array
    start: Array
    end: Array


def find_in_text(
    phrases: Sequence[str], tokens: Tokens, language: Language, steps: Steps = SAME_TERM
) -> Matches:
    """Find any phrases as whole words of one sentence, whether they are candidates or not.

    >>> english = get_language("en")
    >>> tokens = tokenise(["Hearing aids and AIDS research"], english)
    >>> found = find_in_text(["aid", "AIDS Research"], tokens, english)
    >>> found.phrase, found.start, found.end
    (array([0, 1]), array([1, 3]), array([2, 5]))
    """
    listed = Phrases(phrases, language)
    longest = min(int(listed.length.max(initial=0)) + 2, LONGEST_PHRASE)  # "one way" for "oneway"
    shift = len(phrases).bit_length()
    found = [np.empty(0, np.int64)]
    for asked, in_text in steps if phrases else ():
        keys = listed.keys(asked)
        order = np.argsort(keys)
        unique, first, times = np.unique(keys[order], return_index=True, return_counts=True)
        span_keys = SpanKeys.of_words(in_text(tokens.vocabulary, language), tokens.word)
        is_listed = sieve(keys)
        for first_start, length, spans in span_keys.every_span(longest):
            at = np.flatnonzero(is_listed(spans))
            key, start = find(unique, spans[at]), first_start + at
            fits = (key >= 0) & (tokens.sentence[start] == tokens.sentence[start + length - 1])
            span, key = start[fits] * LONGEST_PHRASE + LONGEST_PHRASE - length, key[fits]
            found.append(
                np.repeat(span, times[key]) << shift | order[ranges(first[key], times[key])]
            )
    span, phrase = np.divmod(distinct(np.concatenate(found)), 1 << shift)
    start, shorter = np.divmod(span, LONGEST_PHRASE)
    return Matches(phrase, start, start + LONGEST_PHRASE - shorter)


def _sorted(entries: Entries) -> Entries:
    keys, rows = entries
    first, _ = group(keys)
    return keys[first], np.append(rows[first], np.int32(-1))


def _rows_of(keys: Array, table: Entries) -> Array:
    return table[1][find(table[0], keys)].astype(np.intp)
