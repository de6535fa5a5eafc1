"""How far each other field shares the target's subject."""

from collections.abc import Mapping

import numpy as np

from termlab.arrays import Array
from termlab.candidates import Candidates, Tally

CORE_WORDS = 15
DISTINCTIVE = 5  # times the median field's rate
TOO_NEAR = 0.08


def subject_words(terms: Candidates) -> Array:
    """Return the sorted keys of the target's words, but not of stop words, numbers or symbols."""
    stop_words = terms.language.stop_words

    def names_a_subject(word: str) -> bool:
        return len(word) > 2 and word.isalpha() and word.lower() not in stop_words

    return terms.normal_keys.of_items(terms.tokens.marks(names_a_subject))


def measure_nearness(words: Array, target: Tally, fields: Mapping[str, Tally]) -> dict[str, float]:
    """Rate each field from 0, if it uses the target's core words no more than the median field
    does, to 1, if it uses them all as often as the target.

    The core words are the commonest of those that set the target apart from the median field.
    The mean over them is quadratic, since one shared word is enough to sink a term under MDP.
    """
    rates = np.array([tally.counts_of(words) / tally.size for tally in fields.values()]).T
    typical = np.median(rates, axis=1) if len(fields) > 2 else np.zeros(len(words))
    own = target.counts_of(words) / target.size
    distinctive = np.flatnonzero(own > DISTINCTIVE * typical)
    core = distinctive[np.argsort(-own[distinctive], kind="stable")[:CORE_WORDS]]
    reached = ((rates[core] - typical[core, None]) / (own - typical)[core, None]).clip(0, 1)
    nearness = np.sqrt((reached**2).sum(axis=0) / max(len(core), 1))
    return dict(zip(fields, nearness.tolist(), strict=True))


def too_near(nearness: Mapping[str, float]) -> tuple[str, ...]:
    """Return the fields to leave out, nearest first. Half of all fields always stay.

    >>> too_near({"art": 0.01, "law": 0.2, "physics": 0.0})
    ('law',)
    """
    nearer_half = sorted(nearness, key=lambda name: -nearness[name])[: len(nearness) // 2]
    return tuple(name for name in nearer_half if nearness[name] >= TOO_NEAR)
