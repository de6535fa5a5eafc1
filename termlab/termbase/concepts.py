"""A termbase is made of concepts, and a concept of terms."""

from collections.abc import Iterator
from dataclasses import dataclass, field

STATUSES = ("preferred", "admitted", "forbidden")


@dataclass(slots=True)
class Term:
    text: str
    lang: str = ""
    """A tag with any region, such as `pt-BR`. Empty if the file does not say."""
    status: str = ""
    """One of `STATUSES`. Empty if the file does not say, and then the term is allowed."""
    note: str = ""
    kind: str = ""
    """As in `Entry`: an abbreviation shares a concept with its long form."""
    pos: str = ""
    example: str = ""

    @property
    def is_forbidden(self) -> bool:
        return self.status == "forbidden"


@dataclass(slots=True)
class Concept:
    terms: list[Term]
    definitions: dict[str, str] = field(default_factory=dict)
    """By language. The key "" has the definition of the concept as a whole."""
    note: str = ""
    id: str = ""

    @property
    def definition(self) -> str:
        return next(iter(self.definitions.values()), "")

    def terms_in(self, lang: str) -> list[Term]:
        """Return the terms that serve a language: preferred ones first, forbidden ones last."""
        terms = [term for term in self.terms if serves(term.lang, lang)]
        return sorted(terms, key=lambda term: ("preferred", "", *STATUSES).index(term.status))

    def preferred(self, lang: str) -> Term | None:
        """Return the term to use in a language, or None if there is none or all are forbidden."""
        return next((term for term in self.terms_in(lang) if not term.is_forbidden), None)


def serves(tag: str, lang: str) -> bool:
    """Whether a term with this tag is one of that language. Two regions exclude each other.

    >>> serves("en-GB", "en"), serves("en", "en-GB"), serves("", "de"), serves("pt-PT", "pt-BR")
    (True, True, True, False)
    """
    return not tag or f"{tag}-".startswith(f"{lang}-") or lang.startswith(f"{tag}-")


@dataclass(repr=False)
class Termbase:
    concepts: list[Concept]
    name: str = "termbase"

    @property
    def languages(self) -> list[str]:
        """The terms' language tags, the source language first."""
        return list(dict.fromkeys(term.lang for concept in self for term in concept.terms))

    def __iter__(self) -> Iterator[Concept]:
        return iter(self.concepts)

    def __len__(self) -> int:
        return len(self.concepts)

    def __repr__(self) -> str:
        languages = ", ".join(tag or "an unnamed language" for tag in self.languages)
        return f"<Termbase {self.name!r}, {len(self):,} concepts in {languages or 'no language'}>"
