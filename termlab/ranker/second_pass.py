"""What the first pass made of a candidate's parts, relatives and surroundings."""

import numpy as np

from termlab.arrays import Array, count_pairs, number, shifted
from termlab.candidates import MAX_WORDS
from termlab.ranker.specificity import kinship, topic
from termlab.ranker.structure import Columns, Structure, highest, mean_of_others

STEPS = 2**16 - 1


def second_pass_features(structure: Structure, chance: Array) -> Columns:
    """Yield features of the first pass's probabilities."""
    usual = float(chance.mean())
    yield from structure.pooled("its parts: as terms", np.sqrt(chance))
    for side, part in zip(("opening", "closing"), structure.parts, strict=True):
        rows = np.flatnonzero(part >= 0)
        yield f"its parts: {side}", np.sqrt(np.append(chance, [0])[part])
        yield f"longer terms: best with this {side}", highest(part[rows], chance[rows], len(part))
        total = np.bincount(part[rows], chance[rows], len(part))
        yield f"longer terms: all with this {side}", np.log1p(total)
        yield f"relatives: same {side}", np.log(mean_of_others(part + 1, chance, usual) / usual)
    short, long = structure.definitions
    both = (short >= 0) & (long >= 0)
    one, other = np.append(short[both], long[both]), np.append(long[both], short[both])
    yield "definitions: its other form as a term", highest(one, chance[other], len(chance))
    row, word = structure.words
    family = mean_of_others(word, chance[row], usual)
    yield from structure.pooled_words("relatives: same word", np.log(family / usual))
    yield from kinship(structure, "kinship: terms", chance)
    yield from topic(structure, "topic: terms", chance)
    rows, lemmas = structure.single_words
    ending = np.zeros(len(chance))
    _, suffix = number(lemma[-3:] for lemma in lemmas)
    ending[rows] = np.log(mean_of_others(suffix, chance[rows], usual) / chance[rows].mean())
    yield from structure.pooled("kinship: same ending", ending)
    yield from overlapping_spans(structure, chance)
    for side in "before", "after":
        neighbour = structure.beside(structure.counts.lexicon.entry, side, -1) + 1
        row, word, times = count_pairs(structure.term, neighbour)
        alike = np.bincount(row, np.log(mean_of_others(word, chance[row], usual) / usual) * times)
        yield f"neighbours: shared with terms, {side}", alike / structure.sampled
        next_row = structure.beside(structure.token_row, side, -1)
        yield f"neighbours: term {side}", structure.mean(np.append(chance, [0])[next_row])


def overlapping_spans(structure: Structure, chance: Array) -> Columns:
    """Set each mention against the spans that hold it and those that lie inside it."""
    mentions, steps = structure.mentions, (np.append(chance, [0]) * STEPS).astype(np.uint16)
    every, of_mention = structure.counts.mentions, steps[structure.row_of_mention]

    def best_of_others(lengths: range, side: int) -> Array:
        """Return each mention's best span among those of the earlier lengths that overlap it."""
        found = np.zeros(len(mentions), np.uint16)
        best = np.zeros(len(structure.counts.tokens), np.uint16)
        for length in lengths:
            at = np.flatnonzero(mentions.length == length)
            found[at] = best[mentions.start[at]]
            spans = every.length == length
            start = every.start.compress(spans)
            best[start] = np.maximum(best.take(start), of_mention.compress(spans))
            best = np.maximum(best, shifted(best, side))
        return found

    yield "its parts: best", structure.mean(best_of_others(range(1, MAX_WORDS + 1), 1)) / STEPS
    longer = best_of_others(range(MAX_WORDS, 0, -1), -1)
    around, wins = longer / np.float32(STEPS), structure.mean(steps[structure.term] > longer)
    yield "longer terms: around it", structure.mean(around)
    yield "longer terms: where it is freest", 1 - highest(structure.term, 1 - around, len(chance))
    yield "longer terms: times it beats them", np.log1p(wins * structure.frequency)
