"""The words inside compounds, so that "provider" finds "Anbieter" in "Datenanbieter"."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from termlab.counts import Terms

SHORTEST_PART = 4


def compound_parts(terms: Terms) -> sparse.csr_array:
    """Mark for each entry of the lexicon the one-word terms that it is made of."""
    lemmas = [lemma.lower() for lemma in terms.lexicon.lemmas]
    single = np.flatnonzero(terms.length == 1)
    single = single[np.argsort(terms.frequency[single], kind="stable")]
    entries = terms.lexicon.entry[terms.start[single]].tolist()
    row_of = {lemmas[entry]: row for entry, row in zip(entries, single.tolist(), strict=True)}
    found = {
        (entry, row_of[part])
        for entry, lemma in enumerate(lemmas)
        for part in _parts(lemma, terms.language.linking_elements)
        if part in row_of and part != lemma
    }
    entry, row = np.array(sorted(found), int).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(row), bool), (entry, row)), (len(lemmas), len(terms)))


def _parts(word: str, linking_elements: tuple[str, ...]) -> Iterator[str]:
    """Yield what stands between hyphens and, if compounds are written solid, starts and ends.

    >>> {"netz", "spannung"} <= set(_parts("spannungsnetz", ("s",)))
    True
    """
    for piece in word.split("-"):
        yield piece
        yield from map(piece.removesuffix, linking_elements)
        if linking_elements:
            for cut in range(SHORTEST_PART, len(piece) - SHORTEST_PART + 1):
                yield from (piece[:cut], piece[cut:])
