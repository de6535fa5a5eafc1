"""Where each word of a segment comes from in its translation, for a block of segments at once.

`emission` is P(word | origin) by segment, word and origin, and 0 in the padding. `chance` is each
word's probability if it has no origin, and `real` marks the origins that are not padding.
"""

import numpy as np

from termlab.arrays import Array

UNALIGNED = 0.1
DIAGONAL = 3.0
JUMP_POWER = 1.5


def in_any_order(emission: Array, chance: Array, real: Array) -> Array:
    """Return P(origin | word) by segment, word and origin, with a mild pull to the diagonal."""
    has_word = emission.any(axis=2)
    places = [(mask.cumsum(1) - 0.5) / mask.sum(1, keepdims=True) for mask in (has_word, real)]
    distance = abs(places[0][:, :, None] - places[1][:, None]).astype(np.float32)
    prior = np.exp(-DIAGONAL * distance) * real[:, None]
    aligned = emission * prior / prior.sum(2, keepdims=True)
    return aligned / (aligned.sum(2, keepdims=True) + UNALIGNED * chance[:, :, None])


def in_order(emission: Array, chance: Array, real: Array) -> Array:
    """Return the same where a word's origin depends on the origin of the word before it.

    The state is the last origin, which an unaligned word leaves as it is.
    """
    _, words, origins = emission.shape
    place = np.arange(origins, dtype=np.float32)
    jump = (1 + abs(place - place[:, None] - 1)) ** -JUMP_POWER
    reach = real @ jump.T
    unaligned = (UNALIGNED * chance[:, :, None]).astype(np.float32)

    arrives = np.empty(emission.shape, np.float32)
    scale = np.empty(unaligned.shape, np.float32)
    state = real / (1 + place) ** JUMP_POWER
    for at in range(words):
        arrives[:, at] = (state / reach) @ jump * emission[:, at]
        state = arrives[:, at] + state * unaligned[:, at]
        scale[:, at] = state.sum(1, keepdims=True)
        state /= scale[:, at]

    rest = np.ones_like(state)
    for at in reversed(range(words)):
        rest /= scale[:, at]
        arrives[:, at] *= rest
        rest = (rest * emission[:, at]) @ jump.T / reach + rest * unaligned[:, at]
    return arrives
