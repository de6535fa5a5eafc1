"""The gold terms that a wrong candidate comes close to."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from termlab.candidates import Counts, term_keys
from termlab.evaluation.occurrences import WORD
from termlab.ranking import find_variants

T = TypeVar("T")

SAME_CONCEPT = ("abbreviation", "long form", "phrasal twin", "permutation")
LONGEST_PART = 8


class Relatives(NamedTuple):
    """Each is a gold term, or "" if there is none."""

    variant: str
    longer: str
    shorter: str


def find_relatives(phrases: list[str], terms: list[str], counts: Counts) -> Iterator[Relatives]:
    """Relate each phrase to the terms, of which earlier ones are preferred.

    Other inflections and runs of whole words are found in any term. The links of `find_variants`,
    which include the parts of compounds, reach the terms that are candidates.
    """
    lang = counts.language.code
    by_key = _first(list(zip(term_keys(terms, lang).tolist(), terms, strict=True)))
    by_row = _first(list(zip(counts.find(terms).tolist(), terms, strict=True))) | {-1: ""}
    holding = _first(_parts(terms, lang))
    held = _first([(phrase, by_key[key]) for key, phrase in _parts(phrases, lang) if key in by_key])
    keys, rows = term_keys(phrases, lang).tolist(), counts.find(phrases).tolist()
    for phrase, key, row in zip(phrases, keys, rows, strict=True):
        links = find_variants(counts, row) if row >= 0 else []
        linked = _first([(relation, by_row[other]) for other, relation in links if other in by_row])
        variants = [by_key.get(key), by_row.get(row), *map(linked.get, SAME_CONCEPT)]
        yield Relatives(
            variant=next(filter(None, variants), ""),
            longer=holding.get(key) or linked.get("compound", ""),
            shorter=held.get(phrase) or linked.get("part", ""),
        )


def _parts(phrases: list[str], lang: str) -> list[tuple[int, str]]:
    """Pair each phrase with the keys of the shorter runs of its words, the longest first."""
    parts, owners = [], []
    for phrase in phrases:
        words = WORD.findall(phrase)
        for length in range(min(len(words) - 1, LONGEST_PART), 0, -1):
            for start in range(len(words) - length + 1):
                parts.append(" ".join(words[start : start + length]))
                owners.append(phrase)
    return list(zip(term_keys(parts, lang).tolist(), owners, strict=True))


def _first(pairs: list[tuple[T, str]]) -> dict[T, str]:
    """Keep the first value of each key."""
    return dict(reversed(pairs))
