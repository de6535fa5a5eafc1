"""A concept, and the terms that name it in each language."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

STATUSES = ("preferred", "admitted", "forbidden")
UNNAMED_TARGET = "und"
"""The tag of translations whose language the file does not name."""


@dataclass(slots=True)
class Term:
    text: str
    lang: str = ""
    """A tag with any region, such as `pt-BR`. Empty if the file does not say."""
    status: str = ""
    """One of `STATUSES`. Empty if the file does not say, and then the term is allowed."""
    note: str = ""
    kind: str = ""
    """As in `Entry`. An abbreviation shares a concept with its long form."""
    pos: str = ""
    """A Universal Dependencies tag."""
    example: str = ""
    source: str = ""
    figures: dict[str, str] = field(default_factory=dict)
    """What it has from a ranking, such as its rank and forms, as text."""
    fields: dict[str, str] = field(default_factory=dict)
    """Whatever else the file says of it, such as its gender."""

    @property
    def is_forbidden(self) -> bool:
        return self.status == "forbidden"

    def copy(self, lang: str) -> "Term":
        return replace(self, lang=lang, figures={**self.figures}, fields={**self.fields})


@dataclass(slots=True)
class Concept:
    terms: list[Term]
    definitions: dict[str, str] = field(default_factory=dict)
    """By language. The key "" has the definition of the concept as a whole."""
    note: str = ""
    id: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    record: Any = field(default=None, repr=False, compare=False)
    """Its XML element or its rows in the file, which an export in the same format keeps."""
    as_read: "Concept | None" = field(default=None, repr=False, compare=False)
    """A copy from before any edit, which tells an export what the record lacks."""

    @property
    def definition(self) -> str:
        return self.definitions.get("") or next(iter(self.definitions.values()), "")

    @property
    def languages(self) -> list[str]:
        return list(dict.fromkeys(term.lang for term in self.terms))

    def terms_in(self, lang: str) -> list[Term]:
        """Return the terms that serve a language: preferred ones first, forbidden ones last."""
        return best_first([term for term in self.terms if serves(term.lang, lang)])

    def preferred(self, lang: str) -> Term | None:
        """Return the term to use in a language, or None if there is none or all are forbidden."""
        return next((term for term in self.terms_in(lang) if not term.is_forbidden), None)

    def copy(self, tags: Mapping[str, str]) -> "Concept":
        """Return a copy in which these language tags are replaced."""
        terms = [one.copy(tags.get(one.lang, one.lang)) for one in self.terms]
        texts = {lang and tags.get(lang, lang): text for lang, text in self.definitions.items()}
        as_read = self.as_read.copy(tags) if self.as_read and tags else self.as_read
        return Concept(terms, texts, self.note, self.id, {**self.fields}, self.record, as_read)

    def additions(self) -> "Concept | None":
        """Return the terms and definitions that its record lacks, or None if more has changed."""
        if (old := self.as_read) is None or not old.definitions.items() <= self.definitions.items():
            return None
        if replace(self, terms=self.terms[: len(old.terms)], definitions=old.definitions) != old:
            return None
        new = {lang: text for lang, text in self.definitions.items() if lang not in old.definitions}
        return Concept(self.terms[len(old.terms) :], new)


def best_first(terms: list[Term]) -> list[Term]:
    return sorted(terms, key=_precedence) if terms[1:] else terms


def _precedence(term: Term) -> int:
    return ("preferred", "", *STATUSES).index(term.status)


def serves(tag: str, lang: str) -> bool:
    """Whether a term with this tag is one of that language. Two regions exclude each other.

    >>> serves("en-GB", "en"), serves("en", "en-GB"), serves("", "de"), serves("pt-PT", "pt-BR")
    (True, True, True, False)
    """
    return not tag or f"{tag}-".startswith(f"{lang}-") or lang.startswith(f"{tag}-")


def languages_in(concepts: Sequence[Concept]) -> list[str]:
    return list(dict.fromkeys(term.lang for concept in concepts for term in concept.terms))


def new_ids(taken: Iterable[str], prefix: str = "") -> Iterator[str]:
    """Yield unused ids, counting on from the highest.

    >>> next(new_ids({"c7", "intro"}, "c"))
    'c8'
    """
    numbers = (one.removeprefix(prefix) for one in taken)
    highest = max((int(number) for number in numbers if number.isdecimal()), default=0)
    return (f"{prefix}{number}" for number in count(highest + 1))
