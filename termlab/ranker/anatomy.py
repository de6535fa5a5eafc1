"""How candidates are built of words and of each other, and ways to pool values over that."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from termlab.arrays import Array, column, count_pairs, find, group, ranges, run_starts, starts_of
from termlab.candidates import MAX_WORDS, SpanKeys
from termlab.ranker.topics import word_vectors
from termlab.references import ContrastiveCounts
from termlab.tokens import TAG, TAGS
from termlab.words import find_definitions

Columns = Iterator[tuple[str, Array]]
"""Named features, each with one value per candidate."""

GRAM_LETTERS = 5


def has_tag(tags: Array, names: str) -> Array:
    return np.isin(np.arange(len(TAGS)), [TAG[name] for name in names.split()])[tags]


def highest(rows: Array, values: Array, size: int) -> Array:
    """Return the highest of each row's values, or 0."""
    result = np.zeros(size, values.dtype)
    np.maximum.at(result, rows, values)
    return result


def mean_of_others(groups: Array, values: Array, prior: float) -> Array:
    """Return for each value the mean of the rest of its group, with the prior as one more.

    >>> mean_of_others(np.array([0, 0, 1]), np.array([1.0, 3.0, 5.0]), prior=1.0)
    array([2., 1., 1.])
    """
    return (np.bincount(groups, values)[groups] - values + prior) / np.bincount(groups)[groups]


