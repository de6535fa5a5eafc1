"""Rows of counts as the entries of a glossary."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from termlab.arrays import Array
from termlab.candidates import Counts
from termlab.ranking.contexts import example_sentences
from termlab.ranking.definitions import definitions_of
from termlab.ranking.variants import long_forms
from termlab.termbase import Entry, without_collection
from termlab.tokens import TAG


@without_collection()
def make_entries(
    counts: Counts,
    rows: Array,
    scores: Array,
    selected: Array,
    kinds: Sequence[str] = (),
    *,
    examples: bool = False,
) -> list[Entry]:
    """Describe these rows, ranked in this order. The other columns run beside them."""
    ranks = np.arange(1, len(rows) + 1)
    numbers = selected, scores, ranks, counts.frequency[rows], counts.documents[rows]
    columns: list[Sequence[Any]] = [*counts.names(rows)]
    columns += [values.tolist() for values in numbers]
    columns += kinds or [""] * len(rows), long_forms(counts, rows), definitions_of(counts, rows)
    if examples and len(rows):
        columns += parts_of_speech(counts, rows), *example_sentences(counts, rows)
    return list(map(Entry, *columns))


def parts_of_speech(counts: Counts, rows: Array) -> list[str]:
    """Return the tag of each term as a whole: a phrase with a noun in it is a noun."""
    tags = counts.by_word(counts.lexicon.token_tags, rows)
    by_priority = ["NOUN", "PROPN", "VERB", "ADJ", "ADV"]
    holds = [(tags == TAG[name]).any(axis=1) for name in by_priority]
    return np.select(holds, by_priority, "X").tolist()
