"""Settle the languages of a table that only says "term" and "translation", or nothing."""

import logging
from collections.abc import Sequence

from termlab.corpus import guess_language, language_tag
from termlab.errors import TermlabError
from termlab.termbase.concepts import UNNAMED_TARGET, Concept, languages_in, serves

log = logging.getLogger(__name__)

UNNAMED = {"": ("terms", "lang"), UNNAMED_TARGET: ("translations", "target")}
"""What has each of these tags, and the option that names its language."""
MIN_LETTERS = 40
"""Fewer do not tell a column's language."""


def tags_for_unnamed(
    concepts: Sequence[Concept], lang: str | None = None, target: str | None = None
) -> dict[str, str]:
    """Return the new tags of the unnamed languages, given those of terms and translations."""
    target = language_tag(target) if target and target != UNNAMED_TARGET else UNNAMED_TARGET
    if not lang:
        return {UNNAMED_TARGET: target}
    lang = language_tag(lang)
    first, second = _text_in(concepts, ""), _text_in(concepts, UNNAMED_TARGET)
    is_told = MIN_LETTERS < len(second) < 2 * len(first)
    if is_told and guess_language([second]) == lang.partition("-")[0] != guess_language([first]):
        log.info("took the term list's translations for its terms, since they are in %s", lang)
        return {UNNAMED_TARGET: lang, "": target}
    pairs = [one for one in concepts if len(one.terms) > 1 and "" in one.languages]
    if any(tag and serves(tag, lang) for tag in languages_in(pairs)):  # as in "Term;Deutsch"
        return {"": target}
    return {"": lang, UNNAMED_TARGET: target}


def tags_of_side(concepts: Sequence[Concept], lang: str | None) -> set[str]:
    """Return the tags of the terms in this language, or else in the first."""
    new = tags_for_unnamed(concepts, lang)
    tags = {tag: new.get(tag, tag) for tag in languages_in(concepts)}
    wanted = language_tag(lang) if lang else next(iter(tags), "")
    side = {old for old, tag in tags.items() if tag == wanted or (tag and serves(tag, wanted))}
    if tags and not side:
        raise TermlabError(f"it has no terms in {wanted!r}, only in {', '.join(tags.values())}")
    return side


def tags_among(concepts: Sequence[Concept], others: list[str]) -> dict[str, str]:
    """Return for each unnamed language the one of another termbase's that it is, or ask."""
    own, tags = languages_in(concepts), dict[str, str]()
    for unnamed, (what, option) in UNNAMED.items():
        named = [tag for tag in (*own, *tags.values()) if tag not in UNNAMED]
        free = [tag for tag in others if tag and not any(serves(tag, one) for one in named)]
        if unnamed not in own or unnamed in others or not (free or (others and all(others))):
            continue
        if len(text := _text_in(concepts, unnamed)) > MIN_LETTERS:
            code = guess_language([text], {"en", "de", "fr", "nl", *(tag[:2] for tag in free)})
            free = [tag for tag in free if tag[:2] == code]
        if len(free) != 1:
            advice = f"give it with --{option} ({option}=)"
            raise TermlabError(f"the language of the new {what} is not named; {advice}")
        tags[unnamed] = free[0]
    return tags


def _text_in(concepts: Sequence[Concept], tag: str) -> str:
    return " ".join(term.text for one in concepts[:1000] for term in one.terms if term.lang == tag)
