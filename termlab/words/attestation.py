"""Telling a real word from one that a rule of inflection has made up, such as "sysf"."""

import re
from collections.abc import Iterable

from termlab.languages import Language
from termlab.tokens import LONGEST_WORD, TAG
from termlab.words.dictionary import dictionary
from termlab.words.inflection import SHORTEST_HEAD, SHORTEST_STEM, get_lemmatiser

NEGATED = re.compile("un(?![dt]er)").match  # the dictionary derives "unpaid" from "unpay"
RARE = 1e-7  # below this, wordfreq lists many misspellings
ADJECTIVE_SUFFIX = re.compile(r"(?:ig|isch|lich|bar|al|är|iv|ell|ös|iert|los|end)e[mnrs]?$").search


class AttestedWords:
    """The words of a corpus and of its language's dictionary."""

    def __init__(self, words: Iterable[str], language: Language) -> None:
        self._language, self._look_up = language, dictionary(language)
        self._knows = get_lemmatiser(language).knows
        self._own = set("-".join(words).lower().split("-"))

    def allow(self, word: str, form: str, tag: int) -> bool:
        """Tell whether a word may be inflected to this form: it, or else its head, is attested."""
        parts = word.split("-")
        changes = zip(parts, form.split("-"), strict=False)
        return all(old == new or self._allow_part(old, new.lower(), tag) for old, new in changes)

    def _allow_part(self, word: str, form: str, tag: int) -> bool:
        if word.removesuffix("s").isupper():
            return word.endswith("s")  # "NGOs", but not "CHIPS"
        if form in self._own:
            return True
        if tag == TAG["VERB"]:
            return self._knows(form) and not NEGATED(form)
        if self._language.capitalises_nouns and (word.islower() or tag == TAG["ADJ"]):
            return self._is_adjective_form(word.lower(), form)
        if word.endswith(("a", "i")):  # the dictionary takes "cornea" for a Latin plural
            return self._is_in_general_use(word.lower(), form)
        if self._knows(form):
            return True
        is_name = tag == TAG["PROPN"] and not self._language.linking_elements
        if is_name or not word[1:].islower():
            return False
        return self._has_head(word.lower(), form) or self._is_in_general_use(word.lower(), form)

    def _is_adjective_form(self, word: str, form: str) -> bool:
        """A German adjective takes every ending, so one form of its head vouches for all."""
        is_declined = form.endswith(("e", "er", "es"))
        if ADJECTIVE_SUFFIX(word) and (is_declined or ADJECTIVE_SUFFIX(form + "e")):
            return True
        pairs = ((word[cut:], form[cut:]) for cut in range(max(len(form) - SHORTEST_HEAD, 1)))
        return any(self._look_up(new) or (is_declined and self._look_up(old)) for old, new in pairs)

    def _has_head(self, word: str, form: str) -> bool:
        """A short head may be chance ("Reposi-torus"), so a word must stand before it."""
        longest_by_chance = SHORTEST_HEAD + (not word.startswith(form))
        return any(
            len(form) - cut > longest_by_chance or self._ends_in_word(form[:cut])
            for cut in range(2, min(len(form), LONGEST_WORD) - SHORTEST_STEM + 1)
            if form[cut:] in self._own or self._knows(form[cut:])
        )

    def _is_in_general_use(self, word: str, form: str) -> bool:
        """A true singular is not much rarer than its plural; a misspelling such as "itune" is."""
        if not self._language.nouns:
            return False
        from wordfreq import get_frequency_dict

        general = get_frequency_dict(self._language.code)
        return general.get(form, 0) > max(general.get(word, 1) / 3, RARE)

    def _ends_in_word(self, modifier: str) -> bool:
        links = self._language.linking_elements
        stems = {modifier, *map(modifier.removesuffix, links)}
        if links and modifier[-1] not in "aeiou":  # Grenz-e, Prüf-en
            stems |= {modifier + "e", modifier + "en"}
        return any(
            stem[cut:] in self._own or self._knows(stem[cut:])
            for stem in stems
            if len(stem) >= SHORTEST_STEM
            for cut in range(max(len(stem) - SHORTEST_HEAD, 1) if links else 1)
        )
