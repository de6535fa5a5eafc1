"""Whether a translation has an approved term that it does not spell out.

The term's words may be inflected or derived, in another order, a little apart, or inside compounds:
"melden Sie sich an" renders "anmelden", and "Rotor- und Leitblatt" renders "Rotorblatt".
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import compress, count

from termlab.candidates.lookup import lemmatised, uninflected
from termlab.checking.matching import SHORTEST_PART, WRITTEN_SOLID, is_part
from termlab.corpus import language_name
from termlab.languages import Language

SHORTEST_STEM = 5
WIDEST_GAP = 3  # other words among those of a term
# Snowball does not join these nouns with their verbs, and it joins "Drucker" with "Druck".
VERB_OF_NOUN = {
    "de": (("ung", "en"), ("ung", "n"), ("ation", "ieren")),
    "nl": (("ing", "en"), ("atie", "eren")),
}


class Renderings:
    def __init__(self, language: Language) -> None:
        self.language, self.is_solid = language, language.code in WRITTEN_SOLID
        self._stem = cache(_stemmer(language))
        self._bases = cache(self._find_bases)
        self._holders: dict[str, dict[str, bool]] = defaultdict(dict)
        self._content_words = cache(self._split)

    def has(self, words: list[str], term: str) -> bool:
        """Tell whether a segment's words render the term."""
        found = []
        for wanted in self._content_words(term):
            found.append(self._places(wanted, words))
            if not found[-1]:
                return False
        is_verb = self.language.code in VERB_OF_NOUN and term.endswith("en") and term[0].islower()
        reach = len(words) if is_verb else term.count(" ") + WIDEST_GAP
        return any(
            all(any(first <= at <= first + reach for at in some) for some in found)
            for first in set().union(*found)
        )

    def _split(self, term: str) -> list[str]:
        words = re.findall(r"\w+(?:-\w+)*", re.sub(r" \(.*\)", "", term))
        return [word for word in words if word.lower() not in self.language.stop_words] or words

    def _places(self, wanted: str, words: list[str]) -> list[int]:
        holders = self._holders[wanted]
        for word in set(words).difference(holders):
            holders[word] = self._holds(word, wanted)
        found = list(compress(count(), map(holders.__getitem__, words)))
        if not found and self.is_solid:  # its start stands apart: a particle, or "Rotor-"
            lower = wanted.lower()
            loose = (w.rstrip("-").lower() for w in words if w[-1] == "-" or wanted.islower())
            for start in (word for word in loose if len(word) > 1 and lower.startswith(word)):
                found += [at for at, w in enumerate(words) if self._holds(w, lower[len(start) :])]
        if not found and "-" in wanted:
            parts = [self._places(part, words) for part in wanted.split("-")]
            found = parts[-1] if all(parts) else []
        return found

    def _holds(self, word: str, wanted: str) -> bool:
        if not self._bases(word).isdisjoint(self._bases(wanted)):
            return True
        if wanted[:SHORTEST_PART].lower() not in word.lower():
            return False
        if self.language.code not in VERB_OF_NOUN and self._stems(word) & self._stems(wanted):
            return True
        endings = ("", "e", "n", "en") if self.is_solid else ("",)  # as in "Schraubverbindung"
        stems = {base.removesuffix(ending) for base in self._bases(wanted) for ending in endings}
        spans = ((form, form.find(stem), len(stem)) for stem in stems for form in self._bases(word))
        return any(
            at >= 0 and size >= SHORTEST_PART and is_part(form, at, at + size, self.language)
            for form, at, size in spans
            if size < len(form)
        )

    def _stems(self, word: str) -> set[str]:
        return {stem for base in self._bases(word) for stem in (base, *self._stem(base))}

    def _find_bases(self, word: str) -> frozenset[str]:
        """Return all that a word may be a form of."""
        language, lower = self.language, word.casefold()
        forms = {lower, *uninflected([word], language), *lemmatised([word, lower], language)}
        if "-" in word:  # "Pop-ups"
            forms.add(lower.removesuffix("s"))
        if rules := VERB_OF_NOUN.get(language.code):
            forms |= set(lemmatised(list(forms), language))  # a participle leads on to its verb
            forms |= {f[: -len(old)] + new for f in forms for old, new in rules if f.endswith(old)}
        return frozenset(forms)


def _stemmer(language: Language) -> Callable[[str], list[str]]:
    """Return Snowball's stemmer, or else one that cuts up to three letters off a long word."""
    import snowballstemmer  # NLTK has the same stemmers, but takes seconds to import

    if (name := language_name(language.code).split()[0].lower()) in snowballstemmer.algorithms():
        stem = snowballstemmer.stemmer(name).stemWord
        return lambda word: [stem(word)]
    return lambda word: [word[:-cut] for cut in (1, 2, 3) if len(word) - cut >= SHORTEST_STEM]
