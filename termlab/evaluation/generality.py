"""The two kinds of wrong candidate of Kubo et al., told apart by counts and by no word list."""

import logging
from collections import defaultdict

import numpy as np

from termlab.evaluation.occurrences import WORD
from termlab.references import ContrastiveCounts

log = logging.getLogger(__name__)

ACADEMIC, COMMON = "general academic word", "common word"

FEWEST_FIELDS = 3
ACADEMIC_RATIO = 2
COMMON_PER_MILLION = 10


def general_kinds(phrases: list[str], counts: ContrastiveCounts) -> dict[int, tuple[str, str]]:
    """Return the kind of each phrase that belongs to no one field, and the figures behind it.

    A phrase is widespread if most of the other fields have it. It is then academic if the median
    field uses it, or one of its words, twice as often as everyday language does. A common word is
    any other widespread phrase, or a single word that is frequent in everyday language.
    """
    language = counts.language
    words = [
        [word for word in WORD.findall(phrase.lower()) if word not in language.stop_words]
        for phrase in phrases
    ]
    distinct = sorted({word for some in words for word in some})
    has_fields = counts.has_contrast and len(counts.contrast.field_names) >= FEWEST_FIELDS
    if not has_fields:
        log.info("academic words count as common; to tell them apart, give three or more fields")
    in_fields = _rate_in_fields([*phrases, *distinct], counts) if has_fields else defaultdict(float)
    everyday = _rate(distinct, counts)
    kinds = {}
    for at, (phrase, content) in enumerate(zip(phrases, words, strict=True)):
        word = max(content, key=lambda word: in_fields[word] / everyday[word], default="")
        if not word:
            kinds[at] = COMMON, "a function word"
            continue
        fields = f"{in_fields[word]:.0f} in fields" if has_fields else "too few fields to compare"
        detail = f"{word}: {everyday[word]:.0f} per million overall, {fields}"
        if in_fields[phrase] and in_fields[word] >= ACADEMIC_RATIO * everyday[word]:
            kinds[at] = ACADEMIC, detail
        elif in_fields[phrase] or (len(content) == 1 and everyday[word] >= COMMON_PER_MILLION):
            kinds[at] = COMMON, detail
    return kinds


def _rate_in_fields(phrases: list[str], counts: ContrastiveCounts) -> dict[str, float]:
    """Return each phrase's frequency per million words in the median field."""
    contrast, rows = counts.contrast, counts.find(phrases)
    field_words = contrast.field_sizes * counts.size / contrast.target_size
    rates = np.quantile(contrast.field_frequencies[rows] / field_words, 0.5, 1, method="lower")
    return dict(zip(phrases, (1e6 * rates * (rows >= 0)).tolist(), strict=True))


def _rate(words: list[str], counts: ContrastiveCounts) -> dict[str, float]:
    """Return each word's frequency per million in wordfreq, over its forms in the corpus."""
    from wordfreq import available_languages, word_frequency

    lang, rows = counts.language.code, counts.find(words)
    if lang not in available_languages():
        return dict.fromkeys(words, 1)
    forms = dict(zip(rows[rows >= 0].tolist(), counts.spellings(rows[rows >= 0]), strict=True))
    rates = {}
    for word, row in zip(words, rows.tolist(), strict=True):
        spellings = {word, *(form.lower() for form in forms.get(row, ()) if form.isalpha())}
        rates[word] = 1e6 * sum(word_frequency(form, lang, minimum=1e-8) for form in spellings)
    return rates
