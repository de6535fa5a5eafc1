"""The form in which a term goes into a glossary."""

from collections.abc import Iterable
from typing import NamedTuple

from termlab.words.lexicon import Lexicon


class Form(NamedTuple):
    """One way in which the text writes a term."""

    entries: list[int]
    """Its words, as entries of the lexicon."""
    frequency: int


def citation_forms(terms: Iterable[list[Form]], lexicon: Lexicon) -> list[str]:
    """Return each term's dictionary form, given its forms with the commonest first."""
    return [" ".join(lexicon.words[entry] for entry in forms[0].entries) for forms in terms]
