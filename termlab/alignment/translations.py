"""From links between words to translations of terms.

Each occurrence of a term votes for one of the target's candidates round its best-linked word. A
span suits it if the span's words belong to the term, and hold all of the term. The vote is then
cast again in the light of the term's other occurrences, which settles it between nested spans.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy import sparse

from termlab.alignment.memory import Memory, has_noun
from termlab.arrays import Array, column, count_pairs, group, ranges, run_starts
from termlab.candidates import MAX_WORDS, Counts, find_in_text
from termlab.corpus import Segment
from termlab.tokens import TAG

REACH = MAX_WORDS - 1
# The spans of a window of 2 * REACH + 1 tokens that hold its middle one.
FIRST, LENGTH = np.transpose(
    [(REACH - before, n) for n in range(1, MAX_WORDS + 1) for before in range(n)]
)
DOUBT = 0.05
"""Added to probabilities, so that no single link is decisive."""
PART_WEIGHT = 0.55
"""Too little for a clear vote: a part of a compound never makes a term inconsistent."""
VERB_WEIGHT = 0.6
"""A glossary wants "cough" the noun before the verb."""
NO_NOUN = 0.3
"""The noun "heart" is "cœur", though "heart disease" makes it "cardiaque" more often."""
OWN_SUPPORT = 0.3
"""What a span has before any other occurrence votes for it."""
MAX_ALTERNATIVES, MIN_ALTERNATIVE_SHARE = 3, 0.08
# A rival makes a term inconsistent if it clearly translates it in so many segments, so often.
CLEAR_VOTE, RIVAL_SEGMENTS, RIVAL_SHARE = 0.6, 2, 0.1
IDEAL_EXAMPLE_TOKENS = 18
BATCH_OCCURRENCES = 100_000


class Usage(NamedTuple):
    """One way in which a memory translates a term."""

    translation: str
    forms: list[str]
    confidence: float
    segments: list[Segment]
    """In the memory's order."""
    example: Segment
    is_rival: bool
    """It is another term than the first translation, and no slip, inflection or compound of it."""


class Votes(NamedTuple):
    occurrence: Array
    translation: Array
    """A row of the memory's translations."""
    odds: Array
    """Against the occurrence's other options."""
    fit: Array
    """From 0 to 1: how well the two spans hold each other's words and nothing else."""
    is_part: Array
    """Whether the translation stands inside a compound."""


