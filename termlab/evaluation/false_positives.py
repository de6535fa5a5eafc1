"""The cause of each selected candidate that is not a gold term."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any
from unicodedata import normalize

import numpy as np

from termlab.arrays import Array, column, run_starts
from termlab.counts import phrase_keys
from termlab.evaluation.generality import ACADEMIC, COMMON, general_kinds
from termlab.evaluation.gold import GoldStandard
from termlab.evaluation.occurrences import WORD, Occurrences, locate
from termlab.evaluation.runs import Run
from termlab.languages import Language
from termlab.tokens import TAG

FRAGMENT, LONGER, VARIANT = "fragment of a term", "longer phrase", "variant of a term"
NAME, OTHER = "name", "other"
CAUSES = (ACADEMIC, COMMON, FRAGMENT, LONGER, VARIANT, NAME, OTHER)


def find_false_positives(
    run: Run, gold: GoldStandard, terms: Occurrences
) -> Iterator[dict[str, Any]]:
    """Give each false positive the first cause that fits, from the surest evidence down."""
    places = np.flatnonzero(~run.hits[: run.cut_off])
    phrases = run.spell(places)
    found = locate(phrases, terms.counts, gold.match)
    by_frequency = [gold.terms[at] for at in np.argsort(-terms.frequency, kind="stable")]
    longer_term, shorter_term = _nested_terms(phrases, by_frequency, gold.lang)
    variant = _variants(phrases, by_frequency, terms.counts.language)
    listed = np.isin(gold.keys_of(phrases), gold.keys_of(gold.listed_names))
    is_name = found.share(_written_as_name(found)) > 0.5
    mostly_nested = found.share(_inside(found, terms)) > 0.5
    general = general_kinds(phrases, terms.counts)

    def cause(at: int) -> tuple[str, str]:
        tests = [
            (listed[at], NAME, "so labelled in the gold list"),
            (variant[at], VARIANT, variant[at]),
            (mostly_nested[at] and longer_term[at], FRAGMENT, longer_term[at]),
            (is_name[at], NAME, ""),
            (at in general, *general.get(at, ("", ""))),
            (shorter_term[at], LONGER, shorter_term[at]),
            (longer_term[at], FRAGMENT, longer_term[at]),
        ]
        return next(((name, detail) for fits, name, detail in tests if fits), (OTHER, ""))

    for at, place in enumerate(places.tolist()):
        name, detail = cause(at)
        yield {"rank": place + 1, "term": phrases[at], "cause": name, "detail": detail}


def _nested_terms(phrases: list[str], terms: list[str], lang: str) -> tuple[list[str], list[str]]:
    """Return for each phrase the first term that holds it, and the longest term that it holds."""

    def parts(texts: list[str]) -> Iterator[tuple[str, int]]:
        pairs = [(text, part) for text in texts for part in _proper_parts(text)]
        keys = phrase_keys([part for _, part in pairs], lang).tolist()
        return reversed([(text, key) for (text, _), key in zip(pairs, keys, strict=True)])

    holder = {key: term for term, key in parts(terms)}
    term_of = _first_by_key(terms, lang)
    held = {phrase: term_of[key] for phrase, key in parts(phrases) if key in term_of}
    keys = phrase_keys(phrases, lang).tolist()
    return [holder.get(key, "") for key in keys], [held.get(phrase, "") for phrase in phrases]


def _proper_parts(phrase: str) -> Iterator[str]:
    """Yield the shorter runs of a phrase's words, the longest first."""
    words = WORD.findall(phrase)
    for length in range(min(len(words) - 1, 8), 0, -1):
        for start in range(len(words) - length + 1):
            yield " ".join(words[start : start + length])


def _variants(phrases: list[str], terms: list[str], language: Language) -> list[str]:
    """Return for each phrase a term with its lemmas, or with its content stems in any order."""
    stem = _stemmer(language)

    def stems(text: str) -> tuple[str, ...]:
        words = WORD.findall(text.lower())
        return tuple(sorted(stem(word) for word in words if word not in language.stop_words))

    by_key = _first_by_key(terms, language.code)
    by_stems = {key: term for term in reversed(terms) if (key := stems(term))}
    pairs = zip(phrases, phrase_keys(phrases, language.code).tolist(), strict=True)
    return [by_key.get(key) or by_stems.get(stems(phrase), "") for phrase, key in pairs]


def _stemmer(language: Language) -> Callable[[str], str]:
    """Return a function that strips a word's suffixes and accents."""
    from nltk.stem import SnowballStemmer

    name = language.name.lower()
    stem = SnowballStemmer(name).stem if name in SnowballStemmer.languages else str
    return cache(lambda word: "".join(WORD.findall(normalize("NFD", stem(word)))))


def _written_as_name(found: Occurrences) -> Array:
    """Mark the occurrences that start with a proper noun or a capital that nothing else explains,
    and end with a capital or with an adjective, as in "la Commission européenne"."""
    tokens = found.counts.tokens
    capital = column(lambda word: word[:1].isupper(), tokens.vocabulary)[tokens.word]
    unexplained = column(str.istitle, tokens.vocabulary)[tokens.word] & ~run_starts(tokens.sentence)
    if found.counts.language.capitalises_nouns:
        unexplained &= tokens.tag != TAG["NOUN"]
    starts = unexplained | capital & (tokens.tag == TAG["PROPN"])
    ends = capital | (tokens.tag == TAG["ADJ"])
    return starts[found.start] & ends[found.end - 1]


def _inside(inner: Occurrences, outer: Occurrences) -> Array:
    """Mark the occurrences that lie within one of the others."""
    reach = np.zeros(len(inner.counts.tokens), int)
    np.maximum.at(reach, outer.start, outer.end)
    return np.maximum.accumulate(reach)[inner.start] >= inner.end


def _first_by_key(terms: list[str], lang: str) -> dict[int, str]:
    return dict(zip(phrase_keys(terms, lang).tolist()[::-1], terms[::-1], strict=True))
