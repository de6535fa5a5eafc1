"""Add terms to a client's termbase, in which nothing is changed or doubled."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from termlab.candidates import TermIndex, term_keys
from termlab.termbase.concepts import Concept, languages_in, serves

log = logging.getLogger(__name__)

Keys = dict[tuple[str, str], tuple[str, int]]


def merge(theirs: Sequence[Concept], new: Sequence[Concept]) -> list[Concept]:
    """Return their concepts with the terms and definitions that they lack, and then the others."""
    theirs, tags = [concept.copy({}) for concept in theirs], languages_in(theirs)
    new = _adapted(new, tags)
    keys = _keys(theirs, new)
    holders = defaultdict(list)
    for concept in theirs:
        for term in concept.terms:
            holders[keys[term.lang, term.text]].append(concept)
    added, overruled, gained = [], [], 0
    for concept in new:
        # A shared translation does not make two concepts one, so only one language decides.
        lang = next((tag for tag in concept.languages if tag in tags), None)
        terms = [term for term in concept.terms if term.lang == lang]
        terms = [term for term in terms if not term.is_forbidden] or terms
        if homes := [home for term in terms for home in holders[keys[term.lang, term.text]]]:
            home = max(homes, key=lambda one: _likeness(one, concept, keys))
            before = len(home.terms), len(home.definitions)
            overruled += _add(concept, home, keys)
            gained += before != (len(home.terms), len(home.definitions))
        else:
            added.append(concept)
    log.info("added %d concepts, and a term or definition to %d others", len(added), gained)
    if overruled:
        log.warning("the termbase's own status stands for: %s", ", ".join(overruled))
    return theirs + added


def _adapted(concepts: Sequence[Concept], tags: list[str]) -> list[Concept]:
    """Return copies with the termbase's language tags, and without ids or a ranking's figures."""
    others = (lang for lang in languages_in(concepts) if lang not in tags)
    own = {lang: next((tag for tag in tags if serves(tag, lang)), lang) for lang in others}
    copies = [replace(one, id="", record=None, as_read=None).copy(own) for one in concepts]
    for term in (term for concept in copies for term in concept.terms):
        term.figures = {key: text for key, text in term.figures.items() if key == "long form"}
    return copies


def _keys(theirs: Sequence[Concept], new: Sequence[Concept]) -> Keys:
    """Return a key for each language and text, which is equal for the same term."""
    keys: Keys = {}
    for tag in languages_in([*theirs, *new]):
        code = tag.partition("-")[0] or "und"
        old, texts = (_texts(some, tag.partition("-")[0]) for some in (theirs, new))
        rows = TermIndex.of([[text] for text in old], code).find(texts).tolist()
        found = [old[row] if row >= 0 else text for row, text in zip(rows, texts, strict=True)]
        for text, key in zip(old + texts, term_keys(old + found, code).tolist(), strict=True):
            keys[tag, text] = code, key
    return keys


def _texts(concepts: Sequence[Concept], code: str) -> list[str]:
    terms = (term for concept in concepts for term in concept.terms)
    return [term.text for term in terms if term.lang.partition("-")[0] == code]


def _likeness(home: Concept, concept: Concept, keys: Keys) -> tuple[int, ...]:
    """Among homographs, prefer the one with the same terms, definition and part of speech."""
    own = {(keys[term.lang, term.text], term.is_forbidden) for term in home.terms}
    return (
        sum((keys[term.lang, term.text], term.is_forbidden) in own for term in concept.terms),
        len({term.text for term in home.terms} & {term.text for term in concept.terms}),
        home.definition == concept.definition != "",
        home.terms[0].pos == concept.terms[0].pos,
    )


def _add(concept: Concept, home: Concept, keys: Keys) -> list[str]:
    """Add to the client's concept what it lacks. Return the terms whose statuses conflict."""
    overruled, own = [], list(home.terms)
    for term in concept.terms:
        same = [one for one in own if keys[one.lang, one.text] == keys[term.lang, term.text]]
        if term.is_forbidden:  # as another spelling of an allowed term may be
            same = [one for one in same if one.text == term.text]
        if same and all(one.is_forbidden != term.is_forbidden for one in same):
            overruled.append(term.text)
            if term is concept.terms[0] and not term.is_forbidden:
                return overruled  # its translation and definition may be of another sense
        elif not same:
            has_own = any(one.lang == term.lang and not one.is_forbidden for one in own)
            is_synonym = has_own and not term.is_forbidden
            home.terms.append(replace(term, status="admitted") if is_synonym else term)
    home.definitions = home.definitions or concept.definitions
    return overruled
