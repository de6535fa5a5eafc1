"""What the built-in tagger sees of words and their context, as hashed features.

A change here needs new weights: `python -m training.taggers`.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from termlab.arrays import BASE, Array, column, find, run_starts
from termlab.languages import Language
from termlab.tokens.tokens import TAGS, Tokens, has_tag

HASH_BITS = 22
_KEY_BITS = 26
WINDOW = (-2, -1, 0, 1, 2)
_LOWER, _TITLE, _UPPER, _MIXED, _NO_LETTERS, _UNKNOWN_CASE = range(6)


class WordClasses(NamedTuple):
    """A class for each of many words, by its likely tags and usual case. Others have class 0."""

    keys: Array
    classes: Array

    def of(self, hashes: Array) -> Array:
        index = find(self.keys, bucket(hashes, 0, _KEY_BITS))
        return np.where(index < 0, 0, self.classes[index]).astype(np.uint64)


class Words(NamedTuple):
    """The distinct words of a text, some a second time with their case hidden."""

    features: list[list[Array]]
    """For each position in the window, columns of features with one entry per word."""
    spelling: Array
    ending: Array
    word_class: Array
    vocabulary_index: Array
    padded: Array
    """The word of each token, with -1 twice before and after each sentence."""
    place: Array
    """Where each token's window starts in `padded`."""

    def window(self, tokens: Array | slice = slice(None)) -> list[Array]:
        """Return for each position in the window the word there, for these tokens."""
        place = self.place[tokens]
        return [self.padded[position:].take(place) for position in range(len(WINDOW))]


def describe_words(tokens: Tokens, language: Language, classes: WordClasses) -> Words:
    """Compute the features of each distinct word, and each token's window on them."""
    case = column(_case, tokens.vocabulary, np.uint64)
    folded = [word.casefold() for word in tokens.vocabulary]
    hidden = np.flatnonzero(_case_says_nothing(tokens, case, language))
    copies, copy = np.unique(tokens.word[hidden], return_inverse=True)
    word = tokens.word.astype(np.intp)
    word[hidden] = len(folded) + copy

    # The last entry is an empty word, which stands beyond both ends of a sentence.
    index = np.concatenate([np.arange(len(folded)), copies, [len(folded)]])
    folded.append("")
    case = np.concatenate([case, np.full(len(copies) + 1, _UNKNOWN_CASE, np.uint64)])
    shape = case + 8 * column(_composition, folded, np.uint64)[index]
    whole, head, *affixes = (hashes[index] for hashes in _hash_parts(folded))
    start2, _, _, end1, end2, end3, *_ = affixes
    word_class = classes.of(head)

    far = [whole, end2, shape, word_class]
    near = [*far, end3, end1 + shape]
    own = [whole, head, *affixes, shape, word_class, word_class << 8 | shape, end1 + word_class]
    own += [whole + shape, end3 + shape, start2 * 31 + end1 + shape]
    features = [
        [bucket(hashes, 100 * place + kind) for kind, hashes in enumerate(columns)]
        for place, columns in enumerate([far, near, own, near, far])
    ]
    place = np.arange(len(word)) + 2 * tokens.sentence
    padded = np.full(place[-1] + len(WINDOW), -1)
    padded[2:][place] = word
    return Words(features, whole, end2 + shape, word_class << 8 | shape, index, padded, place)


def context_features(words: Words, tokens: Tokens, tags: Array, chosen: Array) -> list[Array]:
    """Combine words with the first guess at their neighbours' tags, for the chosen tokens."""
    window = words.window(chosen)
    far_left, left, own, right, far_right = (
        np.where(word < 0, len(TAGS), tags.take(chosen + by, mode="clip")).astype(np.uint64)
        for by, word in zip(WINDOW, window, strict=True)
    )
    before, word, after = (words.spelling[word] for word in window[1:4])
    left_ending, ending, right_ending = (words.ending[word] for word in window[1:4])
    left_class, word_class, right_class = (words.word_class[word] for word in window[1:4])
    last_verb, next_verb = _nearest_verbs(tokens, tags, chosen)
    combinations = [
        (left, own, right), (far_left, left, own), (own, right, far_right),
        (word, left), (word, right), (word, right, far_right), (ending, left, right),
        (before, own, right), (left, own, after), (before, word), (word, after),
        (left_ending, own, ending), (own, ending, right_ending),
        (left, word_class, right), (left_class, word_class), (word_class, right_class),
        (last_verb, own, next_verb), (last_verb, word, next_verb), (last_verb, ending, right),
    ]  # fmt: skip
    return [
        bucket(reduce(lambda mixed, part: mixed * 1_000_003 + part, parts[::-1]), 1000 + kind)
        for kind, parts in enumerate(combinations)
    ]


