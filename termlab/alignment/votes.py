"""From links between words to translations of terms.

Each mention of a term chooses among the target candidates round its best-linked word. A span
suits it if the span's words belong to the term, and hold all of the term. The choice is then made
again in the light of the term's other mentions, which settles the contest between nested spans.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from termlab.alignment.compounds import compound_parts
from termlab.alignment.links import Links
from termlab.arrays import Array, column, count_pairs, group, ranges, run_starts
from termlab.counts import Counts
from termlab.tallies import MAX_WORDS
from termlab.tokens import TAG

REACH = MAX_WORDS - 1
# The spans of a window of 2 * REACH + 1 tokens that hold its middle one.
FIRST, LENGTH = np.array(
    [(REACH - n, size + 1) for size in range(MAX_WORDS) for n in range(size + 1)]
).T

DOUBT = 0.05
"""Added to probabilities, so that no single link is decisive."""
FUNCTION_WORD_WEIGHT = 0.3
COMPOUND_PART_WEIGHT = 0.55
OWN_SUPPORT = 0.3
"""The support that a span has before any other mention votes for it."""
ROUNDS = 2
VERB_VOICE = 0.25
PART_ODDS = 8.0


class Votes(NamedTuple):
    """Target candidates for mentions of source terms."""

    mention: Array
    translation: Array
    """A row of the target's counts."""
    odds: Array
    """Against the mention's other candidates."""
    weight: Array
    """From 0 to 1: how well the two spans hold each other's words and nothing else."""
    is_part: Array
    """Whether the translation stands inside a compound."""


