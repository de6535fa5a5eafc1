"""Tallies: counts of phrases that add up, however the text was cut into shards."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from termlab.arrays import Array, count_runs, distinct, find, group, sieve
from termlab.candidates.keys import SpanKeys
from termlab.candidates.mentions import MAX_WORDS, continues_phrase
from termlab.languages import Language
from termlab.tokens import Tokens
from termlab.words import normal_forms


@dataclass(frozen=True, eq=False)
class Tally:
    keys: Array
    """Of the phrases; sorted and distinct."""
    counts: Array
    size: int
    """Of the text, in words."""
    word_keys: Array = field(default_factory=lambda: np.empty(0, np.uint64))
    """Those of the keys that are single words, which pruning spares."""
    undercount: int = 0
    """The most that pruning can have taken from any phrase's count."""

    def counts_of(self, sorted_keys: Array) -> Array:
        """Return the count of each of these keys."""
        if len(sorted_keys) < len(self.keys):
            return np.append(self.counts, [0])[find(self.keys, sorted_keys)]
        counts = np.zeros(len(sorted_keys) + 1, np.int64)
        counts[find(sorted_keys, self.keys)] = self.counts
        return counts[:-1]

    def only(self, sorted_keys: Array) -> "Tally":
        """Forget all other phrases."""
        counts = self.counts_of(sorted_keys)
        return Tally(sorted_keys[counts > 0], counts[counts > 0], self.size)

    def thinned(self, share: float, rng: "np.random.Generator") -> "Tally":
        """Keep each occurrence by chance, which needs a field's counts and not its text."""
        counts = rng.binomial(self.counts, share)
        return Tally(self.keys[counts > 0], counts[counts > 0], max(round(self.size * share), 1))

    def pruned(self, min_count: int) -> "Tally":
        """Forget the phrases of several words that are rarer than this."""
        keep = self.counts >= min_count
        keep[find(self.keys, self.word_keys)] = True
        undercount = self.undercount + min_count - 1
        return replace(self, keys=self.keys[keep], counts=self.counts[keep], undercount=undercount)


def add_tallies(tallies: Sequence[Tally]) -> Tally:
    if len(tallies) == 1:
        return tallies[0]
    keys = np.concatenate([tally.keys for tally in tallies])
    first, phrase = group(keys)
    counts = np.bincount(phrase, np.concatenate([tally.counts for tally in tallies]))
    return Tally(
        keys[first],
        counts.astype(np.int64),
        size=sum(tally.size for tally in tallies),
        word_keys=distinct(np.concatenate([tally.word_keys for tally in tallies])),
        undercount=sum(tally.undercount for tally in tallies),
    )


def normal_keys(tokens: Tokens, language: Language) -> SpanKeys:
    """Key spans so that inflected forms meet, without the help of tags."""
    return SpanKeys.of_words(normal_forms(tokens.vocabulary, language), tokens.word)


def tally_sequences(tokens: Tokens, span_keys: SpanKeys, wanted: Array | None = None) -> Tally:
    """Count every sequence of words that could be a candidate under some pattern.

    With `wanted` keys, most sequences that have neither those nor a word's key are left out.
    """
    word_keys = span_keys.of_items(tokens.is_word)
    is_wanted = None if wanted is None else sieve(np.append(wanted, word_keys))
    continues, keys = continues_phrase(tokens), bytearray()  # it grows without a copy
    for start, length, spans in span_keys.every_span(MAX_WORDS):
        if length == 1:
            is_phrase = tokens.is_word[start:][: len(spans)]
        else:
            is_phrase = is_phrase[: len(spans)] & continues[start + length - 1 :][: len(spans)]
        found = spans.compress(is_phrase)
        keys += (found.compress(is_wanted(found)) if is_wanted else found).data
    (found := np.frombuffer(keys, np.uint64)).sort()
    phrases, counts = count_runs(found)
    return Tally(phrases, counts.astype(np.int32), int(tokens.is_word.sum()), word_keys=word_keys)
