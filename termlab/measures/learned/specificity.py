"""How much commoner a candidate and its words are here than in the language and in other fields."""

import numpy as np

from termlab.arrays import Array, column, count_pairs, number
from termlab.counts import Contrast, Counts
from termlab.measures.learned.anatomy import Anatomy, Columns, highest
from termlab.references import SequenceReference

RAREST = 1e-8  # where wordfreq's lists end
SMALLEST_REFERENCE = 200_000
FIELD_SMOOTHING = 20_000
FEWEST_FIELDS = 10


def general_rates(anatomy: Anatomy) -> Array:
    """Return each single word's rate in the language at large, summed over its forms here."""
    import wordfreq

    counts, tokens = anatomy.counts, anatomy.counts.tokens
    code = counts.language.code
    listed = wordfreq.get_frequency_dict(code) if code in wordfreq.available_languages() else {}

    def rate(word: str) -> float:
        return listed.get(word, 0.0)

    folded = [word.casefold() for word in tokens.vocabulary]
    words, word = number(folded)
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
    per_token = anatomy.of_tokens(sure)
    usual = per_token.mean() + 1e-6
    for reach in 5, 50:
        yield f"setting: key words within {reach}", anatomy.around(per_token, reach) / usual
    yield from kinship(anatomy, "kinship: key words", sure)


def kinship(anatomy: Anatomy, name: str, per_row: Array) -> Columns:
    """Yield the values of other words that share runs of letters, as a compound's parts do."""
    row, gram = anatomy.grams
    size, values = len(per_row), per_row[row]
    grams = np.maximum(np.bincount(row, minlength=size), 1)
    others = np.log1p(np.maximum(np.bincount(gram, values)[gram] - values, 0))
    yield from anatomy.pooled(f"{name}, mean", np.bincount(row, others, size) / grams)
    yield from anatomy.pooled(f"{name}, best", highest(row, others, size))


def other_fields(counts: Counts) -> list[Contrast]:
    """Return the shipped fields, which the ranker was trained with, and the user's beside them."""
    own = counts.reference if isinstance(counts.reference, SequenceReference) else None
    contrasts = [counts.contrast] if own and own.covers(counts.language) else []
    shipped = SequenceReference({})
    if (not own or own.sources) and shipped.covers(counts.language):
        contrasts.append(shipped.contrast(counts))
    return contrasts


def against_fields(anatomy: Anatomy) -> Columns:
    """Yield nothing where there is too little other text; the ranker has learned to do without."""
    counts, contrasts = anatomy.counts, other_fields(anatomy.counts)
    size = sum(contrast.reference_size for contrast in contrasts)
    if size < SMALLEST_REFERENCE:
        return
    elsewhere = np.sum([contrast.reference_frequency for contrast in contrasts], axis=0)
    fields, spread, top = 0, np.zeros(len(counts)), np.zeros(len(counts))
    for contrast in contrasts:
        for frequency, words in zip(
            contrast.field_frequencies.T, contrast.field_sizes, strict=True
        ):
            fields += 1
            spread += frequency > 0
            top = np.maximum(top, frequency / (words + FIELD_SMOOTHING))
    rate = np.log((elsewhere + 0.5) / size)
    own_rate = np.log(counts.frequency / counts.size)
    measures = {"rate": rate, "ratio": own_rate - rate}
    if fields >= FEWEST_FIELDS:
        yield "fields: several", np.ones(len(counts))
        measures |= {"spread": spread / fields, "peak": np.log(top + 1 / size) - rate}
    for name, values in measures.items():
        yield f"fields: {name}", values
        yield from anatomy.pooled(f"its words in other fields: {name}", values)
    yield "fields: known", np.ones(len(counts))
    yield "fields: unseen", elsewhere == 0
    yield "fields: as tagged", np.log(counts.frequency / contrasts[0].target_frequency.clip(1))
    chance = anatomy.word_sum(rate[anatomy.words[1]])
    yield "fields: cohesion", (rate - chance) / counts.length * (elsewhere > 0)
    for side, part in zip(("opening", "closing"), anatomy.parts, strict=True):
        yield f"fields: its {side}", np.where(part < 0, rate, rate[part])
