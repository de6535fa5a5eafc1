"""Which mentions are one term, and the different ways in which the text writes each term.

Ties are settled by keys of the words, never by places, so the order of the files does not matter.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Self, TypeVar

import numpy as np

from termlab.arrays import Array, count_marked, group, paired_keys, ranges, run_starts, stable_order
from termlab.candidates.keys import SpanKeys, word_keys
from termlab.candidates.mentions import Mentions
from termlab.tokens import TAG
from termlab.words import Lexicon

T = TypeVar("T")


def lemma_keys(lexicon: Lexicon, mentions: Mentions) -> Array:
    """Key each mention by its lemmas, so that "key stores" and "keystore" meet.

    An inflected verb in a phrase is no part of a compound: "key stored" stays apart.
    """
    keys, widths = word_keys(lexicon.lemmas)
    result, at = keys.take(lexicon.entry.take(mentions.start)), mentions.length > 1
    verbs = np.flatnonzero(lexicon.tags == TAG["VERB"]).tolist()
    inflected = [verb for verb in verbs if lexicon.words[verb].lower() != lexicon.bases[verb]]
    keys[inflected], widths[inflected] = word_keys([lexicon.lemmas[v] + "~" for v in inflected])
    result[at] = SpanKeys(keys, widths, lexicon.entry)(mentions.start[at], mentions.length[at])
    return result


def usual_readings(spelling: Array, lemmas: Array, matched: Array) -> Array:
    """Return one lemma key for each spelling, since one spelling is one term.

    Where the tags differ ("bearing" as a noun and as a verb), the lemmas that most often match the
    pattern win, and else the commonest.
    """
    usual = np.empty(spelling.max(initial=-1) + 1, np.uint64)
    usual[spelling] = lemmas
    at = np.flatnonzero(count_marked(spelling, usual[spelling] != lemmas, len(usual))[spelling])
    first, reading = group(paired_keys(lemmas[at], spelling[at]))
    spelled, keys = spelling[at[first]], lemmas[at[first]]
    order = np.lexsort((keys, -np.bincount(reading), -np.bincount(reading, matched[at]), spelled))
    best = order[run_starts(spelled[order])]
    usual[spelled[best]] = keys[best]
    return usual


@dataclass(frozen=True, eq=False)
class Forms:
    """One entry per form, by term and then with the commonest first."""

    start: Array
    """A token at which it occurs."""
    length: Array
    frequency: Array
    key: Array
    term: Array
    bounds: Array
    """The forms of term i stand from `bounds[i]` to `bounds[i + 1]`."""

    @classmethod
    def of_mentions(
        cls, mentions: Mentions, term: Array, *, typical: Array, frequency: Array, key: Array
    ) -> Self:
        """Sort forms that are given in the order of their keys, each by a typical mention."""
        order = stable_order(term[typical] * (frequency.max() + 1) - frequency)
        at = typical[order]
        bounds = np.cumulative_sum(np.bincount(term[at]), dtype=np.int32, include_initial=True)
        length, frequency = mentions.length[at].astype(np.int32), frequency[order].astype(np.int32)
        return cls(mentions.start[at], length, frequency, key[order], term[at], bounds)

    def of(self, rows: Array, read: Callable[[Array], list[T]]) -> list[list[T]]:
        """Read the forms of these terms all at once, and return a list for each term."""
        sizes = self.bounds[rows + 1] - self.bounds[rows]
        items = read(ranges(self.bounds[rows], sizes))
        return [items[a:b] for a, b in pairwise([0, *np.cumsum(sizes).tolist()])]
