"""Taking the inflection off one noun or adjective, from lower case to lower case.

The dictionary alone would turn "bearing" into "bear". So its lemma counts only where one of the
language's endings leads to it.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from termlab.languages import Endings, Inflection, Language, word_set
from termlab.tokens import LONGEST_WORD
from termlab.words.dictionary import dictionary, read_table

SHORTEST_STEM = 3
SHORTEST_HEAD = 4
REMEMBERED_WORDS = 100_000
ADJECTIVAL_NOUN = re.compile(r"(.+(?:t|en|end|ig|lich))e[mnr]?").fullmatch
# The dictionary takes these for plurals, as if of "Pump" and "Quell".
FEMININE_IN_E = tuple(word_set("""
    erle flinte fuge granate hecke ikone krankenakte laube luke patrone pumpe quelle ranke rinde
    rutsche schale schmelze schranke sekte sole spalte spanne sprosse tablette tanne tapete trasse
    traufe
"""))  # fmt: skip
PARTICIPLE = re.compile(r".{0,5}(?:ge|be|ver|er).{3,}(?:t|en)|.{4,}(?:iert|end|ig|lich)").fullmatch


class WordClass:
    """The nouns or the adjectives of a language."""

    def __init__(self, language: Language, rules: Inflection, corrections: dict[str, str]) -> None:
        self.rules = rules
        self.exceptions = corrections | dict(rules.exceptions)
        self.confirmable = rules.regular + rules.irregular
        self.endings = tuple({old for old, _ in rules.certain + self.confirmable + rules.guessed})
        self._certain = tuple(old for old, _ in rules.certain)
        self._stem_changes = [(re.compile(old), new) for old, new in rules.stem_changes]
        self._look_up = dictionary(language)
        self._lower_case = not (language.capitalises_nouns and rules is language.nouns)
        self._capitalised = not (language.capitalises_nouns and rules is language.adjectives)
        self.lemma = lru_cache(REMEMBERED_WORDS)(self._lemma)  # many compounds share a head

    def _lemma(self, word: str, *, known: bool, sure: bool = False) -> str:
        """Return the lemma of a word that may be of this class or, if `sure`, is."""
        if word in self.exceptions:
            return self.exceptions[word]
        if not word.endswith(self.endings):
            return word
        if word.endswith(self._certain):
            return next(self.stems(word, self.rules.certain))
        listed = self.listed(word) if known else None
        if listed == word and not (sure or self.rules.unique_ending):
            return word
        if listed and listed != word:
            for stem in self.stems(word, self.confirmable):
                if stem.casefold() == listed.casefold():  # Prozess, Prozeß
                    return stem
        return self._regular(word) or (word if listed or (known and not sure) else self.guess(word))

    def listed(self, word: str) -> str | None:
        """Return the dictionary's lemma."""
        lemma = (self._lower_case and self._look_up(word)) or (
            self._capitalised and self._look_up(word.capitalize())
        )
        if lemma:
            return lemma.lower().replace("_", "")  # some Dutch compounds are listed in parts
        if "ss" in word and (lemma := self.listed(word.replace("ss", "ß"))):  # as in capitals
            return lemma.casefold()
        return None

    def stems(self, word: str, endings: Endings) -> Iterator[str]:
        """Yield each lemma that one of these endings would give."""
        for old, new in endings:
            if word.endswith(old):
                yield (stem := word[: len(word) - len(old)] + new)
                if not new and not old.endswith("s"):
                    for pattern, replacement in self._stem_changes:
                        if pattern.search(stem):
                            yield (stem := pattern.sub(replacement, stem))

    def _regular(self, word: str) -> str | None:
        """Prefer a stem that is a lemma to one that the dictionary has as a form of a verb."""
        form = None
        for stem in self.stems(word, self.rules.regular):
            if len(stem) >= SHORTEST_STEM and (
                listed := self.listed(stem + self.rules.unique_ending)
            ):
                if listed == stem:
                    return stem
                form = form or stem
        return form

    def guess(self, word: str) -> str:
        stem = next(self.stems(word, self.rules.guessed), word)
        return stem if len(stem) >= SHORTEST_STEM else word


