"""Gold lists, and the standard that the options of an evaluation make of them."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import chain
from typing import Literal
from zlib import crc32

import numpy as np

from termlab.arrays import Array, group
from termlab.candidates import Phrases, Quotations, uninflected
from termlab.corpus import Corpus, guess_language, is_annotated, language_code, read_corpus
from termlab.errors import TermlabError
from termlab.evaluation.naming import Lists, name_systems
from termlab.languages import get_language
from termlab.termbase import TermList, read_terms

Match = Literal["lemma", "strict"]
Combine = Literal["union", "intersection"]
Length = Literal["all", "single", "multi"]


def read_gold(gold: Lists, *, lang: str | None = None) -> dict[str, TermList]:
    """Read one gold list or several, by their names."""
    sources = name_systems(gold, kind="gold")
    try:
        lists = {name: read_terms(one, lang=lang, numbers="score") for name, one in sources.items()}
    except TermlabError as error:
        raise TermlabError(str(error).replace("--list-column", "--gold-column")) from None
    for name, listed in (lists or {"gold": TermList(())}).items():
        if not listed and not listed.judged:
            raise TermlabError(f"the gold list {name!r} is empty; give one with a term a line")
    return lists


def read_annotated(lists: Mapping[str, object], lang: str | None) -> dict[str, Corpus]:
    """Return the texts of those lists that were read from IOB or brat files."""
    files = {name: sorted(one.files) for name, one in lists.items() if isinstance(one, TermList)}
    return {name: read_corpus(one, lang=lang) for name, one in files.items() if is_annotated(one)}


@lru_cache(maxsize=2)
def _phrases(terms: tuple[str, ...], lang: str) -> Phrases:
    """Keep the keys of a gold list for its next evaluation."""
    return Phrases(terms, get_language(language_code(lang)))


class GoldStandard:
    """The gold terms that count, in alphabetical order. Those that match each other are one."""

    def __init__(
        self,
        gold: Lists,
        lang: str | None = None,
        match: Match = "lemma",
        combine: Combine = "union",
        names: bool = True,
        length: Length = "all",
    ) -> None:
        """Without `lang`, the language is that of an annotated text, or guessed from the terms."""
        self.match, self.combine, self.names, self.length = match, combine, names, length
        self.lists = read_gold(gold, lang=lang)
        self.annotated = read_annotated(self.lists, lang)
        listed = tuple(chain.from_iterable(self.lists.values()))
        lang = lang or next((text.lang for text in self.annotated.values()), "")
        self.phrases = _phrases(listed, lang or guess_language(listed))
        """The terms of all lists, one after the other."""
        self.language, texts = self.phrases.language, self.phrases.texts
        self.is_name = np.array([row.is_name for one in self.lists.values() for row in one.rows])
        first, same = group(keys := self.keys_of(self.phrases))
        fits = (self.phrases.has_space[first] == (length == "multi")) | (length == "all")
        self.keys_of_other_length = keys[first[~fits]]
        self.is_wanted = fits[same] & (names | ~self.is_name)
        owner = np.repeat(np.arange(len(self.lists)), list(map(len, self.lists.values())))
        is_in = np.zeros((len(first), len(self.lists)), bool)
        is_in[same[self.is_wanted], owner[self.is_wanted]] = True
        kept = first[is_in.any(axis=1) if combine == "union" else is_in.all(axis=1)]
        kept = np.array(sorted(kept.tolist(), key=texts.__getitem__), int)
        self.keys, self.terms = keys[kept], [texts[at] for at in kept.tolist()]
        term = np.full(len(first), -1)
        term[same[kept]] = np.arange(len(kept))
        self.term = term[same]
        """For each of `phrases`, its index in `terms`, or -1."""
        if not self.terms:
            raise TermlabError(
                f"no gold term is left with combine={combine}, names={names} and length={length}; "
                "loosen one of them"
            )

    def keys_of(self, phrases: Phrases | Quotations) -> Array:
        """Return keys that are equal for the phrases that are one term."""
        return phrases.keys(uninflected) if self.match == "lemma" else phrases.strict_keys

    @cached_property
    def signature(self) -> str:
        """The number of terms, and a checksum of them."""
        return f"{len(self.terms)}-terms-{crc32(repr(self.terms).encode()):08x}"
