"""The form in which a term goes into a glossary."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from termlab.languages import Language
from termlab.tokens import TAG
from termlab.words.agreement import agreeing, gender_of, genders_in_text, in_case_of
from termlab.words.dictionary import read_table
from termlab.words.inflection import get_lemmatiser
from termlab.words.lexicon import Lexicon

ADJ, NOUN, PROPN, VERB = (TAG[name] for name in ("ADJ", "NOUN", "PROPN", "VERB"))
LINKS = frozenset(TAG[name] for name in ("ADP", "CCONJ", "DET", "SCONJ"))
# A phrase that is never singular stays plural once its frequency, times the number of usual
# plurals with the same head ("women's studies", "gender studies"), reaches this.
PLURAL_EVIDENCE = 30
SPACE_AT_APOSTROPHE = re.compile(r" (?='s?(?: |$))|(?<=\w') ")


class Form(NamedTuple):
    """One way in which the text writes a term."""

    entries: list[int]
    """Its words, as entries of the lexicon."""
    frequency: int


def citation_forms(terms: Iterable[list[Form]], lexicon: Lexicon) -> list[str]:
    """Return each term's dictionary form, given its forms with the commonest first."""
    citer, cited = Citer(lexicon), []
    taken: set[str] = set()
    for forms in terms:
        text = _join(citer.cite(forms))
        if text in taken:  # the noun "kosten" and the verb: the later one stands as written
            written = (_join([lexicon.words[entry] for entry in form.entries]) for form in forms)
            text = next((other for other in written if other not in taken), text)
        taken.add(text)
        cited.append(text)
    return cited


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