@dataclass(frozen=True, eq=False)
class Bitext:
    """Two corpora whose documents translate each other, with the links between their words."""

    source: Counts
    target: Counts
    links: Links

    def vote(self, rows: Array) -> Votes:
        """Return the candidate that each mention of these terms settles on, if it has any."""
        options = self._options(np.flatnonzero(np.isin(self.source.term, rows)))
        if not len(options.mention):
            return options
        term, translation = self.source.term[options.mention], options.translation
        _, pair = group(term.astype(np.int64) << 32 | translation)
        _, voter = group(options.mention)

        together = np.bincount(count_pairs(pair, self.segment[options.mention])[0])[pair]
        in_compounds = np.bincount(pair, options.is_part)[pair] > 0
        in_target = self.target.documents[translation] + in_compounds * self._as_part[translation]
        dice = 2 * together / (self.source.documents[term] + in_target)

        belief = odds = options.odds * dice
        for _ in range(ROUNDS):
            support = options.weight * belief / np.bincount(voter, belief)[voter]
            belief = odds * (np.bincount(pair, support)[pair] - support + OWN_SUPPORT)
        best = best_of_each(voter, belief)
        return Votes(*(values[best] for values in options))

    @cached_property
    def voice(self) -> Array:
        """What each mention's vote counts: a glossary wants "cough" the noun before the verb."""
        tokens, mentions = self.source.tokens, self.source.mentions
        is_verb = (mentions.length == 1) & (tokens.tag[mentions.start] == TAG["VERB"])
        return np.where(is_verb, VERB_VOICE, 1)

    @cached_property
    def segment(self) -> Array:
        """Of each mention in the source."""
        return self.source.tokens.document[self.source.mentions.start]

    def _options(self, mention: Array) -> Votes:
        """List the target's spans round each mention's anchor, and the parts of the anchor."""
        mention, anchor, share, lands = self._windows(mention)
        first = anchor[:, None] - REACH + FIRST
        found = np.where(first >= 0, self._grid[first.clip(0), LENGTH - 1], -1)
        at, span = np.nonzero(found >= 0)
        found = found[at, span]

        def sums(values: Array) -> Array:
            running = np.pad(values.cumsum(1), ((0, 0), (1, 0)))
            return running[at, FIRST[span] + LENGTH[span]] - running[at, FIRST[span]]

        importance = self._weights[1][self._around(anchor)]
        fit = np.exp(sums(importance * np.log((share + DOUBT) / (1 - share + DOUBT))))
        purity = sums(importance * share) / sums(importance)
        cover = (sums(lands) + DOUBT) / (1 + DOUBT)
        odds = fit * cover**2
        spans = Votes(
            mention[at], self.target.term[found], odds, purity * cover, np.zeros(len(at), bool)
        )

        # A term inside a longer one may be translated by a part of a compound.
        nested = np.flatnonzero(
            (LENGTH[span] == 1) & ~self.source.mentions.independent[spans.mention]
        )
        index, part = self._parts[self.target.lexicon.entry[anchor[at[nested]]]].nonzero()
        whole = nested[index]
        weight = COMPOUND_PART_WEIGHT * cover[whole]
        odds = odds[whole] * PART_ODDS * (1 - purity[whole] + DOUBT)
        parts = Votes(spans.mention[whole], part, odds, weight, np.ones(len(part), bool))
        return Votes(*map(np.concatenate, zip(spans, parts, strict=True)))

    def _windows(self, mention: Array) -> tuple[Array, Array, Array, Array]:
        """Return the mentions that have links, and the best-linked target token of each.

        With them, for the tokens round this anchor: the mention's share of the token, and the
        share of the mention that lands on it.
        """
        start, length = self.source.mentions.start[mention], self.source.mentions.length[mention]
        cells = np.repeat(np.arange(len(mention)), length), ranges(start, length)
        shape = len(mention), len(self.source.tokens)
        weights = self._weights[0][cells[1]]
        weights = weights / np.bincount(cells[0], weights)[cells[0]]
        share = sparse.csr_array((np.ones(len(weights)), cells), shape) @ self._shares
        lands = sparse.csr_array((weights, cells), shape) @ self.links.backward

        linked = (share + lands).tocoo()
        best = best_of_each(linked.row, linked.data * self._weights[1][linked.col])
        rows, anchor = linked.row[best], linked.col[best]
        window = rows[:, None], self._around(anchor)
        return mention[rows], anchor, share[window].toarray().clip(0, 1), lands[window].toarray()

    def _around(self, anchor: Array) -> Array:
        return (anchor[:, None] + np.arange(-REACH, REACH + 1)).clip(0, len(self.target.tokens) - 1)

    @cached_property
    def _shares(self) -> sparse.csr_array:
        """Each source token's share of each target token. The words of a compound split it."""
        forward, backward = self.links
        return (forward + backward).multiply(1 / (1 + backward.sum(0))).tocsr()

    @cached_property
    def _grid(self) -> Array:
        """The target's mention at each token and length, or -1."""
        mentions = self.target.mentions
        grid = np.full((len(self.target.tokens), MAX_WORDS), -1, np.int32)
        grid[mentions.start, mentions.length - 1] = np.arange(len(mentions))
        return grid

    @cached_property
    def _parts(self) -> sparse.csr_array:
        return compound_parts(self.target)

    @cached_property
    def _as_part(self) -> Array:
        """How often each of the target's rows stands inside a compound."""
        return np.bincount(self.target.lexicon.entry, minlength=self._parts.shape[0]) @ self._parts

    @cached_property
    def _weights(self) -> tuple[Array, Array]:
        return _word_weights(self.source), _word_weights(self.target)


def best_of_each(groups: Array, values: Array) -> Array:
    """Return where each group has its highest value, in the order of the groups.

    >>> best_of_each(np.array([1, 0, 1]), np.array([2, 5, 7]))
    array([1, 2])
    """
    order = np.lexsort((-values, groups))
    return order[run_starts(groups[order])]


def _word_weights(counts: Counts) -> Array:
    """Function words count for little: their links are guesses."""
    stop_words, tokens = counts.language.stop_words, counts.tokens
    is_function = column(lambda word: word.lower() in stop_words, tokens.vocabulary)[tokens.word]
    return np.where(is_function | ~tokens.is_word, FUNCTION_WORD_WEIGHT, 1)
