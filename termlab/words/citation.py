"""The form in which a term goes into a glossary."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from termlab.languages import Language
from termlab.tokens import TAG
from termlab.words.agreement import agreeing, gender_of, in_case_of
from termlab.words.dictionary import read_table
from termlab.words.inflection import get_lemmatiser
from termlab.words.lexicon import Lexicon

ADJ, NOUN, PROPN, VERB = (TAG[name] for name in ("ADJ", "NOUN", "PROPN", "VERB"))
LINKS = frozenset(TAG[name] for name in ("ADP", "CCONJ", "DET", "SCONJ"))
SPACE_AT_APOSTROPHE = re.compile(r" (?='s?(?: |$))|(?<=\w') ")
# A phrase that is never singular stays plural once its frequency, times the number of usual
# plurals with the same head ("women's studies", "gender studies"), reaches this.
PLURAL_EVIDENCE = 30


class Form(NamedTuple):
    """One way in which the text writes a term."""

    entries: list[int]
    """Its words, as entries of the lexicon."""
    frequency: int


def citation_forms(terms: Iterable[list[Form]], lexicon: Lexicon) -> list[str]:
    """Return each term's dictionary form, given its forms with the commonest first."""
    citer = CitationBuilder(lexicon)
    return [_join(citer.cite(forms)) for forms in terms]


@cache
def find_head(tags: tuple[int, ...], language: Language) -> int:
    """Return the place of the noun that a phrase is about, or -1 if it is no noun phrase."""
    end = next((place for place, tag in enumerate(tags) if tag in LINKS), len(tags))
    nouns = [place for place in range(end) if tags[place] in (NOUN, PROPN)]
    if not nouns or tags[0] == VERB:
        return -1
    if language.head_first:
        return nouns[0]
    return nouns[-1] if nouns[-1] == end - 1 else -1


class CitationBuilder:
    """Takes a term's form from the text, and inflects only where the text lacks the right one."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.language = lexicon, lexicon.language
        self.words, self.bases = lexicon.words, lexicon.bases
        self.tags = lexicon.tags.data

    def cite(self, forms: list[Form]) -> list[str]:
        """Return the words of the dictionary form or, if one is not attested, the text's own."""
        usual = forms[0].entries if len(forms) == 1 else self._usual_spelling(forms)
        if self.lexicon.inflected.isdisjoint(usual):
            return self._words_of(usual)
        entries, words = self._inflect(forms, usual)
        for entry, word in zip(entries, words, strict=True):
            written = self.words[entry]
            if word != written and not self.lexicon.attested.allow(written, word, self.tags[entry]):
                alike = (form.entries for form in forms if self._is_like(form.entries, usual))
                return min(map(self._words_of, alike), key=lambda words: sum(map(len, words)))
        return words

    def _words_of(self, entries: list[int]) -> list[str]:
        return list(map(self.words.__getitem__, entries))

    def _inflect(self, forms: list[Form], entries: list[int]) -> tuple[list[int], list[str]]:
        """Return the form to start from, and its words as a dictionary would have them."""
        head = self.head(entries) if self.language.nouns else -1
        if head >= 0:
            return self._inflect_noun_phrase(forms, entries, head)
        if len(entries) == 1:
            return entries, [self.lexicon.base_form(entries[0])]
        if not self.language.nouns:  # without rules, take the form closest to its lemmas
            entries = min((form.entries for form in forms), key=self._count_inflected)
        return entries, self._words_of(entries)

    def _inflect_noun_phrase(
        self, forms: list[Form], entries: list[int], head: int
    ) -> tuple[list[int], list[str]]:
        words, plural = self._words_of(entries), False
        if self.is_inflected(entries, head):
            singulars = [form for form in forms if self._is_singular(form.entries)]
            total = sum(form.frequency for form in forms)
            share = sum(form.frequency for form in singulars) / total
            if plural := _stays_plural(self.lexicon, entries, head, total, share):
                words[head] = _nominative_plural(self.lexicon, entries[head])
            elif found := [form for form in singulars if self._is_like(form.entries, entries)]:
                entries = max(found, key=lambda form: form.frequency).entries
                words = self._words_of(entries)
            else:
                for place in self._agreeing_in_number(entries, head):
                    words[place] = self._singular(entries[place], attested=bool(singulars))
        if head and self.language.agreement:
            gender = "Plur" if plural else self.lexicon.gender(entries[head])
            for place, entry in enumerate(entries[:head]):
                if self.tags[entry] == ADJ and self.bases[entry] != words[place].lower():
                    words[place] = agreeing(words[place], self.bases[entry], gender, self.language)
        return entries, words

    def head(self, entries: list[int]) -> int:
        return find_head(tuple(map(self.tags.__getitem__, entries)), self.language)

    def is_inflected(self, entries: list[int], head: int) -> bool:
        word = self.words[entries[head]].lower()
        if word != self.bases[entries[head]]:
            return True
        return self.language.adjectives_follow and any(  # "prix élevés"
            self.tags[entry] in (ADJ, VERB)
            and self.words[entry].endswith(("s", "x"))
            and self._singular(entry) != self.words[entry]
            for entry in map(entries.__getitem__, self._agreeing_in_number(entries, head))
        )

    def _count_inflected(self, entries: list[int]) -> int:
        return sum(entry in self.lexicon.inflected for entry in entries)

    def _usual_spelling(self, forms: list[Form]) -> list[int]:
        """Return the commonest form among those with the commonest capitals, spaces and hyphens."""
        shapes = [self._shape(form.entries) for form in forms]
        if shapes.count(shapes[0]) == len(forms):
            return forms[0].entries
        votes: Counter[tuple[int, ...]] = Counter()
        for shape, form in zip(shapes, forms, strict=True):
            votes[shape] += form.frequency
        best = max(votes, key=lambda shape: (votes[shape], -sum(shape)))
        return forms[shapes.index(best)].entries

    def _shape(self, entries: list[int]) -> tuple[int, ...]:
        """Return a number for each word's capitals and hyphens."""
        words = (self.words[entry] for entry in entries)
        return tuple(
            word.count("-") + 8 * word[0].isupper() + 16 * word[:2].isupper() for word in words
        )

    def _is_like(self, entries: list[int], other: list[int]) -> bool:
        same_head = self.head(entries) == self.head(other)
        return same_head and self._shape(entries) == self._shape(other)

    def _is_singular(self, entries: list[int]) -> bool:
        head = self.head(entries)
        return head >= 0 and not self.is_inflected(entries, head)

    def _agreeing_in_number(self, entries: list[int], head: int) -> list[int]:
        """Return the places that change with the head's number, as in "turbines à gaz modernes"."""
        if not self.language.adjectives_follow:
            return [head]
        places, linked = [], False
        for place, entry in enumerate(entries):
            tag = self.tags[entry]
            linked |= tag in LINKS
            if linked and tag in (NOUN, PROPN) and self.words[entry].endswith(("s", "x")):
                break
            if tag in (ADJ, VERB) or place == head or (tag == NOUN and not linked):
                places.append(place)
        return places

    def _singular(self, entry: int, *, attested: bool = False) -> str:
        word, lemmatiser = self.words[entry], get_lemmatiser(self.language)
        if self.tags[entry] in (ADJ, VERB):  # it keeps its gender
            return in_case_of(word, lemmatiser.noun(word.lower()))
        if self.tags[entry] == PROPN and word.istitle() and not attested:
            return self.lexicon.base_form(entry) if lemmatiser.knows(self.bases[entry]) else word
        return self.lexicon.base_form(entry)