def bucket(hashes: Array, kind: int, bits: int = HASH_BITS) -> Array:
    """Spread the values of one kind of feature over all buckets."""
    mixed = (hashes + (kind + 1) * BASE % 2**64) * BASE
    return ((mixed ^ mixed >> 32) * BASE >> 64 - bits).view(np.int64)


def word_keys(words: list[str]) -> Array:
    """Return the keys that `WordClasses` looks these words up by."""
    return bucket(_hash_parts([word.casefold() for word in words])[0], 0, _KEY_BITS)


def _case(word: str) -> int:
    if word.islower():
        return _LOWER
    if word.isupper() and len(word) > 1:
        return _UPPER
    if word[:1].isupper() and (word[1:].islower() or word.istitle()):
        return _TITLE
    return _MIXED if any(map(str.isalpha, word)) else _NO_LETTERS


def _composition(word: str) -> int:
    if word.isalpha():
        return min(len(word), 4)
    return 8 + ("-" in word) + 2 * any(map(str.isdigit, word)) + 4 * ("." in word)


def _case_says_nothing(tokens: Tokens, case: Array, language: Language) -> Array:
    """Mark first words of sentences, and the words of sentences in Capitals or CAPITALS."""
    is_stop_word = column(language.stop_words.__contains__, tokens.vocabulary)
    lettered = np.flatnonzero((case != _NO_LETTERS)[tokens.word])
    word, first = tokens.word[lettered], run_starts(tokens.sentence[lettered])
    lower, title, upper = ((case == kind)[word] for kind in (_LOWER, _TITLE, _UPPER))
    starts = np.flatnonzero(first)
    lengths = np.diff(starts, append=len(word))
    lower_count, title_count, upper_count = (
        np.add.reduceat(marked, starts, dtype=np.int32)
        for marked in (lower & ~is_stop_word[word], title, upper)
    )
    in_capitals = np.repeat(2 * upper_count > lengths, lengths)
    in_heading = np.repeat(title_count > 5 * lower_count, lengths)
    hidden = np.zeros(len(tokens), bool)
    hidden[lettered] = in_capitals | ((in_heading | first) & (lower | title))
    return hidden


def _hash_parts(words: list[str]) -> list[Array]:
    """Hash each word, its part after the last hyphen, its prefixes and its suffixes.

    The hash is a polynomial in the letters, so any slice's is a difference of two running sums.
    """
    letters = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)
    powers, inverses = (
        np.full(len(letters) + 1, base, np.uint64).cumprod()
        for base in (BASE, pow(BASE, -1, 2**64))
    )
    sums = np.cumulative_sum(letters * powers[1:], include_initial=True)
    bounds = np.cumulative_sum(column(len, words, np.intp), include_initial=True)
    start, end = bounds[:-1], bounds[1:]
    slices = [
        (start, end),
        (start + column(lambda word: word.rfind("-") + 1, words, np.intp), end),
        *((start, np.minimum(start + size, end)) for size in (2, 3, 5)),
        *((np.maximum(end - size, start), end) for size in (1, 2, 3, 4, 5, 6, 8)),
    ]
    return [(sums[stop] - sums[first]) * inverses[first] for first, stop in slices]


def _nearest_verbs(tokens: Tokens, tags: Array, chosen: Array) -> list[Array]:
    """Return the tag of the last verb or subordinator before each chosen token, and of the next."""
    is_verb = has_tag(tags, "VERB AUX SCONJ")
    marks = np.flatnonzero(is_verb)
    sentence, tag = np.append(tokens.sentence[marks], [-1]), np.append(tags[marks], [0])
    before = marks.searchsorted(chosen)
    return [
        np.where(sentence[nearest] == tokens.sentence[chosen], tag[nearest], 0).astype(np.uint64)
        for nearest in (before - 1, before + is_verb[chosen])
    ]