@dataclass(frozen=True, eq=False)
class Anatomy:
    """The wide net has a row for each content word, so a word's features are those of its row."""

    counts: ContrastiveCounts

    def mean(self, per_mention: Array) -> Array:
        """Average over each candidate's occurrences."""
        return np.bincount(self.counts.term, per_mention) / self.counts.frequency

    def distinct(self, per_mention: Array) -> Array:
        """Count the distinct ids among each candidate's occurrences."""
        return np.bincount(count_pairs(self.counts.term, per_mention)[0])

    def inside(self, per_token: Array) -> Array:
        """Average over the words of each candidate's occurrences."""
        mentions, sums = self.counts.mentions, np.append([0], np.cumsum(per_token))
        return self.mean((sums[mentions.end] - sums[mentions.start]) / mentions.length)

    def around(self, per_token: Array, reach: int) -> Array:
        """Average over so many tokens on either side of each candidate's occurrences."""
        mentions = self.counts.mentions
        sums = np.append([0], np.cumsum(np.pad(per_token, reach, mode="symmetric")))
        side = (sums[reach:] - sums[:-reach]).astype(np.float32)
        return self.mean(side[mentions.start] + side[reach:][mentions.end]) / (2 * reach)

    def of_tokens(self, per_row: Array) -> Array:
        """Give each token the value of its word, and function words 0."""
        return np.append(per_row, [0])[self.token_row]

    def pooled(self, name: str, per_row: Array) -> Columns:
        """Yield a value of single words as it is at the key places of each candidate."""
        return self.pooled_words(name, per_row[self.words[1]])

    def pooled_words(self, name: str, per_word: Array) -> Columns:
        """The same for a value that each entry of `words` has."""
        first, last = self._bounds[:-1], self._bounds[1:] - 1
        per_word = per_word.astype(np.float32)
        yield f"{name}, head", per_word[self._head]
        yield f"{name}, first word", per_word[first]
        yield f"{name}, last word", per_word[last]
        yield f"{name}, least", np.minimum.reduceat(per_word, first)
        yield f"{name}, most", np.maximum.reduceat(per_word, first)

    def word_sum(self, per_word: Array) -> Array:
        return np.bincount(self.words[0], per_word)

    def rows_at(self, start: Array, length: Array | int) -> Array:
        """Return the row of each span of tokens, or -1."""
        found = find(self._spans, start.astype(np.int64) * MAX_WORDS + length - 1)
        return np.where((found >= 0) & (length <= MAX_WORDS), self.counts.term[found], -1)

    @cached_property
    def tags(self) -> Array:
        return self.counts.lexicon.tags[self.counts.lexicon.entry]

    @cached_property
    def token_row(self) -> Array:
        """The row that each token has as a single word, or -1."""
        mentions, rows = self.counts.mentions, np.full(len(self.counts.tokens), -1, np.int32)
        rows[mentions.start[mentions.length == 1]] = self.counts.term[mentions.length == 1]
        return rows

    @cached_property
    def words(self) -> tuple[Array, Array]:
        """Each row, and the row of each of its content words in turn."""
        row, token = self._word_tokens
        return row, np.where(self.token_row[token] < 0, row, self.token_row[token])

    @cached_property
    def parts(self) -> tuple[Array, Array]:
        """The longest candidate that each row starts with, and that it ends with, or -1."""
        counts = self.counts
        opening, closing = np.full((2, len(counts)), -1)
        for length in range(1, MAX_WORDS):
            rows = np.flatnonzero(counts.length > length)
            rows = rows[np.argsort(counts.start[rows])]  # searching in order is much faster
            start = counts.start[rows]
            for part, at in (opening, start), (closing, start + counts.length[rows] - length):
                found = self.rows_at(at, length)
                part[rows] = np.where(found >= 0, found, part[rows])
        return opening, closing

    @cached_property
    def spelled(self) -> tuple[Array, list[str]]:
        """The rows of single words, and their lemmas in lower case."""
        tokens = np.flatnonzero(self.token_row >= 0)
        entry = np.full(len(self.counts), -1)
        entry[self.token_row[tokens]] = self.counts.lexicon.entry[tokens]
        rows, lemmas = np.flatnonzero(entry >= 0), self.counts.lexicon.lemmas
        return rows, [lemmas[index].lower() for index in entry[rows].tolist()]

    @cached_property
    def vectors(self) -> tuple[Array, Array]:
        """The rows of the single words that have a vector, and those vectors."""
        rows, lemmas = self.spelled
        vectors = word_vectors(lemmas, self.counts.language.code)
        return rows[vectors.any(axis=1)], vectors[vectors.any(axis=1)]

    @cached_property
    def grams(self) -> tuple[Array, Array]:
        """The rows of single words, and an id for each run of letters in them, in order."""
        rows, lemmas = self.spelled
        padded = [f"<{lemma}>".ljust(GRAM_LETTERS) for lemma in lemmas]
        sizes = column(len, padded, np.int64)
        letters = np.frombuffer("".join(padded).encode("utf-32-le"), "<u4")
        starts = ranges(starts_of(sizes), sizes - GRAM_LETTERS + 1)
        _, gram = group(SpanKeys(letters)(starts, GRAM_LETTERS))
        return np.repeat(rows, sizes - GRAM_LETTERS + 1), gram

    @cached_property
    def definitions(self) -> tuple[Array, Array]:
        """The rows of each abbreviation that the text defines and of its long form, or -1."""
        short, start, end = find_definitions(self.counts.tokens)
        return self.rows_at(short, 1), self.rows_at(start, end - start)

    @cached_property
    def _spans(self) -> Array:
        mentions = self.counts.mentions
        return mentions.start.astype(np.int64) * MAX_WORDS + mentions.length - 1

    @cached_property
    def _word_tokens(self) -> tuple[Array, Array]:
        counts = self.counts
        row = np.repeat(np.arange(len(counts), dtype=np.int32), counts.length)
        token = ranges(counts.start, counts.length)
        # The first word always counts, since a user's pattern may match function words alone.
        keep = (self.token_row[token] >= 0) | run_starts(row)
        return row[keep], token[keep]

    @cached_property
    def _bounds(self) -> Array:
        return np.append([0], np.cumsum(np.bincount(self.words[0])))

    @cached_property
    def _head(self) -> Array:
        """Index into `words`: the last noun of the first run of nouns, else the last word."""
        row, token = self._word_tokens
        is_noun = has_tag(self.tags[token], "NOUN PROPN")
        runs_on = np.append(is_noun[1:] & (np.diff(token) == 1) & (np.diff(row) == 0), [False])
        ends = np.flatnonzero(is_noun & ~runs_on)
        ends = ends[run_starts(row[ends])]
        head = self._bounds[1:] - 1
        head[row[ends]] = ends
        return head
