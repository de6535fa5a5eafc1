from itertools import product

import numpy as np

from termlab.alignment.links import JUMP_POWER, UNALIGNED, in_order


def by_enumeration(emission, chance):
    """Add up every path through the model; None is an unaligned word."""
    words, origins = emission.shape
    total, posterior = 0, np.zeros_like(emission)
    for start, *path in product(range(origins), *[[None, *range(origins)]] * words):
        weight, last = (1 + start) ** -JUMP_POWER, start
        for word, origin in enumerate(path):
            if origin is None:
                weight *= UNALIGNED * chance[word]
            else:
                jumps = (1.0 + abs(np.arange(origins) - last - 1)) ** -JUMP_POWER
                weight *= jumps[origin] / jumps.sum() * emission[word, origin]
                last = origin
        total += weight
        for word, origin in enumerate(path):
            if origin is not None:
                posterior[word, origin] += weight
    return posterior / total


def test_forward_backward_equals_enumeration_whatever_the_padding():
    random = np.random.default_rng(0)
    emission, chance = random.random((5, 4, 1)), random.random((5, 1))
    emission[4:], emission[:, 3:] = 0, 0
    found = in_order(emission, chance, np.array([[True], [True], [True], [False]]))
    expected = by_enumeration(emission[:4, :3, 0], chance[:4, 0])
    np.testing.assert_allclose(found[:4, :3, 0], expected, rtol=1e-4)