class Citer:
    """Takes a term's form from the text, and inflects only where the text lacks the right one."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.language = lexicon, lexicon.language
        self.words, self.bases, self.lemmas = lexicon.words, lexicon.bases, lexicon.lemmas
        self.tags: list[int] = lexicon.tags.tolist()

    def cite(self, forms: list[Form]) -> list[str]:
        entries = forms[0].entries if len(forms) == 1 else self._usual_spelling(forms)
        words = [self.words[entry] for entry in entries]
        head = self.head(entries)
        if head < 0:
            return [self._base(entries[0])] if len(entries) == 1 else words
        plural = False
        if self.is_inflected(entries, head):
            singulars = [form for form in forms if self._is_singular(form.entries)]
            if plural := self._stays_plural(entries, head, forms, singulars):
                words[head] = self._nominative_plural(entries[head])
            elif found := [form for form in singulars if self._is_like(form.entries, entries)]:
                entries = max(found, key=lambda form: form.frequency).entries
                words = [self.words[entry] for entry in entries]
            elif self.language.nouns:
                for place in self._agreeing_in_number(entries, head):
                    words[place] = self._singular(entries[place], attested=bool(singulars))
        if head and self.language.agreement:
            gender = "Plur" if plural else self._gender(entries[head])
            for place, entry in enumerate(entries[:head]):
                if self.tags[entry] == ADJ and self.bases[entry] != words[place].lower():
                    words[place] = agreeing(words[place], self.bases[entry], gender, self.language)
        return words

    def head(self, entries: list[int]) -> int:
        return find_head(tuple([self.tags[entry] for entry in entries]), self.language)

    def is_inflected(self, entries: list[int], head: int) -> bool:
        word = self.words[entries[head]].lower()
        if word != self.bases[entries[head]]:
            return True
        # "prix élevés": only the adjective shows the plural
        return (
            self.language.adjectives_follow
            and word.endswith(("s", "x"))
            and any(
                self._singular(entries[place]) != self.words[entries[place]]
                for place in self._agreeing_in_number(entries, head)
            )
        )

    def plural_keys(self, entries: list[int], head: int) -> list[str]:
        """Return the lemmas of the phrase, of its head with one modifier, and of its head."""
        lemmas = [self.lemmas[entry] for entry in entries]
        start = head if self.language.adjectives_follow else max(head - 1, 0)
        return [" ".join(lemmas), " ".join(lemmas[start : start + 2]), lemmas[head]]

    def _usual_spelling(self, forms: list[Form]) -> list[int]:
        """Return the commonest form among those with the commonest capitals, spaces and hyphens."""
        outlines = [self._outline(form.entries) for form in forms]
        if outlines.count(outlines[0]) == len(forms):
            return forms[0].entries
        votes: Counter[tuple[int, ...]] = Counter()
        for outline, form in zip(outlines, forms, strict=True):
            votes[outline] += form.frequency
        best = max(votes, key=lambda outline: (votes[outline], -sum(outline)))
        return forms[outlines.index(best)].entries

    def _outline(self, entries: list[int]) -> tuple[int, ...]:
        words = (self.words[entry] for entry in entries)
        return tuple(
            word.count("-") + 8 * word[0].isupper() + 16 * word[:2].isupper() for word in words
        )

    def _is_like(self, entries: list[int], other: list[int]) -> bool:
        return self._outline(entries) == self._outline(other) and self.head(entries) == self.head(
            other
        )

    def _is_singular(self, entries: list[int]) -> bool:
        head = self.head(entries)
        return head >= 0 and not self.is_inflected(entries, head)

    def _stays_plural(
        self, entries: list[int], head: int, forms: list[Form], singulars: list[Form]
    ) -> bool:
        language, entry = self.language, entries[head]
        word, total = self.words[entry], sum(form.frequency for form in forms)
        share = sum(form.frequency for form in singulars) / total
        if language.capitalises_nouns:
            lower = word.lower()
            if lower.endswith("s"):  # a genitive, mostly
                return False
            if not lower.startswith(self.bases[entry]) and gender_of(lower, language) == "Plur":
                return share < 0.5  # "Messdaten"
            is_name = head > 0 and self.words[entries[0]].istitle()
        else:
            is_name = word.istitle() and (len(entries) > 1 or self.tags[entry] == PROPN)
        plurals, plural_heads = _usual_plurals(language)
        *phrases, noun = self.plural_keys(entries, head)
        if len(entries) > 1 and not plurals.isdisjoint(phrases):
            return share < 0.3
        if is_name:
            return share < 0.1
        is_likely = len(entries) > 1 and total * plural_heads[noun] >= PLURAL_EVIDENCE
        return share < 0.02 and (noun in plurals or is_likely)

    def _nominative_plural(self, entry: int) -> str:
        """Take off the n of a German dative: "Ländern" is "Länder", but "Staaten" stays."""
        word, base = self.words[entry], self.bases[entry]
        if not (self.language.capitalises_nouns and word.endswith("n")):
            return word
        if word[:-1].lower() == base:  # "Mitteln", but not "Regeln" or "Kunden"
            is_dative = word[-2] != "e" and self._gender(entry) != "Fem"
        else:
            has_umlaut = not word.lower().startswith(base) and len(word) > len(base) + 1
            is_attested = self._uses[word[:-1], base] > self._uses[word, base] / 10
            is_dative = is_attested or has_umlaut or word.lower() == base + "ern"
        return word[:-1] if is_dative else word

    def _gender(self, entry: int) -> str:
        base = self.bases[entry]
        return self._genders_in_text.get(base) or gender_of(base, self.language)

    @cached_property
    def _genders_in_text(self) -> dict[str, str]:
        return genders_in_text(self.lexicon)

    @cached_property
    def _uses(self) -> Counter[tuple[str, str]]:
        uses: Counter[tuple[str, str]] = Counter()
        counts = np.bincount(self.lexicon.entry).tolist()
        for word, base, count in zip(self.words, self.bases, counts, strict=True):
            uses[word, base] += count
        return uses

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
            return self._base(entry) if lemmatiser.knows(self.bases[entry]) else word
        return self._base(entry)

    def _base(self, entry: int) -> str:
        return in_case_of(self.words[entry], self.bases[entry])


@cache
def _usual_plurals(language: Language) -> tuple[frozenset[str], Counter[str]]:
    """Return the lemmas of the usual plurals, and how many of them each head has."""
    rows = read_table("plurals", language)
    return frozenset(phrase for phrase, _ in rows), Counter(head for _, head in rows)


def _join(words: list[str]) -> str:
    """Join words by spaces, but for those of "women's studies" and "droits de l'homme"."""
    text = " ".join(words)
    return SPACE_AT_APOSTROPHE.sub("", text) if "'" in text else text
