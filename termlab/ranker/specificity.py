"""How much commoner a candidate and its words are here than in the language and in other fields."""

from functools import reduce

import numpy as np

from termlab.arrays import Array, column, count_pairs, number
from termlab.ranker.anatomy import Anatomy, Columns, highest
from termlab.ranker.topics import nearness
from termlab.references import Contrast, ContrastiveCounts, SequenceReference

RAREST = 1e-8  # where wordfreq's lists end
SMALLEST_REFERENCE = 200_000
FIELD_SMOOTHING = 20_000
FEWEST_FIELDS = 10
FEWEST_VECTORS = 10


def general_rates(anatomy: Anatomy) -> Array:
    """Return each single word's rate in the language at large, summed over its forms here."""
    import wordfreq

    counts, tokens = anatomy.counts, anatomy.counts.tokens
    code = counts.language.code
    listed = wordfreq.get_frequency_dict(code) if code in wordfreq.available_languages() else {}

    def rate(word: str) -> float:
        return listed.get(word.casefold(), 0.0)

    words, word = number(map(str.casefold, tokens.vocabulary))
    content = anatomy.token_row >= 0
    row, form, _ = count_pairs(anatomy.token_row[content], word[tokens.word[content]])
    rates = np.bincount(row, column(rate, words, float)[form], len(counts))
    rows, lemmas = anatomy.spelled
    rates[rows] = np.maximum(rates[rows], column(rate, lemmas, float))
    return rates + RAREST


def against_language(anatomy: Anatomy) -> Columns:
    counts = anatomy.counts
    general = general_rates(anatomy)
    keyness = np.log(counts.frequency / counts.size / general)
    sure = np.log1p(counts.frequency / (general * counts.size + 1))
    yield from anatomy.pooled("rarity: general rate", np.log(general))
    yield from anatomy.pooled("rarity: unlisted", general == RAREST)
    yield from anatomy.pooled("keyness: ratio", keyness)
    yield from anatomy.pooled("keyness: sure", sure)
    yield "keyness: mean", anatomy.word_sum(sure[anatomy.words[1]]) / np.bincount(anatomy.words[0])
    yield from kinship(anatomy, "kinship: key words", sure)
    yield from topic(anatomy, "topic: key words", sure)


def topic(anatomy: Anatomy, name: str, per_row: Array) -> Columns:
    """Yield how near the words are in meaning to those of high value, where there are vectors."""
    rows, vectors = anatomy.vectors
    if len(rows) < FEWEST_VECTORS:
        return
    values = np.zeros(len(per_row))
    values[rows] = 1
    yield "topic: known", np.ones(len(per_row))
    yield from anatomy.pooled("topic: has a vector", values)
    for kind, near in nearness(vectors, per_row[rows] ** 2).items():
        values[rows] = near
        yield from anatomy.pooled(f"{name}, {kind}", values)


def kinship(anatomy: Anatomy, name: str, per_row: Array) -> Columns:
    """Yield the values of other words that share runs of letters, as a compound's parts do."""
    row, gram = anatomy.grams
    size, values = len(per_row), per_row[row]
    grams = np.maximum(np.bincount(row, minlength=size), 1)
    others = np.log1p(np.maximum(np.bincount(gram, values)[gram] - values, 0))
    yield from anatomy.pooled(f"{name}, mean", np.bincount(row, others, size) / grams)
    yield from anatomy.pooled(f"{name}, best", highest(row, others, size))


def own_reference(counts: ContrastiveCounts) -> Contrast | None:
    """Return the contrast with the user's reference, if there is one that is counted in words."""
    reference = counts.reference
    is_own = isinstance(reference, SequenceReference) and reference.sources
    return counts.contrast if is_own else None


def discount(counts: ContrastiveCounts) -> Array:
    """Return the log-odds that a candidate loses by its use in the user's reference.

    The odds are halved if it is as common in one of those fields as here. One use there is free.
    """
    if not (own := own_reference(counts)):
        return np.zeros(len(counts))
    rival = ((own.field_frequencies - 1).clip(0) / own.field_sizes).max(axis=1)
    return np.log1p(rival * own.target_size / own.target_frequency.clip(1))


def other_fields(counts: ContrastiveCounts) -> Contrast | None:
    """Return the shipped fields, which the ranker was trained with, or else the user's."""
    shipped = SequenceReference({})
    if not shipped.covers(counts.language):
        return own_reference(counts)
    is_default = isinstance(counts.reference, SequenceReference) and not counts.reference.sources
    return counts.contrast if is_default else shipped.contrast(counts)


def against_fields(anatomy: Anatomy) -> Columns:
    """Yield nothing where there is too little other text; the ranker has learned to do without."""
    counts, contrast = anatomy.counts, other_fields(anatomy.counts)
    if not contrast or contrast.reference_size < SMALLEST_REFERENCE:
        return
    elsewhere, size = contrast.reference_frequency, contrast.reference_size
    rate = np.log((elsewhere + 0.5) / size)
    own_rate = np.log(counts.frequency / counts.size)
    measures = {"rate": rate, "ratio": own_rate - rate}
    if len(contrast.field_sizes) >= FEWEST_FIELDS:
        fields = contrast.field_frequencies
        top = reduce(np.maximum, map(np.divide, fields.T, contrast.field_sizes + FIELD_SMOOTHING))
        yield "fields: several", np.ones(len(counts))
        measures |= {"spread": (fields > 0).mean(axis=1), "peak": np.log(top + 1 / size) - rate}
    for name, values in measures.items():
        yield f"fields: {name}", values
        yield from anatomy.pooled(f"its words in other fields: {name}", values)
    yield "fields: known", np.ones(len(counts))
    yield "fields: unseen", elsewhere == 0
    yield "fields: as tagged", np.log(counts.frequency / contrast.target_frequency.clip(1))
    chance = anatomy.word_sum(rate[anatomy.words[1]])
    yield "fields: cohesion", (rate - chance) / counts.length * (elsewhere > 0)
    for side, part in zip(("opening", "closing"), anatomy.parts, strict=True):
        yield f"fields: its {side}", np.where(part < 0, rate, rate[part])
