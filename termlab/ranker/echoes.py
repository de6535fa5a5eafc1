"""The second pass: what the first pass made of a candidate's parts, relatives and surroundings."""

import numpy as np

from termlab.arrays import Array, count_pairs, number, shifted
from termlab.candidates import MAX_WORDS
from termlab.ranker.anatomy import Anatomy, Columns, highest, mean_of_others
from termlab.ranker.specificity import kinship, topic

STEPS = 2**16 - 1


def echoes(anatomy: Anatomy, chance: Array) -> Columns:
    """Yield features of the first pass's probabilities."""
    counts, mentions = anatomy.counts, anatomy.counts.mentions
    usual = float(chance.mean())
    yield from anatomy.pooled("its parts: as terms", np.sqrt(chance))
    for side, part in zip(("opening", "closing"), anatomy.parts, strict=True):
        rows = np.flatnonzero(part >= 0)
        yield f"its parts: {side}", np.sqrt(np.append(chance, [0])[part])
        yield f"longer terms: best with this {side}", highest(part[rows], chance[rows], len(part))
        total = np.bincount(part[rows], chance[rows], len(part))
        yield f"longer terms: all with this {side}", np.log1p(total)
        yield f"relatives: same {side}", np.log(mean_of_others(part + 1, chance, usual) / usual)
    short, long = anatomy.definitions
    both = (short >= 0) & (long >= 0)
    twins = np.append(short[both], long[both]), np.append(long[both], short[both])
    yield "definitions: its twin as a term", highest(twins[0], chance[twins[1]], len(chance))
    row, word = anatomy.words
    family = mean_of_others(word, chance[row], usual)
    yield from anatomy.pooled_words("relatives: same word", np.log(family / usual))
    yield from kinship(anatomy, "kinship: terms", chance)
    yield from topic(anatomy, "topic: terms", chance)
    rows, lemmas = anatomy.spelled
    ending = np.zeros(len(chance))
    _, suffix = number(lemma[-3:] for lemma in lemmas)
    ending[rows] = np.log(mean_of_others(suffix, chance[rows], usual) / chance[rows].mean())
    yield from anatomy.pooled("kinship: same ending", ending)

    yield from rivals(anatomy, chance)

    per_token = anatomy.of_tokens(chance)
    for side, edge, step in ("before", mentions.start, -1), ("after", mentions.end - 1, 1):
        neighbour = shifted(counts.lexicon.entry, step)[edge]
        row, word, times = count_pairs(counts.term, neighbour)
        alike = np.log(mean_of_others(word, chance[row], usual) / usual)
        yield (
            f"neighbours: shared with terms, {side}",
            np.bincount(row, alike * times) / counts.frequency,
        )
        yield f"neighbours: term {side}", anatomy.mean(shifted(per_token, step)[edge])


def rivals(anatomy: Anatomy, chance: Array) -> Columns:
    """Set each occurrence against the spans that hold it and those that lie inside it."""
    counts, mentions = anatomy.counts, anatomy.counts.mentions
    at = mentions.length - 1, mentions.start
    grid = np.zeros((MAX_WORDS, len(counts.tokens)), np.uint16)  # to save memory
    grid[at] = (chance * STEPS).astype(np.uint16)[counts.term]
    outer, inner = np.zeros_like(grid), np.zeros_like(grid)
    for n in range(1, MAX_WORDS):
        shorter = np.maximum(grid[n - 1], inner[n - 1])
        inner[n] = np.maximum(shorter, shifted(shorter, 1))
        longer = np.maximum(grid[-n], outer[-n])
        outer[-n - 1] = np.maximum(longer, shifted(longer, -1))
    around, beats = outer[at] / np.float32(STEPS), (grid > outer)[at]
    yield "longer terms: around it", anatomy.mean(around)
    yield "longer terms: where it is freest", 1 - highest(counts.term, 1 - around, len(chance))
    yield "longer terms: times it beats them", np.log1p(np.bincount(counts.term, beats))
    yield "its parts: best", anatomy.mean(inner[at]) / STEPS
