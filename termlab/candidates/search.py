"""Searching the candidates as one types."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import filterfalse

import numpy as np

from termlab.arrays import Array, distinct
from termlab.candidates.candidates import Candidates
from termlab.tokens import tokenise
from termlab.words import lemmas_by_form, normal_forms

SHORTEST_HEAD = 5
"""Letters. From there on, an inflected word also finds the compounds that end in it."""


def unaccented(text: str) -> str:
    """Return the text without capitals and accents, for searching and alphabetical order."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(filterfalse(unicodedata.combining, letters))


class TermSearch:
    """Finds candidates by their words, so that no term's string has to be built."""

    def __init__(self, candidates: Candidates) -> None:
        self._candidates, self._lexicon = candidates, candidates.lexicon

    def matching(self, query: str) -> Array:
        """Mark the rows that hold each word of the query, as a part or in any inflection."""
        found, language = np.ones(len(self._candidates), bool), self._lexicon.language
        words = [one for one in tokenise([query], language).vocabulary if one not in '-"“”']
        for word, normal in zip(words, normal_forms(words, language), strict=True):
            typed, stem = unaccented(word), unaccented(normal)
            whole = f"{stem}\n" if len(stem) >= SHORTEST_HEAD else f"\n{stem}\n"
            holds = np.array([typed in forms or whole in forms for forms in self._forms])
            found &= holds[self._words].any(axis=1)
        same = self._candidates.find([query])
        found[same[same >= 0]] = True
        return found

    def inflections(self, rows: Array) -> list[list[str]]:
        """Return the forms of each word of these rows, for a page that searches by itself.

        They are the corpus's, and those of the dictionary that do not just add a short ending.
        """
        lexicon = self._lexicon
        forms: dict[str, set[str]] = defaultdict(set)
        normal = normal_forms(lexicon.words, lexicon.language)
        used = distinct(np.append(self._words[rows], 0))[1:] - 1
        normal_of = {lexicon.lemmas[at]: normal[at] for at in used.tolist()}
        wanted = set(normal_of.values())
        for word, key in zip(lexicon.words, normal, strict=True):
            if key in wanted:
                forms[key] |= {word, key}
        for form, lemma in lemmas_by_form(lexicon.language).items():
            if lemma in normal_of and len(form.removeprefix(lemma)) > 2 and form.isalpha():
                forms[normal_of[lemma]].add(form)
        groups = (sorted(set(map(unaccented, some))) for some in forms.values())
        return sorted(group for group in groups if len(group) > 1)

    @cached_property
    def _words(self) -> Array:
        """Each row's words, as places in `_forms`."""
        return self._candidates.by_word(self._lexicon.entry + 1)

    @cached_property
    def _forms(self) -> list[str]:
        """Each word's spelling, lemma and normal form, as lines. The first stands for no word."""
        words = self._lexicon.words
        forms: tuple[Sequence[str], ...]
        forms = words, self._lexicon.lemmas, normal_forms(words, self._lexicon.language)
        return ["", *(unaccented("\n".join(["", *one, ""])) for one in zip(*forms, strict=True))]
