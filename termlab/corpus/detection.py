"""Languages: langcodes reads their names and tags, and py3langid tells which one a text is in."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

import langcodes

from termlab.errors import TermlabError
from termlab.languages import BUILT_IN

NAMED_IN = (*BUILT_IN, "es", "it", "pt", "pl")
"""The languages in which a language's name may be written."""
STRETCH, STRETCHES = 400, 100
HALLMARKS = {
    "en": (" the ", " and ", " of the ", " that ", " with "),
    "de": (" und ", " der ", " von ", " ist ", " für ", " mit ", " nicht "),
    "fr": (" et ", " est ", " une ", " dans ", " pour ", " du ", " aux "),
    "nl": (" het ", " een ", " van ", " voor ", " zijn "),
}
"""A passage with enough of these is not worth the time that identifying it takes."""
FUNCTION_WORDS = frozenset().union(*(language.stop_words for language in BUILT_IN.values()))


@lru_cache(1000)
def find_language_tag(name: str) -> str | None:
    """Return the tag, with any region, for a language's code, tag or name, or else None.

    >>> [find_language_tag(name) for name in ("EN_gb", "Deutsch", "Portuguese (Brazil)", "Notes")]
    ['en-GB', 'de', 'pt-BR', None]
    """
    language, _, rest = " ".join(re.findall(r"[^\W_]+", name)).partition(" ")
    with suppress(ValueError):
        if len(language) > 3:
            region = rest and (
                _code_named("territory", rest) or _code_named("script", rest) or rest
            )
            in_parts = f"{_code_named('language', language) or 'und'}-{region}".strip("-")
            name = _code_named("language", name) or in_parts
        tag = langcodes.get(name.strip())
        is_word = len(language) == 3 and not rest and tag.language not in NAMED_IN  # "cat", "ind"
        if tag.is_valid() and len(tag.language or "") == 2 and not (tag.extlangs or is_word):
            return tag.to_tag()
    return None


def _code_named(kind: str, name: str) -> str | None:
    """Return the code for exactly this name. langcodes also takes "Germany" for "German"."""
    from language_data.names import name_to_code

    name = name.replace("_", " ")
    codes = (name_to_code(kind, name, lang) for lang in NAMED_IN)
    shorter = (name_to_code(kind, name[:-1], lang) for lang in NAMED_IN)
    return next(
        (code for code, cut in zip(codes, shorter, strict=True) if code and code != cut), None
    )


def find_language_code(name: str) -> str | None:
    """Return the two-letter code for "EN", "en-GB" or "English", or else None."""
    code = (find_language_tag(name) or "")[:2]
    return {"no": "nb"}.get(code, code) or None


def language_tag(name: str) -> str:
    """Return what `find_language_tag` does, or fail."""
    if tag := find_language_tag(str(name)):
        return tag
    raise TermlabError(
        f"unknown language {name!r}; give a two-letter code, such as {', '.join(BUILT_IN)}"
    )


def language_code(name: str) -> str:
    """Return the two-letter code, or fail.

    >>> language_code("en-GB"), language_code("DE"), language_code("French")
    ('en', 'de', 'fr')
    """
    return find_language_code(language_tag(name)) or ""


def language_name(code: str) -> str:
    return BUILT_IN[code].name if code in BUILT_IN else langcodes.get(code).display_name()


def guess_language(texts: Sequence[str], among: Collection[str] = ()) -> str:
    """Return the language of most of the text. A few unclear words count as English."""
    text = " ".join(texts[:: len(texts) // 2000 + 1])
    starts = range(0, max(1, len(text) - STRETCH // 2), max(STRETCH, len(text) // STRETCHES))
    votes: Counter[str] = Counter()
    for start in starts:
        votes.update(_probabilities(text[start : start + STRETCH]))
    votes["en"] += 0.1
    best = max(votes, key=votes.__getitem__)
    if among or votes[best] < len(starts) / 4 or (len(starts) == 1 and votes[best] < 0.6):
        return max(among or BUILT_IN, key=votes.__getitem__)
    return best


def language_of(passage: str, expected: str, rivals: Collection[str] = ()) -> str | None:
    """Return a passage's language where it is clear, or else None.

    Little evidence is enough for the expected language and its `rivals`, which are known to
    occur beside it. Any other needs a sentence: names and loan words are part of every text.
    """
    if 200 * sum(map(passage.count, HALLMARKS.get(expected, ()))) > len(passage):
        return expected
    sample = passage if len(passage) < 4 * STRETCH else _spread(passage)
    words = sample.split()
    lower = sum(word.islower() or not word.isascii() for word in words)
    is_asian = len(sample.encode()) > 2.5 * len(sample) > 30  # and so may have no spaces
    is_sentence = is_asian or (len(words) >= 8 and lower >= len(words) / 2)
    own = BUILT_IN[expected].stop_words if expected in BUILT_IN else frozenset()
    alien = FUNCTION_WORDS.intersection(words) - own
    if not (is_sentence or rivals or (alien and len(words) > 2)):
        return None
    chances = _probabilities(sample)
    best = max(chances, key=chances.__getitem__)
    if expected not in chances or best == expected:
        return expected if chances[best] > 0.5 else None
    rival = max(rivals, key=chances.__getitem__, default=None)
    if rival and chances[rival] > 4 * chances[expected]:
        return rival if chances[rival] > chances[best] / 10 or not is_sentence else best
    has_own_words = best in BUILT_IN and alien & BUILT_IN[best].stop_words
    is_clear = chances[best] > 0.5 and chances[best] > 1000 * chances[expected]
    return best if is_clear and (is_sentence or has_own_words) else None


def _spread(text: str) -> str:
    """Return four stretches from all over a long text."""
    return " ".join(text[at : at + STRETCH] for at in range(0, len(text), len(text) // 4 + 1))


def _probabilities(text: str) -> dict[str, float]:
    chances = dict(_identifier().rank(text))
    chances["nb"] = chances.pop("no")
    return chances


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])
    return identifier
