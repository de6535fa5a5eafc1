"""How much commoner a candidate and its words are here than in the language and in other fields."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from termlab.arrays import Array, column, count_pairs, number
from termlab.ranker.structure import Columns, Structure, highest
from termlab.ranker.vectors import nearness
from termlab.references import Contrast, ContrastiveCounts, SequenceReference
from termlab.words import general_frequencies

RAREST = 1e-8  # where wordfreq's lists end
SMALLEST_REFERENCE = 200_000
FIELD_SMOOTHING = 20_000
FEWEST_FIELDS = 10
FEWEST_VECTORS = 10


def general_rates(words: Sequence[str], lang: str) -> Array:
    """Return each word's rate in the language at large, or 0."""
    listed = general_frequencies(lang)
    return column(lambda word: listed.get(word.casefold(), 0.0), words, float)


def against_language(structure: Structure) -> Columns:
    """A word's general rate is that of its forms here together, or its lemma's if that is more."""
    counts, f, lang = structure.counts, structure.frequency, structure.counts.language.code
    row, entry = structure.word_entries
    forms, form = number(counts.lexicon.words[at].casefold() for at in entry.tolist())
    row, form, _ = count_pairs(row, form)
    general = np.bincount(row, general_rates(forms, lang)[form], len(f)) + RAREST
    rows, lemmas = structure.single_words
    general[rows] = np.maximum(general[rows], general_rates(lemmas, lang) + RAREST)
    sure = np.log1p(f / (general * counts.size + 1))
    yield from structure.pooled("rarity: general rate", np.log(general))
    yield from structure.pooled("rarity: unlisted", general == RAREST)
    yield from structure.pooled("keyness: ratio", np.log(f / counts.size / general))
    yield from structure.pooled("keyness: sure", sure)
    yield "keyness: mean", structure.word_sum(sure) / np.bincount(structure.words[0])
    yield from kinship(structure, "kinship: key words", sure)
    yield from topic(structure, "topic: key words", sure)


def topic(structure: Structure, name: str, per_row: Array) -> Columns:
    """Yield how near the words are in meaning to those of high value, where there are vectors."""
    rows, vectors = structure.vectors
    if len(rows) < FEWEST_VECTORS:
        return
    values = np.zeros(len(per_row))
    values[rows] = 1
    yield "topic: known", np.ones(len(per_row))
    yield from structure.pooled("topic: has a vector", values)
    for kind, near in nearness(vectors, per_row[rows] ** 2).items():
        values[rows] = near
        yield from structure.pooled(f"{name}, {kind}", values)


def kinship(structure: Structure, name: str, per_row: Array) -> Columns:
    """Yield the values of other words that share runs of letters, as a compound's parts do."""
    row, gram = structure.grams
    size, values = len(per_row), per_row[row]
    grams = np.maximum(np.bincount(row, minlength=size), 1)
    others = np.log1p(np.maximum(np.bincount(gram, values)[gram] - values, 0))
    yield from structure.pooled(f"{name}, mean", np.bincount(row, others, size) / grams)
    yield from structure.pooled(f"{name}, best", highest(row, others, size))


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


def against_fields(structure: Structure) -> Columns:
    """Yield nothing where there is too little other text; the ranker has learned to do without."""
    counts, contrast = structure.counts, other_fields(structure.counts)
    if not contrast or contrast.reference_size < SMALLEST_REFERENCE:
        return
    fields, size = contrast.field_frequencies[structure.rows], contrast.reference_size
    elsewhere, f = fields.sum(axis=1), structure.frequency
    rate = np.log((elsewhere + 0.5) / size)
    measures = {"rate": rate, "ratio": np.log(f / counts.size) - rate}
    if len(contrast.field_sizes) >= FEWEST_FIELDS:
        top = reduce(np.maximum, map(np.divide, fields.T, contrast.field_sizes + FIELD_SMOOTHING))
        yield "fields: several", np.ones(len(f))
        measures |= {"spread": (fields > 0).mean(axis=1), "peak": np.log(top + 1 / size) - rate}
    for name, values in measures.items():
        yield f"fields: {name}", values
        yield from structure.pooled(f"its words in other fields: {name}", values)
    yield "fields: known", np.ones(len(f))
    yield "fields: unseen", elsewhere == 0
    yield "fields: as tagged", np.log(f / contrast.target_frequency[structure.rows].clip(1))
    yield "fields: cohesion", (rate - structure.word_sum(rate)) / structure.length * (elsewhere > 0)
    for side, part in zip(("opening", "closing"), structure.parts, strict=True):
        yield f"fields: its {side}", np.where(part < 0, rate, rate[part])
