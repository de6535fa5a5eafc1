"""What "the same term" is. Every string that is matched with another goes through here.

A phrase is looked up by its exact spelling, then without its capitals, spaces and hyphens, and then
without its inflection. Capitals stay where they tell two terms apart: "AIDS" finds neither "aid"
nor "aids". Lower case says nothing, since many lists are lower-cased, so "aids" may find "AIDS".
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np

from termlab.arrays import Array, column, find, group, ranges, run_starts, starts_of
from termlab.candidates.keys import SpanKeys, text_keys
from termlab.corpus import clean_line
from termlab.languages import Language, get_language
from termlab.tokens import Tokens, tokenise
from termlab.words import is_acronym, is_shouted, keeps_case, normal_forms

Entries = tuple[Array, Array]
"""Keys, and the row of each. Of equal keys, the first counts."""
Respell = Callable[[Sequence[str], Language], list[str]]

LONGEST_PHRASE = 20  # tokens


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


class Phrases:
    """Strings from outside, split into words as a corpus is."""

    def __init__(self, texts: Iterable[str], language: Language) -> None:
        self.texts, self.language = list(map(clean_line, texts)), language

    @cached_property
    def tokens(self) -> Tokens:
        # Tools that join spaCy's tokens write "trans - activator".
        texts = (text.replace(" - ", "-") for text in self.texts)
        plain = [text.lower() if is_shouted(text, self.language) else text for text in texts]
        return tokenise(plain, self.language)

    @cached_property
    def length(self) -> Array:
        return np.bincount(self.tokens.document, minlength=len(self.texts))

    def keys(self, respell: Respell) -> Array:
        words = respell(self.tokens.vocabulary, self.language)
        return SpanKeys.of_words(words, self.tokens.word)(starts_of(self.length), self.length)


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
        spellings = text_keys(phrases.texts), row
        return cls(phrases.language, spellings, lambda respell: (phrases.keys(respell), row))

    def find(self, phrases: Iterable[str]) -> Array:
        """Return each phrase's row, or -1."""
        texts = Phrases(phrases, self._language).texts
        rows = _rows_of(text_keys(texts), self._spellings)
        for asked, listed in (folded, caseless), (uninflected, uninflected):
            if len(missing := np.flatnonzero(rows < 0)):
                if listed not in self._tables:
                    self._tables[listed] = _sorted(self._entries(listed))
                keys = Phrases([texts[at] for at in missing.tolist()], self._language).keys(asked)
                rows[missing] = _rows_of(keys, self._tables[listed])
        return rows


@dataclass(frozen=True, eq=False)
class Matches:
    """One entry per occurrence of a phrase, by its start and then with the longest first."""

    phrase: Array
    start: Array
    end: Array


def find_in_text(phrases: Sequence[str], tokens: Tokens, language: Language) -> Matches:
    """Find any phrases as whole words of one sentence, whether they are candidates or not.

    >>> english = get_language("en")
    >>> tokens = tokenise(["Hearing aids and AIDS research"], english)
    >>> found = find_in_text(["aid", "AIDS Research"], tokens, english)
    >>> found.phrase, found.start, found.end
    (array([0, 1]), array([1, 3]), array([2, 5]))
    """
    listed = Phrases(phrases, language)
    longest = min(int(listed.length.max(initial=0)) + 2, LONGEST_PHRASE)  # "one way" for "oneway"
    continues = np.append(~run_starts(tokens.sentence), [False])
    found = [np.empty((3, 0), np.int64)]
    for asked, in_text in (folded, caseless), (uninflected, uninflected):
        keys = listed.keys(asked)
        order = np.argsort(keys, kind="stable")
        keys, start = keys[order], np.arange(len(tokens))
        span_keys = SpanKeys.of_words(in_text(tokens.vocabulary, language), tokens.word)
        is_listed = _sieve(keys)
        for length in range(1, longest + 1):
            spans = span_keys(start, length)
            at = np.flatnonzero(is_listed(spans))
            first, last = (np.searchsorted(keys, spans[at], side) for side in ("left", "right"))
            hits = np.repeat(start[at], last - first)
            found.append(np.array([hits, -hits - length, order[ranges(first, last - first)]]))
            start = start[continues[start + length]]
    start, negative_end, phrase = table = np.hstack(found)
    order = np.lexsort(table[::-1])
    order = order[np.any([run_starts(values[order]) for values in table], axis=0)]
    return Matches(phrase[order], start[order], -negative_end[order])


def _sieve(keys: Array) -> Callable[[Array], Array]:
    """Return a quick test that passes these keys, and few others."""
    shift, table = np.uint64(42), np.zeros(1 << 22, bool)
    table[keys >> shift] = True
    return lambda others: table[others >> shift]


def _sorted(entries: Entries) -> Entries:
    keys, rows = entries
    first, _ = group(keys)
    return keys[first], np.append(rows[first], [-1])


def _rows_of(keys: Array, table: Entries) -> Array:
    return table[1][find(table[0], keys)]
