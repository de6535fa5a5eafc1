"""The measures of Kubo, Tsuji and Sugimoto (2010), with the paper's examples as doctests."""

import numpy as np

from termlab.arrays import Array
from termlab.measures.explanation import Details
from termlab.measures.registry import best_500, measure
from termlab.references import ContrastiveCounts

Z = "({f0}/{W0} - {fi}/{Wi}) / sqrt({p} * (1 - {p}) * (1/{W0} + 1/{Wi}))"


def pooled_proportion(f0: Array, w0: int, fi: Array, wi: Array) -> Array:
    """Return the share of both texts together.

    Where W counts distinct candidates, a small corpus can push it past 1, so it is held below.
    """
    return np.minimum(np.add(np.expand_dims(f0, -1), fi), np.add(w0, wi) - 0.5) / np.add(w0, wi)


def z_scores(f0: Array, w0: int, fi: Array, wi: Array) -> Array:
    """Return the two-proportion z of the target against each field.

    >>> z_scores(100, 20000, [15, 30, 0], [21000, 20000, 19000]).round(2)
    array([8.2 , 6.15, 9.76])
    """
    p = pooled_proportion(f0, w0, fi, wi)
    difference = np.expand_dims(f0, -1) / w0 - np.divide(fi, wi)
    error = np.sqrt(p * (1 - p) * (1 / w0 + np.divide(1, wi)))
    return np.divide(difference, error, out=np.zeros_like(error), where=error > 0)


def _fields_of_mdp(counts: ContrastiveCounts, row: int) -> Details:
    contrast = counts.contrast
    f0, w0 = contrast.target_frequency[row], contrast.target_size
    fi, wi = contrast.field_frequencies[row], contrast.field_sizes
    z, p = z_scores(f0, w0, fi, wi), pooled_proportion(f0, w0, fi, wi)
    nearest = z.argmin()
    return Details(
        {"f0": f0, "W0": w0, "fi": fi[nearest], "Wi": wi[nearest], "p": p[nearest]}
        | {"max fi": fi.max()},
        table=[
            {"field": contrast.field_names[i], "fi": fi[i], "Wi": wi[i], "z": z[i]}
            for i in np.argsort(z, kind="stable")
        ],
        note=f"The minimum is set by {contrast.field_names[nearest]}.",
    )


@measure("mdp", Z, details=_fields_of_mdp)
def mdp(
    target_frequency: Array, target_size: int, field_frequencies: Array, field_sizes: Array
) -> Array:
    """The least z of the difference between the target's proportion and another field's.

    >>> print(mdp(20, 20000, [30, 75, 15], [21000, 20000, 19000]).round(2))
    -5.65
    """
    return z_scores(target_frequency, target_size, field_frequencies, field_sizes).min(axis=-1)


@measure(
    "mdp-alpha",
    Z + " if {max fi} <= {alpha}, else 0",
    details=_fields_of_mdp,
    cut_off=lambda scores: best_500(scores[scores > 0]),
)
def mdp_alpha(
    target_frequency: Array,
    target_size: int,
    field_frequencies: Array,
    field_sizes: Array,
    *,
    alpha: float = 5,
) -> Array:
    """MDP for candidates that no other field has more than alpha times, and 0 for the rest.

    >>> print(mdp_alpha(100, 20000, [15, 30, 0], [21000, 20000, 19000], alpha=25))
    0.0
    """
    rare_elsewhere = np.max(field_frequencies, axis=-1) <= alpha
    scores = mdp(target_frequency, target_size, field_frequencies, field_sizes)
    return np.where(rare_elsewhere, scores, 0.0)


def field_frequency(field_frequencies: Array) -> Array:
    """Return the number of fields that hold the candidate, the target included."""
    return 1 + np.count_nonzero(field_frequencies, axis=-1)


@measure(
    "uc",
    "{frequency} * ({frequency} / {documents}) / {fields}^3",
    details=lambda field_frequencies: Details({"fields": field_frequency(field_frequencies)}),
)
def uc(frequency: Array, documents: Array, field_frequencies: Array) -> Array:
    """Frequent, dense in its documents, and found in few fields (Uchimoto et al. 2000).

    >>> print(uc(100, 40, [15, 30, 0]).round(2))
    9.26
    """
    return frequency * (frequency / documents) / field_frequency(field_frequencies) ** 3


def _parts_of_c_value(length: int, containers: int, add_one: bool) -> Details:
    return Details(
        {"length": f"{length} + 1" if add_one else length, "containers": max(containers, 1)},
        note="" if containers else "No longer candidate holds it, so nothing is subtracted.",
    )


@measure(
    "c-value",
    "log2({length}) * ({frequency} - {container_frequency} / {containers})",
    details=_parts_of_c_value,
)
def c_value(
    length: Array,
    frequency: Array,
    container_frequency: Array,
    containers: Array,
    *,
    add_one: bool = False,
) -> Array:
    """Long and frequent, less its use inside longer candidates (Frantzi et al. 2000).

    A single word scores 0, unless `add_one` makes the first factor log2(length + 1).

    >>> print(c_value(2, 45, 15, 3))
    40.0
    """
    return np.log2(length + add_one) * (frequency - container_frequency / np.maximum(containers, 1))


def _words_of_flr(counts: ContrastiveCounts, row: int) -> Details:
    words = counts.words_of(row)
    sides = zip(words, counts.left_neighbours[row], counts.right_neighbours[row], strict=False)
    table = [{"word": word, "FL": left, "FR": right} for word, left, right in sides]
    product = " * ".join(f"({word['FL']} + 1) * ({word['FR']} + 1)" for word in table)
    return Details({"product of (FL + 1) * (FR + 1)": product}, table)


@measure(
    "flr",
    "{independent} * ({product of (FL + 1) * (FR + 1)})^(1 / (2 * {length}))",
    details=_words_of_flr,
)
def flr(
    independent: Array, length: Array, left_neighbours: Array, right_neighbours: Array
) -> Array:
    """Often on its own, and made of words that build many compounds (Nakagawa et al. 2003).

    >>> print(flr(30, 2, [38, 45], [75, 2]).round(2))
    758.68
    """
    links = np.add(left_neighbours, 1.0) * np.add(right_neighbours, 1.0)
    return independent * links.prod(axis=-1) ** (1 / (2 * length))
