"""The cause of each selected candidate that is not a gold term."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from termlab.arrays import Array, column, run_starts
from termlab.evaluation.generality import ACADEMIC, COMMON, general_kinds
from termlab.evaluation.gold import GoldStandard
from termlab.evaluation.occurrences import Occurrences, locate
from termlab.evaluation.relatives import find_relatives
from termlab.evaluation.runs import Run
from termlab.tokens import TAG

FRAGMENT, LONGER, VARIANT = "fragment of a term", "longer phrase", "variant of a term"
NAME, OTHER = "name", "other"
CAUSES = (ACADEMIC, COMMON, FRAGMENT, LONGER, VARIANT, NAME, OTHER)


def find_false_positives(
    run: Run, gold: GoldStandard, terms: Occurrences
) -> Iterator[dict[str, Any]]:
    """Give each false positive the first cause that fits, from the surest evidence down."""
    places = np.flatnonzero(~run.hits[: run.cut_off])
    phrases = run.spell(places)
    found = locate(phrases, terms.counts, gold.match)
    by_frequency = [gold.terms[at] for at in np.argsort(-terms.frequency, kind="stable")]
    relatives = find_relatives(phrases, by_frequency, terms.counts.wide)
    listed = np.isin(gold.keys_of(phrases), gold.keys_of(gold.listed_names))
    is_name = found.share(_written_as_name(found)) > 0.5
    mostly_nested = found.share(_inside(found, terms)) > 0.5
    general = general_kinds(phrases, terms.counts)
    for at, (variant, longer, shorter) in enumerate(relatives):
        tests = [
            (listed[at], NAME, "so labelled in the gold list"),
            (variant, VARIANT, variant),
            (mostly_nested[at] and longer, FRAGMENT, longer),
            (is_name[at], NAME, "so tagged or capitalised in the text"),
            (at in general, *general.get(at, ("", ""))),
            (shorter, LONGER, shorter),
            (longer, FRAGMENT, longer),
            (True, OTHER, ""),
        ]
        _, cause, detail = next(test for test in tests if test[0])
        yield {"rank": int(places[at]) + 1, "term": phrases[at], "cause": cause, "detail": detail}


def _written_as_name(found: Occurrences) -> Array:
    """Mark the occurrences that start with a proper noun or a capital that nothing else explains,
    and end with a capital or with an adjective, as in "la Commission européenne"."""
    tokens = found.counts.tokens
    capital = column(lambda word: word[:1].isupper(), tokens.vocabulary)[tokens.word]
    unexplained = column(str.istitle, tokens.vocabulary)[tokens.word] & ~run_starts(tokens.sentence)
    if found.counts.language.capitalises_nouns:
        unexplained &= tokens.tag != TAG["NOUN"]
    starts = unexplained | capital & (tokens.tag == TAG["PROPN"])
    ends = capital | (tokens.tag == TAG["ADJ"])
    return starts[found.start] & ends[found.end - 1]


def _inside(inner: Occurrences, outer: Occurrences) -> Array:
    """Mark the occurrences that lie within one of the others."""
    reach = np.zeros(len(inner.counts.tokens), int)
    np.maximum.at(reach, outer.start, outer.end)
    return np.maximum.accumulate(reach)[inner.start] >= inner.end
