"""What termlab needs to know of a language."""

from dataclasses import dataclass


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    pattern: str
    """The noun phrases that the classic measures rank, as a tag pattern."""
    stop_words: frozenset[str] = frozenset()
    """Function words, in lower case."""
    abbreviations: frozenset[str] = frozenset()
    """Words that keep their full stop, in lower case and without it."""
    elisions: frozenset[str] = frozenset()
    """Words written onto the next one, as in "l'énergie"."""
    clitics: frozenset[str] = frozenset()
    """Words written onto the one before, as in "women's"."""