class Translator:
    """The occurrences of a corpus's candidates in a memory's source, and how each is translated."""

    def __init__(self, counts: Counts, memory: Memory) -> None:
        self.counts, self.memory, self.is_noun = counts, memory, has_noun(counts)
        tokens, mentions = memory.source.tokens, memory.source.mentions
        if counts.tokens is tokens:
            term, start, end = counts.term, counts.mentions.start, counts.mentions.end
        else:
            forms = counts.spellings(np.arange(len(counts)))
            found = find_in_text([one for some in forms for one in some], tokens, counts.language)
            term = np.repeat(np.arange(len(counts)), column(len, forms, int))[found.phrase]
            start, end, term = np.unique([found.start, found.end, term], axis=1)
        self.term, self.start, self.length = term, start, end - start
        self.segment, self.size = tokens.document[start], np.bincount(tokens.document)
        # A term is nested if a longer phrase of the pattern starts no later and ends no sooner.
        longest = mentions.start[mentions.independent], mentions.end[mentions.independent]
        outer = (longest[0].searchsorted(start, "right") - 1).clip(0)
        first, stop = longest[0][outer], longest[1][outer]
        self.is_nested = (first <= start) & (end <= stop) & (stop - first > self.length)
        is_verb = (self.length == 1) & (tokens.tag[start] == TAG["VERB"])
        self.weight = np.where(is_verb, VERB_WEIGHT, 1) * memory.is_aligned[self.segment]
        self.frequency = np.bincount(term, self.weight, len(counts))
        self.segment_count = np.bincount(count_pairs(term, self.segment)[0], minlength=len(counts))

    def usages(self, rows: Array) -> dict[int, list[Usage]]:
        """Return the few best translations of each row that has any, the best first."""
        rows = np.unique(rows)
        found: dict[int, list[Usage]] = {}
        batch = np.cumsum(self.frequency[rows]) // BATCH_OCCURRENCES
        for some in np.split(rows, np.flatnonzero(np.diff(batch)) + 1):
            if len((votes := self.vote(some)).occurrence):
                found.update(self._count(votes))
        return found

    def vote(self, rows: Array) -> Votes:
        """Return the translation that each occurrence of these terms settles on, if it has any."""
        translations = self.memory.translations
        options = self._options(np.flatnonzero(np.isin(self.term, rows) & (self.weight > 0)))
        if not len(options.occurrence):
            return options
        term, row = self.term[options.occurrence], options.translation
        _, pair = group(term.astype(np.int64) << 32 | row)
        _, voter = group(options.occurrence)
        together = np.bincount(count_pairs(pair, self.segment[options.occurrence])[0])[pair]
        as_part = (np.bincount(pair, options.is_part)[pair] > 0) * translations.in_compounds[row]
        dice = 2 * together / (self.segment_count[term] + translations.segments[row] + as_part)
        belief = odds = options.odds * dice
        for _ in range(2):
            support = options.fit * belief / np.bincount(voter, belief)[voter]
            belief = odds * (np.bincount(pair, support)[pair] - support + OWN_SUPPORT)
        best = best_of_each(voter, belief)
        return Votes(*(values[best] for values in options))

    def _options(self, occurrence: Array) -> Votes:
        """List the spans round each occurrence's best-linked token, and that token's parts."""
        memory, translations = self.memory, self.memory.translations
        voter = np.repeat(np.arange(len(occurrence)), self.length[occurrence])
        token = ranges(self.start[occurrence], self.length[occurrence])
        shape, weights = (len(occurrence), len(memory.source.tokens)), memory.source_weights[token]
        words = sparse.csr_array((np.ones(len(token)), (voter, token)), shape)
        weights = weights / np.bincount(voter, weights)[voter]
        shares = words @ memory.shares
        landings = sparse.csr_array((weights, (voter, token)), shape) @ memory.lands
        linked = (shares + landings).tocoo()
        best = best_of_each(linked.row, linked.data * memory.target_weights[linked.col])
        voter, middle = linked.row[best], linked.col[best]
        window = middle[:, None] + np.arange(-REACH, REACH + 1)
        cells = voter[:, None], window.clip(0, len(memory.target.tokens) - 1)
        share, lands = shares[cells].toarray().clip(0, 1), landings[cells].toarray()

        first = window[:, FIRST]
        found = np.where(first >= 0, translations.grid[first.clip(0), LENGTH - 1], -1)
        at, span = np.nonzero(found >= 0)

        def sums(values: Array) -> Array:
            running = np.pad(values.cumsum(1), ((0, 0), (1, 0)))
            return running[at, FIRST[span] + LENGTH[span]] - running[at, FIRST[span]]

        importance, cover = memory.target_weights[cells[1]], _doubted(sums(lands))
        odds = np.exp(sums(importance * np.log(_odds(share)))) * cover**2
        fit = sums(importance * share) / sums(importance) * cover
        spans = occurrence[voter[at]], found[at, span], odds, fit, np.zeros(len(at), bool)

        # A term inside a longer one may be a part of the compound that it shares with other words.
        first_piece = translations.first_piece
        size = (first_piece[middle + 1] - first_piece[middle]) * self.is_nested[occurrence[voter]]
        piece = ranges(first_piece[middle], size)
        part, more = np.nonzero(translations.parts[piece] >= 0)
        at, piece = np.repeat(np.arange(len(middle)), size)[part], piece[part]
        cells = voter[at, None], np.c_[piece, piece + more]
        own = (words @ memory.piece_shares)[cells].toarray().clip(0, 1)
        others = _doubted((memory.claimed[middle] - share[:, REACH]).clip(0)[at])
        cover, row = _doubted(lands[at, REACH]), translations.parts[piece, more]
        odds = _odds(own[:, 0]) * _odds(own[:, 1]) ** more * cover**2 * others
        fit = PART_WEIGHT * own.mean(1) * cover
        parts = occurrence[voter[at]], row, odds, fit, np.ones(len(at), bool)
        return Votes(*map(np.concatenate, zip(spans, parts, strict=True)))

    def _count(self, votes: Votes) -> Iterator[tuple[int, list[Usage]]]:
        """Add up the votes for each term's translations."""
        memory, voter = self.memory, votes.occurrence
        term, segment, is_nested = self.term[voter], self.segment[voter], self.is_nested[voter]
        weight = votes.fit * self.weight[voter]
        is_noun = self.is_noun[term], memory.translations.is_noun[votes.translation]
        preference = np.where(is_noun[0] & ~is_noun[1] & is_nested, NO_NOUN, 1)
        is_clear = (weight >= CLEAR_VOTE) & (is_noun[0] == is_noun[1]) & ~is_nested
        merit = 3 * weight - is_nested - abs(np.log(self.size[segment] / IDEAL_EXAMPLE_TOKENS))

        first, pair = group(term.astype(np.int64) << 32 | votes.translation)
        term, row, total = term[first], votes.translation[first], np.bincount(pair, weight)
        order = np.lexsort((-np.bincount(pair, preference * weight), term))
        leader = np.searchsorted(term[order], term[order])
        near = total[order] >= MIN_ALTERNATIVE_SHARE * total[order[leader]]
        kept = order[near & (np.arange(len(order)) - leader <= MAX_ALTERNATIVES)]

        def segments_by_pair(wanted: Array) -> Callable[[int], list[Segment]]:
            pairs, numbers, _ = count_pairs(pair[wanted], segment[wanted])
            flat = [memory.segments[at] for at in numbers.tolist()]
            bounds = pairs.searchsorted(np.arange(len(first) + 1)).tolist()
            return lambda at: flat[bounds[at] : bounds[at + 1]]

        used, clear = segments_by_pair(weight > 0), segments_by_pair(is_clear)
        texts = memory.translations.describe(row[kept])
        example = [memory.segments[at] for at in segment[best_of_each(pair, merit)].tolist()]
        confidence = (total / (self.frequency[term] + 1)).round(3).tolist()
        is_noun_pair, rows = is_noun[1][first].tolist(), row.tolist()
        for its_row, options in groupby(kept.tolist(), term.tolist().__getitem__):
            best, *others = options
            usages: dict[str, Usage] = {}
            enough = max(RIVAL_SEGMENTS, RIVAL_SHARE * self.frequency[its_row])
            for at in best, *others:
                text, forms = texts[rows[at]]
                may_rival = at != best and is_noun_pair[at] == is_noun_pair[best]
                is_rival = may_rival and _is_rival(text, texts[rows[best]], clear(at), enough)
                usage = Usage(text, forms, confidence[at], used(at), example[at], is_rival)
                usages.setdefault(text, usage)
            yield its_row, list(usages.values())


