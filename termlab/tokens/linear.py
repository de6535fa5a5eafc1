"""The built-in tagger: linear over a five-word window, with a second look at close calls."""

import zlib
from collections.abc import Iterable
from functools import cache

import numpy as np

from termlab.arrays import Array, blocks, column
from termlab.files import RESOURCES
from termlab.languages import Language
from termlab.tokens.tagger_features import (
    HASH_BITS,
    WordClasses,
    Words,
    context_features,
    describe_words,
)
from termlab.tokens.tokens import TAG, TAGS, Tokens, has_tag, is_word

SCALE = 12  # steps of a stored weight per unit of log odds
CLOSE_CALL = 4 * SCALE
_BLOCK = 16_384  # tokens whose scores fit the processor's cache
_RULED_OUT = -10_000
_WORDS_ONLY = ~has_tag(np.arange(len(TAGS)), "PUNCT SYM X CCONJ")


class LinearTagger:
    """Scores are whole numbers, so the tags are the same on every machine and in every batch."""

    def __init__(
        self, language: Language, classes: WordClasses, buckets: Array, weights: Array
    ) -> None:
        """Take the hash buckets that have weights, and their rows of one weight per tag."""
        self.language = language
        self._classes = classes
        self.name = f"termlab-{language.code}-{zlib.crc32(weights.tobytes()):08x}"
        self._weights = np.zeros((len(weights) + 1, len(TAGS)), np.int16)
        self._weights[1:] = weights
        self._row = np.zeros(1 << HASH_BITS, np.int32)
        self._row[buckets] = np.arange(1, len(buckets) + 1)

    def __call__(self, tokens: Tokens) -> Array:
        if not len(tokens):
            return tokens.tag
        words = describe_words(tokens, self.language, self._classes)
        tables = [self._score(features) for features in words.features]
        word_like = np.append(column(is_word, tokens.vocabulary), [False])[words.vocabulary_index]
        tables[2][np.ix_(~word_like, _WORDS_ONLY)] = _RULED_OUT
        tables[2][word_like, TAG["PUNCT"]] = _RULED_OUT
        tags, close, scores = _first_pass(words, tables)
        scores += self._score(context_features(words, tokens, tags, close))
        tags[close] = scores.argmax(axis=1)
        tags[tokens.possessive_marks] = TAG["PART"]
        return tags

    def _score(self, features: list[Array]) -> Array:
        return _add_rows((self._weights, self._row.take(buckets)) for buckets in features)


def best_tags(scores: Array) -> tuple[Array, Array]:
    """Return the best tag in each row of scores, and the rows where another comes close."""
    by_tag = np.ascontiguousarray(scores.T)  # NumPy reduces long rows much faster
    rivals = by_tag > by_tag.max(axis=0) - CLOSE_CALL
    tags = (rivals * np.arange(len(TAGS), dtype=np.uint8)[:, None]).max(axis=0)
    close = np.flatnonzero(rivals.sum(axis=0, dtype=np.uint8) > 1)
    tags[close] = scores[close].argmax(axis=1)
    return tags, close


def _first_pass(words: Words, tables: list[Array]) -> tuple[Array, ...]:
    """Return each token's best tag by its window, the close calls, and their scores."""
    parts = []
    for block in blocks(len(words.place), _BLOCK):
        scores = _add_rows(zip(tables, words.window(block), strict=True))
        tags, close = best_tags(scores)
        parts.append((tags, block.start + close, scores.take(close, axis=0)))
    return tuple(map(np.concatenate, zip(*parts, strict=True)))


def _add_rows(lookups: Iterable[tuple[Array, Array]]) -> Array:
    rows = (table.take(index, axis=0) for table, index in lookups)
    total = next(rows)
    for more in rows:
        total += more
    return total


@cache
def built_in_tagger(language: Language) -> LinearTagger:
    with np.load(RESOURCES / f"tagger-{language.code}.npz") as stored:
        classes = WordClasses(stored["key_steps"].cumsum(dtype=np.int64), stored["classes"])
        return LinearTagger(language, classes, stored["bucket_steps"].cumsum(), stored["weights"])
