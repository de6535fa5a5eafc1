"""Terms in their context: concordance lines and example sentences."""

from functools import cache, partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from termlab.arrays import Array, group, ranges, run_starts, stable_order, starts_of
from termlab.candidates import Counts, SpanKeys
from termlab.ranking.definitions import find_definitions
from termlab.ranking.variants import once_per_corpus

IDEAL_SENTENCE_TOKENS = 20
LONGEST_EXAMPLE_TOKENS = 70
# The flaws of an example, in the unit of a token too many.
NESTED, LATE, OWN_DEFINITION, OF_ANOTHER = 10, 5, 25, 100


class Line(NamedTuple):
    """One occurrence of a term, with the text on either side."""

    document: str
    left: str
    match: str
    right: str


class Example(NamedTuple):
    sentence: str
    document: str


def concordance_lines(counts: Counts, row: int, *, width: int, limit: int | None) -> list[Line]:
    """Return a term's occurrences in the order of the text, with `width` characters each side."""
    tokens, mentions = counts.tokens, counts.mentions
    lines = []
    for mention in np.flatnonzero(counts.term == row)[:limit]:
        first = mentions.start[mention]
        last = first + mentions.length[mention] - 1
        text = counts.corpus.documents[tokens.document[first]].text
        parts = in_context(text, int(tokens.offset[first]), int(tokens.end[last]), width)
        lines.append(Line(_source(counts, tokens.document[first]), *parts))
    return lines


def in_context(text: str, start: int, end: int, width: int) -> tuple[str, str, str]:
    """Return a span between the whole words within `width` characters of it, on one line."""
    left, right = text[max(0, start - width) : start], text[end : end + width]
    left = left.split(" ", 1)[-1] if start > width else left
    right = right.rsplit(" ", 1)[0] if end + width < len(text) else right
    return left.replace("\n", " ¶ "), text[start:end], right.replace("\n", " ¶ ")


def example_sentences(counts: Counts, rows: Array) -> tuple[list[str], list[str]]:
    """Return each term's best sentence, and each one's document."""
    return _examples(counts, rows, 1)[:2]


def best_examples(counts: Counts, rows: Array, most: int) -> list[list[Example]]:
    sentences, sources, sizes = _examples(counts, rows, most)
    examples = map(Example, sentences, sources)
    return [list(islice(examples, size)) for size in sizes.tolist()]


def _examples(counts: Counts, rows: Array, most: int) -> tuple[list[str], list[str], Array]:
    """Pick whole sentences of middling length about each term, and say how many each term has.

    The term should stand on its own, early in the sentence, and not in another term's definition.
    """
    tokens, mentions = counts.tokens, counts.mentions
    first, stop, sentence_flaws, text_id = _sentences(counts)
    wanted = np.flatnonzero(np.isin(np.arange(len(counts)), rows, kind="table").take(counts.term))
    term, at = counts.term[wanted], mentions.start[wanted]
    sentence = np.searchsorted(first, at, side="right") - 1
    start, end = first[sentence], stop[sentence]
    flaws = sentence_flaws[sentence] + NESTED * ~mentions.independent[wanted]
    flaws += np.minimum((at - start) // 2, LATE)

    found, defined = find_definitions(counts)
    passage_at = np.full(len(first), -1)
    for index, one in reversed(list(enumerate(found))):
        passage_at[first.searchsorted(one.start, "right") - 1 : first.searchsorted(one.end)] = index
    passage = passage_at[sentence]
    is_own = np.append(defined, -1)[passage] == term
    flaws[~is_own & (passage >= 0)] += OF_ANOTHER
    flaws[is_own] = np.minimum(flaws[is_own], OWN_DEFINITION)

    best = stable_order(flaws * len(first) + text_id[sentence])
    best = best[stable_order(term[best])]
    best = best[run_starts(term[best]) | run_starts(text_id[sentence[best]])]  # no repeats
    choices = np.bincount(term[best], minlength=len(counts))
    sizes = choices[rows].clip(max=most)
    best = best[ranges(starts_of(choices)[rows], sizes)]
    at, start, end, reach = at[best], start[best], end[best], LONGEST_EXAMPLE_TOKENS // 2
    too_long = end - start > LONGEST_EXAMPLE_TOKENS
    start = np.where(too_long, np.maximum(start, at - reach), start)
    end = np.where(too_long, np.minimum(end, at + reach), end)
    texts = counts.quote(start, end)
    for place in np.flatnonzero(is_own[best] & ~too_long).tolist():
        texts[place] = found[passage[best[place]]].text
    sources = map(cache(partial(_source, counts)), tokens.document[at].tolist())
    return texts, list(sources), sizes


@once_per_corpus
def _sentences(counts: Counts) -> tuple[Array, Array, Array, Array]:
    """Return each sentence's first token, its end, how far it is from plain, whole prose, and a
    number for its words, which settles ties so that the order of the files does not."""
    tokens = counts.tokens
    first = np.flatnonzero(run_starts(tokens.sentence))
    stop = np.append(first[1:], len(tokens))
    capital = tokens.marks(str.istitle)[first]
    full_stop = tokens.marks(".".__eq__)[stop - 1]
    is_clutter = ~tokens.marks(str.isalpha)
    flaws = abs(stop - first - IDEAL_SENTENCE_TOKENS) + 10 * ~capital + 30 * ~full_stop
    flaws += 2 * np.diff(np.flatnonzero(is_clutter).searchsorted(np.append(first, len(tokens))))
    words = SpanKeys.of_words(tokens.vocabulary, tokens.word)(first, (stop - first).clip(max=1000))
    return first, stop, flaws, group(words)[1]


def _source(counts: Counts, number: int) -> str:
    return counts.corpus.documents[number].source or f"document {number + 1}"
