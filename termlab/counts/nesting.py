"""How candidates lie inside longer ones, and which words stand side by side in them."""

import numpy as np

from termlab.arrays import Array, count_pairs, ranges
from termlab.counts.terms import Terms


def count_containers(terms: Terms) -> tuple[Array, Array, Array]:
    """Return each term, a longer one that holds it, and how often that one does so on its own."""
    mentions = terms.mentions
    outer = np.flatnonzero(mentions.independent & (mentions.length > 1))
    inner, span = mentions.inside(mentions.start[outer], mentions.end[outer])
    outer = outer[span]
    shorter = inner != outer
    # A term that stands twice in one longer mention is held by it once.
    inner_term, outer, _ = count_pairs(terms.term[inner[shorter]], outer[shorter])
    return count_pairs(inner_term, terms.term[outer])


def count_neighbours(terms: Terms) -> tuple[Array, Array]:
    """Return for each token how often its lemma has a word before it, and after it, in a match."""
    mentions = terms.mentions
    start, length = mentions.start[mentions.independent], mentions.length[mentions.independent]
    joins_next = np.zeros(len(terms.tokens), bool)
    joins_next[ranges(start, length - 1)] = True
    left_of_pair = np.flatnonzero(joins_next)
    lemmas, lemma = terms.lemma_ids
    left = np.bincount(lemma[left_of_pair + 1], minlength=len(lemmas))
    right = np.bincount(lemma[left_of_pair], minlength=len(lemmas))
    return left[lemma], right[lemma]
