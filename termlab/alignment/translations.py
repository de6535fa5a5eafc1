"""Count the votes: each term's translation, with its confidence, alternatives and example."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from termlab.alignment.bitext import Bitext
from termlab.alignment.votes import Votes, best_of_each, vote
from termlab.arrays import Array, column, count_pairs, group

MAX_ALTERNATIVES = 3
MIN_ALTERNATIVE_SHARE = 0.08
"""Of the best translation's votes."""
# A rival makes a term inconsistent if it clearly translates it in so many segments, so often.
CLEAR_VOTE = 0.6
RIVAL_SEGMENTS = 2
RIVAL_SHARE = 0.1
NO_NOUN = 0.3
"""The noun "heart" is "cœur", though "heart disease" makes it "cardiaque" more often."""
IDEAL_EXAMPLE_CHARACTERS = 100
BATCH_MENTIONS = 100_000


class Choice(NamedTuple):
    """One translation of one term."""

    text: str
    row: int
    votes: float
    clear_segments: int
    segment: int
    """The best example."""


def translate(bitext: Bitext, rows: Array, *, examples: bool) -> list[dict[str, Any]]:
    """Return the bilingual half of an entry for each of these rows of the source's counts."""
    distinct = np.unique(rows)
    batch = np.cumsum(bitext.source.frequency[distinct]) // BATCH_MENTIONS
    choices: dict[int, list[Choice]] = {}
    for some in np.split(distinct, np.flatnonzero(np.diff(batch)) + 1):
        for term, choice in _choices(bitext, vote(bitext, some)):
            choices.setdefault(term, []).append(choice)
    best = np.array([options[0].row for options in choices.values()], int)
    forms = dict(zip(choices, bitext.inventory.spellings(best), strict=True))

    entries = []
    voices = np.bincount(bitext.source.term, bitext.voice)[rows]
    for row, frequency in zip(rows.tolist(), voices.tolist(), strict=True):
        first, *others = choices.get(row) or [Choice("", -1, 0.0, 0, -1)]
        entry = {
            "translation": first.text,
            "confidence": round(first.votes / (frequency + 1), 3),
            "inconsistent": any(_is_rival(first, other, frequency) for other in others),
            "alternatives": [other.text for other in others if other.text != first.text],
            "translation_forms": forms.get(row, []),
        }
        if examples and first.text:
            left, right = (
                side.corpus.documents[first.segment] for side in (bitext.source, bitext.target)
            )
            entry |= {
                "example": left.text,
                "example_translation": right.text,
                "source": left.source,
            }
        entries.append(entry)
    return entries


def _choices(bitext: Bitext, votes: Votes) -> Iterator[tuple[int, Choice]]:
    """Yield each term's few best translations, the best first."""
    if not len(votes.mention):
        return
    source, segment = bitext.source, bitext.segment[votes.mention]
    term, weight = source.term[votes.mention], votes.weight * bitext.voice[votes.mention]
    is_noun = bitext.is_noun[term], bitext.inventory.is_noun[votes.translation]
    preference = np.where(is_noun[0] & ~is_noun[1], NO_NOUN, 1)
    first, pair = group(term.astype(np.int64) << 32 | votes.translation)
    term, row, total = term[first], votes.translation[first], np.bincount(pair, weight)
    clear = (weight >= CLEAR_VOTE) & (is_noun[0] == is_noun[1])
    clear_segments = np.bincount(count_pairs(pair[clear], segment[clear])[0], minlength=len(first))

    size = column(lambda at: len(source.corpus.documents[at].text), segment.tolist(), int)
    merit = 3 * weight + source.mentions.independent[votes.mention]
    example = segment[best_of_each(pair, merit - abs(np.log(size / IDEAL_EXAMPLE_CHARACTERS)))]

    order = np.lexsort((-total * preference[first], term))
    leader = np.searchsorted(term[order], term[order])
    near = total[order] >= MIN_ALTERNATIVE_SHARE * total[order[leader]]
    kept = order[near & (np.arange(len(order)) - leader <= MAX_ALTERNATIVES)]
    columns = (values[kept].tolist() for values in (row, total, clear_segments, example))
    choices = map(Choice, bitext.inventory.citation_forms(row[kept]), *columns)
    yield from zip(term[kept].tolist(), choices, strict=True)


def _is_rival(first: Choice, other: Choice, frequency: float) -> bool:
    """Tell another translation from a slip, and from a phrase or compound round the first."""
    if other.clear_segments < max(RIVAL_SEGMENTS, RIVAL_SHARE * frequency):
        return False
    shorter, longer = sorted((first.text.lower(), other.text.lower()), key=len)
    return shorter not in longer
