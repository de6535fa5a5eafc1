"""Telling a real word from one that a rule of inflection has made up, such as "sysf"."""

import re
from collections.abc import Iterable

from termlab.languages import Language
from termlab.tokens import LONGEST_WORD, TAG
from termlab.words.dictionary import dictionary
from termlab.words.inflection import SHORTEST_HEAD, SHORTEST_STEM, get_lemmatiser

NEGATED = re.compile("un(?![dt]er)").match  # the dictionary derives "unpaid" from "unpay"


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
        if knows(form):
            return True
        is_name = not (word[1:].islower() and (word.islower() or self._language.capitalises_nouns))
        for cut in (
            range(2, min(len(form), LONGEST_WORD) - SHORTEST_STEM + 1) if not is_name else ()
        ):
            modifier, head = form[:cut], form[cut:]
            if knows(head) or (head in self._own and not is_no_noun):
                is_plain = len(head) > SHORTEST_HEAD and word.lower().startswith(form)
                if is_plain or len(head) > SHORTEST_HEAD + 1 or self._ends_in_word(modifier):
                    return True
        return False

    def _ends_in_word(self, modifier: str) -> bool:
        links = self._language.linking_elements
        stems = {modifier, *map(modifier.removesuffix, links), *(modifier + link for link in links)}
        return any(
            stem[cut:] in self._own or self._knows(stem[cut:])
            for stem in stems
            if len(stem) >= SHORTEST_STEM
            for cut in range(max(len(stem) - SHORTEST_HEAD, 1) if links else 1)
        )
