"""A termbase's terms in a text: in any inflection, inside compounds, and the longest first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from termlab.arrays import Array, column, ranges, run_starts, shifted, starts_of
from termlab.candidates.lookup import ANY_FORM, find_in_text, uninflected
from termlab.checking.text import Text
from termlab.languages import Language
from termlab.languages.language import word_set
from termlab.words import dictionary

JOINTS = "-'/"
SHORTEST_PART = 3
SURELY_A_WORD = 8  # letters, even if the dictionary lacks them
LETTERS = 128  # places in a token: more than any word has
AFFIXES = word_set("ver ont her ent zer ing ung end ern ers lijk lich heid heit keit")
WRITTEN_SOLID = frozenset({"af", "da", "de", "et", "fi", "hu", "is", "nb", "nl", "nn", "sv"})


class Hits(NamedTuple):
    """Occurrences of terms, in the order of the text. Terms at one place share its number."""

    term: Array
    start: Array
    end: Array
    place: Array

    def only(self, keep: Array) -> "Hits":
        return Hits(*(values[keep] for values in self))


def find_terms(
    terms: Sequence[str], text: Text, *, as_verbs: Array, in_any_word: bool
) -> tuple[Hits, Hits]:
    """Return the occurrences that lie inside no longer one, and all of them.

    `as_verbs` marks the terms that verb forms stand for. Unless `in_any_word`, a compound that the
    dictionary lists is a word of its own: "Teilnehmer" then holds no "Teil".
    """
    verbs = np.flatnonzero(as_verbs)
    plain = find_in_text(terms, text.tokens, text.language)
    conjugated = find_in_text(
        [terms[at] for at in verbs.tolist()], text.tokens, text.language, ANY_FORM
    )
    term, first, last = np.hstack(
        [
            [plain.phrase, plain.start * LETTERS, plain.end * LETTERS],
            [verbs[conjugated.phrase], conjugated.start * LETTERS, conjugated.end * LETTERS],
            _inside_words(terms, text, in_any_word),
        ]
    )
    order = np.lexsort((term, first << 12 | 4095 - (last - first)))
    term, first, last = term[order], first[order], last[order]
    is_new = run_starts(first) | run_starts(last)
    place = np.cumsum(is_new) - 1
    is_longest = last[is_new] > shifted(np.maximum.accumulate(last[is_new]), -1)
    hits = Hits(term, first // LETTERS, (last - 1) // LETTERS + 1, place)
    distinct = is_new | run_starts(term)
    return hits.only(distinct & is_longest[place]), hits.only(distinct)


def _inside_words(terms: Sequence[str], text: Text, in_any_word: bool) -> Array:
    """Return each term that is a part of a word, and where it starts and ends, in `LETTERS`."""
    language, tokens = text.language, text.tokens
    owners, sizes = defaultdict(list), defaultdict(set)
    for index, term in enumerate(uninflected(terms, language)):
        if len(term) >= SHORTEST_PART and " " not in term:
            owners[term.casefold()].append(index)
            sizes[term[:SHORTEST_PART].casefold()].add(len(term))
    is_solid = language.code in WRITTEN_SOLID

    def parts(word: str, form: str) -> Iterator[tuple[int, int, int]]:
        if len(form) < LETTERS and (is_solid or not form.isalnum()):
            for a in range(len(form) - SHORTEST_PART + 1):
                for b in (a + size for size in sizes.get(form[a : a + SHORTEST_PART], ())):
                    if b - a < len(form) >= b and form[a:b] in owners:
                        is_free = in_any_word or not _is_listed(word, language)
                        if is_free and is_part(form, a, b, language):
                            yield from ((index, a, b) for index in owners[form[a:b]])

    forms = map(str.casefold, uninflected(tokens.vocabulary, language))
    by_word = [list(some) for some in map(parts, tokens.vocabulary, forms)]
    count = column(len, by_word, int)
    table = np.array([part for some in by_word for part in some], np.int64).reshape(-1, 3)
    term, first, last = table[ranges(starts_of(count)[tokens.word], count[tokens.word])].T
    token = np.repeat(np.arange(len(tokens)) * LETTERS, count[tokens.word])
    return np.array([term, token + first, token + last])


def is_part(word: str, start: int, end: int, language: Language) -> bool:
    """Tell whether these letters of a lower-case word are a whole part of it as a compound.

    >>> from termlab.languages import get_language
    >>> german = get_language("de")
    >>> is_part("stahlturm", 5, 9, german), is_part("sturm", 1, 5, german)
    (True, False)
    """
    before, after = word[:start], word[end:]
    links = ("", *(language.linking_elements or "s")) if language.code in WRITTEN_SOLID else ()
    starts_part = before[-1:] in JOINTS or any(
        _is_word(before.removesuffix(link) + lost, language)
        for link in links
        for lost in ("", "e", "en")  # "Schraub", "Bohr"
        if len(before) >= SHORTEST_PART and before not in language.stop_words
    )
    rests = [after.removeprefix(link) for link in links]
    if after[:1] == "-" and after[1:] in language.stop_words:  # "add-on"
        return False
    ends_part = after[:1] in JOINTS or any(r[:1] == "-" or _is_word(r, language) for r in rests)
    return starts_part and ends_part


def _is_word(letters: str, language: Language) -> bool:
    first = letters.partition("-")[0] if letters[-1:] != "-" else letters
    if len(first) < SHORTEST_PART or first in language.stop_words or first in AFFIXES:
        return False
    is_short = len(first) == SHORTEST_PART and language.capitalises_nouns  # then only a noun
    return len(first) >= SURELY_A_WORD or _is_listed(first.title() if is_short else first, language)


def _is_listed(word: str, language: Language) -> bool:
    return bool(dictionary(language)(word) or dictionary(language)(word.capitalize()))
