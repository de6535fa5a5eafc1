"""Terms in their context: concordance lines and example sentences."""

from typing import NamedTuple

import numpy as np

from termlab.arrays import Array, column, group, run_starts, shifted
from termlab.candidates import Counts

IDEAL_SENTENCE_TOKENS = 20
LONGEST_EXAMPLE_TOKENS = 70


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
        first, last = mentions.start[mention], mentions.end[mention] - 1
        text = counts.corpus.documents[tokens.document[first]].text
        start, end = int(tokens.offset[first]), int(tokens.end[last])
        left, right = text[max(0, start - width) : start], text[end : end + width]
        if start > width:
            left = left.split(" ", 1)[-1]
        if end + width < len(text):
            right = right.rsplit(" ", 1)[0]
        source = _source(counts, tokens.document[first])
        lines.append(
            Line(source, left.replace("\n", " ¶ "), text[start:end], right.replace("\n", " ¶ "))
        )
    return lines


def example_sentences(counts: Counts, rows: Array) -> list[Example]:
    """Pick for each term a whole sentence of middling length in which it stands on its own."""
    tokens, mentions = counts.tokens, counts.mentions
    begins = run_starts(tokens.sentence)
    first, last = np.flatnonzero(begins), np.flatnonzero(shifted(begins, 1, True))
    wanted = np.flatnonzero(np.isin(counts.term, rows))
    sentence = np.searchsorted(first, mentions.start[wanted], side="right") - 1
    flaws = _flaws(counts, first, last)[sentence] + 5 * ~mentions.independent[wanted]

    by_flaws = np.argsort(flaws, kind="stable")
    terms = counts.term[wanted[by_flaws]]
    best_of_term, _ = group(terms)
    best = by_flaws[best_of_term[np.searchsorted(terms[best_of_term], rows)]]

    at, reach = mentions.start[wanted[best]], LONGEST_EXAMPLE_TOKENS // 2
    start, end = first[sentence[best]], last[sentence[best]] + 1
    too_long = end - start > LONGEST_EXAMPLE_TOKENS
    start = np.where(too_long, np.maximum(start, at - reach), start)
    end = np.where(too_long, np.minimum(end, at + reach), end)
    sources = (_source(counts, number) for number in tokens.document[at].tolist())
    return list(map(Example, counts.quote(start, end), sources))


def _flaws(counts: Counts, first: Array, last: Array) -> Array:
    """Score each sentence by how far it is from plain, complete prose."""
    tokens = counts.tokens
    capital = column(str.istitle, tokens.vocabulary)[tokens.word[first]]
    full_stop = column(".".__eq__, tokens.vocabulary)[tokens.word[last]]
    clutter = np.add.reduceat(
        ~column(str.isalpha, tokens.vocabulary)[tokens.word], first, dtype=int
    )
    return abs(last - first - IDEAL_SENTENCE_TOKENS) + 2 * clutter + 10 * ~capital + 30 * ~full_stop


def _source(counts: Counts, number: int) -> str:
    return counts.corpus.documents[number].source or f"document {number + 1}"
