"""The rules that need a termbase: forbidden terms, and approved translations that are missing."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile

import numpy as np

from termlab.arrays import Array, column, find, run_starts, shifted
from termlab.checking.findings import Finding
from termlab.checking.matching import Hits, find_terms
from termlab.checking.rendering import Renderings
from termlab.checking.text import Text, finding_in
from termlab.corpus import language_name
from termlab.errors import TermlabError
from termlab.languages import BUILT_IN
from termlab.termbase import Concept
from termlab.tokens import get_tagger, has_tag

PARTICLES = frozenset({"up", "out", "off"})  # they make another verb of an English one


class Usage:
    """Where a text uses a termbase's terms in its language."""

    def __init__(self, text: Text, concepts: Sequence[Concept], *, is_source: bool = False) -> None:
        self.text, self.concepts = text, concepts
        listed = [concept.terms_in(text.lang) for concept in concepts]
        self.terms = terms = [term for some in listed for term in some]
        if not terms:
            has = ", ".join(sorted({term.lang for one in concepts for term in one.terms}))
            name = f"{language_name(text.language.code)} ({text.lang})"
            raise TermlabError(f"the termbase has no terms in {name}, only in {has or 'none'}")
        self.concept = np.repeat(np.arange(len(concepts)), column(len, listed, int))
        """Of each term."""
        self.is_forbidden = column(lambda term: term.is_forbidden, terms)
        as_verbs = column(lambda t: t.pos == "VERB" or (t.is_forbidden and not t.pos), terms)
        self.hits, self.all_hits = find_terms(
            [term.text for term in terms], text, as_verbs=as_verbs, in_any_word=not is_source
        )

    def keys(self, hits: Hits) -> Array:
        """Return a number for each hit's pair of a document and a concept."""
        documents = self.text.tokens.document[hits.start].astype(np.int64)
        return documents * len(self.concepts) + self.concept[hits.term]

    def by_place(self, marked: Array) -> Iterator[range]:
        """Yield the hits at each place that has a marked one."""
        first = np.flatnonzero(run_starts(self.hits.place))
        bounds = np.append(first, len(marked))
        at = np.flatnonzero(np.add.reduceat(marked, first)) if len(first) else first
        return map(range, bounds[at].tolist(), bounds[at + 1].tolist())


def forbidden_terms(usage: Usage, source: Usage | None = None) -> Iterator[Finding]:
    """Find the forbidden terms.

    Where an allowed term fits the same words, the closer spelling wins ("health-check" and "health
    check"), then the concept that the source segment has, and then the allowed term.
    """
    text, hits = usage.text, usage.hits
    if not usage.is_forbidden.any():
        return
    is_meant = np.isin(usage.keys(hits), source.keys(source.hits) if source else [])
    for rivals in usage.by_place(usage.is_forbidden[hits.term]):
        start, end = int(hits.start[rivals[0]]), int(hits.end[rivals[0]])
        found = text.quote(start, end)
        readings = {found}
        if not text.has_free_case[start]:
            readings |= {found[0].lower() + found[1:], found.lower()}
        fits = {
            (_closeness(readings, term.text), is_meant[hit], not term.is_forbidden, -hit): hit
            for hit, term in ((hit, usage.terms[hits.term[hit]]) for hit in rivals)
        }
        best = hits.term[fits[max(fits)]]
        term, concept = usage.terms[best], usage.concepts[usage.concept[best]]
        is_acronym_only = term.text.isupper() and found.islower() and len(term.text) < 4
        if term.is_forbidden and not is_acronym_only:
            preferred = concept.preferred(text.lang)
            expected = preferred.text if preferred else ""
            yield text.finding(start, "forbidden", term.text, found, expected, note=term.note)


def _closeness(readings: set[str], term: str) -> tuple[bool, int, int]:
    """Rate how closely a text spells a term: exactly, in its letters and joints, in its case."""

    def shared(one: str, other: str) -> int:
        return len(list(takewhile(bool, map(str.__eq__, one, other))))

    return max(
        (one == term, shared(one.lower(), term.lower()), shared(one, term)) for one in readings
    )


def missing_translations(source: Usage, target: Usage) -> Iterator[Finding]:
    """Find the source terms whose segments have none of their approved translations.

    A term may belong to several concepts, and then a translation of any of them will do.
    """
    hits, text, renderings = source.hits, target.text, Renderings(target.text.language)
    allowed = target.all_hits.only(~target.is_forbidden[target.all_hits.term])
    is_translated = find(np.sort(target.keys(allowed)), source.keys(hits)) >= 0
    is_missing = (np.bincount(hits.place, is_translated) == 0)[hits.place]
    terms, segments = hits.term.tolist(), source.text.tokens.document[hits.start].tolist()

    @cache
    def approved(*listed: int) -> tuple[str, ...]:
        concepts = (source.concepts[source.concept[term]] for term in listed)
        translations = (term for concept in concepts for term in concept.terms_in(text.lang))
        return tuple({term.text: None for term in translations if not term.is_forbidden})

    reported = set()
    for rivals in source.by_place(is_missing & ~_of_another_word_class(source)):
        hit, expected = rivals[0], approved(*terms[rivals.start : rivals.stop])
        if not expected or (segments[hit], expected) in reported:
            continue
        words = text.words(*text.bounds[segments[hit] : segments[hit] + 2])
        is_rendered = any(renderings.has(words, translation) for translation in expected)
        if not is_rendered and not _is_in_kept_name(source, hit, words):
            reported.add((segments[hit], expected))
            what = "translation", source.terms[terms[hit]].text, "", expected[0]
            note = f"or {', '.join(expected[1:])}" * (len(expected) > 1)
            yield finding_in(text.segments[segments[hit]], *what, note=note)


def _of_another_word_class(source: Usage) -> Array:
    """Mark the hits of a listed verb that are nouns in the text, and the other way round."""
    hits, text, tokens = source.hits, source.text, source.text.tokens
    is_verb = column(lambda term: term.pos == "VERB", source.terms)[hits.term]
    is_noun = column(lambda term: term.pos == "NOUN", source.terms)[hits.term]
    if text.language.code not in BUILT_IN or not (is_verb | is_noun).any():
        return np.zeros(len(hits.term), bool)
    tags = get_tagger(text.language)(tokens)
    # A tagger is often wrong on an order or a label, such as "Import" in "Click Import".
    is_sure = (hits.end - hits.start == 1) & tokens.marks(str.islower)[hits.start]
    as_noun = has_tag(tags, "NOUN")[hits.start]
    as_verb = (has_tag(tags, "VERB") & shifted(has_tag(tags, "ADV AUX PART PRON"), -1))[hits.start]
    has_particle = shifted(tokens.marks(PARTICLES.__contains__), 1)
    return is_sure & (is_verb & as_noun | is_noun & as_verb) | is_verb & has_particle[hits.end - 1]


def _is_in_kept_name(source: Usage, hit: int, target: list[str]) -> bool:
    """Tell whether a term is a part of a longer name that the translation leaves as it is."""
    start, end = source.hits.start[hit], source.hits.end[hit]
    for words in source.text.words(max(start - 1, 0), end), source.text.words(start, end + 1):
        is_name = end - start < len(words) < len(target) and all(map(str.istitle, words))
        if is_name and f" {' '.join(words)} " in f" {' '.join(target)} ":
            return True
    return False