class Lemmatiser:
    """Lemmatises nouns and adjectives. Of a compound, only the head changes."""

    def __init__(self, language: Language, corrections: Iterable[list[str]] = ()) -> None:
        tables: dict[str, dict[str, str]] = {"NOUN": {}, "ADJ": {}}
        for tag, word, lemma in corrections:
            tables[tag] |= {word: lemma, word.casefold(): lemma}
        self.nouns = WordClass(language, language.nouns or Inflection(), tables["NOUN"])
        self.adjectives = WordClass(language, language.adjectives or Inflection(), tables["ADJ"])
        self._endings = self.nouns.endings + self.adjectives.endings
        self._has_compounds = bool(language.linking_elements)
        self._look_up = dictionary(language)
        self.split_head = lru_cache(REMEMBERED_WORDS)(self._split_head)
        self.knows = lru_cache(REMEMBERED_WORDS)(self._knows)

    def noun(self, word: str) -> str:
        if not word.endswith(self._endings):
            return word
        start, head, known = self.split_head(word)
        return start + self._singular(head, known)

    def german_noun(self, word: str) -> str:
        """Return a noun's lemma, even where it declines like an adjective: "Beauftragter"."""
        if (declined := ADJECTIVAL_NOUN(word)) and self._is_adjective_stem(declined[1]):
            return declined[1] + "er"
        lemma = self.noun(word)
        has_lost_e = word.startswith(lemma + "e") and (lemma + "e").endswith(FEMININE_IN_E)
        return lemma + "e" * has_lost_e

    def _is_adjective_stem(self, stem: str) -> bool:
        """Tell "beauftragt" from "bericht" and "gerät", which are nouns themselves."""
        heads = filter(PARTICIPLE, (stem[cut:] for cut in range(len(stem) - SHORTEST_HEAD)))
        head = next((head for head in heads if self._look_up(head + "em")), "")
        is_verb = self._look_up(stem + "en") == stem + "en"  # das Vorbereiten
        return bool(head) and not is_verb and self.nouns.listed(head + "s") != head

    def nominal(self, word: str, *, is_adjective: bool = False) -> str:
        """Return the lemma of what may be a noun or an adjective."""
        if not word.endswith(self._endings):
            return word
        start, head, known = self.split_head(word)
        lemma = self.adjectives.lemma(head, known=known, sure=is_adjective)
        if lemma == head and (lemma := self._singular(head, known)) != head:
            lemma = self.adjectives.lemma(lemma, known=known, sure=is_adjective)
        return start + lemma

    def adjective(self, word: str) -> str:
        """Return the lemma of what is surely an adjective."""
        adjectives, unique_ending = self.adjectives, self.adjectives.rules.unique_ending
        start, head, known = self.split_head(word)
        if not unique_ending:
            lemma = self.nominal(word, is_adjective=True)
            is_short = start[-1:].isalpha() and len(head) < SHORTEST_HEAD + 2
            is_chance = is_short and adjectives.listed(head) != lemma[len(start) :]
            return word if is_chance else lemma  # "offshore" has nothing to do with "hor"
        lemma = adjectives.lemma(head, known=known, sure=True)
        has_lost_degree = len(head) - len(lemma) > len(
            unique_ending
        )  # "schnellere" is not "schnell"
        if has_lost_degree or (lemma == head and not adjectives.listed(head + unique_ending)):
            return adjectives.guess(word)
        return start + lemma

    def is_inflected_adjective(self, word: str) -> bool:
        return self.knows(word) and self.nominal(word, is_adjective=True) != self.noun(word)

    def _split_head(self, word: str) -> tuple[str, str, bool]:
        """Return what stands before the head, the head, and whether the dictionary has that."""
        start, hyphen, last = word.rpartition("-")
        last_cut = len(last) - SHORTEST_HEAD if self._has_compounds else 0
        for cut in (0, *range(max(SHORTEST_STEM, len(last) - LONGEST_WORD), last_cut + 1)):
            if self.knows(last[cut:]):
                return start + hyphen + last[:cut], last[cut:], True
        return start + hyphen, last, False

    def _knows(self, word: str) -> bool:
        return bool(
            self._look_up(word.capitalize())
            or self._look_up(word)
            or word in self.nouns.exceptions
            or ("ss" in word and self.knows(word.replace("ss", "ß")))
        )

    def _singular(self, word: str, known: bool) -> str:
        lemma = self.nouns.lemma(word, known=known)
        if known and lemma != word:  # the dictionary may take two steps: Grünen, Grüne, Grüner
            return self.nouns.lemma(lemma, known=True)
        return lemma


@cache
def get_lemmatiser(language: Language) -> Lemmatiser:
    return Lemmatiser(language, read_table("lemmas", language))
