"""How candidates are built of words and of each other, and ways to pool values over that."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from termlab.arrays import (
    Array,
    column,
    count_distinct,
    count_pairs,
    group,
    ranges,
    run_starts,
    starts_of,
)
from termlab.candidates import MAX_WORDS, Mentions, SpanKeys
from termlab.ranker.passages import Passages
from termlab.ranker.vectors import word_vectors
from termlab.references import ContrastiveCounts
from termlab.tokens import has_tag

Columns = Iterator[tuple[str, Array]]
"""Named features, each with one value per row."""

GRAM_LETTERS = 5
MENTIONS_SAMPLED = 24  # of a frequent candidate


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
class Structure:
    """The candidates that get features, numbered anew. All single words are among them, so a
    word's features are those of its row."""

    counts: ContrastiveCounts
    rows: Array
    """Of the counts, in order."""
    most_mentions: float = MENTIONS_SAMPLED

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def frequency(self) -> Array:
        return self.counts.frequency[self.rows]

    @cached_property
    def length(self) -> Array:
        return self.counts.length[self.rows]

    @cached_property
    def passages(self) -> Passages:
        return Passages.of(self.counts.tokens)

    @cached_property
    def row_of_mention(self) -> Array:
        """For all mentions of the counts: the row here, or -1."""
        return self._places.take(self.counts.term)

    @cached_property
    def mentions(self) -> Mentions:
        """A sample of each row's mentions, drawn by the hash of their sentences."""
        return self.counts.mentions.only(self._sample)

    @cached_property
    def term(self) -> Array:
        """The row of each of `mentions`."""
        return self.row_of_mention[self._sample].astype(np.intp)

    @cached_property
    def sampled(self) -> Array:
        return np.bincount(self.term)

    def mean(self, per_mention: Array) -> Array:
        return np.bincount(self.term, per_mention) / self.sampled

    def distinct(self, per_mention: Array) -> Array:
        """Count the distinct ids among each row's mentions."""
        return count_distinct(self.term, per_mention)

    def inside(self, per_entry: Array) -> Array:
        """Average a value of the lexicon's entries over the words of each row's mentions."""
        row, entry, share = self._entries
        return np.bincount(row, per_entry[entry] * share)

    def between(self, per_token: Array, start: Array, end: Array) -> Array:
        """Count the marked tokens in a span for each mention."""
        sums = np.cumulative_sum(per_token, dtype=np.int32, include_initial=True)
        return sums[end] - sums[start]

    def beside(self, per_token: Array, side: str, fill: object = 0) -> Array:
        """Return the value of the token "before" or "after" each mention in its sentence."""
        token, exists = self._neighbours[side]
        return np.where(exists, per_token[token], np.array(fill).astype(per_token.dtype))

    def written(self, test: Callable[[str], object], dtype: type = bool) -> Array:
        """Apply a test to the word of each entry of the lexicon."""
        return column(test, self.counts.lexicon.words, dtype)

    def pooled(self, name: str, per_row: Array) -> Columns:
        """Yield a value of single words as it is at the key places of each row."""
        return self.pooled_words(name, per_row[self.words[1]])

    def pooled_words(self, name: str, per_word: Array) -> Columns:
        """The same for a value that each entry of `words` has."""
        first, last = self._bounds[:-1], self._bounds[1:] - 1
        per_word = per_word.astype(np.float32)
        least, most = per_word[first], per_word[first]
        for rows, words in self._later_words:
            least[rows] = np.minimum(least[rows], values := per_word[words])
            most[rows] = np.maximum(most[rows], values)
        yield f"{name}, head", per_word[self._head]
        yield f"{name}, first word", per_word[first]
        yield f"{name}, last word", per_word[last]
        yield f"{name}, least", least
        yield f"{name}, most", most

    def word_sum(self, per_row: Array) -> Array:
        """Add up a value of single words over the content words of each row."""
        return np.bincount(self.words[0], per_row[self.words[1]])

    def rows_of_length(self, length: int) -> Array:
        """Return for each token the row of so many words from it on, or -1."""
        mentions, rows = self.counts.mentions, np.full(len(self.counts.tokens), -1, np.int32)
        at = mentions.length == length
        rows[mentions.start.compress(at)] = self.row_of_mention.compress(at)
        return rows

    @cached_property
    def token_row(self) -> Array:
        return self.rows_of_length(1)

    @property
    def tags(self) -> Array:
        return self.counts.lexicon.token_tags

    @cached_property
    def words(self) -> tuple[Array, Array]:
        """Each row, and the row of each of its content words in turn."""
        row, token = self._word_tokens
        return row, np.where(self.token_row[token] < 0, row, self.token_row[token])

    @cached_property
    def parts(self) -> tuple[Array, Array]:
        """The longest candidate that each row starts with, and that it ends with, or -1."""
        opening, closing = np.full((2, len(self)), -1)
        for length in range(1, MAX_WORDS):
            rows = np.flatnonzero(self.length > length)
            start = self.counts.start[self.rows[rows]]
            row_at = self.rows_of_length(length)
            for part, at in (opening, start), (closing, start + self.length[rows] - length):
                part[rows] = np.where(row_at[at] >= 0, row_at[at], part[rows])
        return opening, closing

    @cached_property
    def word_entries(self) -> tuple[Array, Array]:
        """Each row that a single word has, and each of its entries in the lexicon."""
        is_word = self.token_row >= 0
        return count_pairs(self.token_row[is_word], self.counts.lexicon.entry[is_word])[:2]

    @cached_property
    def single_words(self) -> tuple[Array, list[str]]:
        """The rows that single words have, and the least of each one's lemmas in lower case."""
        (rows, entries), lexicon = self.word_entries, self.counts.lexicon
        lemmas = [lexicon.lemmas[entry].lower() for entry in entries.tolist()]
        first = np.flatnonzero(run_starts(rows))
        return rows[first], [min(lemmas[a:b]) for a, b in pairwise([*first.tolist(), len(rows)])]

    @cached_property
    def vectors(self) -> tuple[Array, Array]:
        """The rows of the single words that have a vector, and those vectors."""
        rows, lemmas = self.single_words
        vectors = word_vectors(lemmas, self.counts.language.code)
        return rows[vectors.any(axis=1)], vectors[vectors.any(axis=1)]

    @cached_property
    def grams(self) -> tuple[Array, Array]:
        """The rows of single words, and an id for each run of letters in them, in order."""
        rows, lemmas = self.single_words
        padded = [f"<{lemma}>".ljust(GRAM_LETTERS) for lemma in lemmas]
        sizes = column(len, padded, np.int64)
        letters = np.frombuffer("".join(padded).encode("utf-32-le"), "<u4")
        starts = ranges(starts_of(sizes), sizes - GRAM_LETTERS + 1)
        _, gram = group(SpanKeys(letters)(starts, GRAM_LETTERS))
        return np.repeat(rows, sizes - GRAM_LETTERS + 1), gram

    @cached_property
    def definitions(self) -> tuple[Array, Array]:
        """The rows of each abbreviation that the text defines and of its long form, or -1."""
        short, start, end = self.counts.lexicon.abbreviations
        return self.token_row[short], self._places[self.counts.rows_at(start, end)]

    @cached_property
    def _places(self) -> Array:
        """For each row of the counts, and for -1: the row here, or -1."""
        places = np.full(len(self.counts) + 1, -1, np.int32)
        places[self.rows] = np.arange(len(self))
        return places

    @cached_property
    def _sample(self) -> Array:
        """Mark the mentions that are drawn."""
        is_drawn = self.row_of_mention >= 0
        row = self.row_of_mention[is_drawn]
        draw = self.passages.draw[self.passages.of_tokens(self.counts.mentions.start[is_drawn])]
        least = highest(row, draw, len(self)) - self.most_mentions / self.frequency
        is_drawn[is_drawn] = draw >= least[row]
        return is_drawn

    @cached_property
    def _neighbours(self) -> dict[str, tuple[Array, Array]]:
        opens = np.append(run_starts(self.counts.tokens.sentence), [True])
        start, end = self.mentions.start, self.mentions.end
        after = end.clip(max=len(opens) - 2)
        return {"before": (start - 1, ~opens[start]), "after": (after, ~opens[end])}

    @cached_property
    def _entries(self) -> tuple[Array, Array, Array]:
        length = self.mentions.length
        entry = self.counts.lexicon.entry[ranges(self.mentions.start, length)]
        row, entry, times = count_pairs(np.repeat(self.term, length), entry)
        return row, entry, times / np.bincount(row, times)[row]

    @cached_property
    def _word_tokens(self) -> tuple[Array, Array]:
        row = np.repeat(np.arange(len(self)), self.length)
        token = ranges(self.counts.start[self.rows], self.length)
        # The first word always counts, since a user's pattern may match function words alone.
        keep = (self.token_row[token] >= 0) | run_starts(row)
        return row[keep], token[keep]

    @cached_property
    def _bounds(self) -> Array:
        return np.append([0], np.cumsum(np.bincount(self.words[0])))

    @cached_property
    def _later_words(self) -> list[tuple[Array, Array]]:
        """For the second content word and each after it: the rows with one, and its index."""
        rows = (np.flatnonzero(np.diff(self._bounds) > place) for place in range(1, MAX_WORDS))
        return [(some, self._bounds[some] + place) for place, some in enumerate(rows, 1)]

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