def _join(words: list[str]) -> str:
    """Join words by spaces, but for those of "women's studies" and "droits de l'homme"."""
    text = " ".join(words)
    return SPACE_AT_APOSTROPHE.sub("", text) if "'" in text else text


def _stays_plural(
    lexicon: Lexicon, entries: list[int], head: int, total: int, share: float
) -> bool:
    """Tell whether to list a phrase in the plural; a `share` of its `total` uses are singular."""
    language, entry = lexicon.language, entries[head]
    word, base = lexicon.words[entry], lexicon.bases[entry]
    if language.capitalises_nouns:
        if word.endswith("s"):  # a genitive, mostly
            return False
        if not word.lower().startswith(base) and gender_of(word.lower(), language) == "Plur":
            return share < 0.5  # "Messdaten"
        is_name = head > 0 and lexicon.words[entries[0]].istitle()
    else:
        is_name = word.istitle() and (len(entries) > 1 or lexicon.tags[entry] == TAG["PROPN"])
    plurals, plural_heads = _usual_plurals(language)
    *phrases, noun = plural_keys(lexicon, entries, head)
    if len(entries) > 1 and not plurals.isdisjoint(phrases):
        return share < 0.3
    if is_name or (plural_heads[noun] >= 4 and _is_seldom_singular(lexicon, entry)):
        return share < 0.1
    is_likely = len(entries) > 1 and total * plural_heads[noun] >= PLURAL_EVIDENCE
    return share < 0.02 and (noun in plurals or is_likely)


def plural_keys(lexicon: Lexicon, entries: list[int], head: int) -> list[str]:
    """Return the lemmas of the phrase, of its head with one modifier, and of its head."""
    lemmas = [lexicon.lemmas[entry] for entry in entries]
    start = head if lexicon.language.adjectives_follow else max(head - 1, 0)
    return [" ".join(lemmas), " ".join(lemmas[start : start + 2]), lemmas[head]]


def _nominative_plural(lexicon: Lexicon, entry: int) -> str:
    """Take off the n of a German dative: "Ländern" is "Länder", but "Staaten" stays."""
    word, base = lexicon.words[entry], lexicon.bases[entry]
    if not (lexicon.language.capitalises_nouns and word.endswith("n")):
        return word
    if word[:-1].lower() == base:  # "Mitteln", but not "Regeln" or "Kunden"
        is_dative = word[-2] != "e" and lexicon.gender(entry) != "Fem"
    else:
        has_umlaut = not word.lower().startswith(base) and len(word) > len(base) + 1
        is_attested = lexicon.uses(word[:-1], base) > lexicon.uses(word, base) / 10
        is_dative = is_attested or has_umlaut or word.lower() == base + "ern"
    return word[:-1] if is_dative else word


def _is_seldom_singular(lexicon: Lexicon, entry: int) -> bool:
    base = lexicon.bases[entry]
    singular = lexicon.uses(lexicon.base_form(entry), base)
    return lexicon.uses(lexicon.words[entry], base) >= 10 * max(singular, 1)


@cache
def _usual_plurals(language: Language) -> tuple[frozenset[str], Counter[str]]:
    """Return the lemmas of the usual plurals, and how many of them each head has."""
    rows = read_table("plurals", language)
    return frozenset(phrase for phrase, _ in rows), Counter(head for _, head in rows)
