"""What termlab needs to know of a language."""

from dataclasses import dataclass

Endings = tuple[tuple[str, str], ...]


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def other_than(tags: str, words: str) -> str:
    """Return the slot of a tag pattern that takes any word but these, which may be expressions.

    >>> other_than("ADJ", "other such")
    '<ADJ=(?!(?:other|such)$).+>'
    """
    return f"<{tags}=(?!(?:{'|'.join(words.split())})$).+>"


def last_noun(particles: str) -> str:
    """Return the slot for a noun that can end a term: no letter, "Fig." or particle of a name."""
    return rf"<NOUN|PROPN=(?!(?-i:{'|'.join(particles.split())})$)(?=.*[^\W\d]).+[\w+#)]>"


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
    unique_ending: str = ""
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
    ordinal_stop: bool = False
    """Ordinals are written as in "19. Jahrhundert"."""
    gender_mark: str = ""
    """A verbose regular expression for what an inclusive spelling adds to a word."""
    nouns: Inflection | None = None
    adjectives: Inflection | None = None
    verb_endings: Endings = ()
    """The ways to an infinitive from the forms that the dictionary lacks or lists by themselves."""
    singular_articles: frozenset[str] = frozenset()
    """They show that a noun such as "mors" is no plural."""
    function_lemmas: Endings = ()
    """An article's is empty, so that "réglage de la tension" is "réglage de tension"."""
    respellings: Endings = ()
    """Regular expressions and replacements that join two lemmas, where a corpus has both."""
    agreement: Endings = ()
    """The ending that an adjective takes in a dictionary, by the gender of its noun."""
    gender_articles: Endings = ()
    """The articles that give away the gender of a singular noun."""
    adjectives_follow: bool = False
    head_first: bool = False
    """Of two nouns in a row, the first is the head."""
    capitalises_nouns: bool = False
    linking_elements: tuple[str, ...] = ()
    """What may stand between the parts of a compound, in a language that writes them solid."""