def _is_rival(
    other: str, best: tuple[str, list[str]], segments: list[Segment], enough: float
) -> bool:
    """Tell whether enough segments lack the best translation, and have no mere form of it."""
    if len(segments) < enough or _holds(best[0], other) or _holds(other, best[0]):
        return False
    forms = [best[0], *best[1]]
    return bool(
        sum(not any(_holds(one.target, form) for form in forms) for one in segments) >= enough
    )


def _holds(text: str, phrase: str) -> bool:
    """Tell whether a text has each longer word of a phrase, with any ending or in a compound.

    >>> _holds("Spitzen der Rotorblätter", "Rotorblatt"), _holds("Steuerschrank", "Schaltschrank")
    (True, False)
    """
    words = list(map(_letters, re.split("[ '-]", phrase)))
    stems = [word[: max(4, len(word) - 2)] for word in words if len(word) > 3] or words
    return all(map(_letters(text).__contains__, stems))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", text.casefold())))


def _doubted(share: Array) -> Array:
    return (share + DOUBT) / (1 + DOUBT)


def _odds(share: Array) -> Array:
    return _doubted(share) / _doubted(1 - share)


def best_of_each(groups: Array, values: Array) -> Array:
    """Return where each group has its highest value, in the order of the groups.

    >>> best_of_each(np.array([1, 0, 1]), np.array([2, 5, 7]))
    array([1, 2])
    """
    order = np.lexsort((-values, groups))
    return order[run_starts(groups[order])]
