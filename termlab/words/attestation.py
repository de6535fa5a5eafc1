"""Telling a real word from one that a rule of inflection has made up, such as "sysf"."""

import re
from collections.abc import Iterable

from termlab.languages import Language
from termlab.tokens import LONGEST_WORD, TAG
from termlab.words.dictionary import dictionary
from termlab.words.inflection import SHORTEST_HEAD, SHORTEST_STEM, get_lemmatiser

NEGATED = re.compile("un(?![dt]er)").match  # the dictionary derives "unpaid" from "unpay"
# German adjectives with these suffixes take every ending, so the text's own form vouches for all.
DECLINED = re.compile("e[rs]?$").search
ADJECTIVE_SUFFIX = re.compile(
    r"(?:ig|isch|lich|bar|al|är|iv|ell|ös|iert|st|los|end)e[mnrs]?$"
).search


class AttestedWords:
    """The words of a corpus and of its language's dictionary."""

    def __init__(self, words: Iterable[str], language: Language) -> None:
        self._language, self._look_up = language, dictionary(language)
        self._knows = get_lemmatiser(language).knows
        self._own = {part for word in words for part in word.lower().split("-")}

    def allow(self, word: str, form: str, tag: int) -> bool:
        """Tell whether a word may be inflected to this form: it, or else its head, is attested."""
        parts = word.split("-")
        changes = zip(parts, form.split("-"), strict=False)
        return all(old == new or self._allow_part(old, new.lower(), tag) for old, new in changes)

    def _allow_part(self, word: str, form: str, tag: int) -> bool:
        if form in self._own or (word[:-1].isupper() and word[-1] == "s"):  # NGOs
            return True
        if tag == TAG["VERB"]:
            return self._knows(form) and not NEGATED(form)
        # In German, a word in lower case is no noun, and so has none for its head.
        is_no_noun = self._language.capitalises_nouns and word.islower()
        knows = self._look_up if is_no_noun else self._knows
        if word.isupper() or knows(form):
            return not word.isupper()
        if tag == TAG["ADJ"] and form.startswith(word[:-2].lower()) and DECLINED(form):
            return bool(self._knows(word.lower()) or ADJECTIVE_SUFFIX(word))
        if not word[1:].islower() or (tag == TAG["PROPN"] and not self._language.linking_elements):
            return False
        for cut in range(2, min(len(form), LONGEST_WORD) - SHORTEST_STEM + 1):
            modifier, head = form[:cut], form[cut:]
            # A short head may be chance, above all where more than an ending has changed.
            is_long = len(head) > SHORTEST_HEAD + (not word.lower().startswith(form))
            is_word = knows(head) or (head in self._own and not is_no_noun)
            if is_word and (is_long or self._ends_in_word(modifier)):
                return True
        return not is_no_noun and self._is_in_general_use(word.lower(), form)

    def _is_in_general_use(self, word: str, form: str) -> bool:
        """A true singular is not much rarer than its plural; a misspelling such as "itune" is."""
        if not self._language.nouns:
            return False
        from wordfreq import get_frequency_dict

        general = get_frequency_dict(self._language.code)
        return general.get(form, 0) > general.get(word, 1) / 3

    def _ends_in_word(self, modifier: str) -> bool:
        links = self._language.linking_elements
        stems = {modifier, *map(modifier.removesuffix, links), *(modifier + link for link in links)}
        return any(
            stem[cut:] in self._own or self._knows(stem[cut:])
            for stem in stems
            if len(stem) >= SHORTEST_STEM
            for cut in range(max(len(stem) - SHORTEST_HEAD, 1) if links else 1)
        )
