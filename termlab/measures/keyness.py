"""Measures that set the target against one general corpus, which is the other fields pooled."""

import numpy as np

from termlab.arrays import Array
from termlab.measures import contingency
from termlab.measures.explanation import Details
from termlab.measures.registry import measure
from termlab.references import ContrastiveCounts

TARGET_RATE = "({target_frequency} / {target_size})"
CELLS = ["term in target", "term in reference", "other words in target", "other words in reference"]


@measure("weirdness", TARGET_RATE + " / (({reference_frequency} + 1) / {reference_size})")
def weirdness(
    target_frequency: Array, target_size: int, reference_frequency: Array, reference_size: int
) -> Array:
    """How many times commoner in the target than in general (Ahmad et al. 1999).

    >>> print(round(weirdness(20, 1000, 3, 100_000), 2))
    500.0
    """
    return (target_frequency / target_size) / ((reference_frequency + 1) / reference_size)


@measure(
    "log-ratio",
    "log2(" + TARGET_RATE + " / (max({reference_frequency}, 0.5) / {reference_size}))",
)
def log_ratio(
    target_frequency: Array, target_size: int, reference_frequency: Array, reference_size: int
) -> Array:
    """Each point doubles the ratio of the target's rate to the general one (Hardie 2014).

    >>> print(log_ratio(8, 1000, 1, 1000))
    3.0
    """
    general = np.maximum(reference_frequency, 0.5) / reference_size
    return np.log2(target_frequency / target_size / general)


@measure(
    "specificity",
    "log10(1 + " + TARGET_RATE + " / (max({reference_frequency}, 1) / {reference_size}))",
)
def specificity(
    target_frequency: Array, target_size: int, reference_frequency: Array, reference_size: int
) -> Array:
    """TermSuite's weirdness, on a logarithmic scale (Cram and Daille 2016).

    >>> print(specificity(99, 1000, 0, 1000))
    2.0
    """
    general = np.maximum(reference_frequency, 1) / reference_size
    return np.log10(1 + target_frequency / target_size / general)


@measure(
    "simple-maths",
    "(10^6 * {target_frequency} / {target_size} + {n})"
    " / (10^6 * {reference_frequency} / {reference_size} + {n})",
)
def simple_maths(
    target_frequency: Array,
    target_size: int,
    reference_frequency: Array,
    reference_size: int,
    *,
    n: float = 1,
) -> Array:
    """Sketch Engine's ratio of rates per million; a high n favours common words (Kilgarriff 2009).

    >>> print(round(simple_maths(35, 112_289_776, 263, 1_559_716_979), 4))
    1.1224
    """
    general = 1e6 * reference_frequency / reference_size
    return (1e6 * target_frequency / target_size + n) / (general + n)


def _table(f: Array, size: int, g: Array, general_size: int) -> tuple[Array, Array, Array, int]:
    return f, f + g, np.asarray(size), size + general_size


def _cells_of_keyness(
    target_frequency: Array, target_size: int, reference_frequency: Array, reference_size: int
) -> Details:
    table = _table(target_frequency, target_size, reference_frequency, reference_size)
    return contingency.show_cells(CELLS, *contingency.cells(*table))


@measure("log-likelihood-keyness", contingency.G_SQUARED, details=_cells_of_keyness)
def log_likelihood_keyness(
    target_frequency: Array, target_size: int, reference_frequency: Array, reference_size: int
) -> Array:
    """The evidence, as G², that it is commoner in the target (Dunning 1993)."""
    table = _table(target_frequency, target_size, reference_frequency, reference_size)
    return contingency.g_squared(*table)


@measure("chi-square-keyness", contingency.CHI_SQUARED, details=_cells_of_keyness)
def chi_square_keyness(
    target_frequency: Array, target_size: int, reference_frequency: Array, reference_size: int
) -> Array:
    """The evidence, as Pearson's uncorrected chi-square, that it is commoner in the target."""
    table = _table(target_frequency, target_size, reference_frequency, reference_size)
    return contingency.chi_squared(*table)


def _field_of_pertinence(
    counts: ContrastiveCounts, field_frequencies: Array, field_sizes: Array
) -> Details:
    rival = np.argmax(field_frequencies / field_sizes)
    return Details(
        {"fi": field_frequencies[rival], "Wi": field_sizes[rival]},
        note=f"Of the other fields, {counts.contrast.field_names[rival]} uses it most."
        if field_frequencies.any()
        else "No other field uses it.",
    )


@measure(
    "domain-pertinence",
    TARGET_RATE + " / max({target_frequency} / {target_size}, {fi} / {Wi})",
    details=_field_of_pertinence,
)
def domain_pertinence(
    target_frequency: Array, target_size: int, field_frequencies: Array, field_sizes: Array
) -> Array:
    """The target's rate over the highest of any field, so at most 1 (Sclano and Velardi 2007).

    >>> print(domain_pertinence(20, 20000, [30, 80], [21000, 20000]))
    0.25
    """
    rate = target_frequency / target_size
    return rate / np.maximum(rate, np.divide(field_frequencies, field_sizes).max(axis=-1))


def word_specificity(frequency: Array, size: int, general: Array, general_size: int) -> Array:
    """Return the logarithm of each word's weirdness, and 0 for the padding."""
    ratio = weirdness(np.asarray(frequency), size, np.asarray(general), general_size)
    return np.log(ratio, out=np.zeros_like(ratio), where=ratio > 0)


def cohesion(length: Array, frequency: Array, word_frequencies: Array) -> Array:
    """Return Park's generalised Dice. A single word, which coheres trivially, gets a tenth."""
    dice = length * frequency / np.sum(word_frequencies, axis=-1)
    return dice * np.log10(frequency) * np.where(length > 1, 1, 0.1)


def _words_of_glossex(counts: ContrastiveCounts, row: int) -> Details:
    own, general = counts.word_frequencies[row], counts.word_reference_frequencies[row]
    logs = word_specificity(own, counts.size, general, counts.contrast.reference_size)
    length, words = counts.length[row], zip(counts.words_of(row), own, general, logs, strict=False)
    return Details(
        {"TD": logs.sum() / length, "TC": float(cohesion(length, counts.frequency[row], own))},
        [
            dict(zip(["word", "target", "reference", "ln(weirdness)"], w, strict=True))
            for w in words
        ],
        "TD is the mean of the last column. TC is length * f * log10(f) / the words' frequencies "
        "added up, and a tenth of that for a single word.",
    )


@measure("glossex", "{alpha} * {TD} + {beta} * {TC}", details=_words_of_glossex)
def glossex(
    length: Array,
    frequency: Array,
    word_frequencies: Array,
    size: int,
    word_reference_frequencies: Array,
    reference_size: int,
    *,
    alpha: float = 0.2,
    beta: float = 0.8,
) -> Array:
    """Made of words that are special to the domain, and that stay together (Park et al. 2002)."""
    logs = word_specificity(word_frequencies, size, word_reference_frequencies, reference_size)
    return alpha * logs.sum(axis=-1) / length + beta * cohesion(length, frequency, word_frequencies)
