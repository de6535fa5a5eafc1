"""What termlab needs to know of a language."""

from dataclasses import dataclass

Endings = tuple[tuple[str, str], ...]


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def endings(rules: str) -> Endings:
    """Read rules that replace the end of a word, in order of preference.

    >>> endings("ies>y s>")
    (('ies', 'y'), ('s', ''))
    """
    return tuple((old, new) for old, _, new in (rule.partition(">") for rule in rules.split()))


@dataclass(frozen=True, eq=False)
class Inflection:
    """The ways from an inflected noun or adjective to its lemma, by the evidence that they need."""

    exceptions: Endings = ()
    """Whole words."""
    certain: Endings = ()
    """Hold whatever the dictionary says."""
    regular: Endings = ()
    """Hold if they lead to a word that the dictionary has."""
    irregular: Endings = ()
    """Hold if they lead to the lemma that the dictionary gives."""
    guessed: Endings = ()
    """Hold for words that the dictionary lacks."""
    stem_changes: tuple[tuple[str, str], ...] = ()
    """Regular expressions and their replacements, tried on a stem that has lost its ending."""
    telltale: str = ""
    """An ending that only this class of words takes."""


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
    nouns: Inflection | None = None
    adjectives: Inflection | None = None
    capitalises_nouns: bool = False
    linking_elements: tuple[str, ...] = ()
    """What may stand between the parts of a compound, in a language that writes them solid."""
