"""How near each word is in meaning to the corpus's key words, by small shipped word vectors."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from termlab.arrays import Array, blocks
from termlab.files import RESOURCES

SHORTEST_PART = 3
SHORTEST_HEAD = 4
ANCHORS = 256
SHARPNESS = 8
BLOCK_WORDS = 2048


def vectors_path(lang: str) -> Path:
    return RESOURCES / f"ranker-vectors-{lang}.npz"


def unit(vectors: Array) -> Array:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)


def word_vectors(words: Sequence[str], lang: str) -> Array:
    """Return a unit vector per word. A compound adds up its ends, and an unknown word has 0."""
    if not vectors_path(lang).exists():
        return np.zeros((len(words), 1), np.float32)
    row_of, vectors = _load(lang)

    def ends(word: str) -> tuple[int, int]:
        if word in row_of:
            return row_of[word], -1
        if "-" in word:
            parts = [row_of.get(part, -1) for part in word.split("-") if len(part) >= SHORTEST_PART]
            return (parts[0], parts[-1]) if parts else (-1, -1)
        for cut in range(SHORTEST_PART, len(word) - SHORTEST_HEAD + 1):
            if word[cut:] in row_of:
                starts = (word[:end] for end in range(cut, SHORTEST_PART - 1, -1))
                modifier = next((row_of[one] for one in starts if one in row_of), -1)
                return modifier, row_of[word[cut:]]
        return -1, -1

    rows = np.array([ends(word.casefold()) for word in words], int).reshape(-1, 2)
    return unit(vectors[rows[:, 0]] + vectors[rows[:, 1]])


def nearness(vectors: Array, weight: Array) -> dict[str, Array]:
    """Return, in standard units, how near each vector is to those that weigh most."""
    heaviest = np.argsort(-weight, kind="stable")[:ANCHORS]
    typical = np.arange(0, len(vectors), len(vectors) // (2 * ANCHORS) + 1)
    share = (weight + 1e-9) / (weight + 1e-9).sum()
    centre = (share - 1 / len(vectors)).astype(np.float32) @ vectors
    near_heaviest = _density(vectors, heaviest, weight[heaviest])
    measures = {
        "centre": vectors @ centre,
        "neighbours": near_heaviest,
        "share of neighbours": near_heaviest - _density(vectors, typical, np.ones(len(typical))),
    }
    return {name: (x - x.mean()) / (x.std() + 1e-6) for name, x in measures.items()}


def _density(vectors: Array, anchors: Array, weight: Array) -> Array:
    """Return the logarithm of the anchors' weight around each vector, without its own."""
    density, toward = [], SHARPNESS * vectors[anchors].T
    for block in blocks(len(vectors), BLOCK_WORDS):
        kernel = np.exp(vectors[block] @ toward)
        own = np.flatnonzero((anchors >= block.start) & (anchors < block.stop))
        kernel[anchors[own] - block.start, own] = 0
        density.append(kernel @ weight.astype(np.float32))
    return np.log(np.concatenate(density) + 1e-6)


@cache
def _load(lang: str) -> tuple[dict[str, int], Array]:
    """Return each word's row, and the vectors with a last row of zeros."""
    with np.load(vectors_path(lang)) as stored:
        words = stored["words"].tobytes().decode().split()
        vectors = np.pad(stored["vectors"].astype(np.float32), ((0, 1), (0, 0)))
        return dict(zip(words, stored["rows"].tolist(), strict=True)), vectors
