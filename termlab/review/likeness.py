"""The ways in which candidates can be alike, each as a sparse matrix with a row per term.

The product of two rows is their cosine, times the weight of that kind of likeness.
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, diags_array

from termlab.arrays import Array, number, ranges, starts_of
from termlab.candidates import Counts
from termlab.ranker import unit, word_vectors
from termlab.tokens import TAGS

LETTERS = 4
CONTEXT_WORDS = 8
PASSAGE_TOKENS = 150
MENTIONS_PER_TERM = 30
ANCHORS, NEAREST_ANCHORS = 512, 16
STRONG, WEAK = 1.4, 0.7


def likeness_of_form(counts: Counts, rows: Array) -> Iterator[csr_array]:
    """Yield the terms' words, their letter sequences, their first and last words, their tags."""
    _, lemma = counts.lemma_ids
    start, length = counts.start[rows], counts.length[rows]
    lemmas, words = _words(counts, rows)
    grams = list(map(_letter_grams, lemmas))
    _, gram = number(gram for some in grams for gram in some)
    yield STRONG * _weighted(words @ _bags(np.array([len(some) for some in grams]), gram))
    yield _weighted(words)
    once = np.ones(len(rows), int)
    for edge in start, start + length - 1:
        yield _bags(once, 2 * lemma[edge] + (length > 1))
    tags = counts.by_word(counts.tokens.tag, rows)
    yield 0.5 * _bags(once, tags @ len(TAGS) ** np.arange(tags.shape[1]))


def likeness_of_use(counts: Counts, rows: Array) -> Iterator[csr_array]:
    """Yield the terms' sentences, passages and surrounding words."""
    _, lemma = counts.lemma_ids
    taken = np.minimum(counts.frequency[rows], MENTIONS_PER_TERM)
    first = starts_of(counts.frequency)
    mention = np.argsort(counts.term, kind="stable")[ranges(first[rows], taken)]
    start, last = counts.mentions.start[mention], counts.mentions.end[mention] - 1
    yield _weighted(_bags(taken, counts.tokens.sentence[start]))
    yield WEAK * _weighted(_bags(taken, start // PASSAGE_TOKENS))
    steps = np.arange(1, CONTEXT_WORDS + 1)
    before = lemma.take(start[:, None] - steps, mode="clip")
    after = lemma.take(last[:, None] + steps, mode="clip")
    yield STRONG * _weighted(_bags(2 * CONTEXT_WORDS * taken, np.c_[before, after].ravel()))


def likeness_of_meaning(counts: Counts, rows: Array, *more: Array) -> Iterator[csr_array]:
    """Yield the direction of each term's word vectors and further vectors together, and the
    leading terms that are nearest to it."""
    (lemmas, words), language = _words(counts, rows), counts.language
    content = ["" if lemma in language.stop_words else lemma for lemma in lemmas]
    own = words @ _centred(word_vectors(content, language.code))
    meaning = unit(np.hstack([unit(own), *(unit(_centred(some)) for some in more)]))
    yield csr_array(meaning)
    near = (meaning @ meaning[:ANCHORS].T).clip(0)
    last = np.sort(near, axis=1)[:, -NEAREST_ANCHORS:][:, :1]
    yield STRONG * csr_array(unit(near**3 * (near >= last)))


def _words(counts: Counts, rows: Array) -> tuple[list[str], csr_array]:
    """Return the lemmas of these terms, and how often each term has each."""
    lemmas, lemma = counts.lemma_ids
    own = lemma[ranges(counts.start[rows], counts.length[rows])]
    return [lemmas[index] for index in np.unique(own)], _bags(counts.length[rows], own)


def _centred(vectors: Array) -> Array:
    return (vectors - vectors.mean(axis=0)) * vectors.any(axis=1, keepdims=True)


def _bags(sizes: Array, symbols: Array) -> csr_array:
    """Count the symbols by row. Each row has the next so many of them."""
    _, column = np.unique(symbols, return_inverse=True)
    return csr_array((np.ones(len(column)), (np.repeat(np.arange(len(sizes)), sizes), column)))


def _weighted(bags: csr_array) -> csr_array:
    """Weigh counts by TF-IDF, and scale each row to length 1."""
    rarity = np.log1p(bags.shape[0] / np.bincount(bags.indices))
    weights = bags.log1p() @ diags_array(rarity)
    return diags_array(1 / np.sqrt((weights * weights).sum(axis=1))) @ weights


def _letter_grams(word: str) -> list[str]:
    marked = f"<{word}>"
    return [marked[at : at + LETTERS] for at in range(max(1, len(marked) - LETTERS + 1))]
