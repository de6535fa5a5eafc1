"""Which language a text is in.

Function words settle nearly every document in microseconds. py3langid, which is slow to load,
sees only prose that has too few of them.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from termlab.errors import TermlabError
from termlab.languages import BUILT_IN
from termlab.languages.language import word_set

GLANCE = 240
SAMPLE = 3000
MIN_WORDS = 30
"""A shorter text is never said to be in another language."""
LOOK_ALIKES = word_set("""
    a al alle am an as at be ben bin ce da dan das de del dem den der des di die dit do du e el
    en entre er es et for had han has hem her i il im in is ja je kan la le les ma man me men
    mes mi mit na ne ni no nu o of om on op ou over par pas qu que qui sa se ses si so son ta te
    ten ter to tot tu u um un under van vi via vor was we y ze
""")
"""Function words that are also common in a language that is not built in."""


def _telltales() -> dict[str, frozenset[str]]:
    uses = Counter(word for language in BUILT_IN.values() for word in language.stop_words)
    unique = frozenset(word for word in uses if uses[word] == 1) - LOOK_ALIKES
    return {code: language.stop_words & unique for code, language in BUILT_IN.items()}


TELLTALES = _telltales()
TELLTALE_OF = {word: code for code, words in TELLTALES.items() for word in words}
ALIASES = {
    **{language.name.lower(): code for code, language in BUILT_IN.items()},
    **{"eng": "en", "deu": "de", "ger": "de", "fra": "fr", "fre": "fr", "nld": "nl", "dut": "nl"},
    **{"deutsch": "de", "englisch": "en", "français": "fr", "nederlands": "nl", "no": "nb"},
}
ISO_639_1 = word_set("""
    af am ar az be bg bn bo br bs ca cs cy da de el en eo es et eu fa fi fo fr fy ga gd gl gu ha
    he hi hr ht hu hy id ig is it ja jv ka kk km kn ko ku ky la lb lg lo lt lv mg mi mk ml mn mr
    ms mt my nb ne nl nn oc om or pa pl ps pt qu rm ro ru rw sa se si sk sl sn so sq sr sv sw ta
    te tg th ti tk tl tn tr tt ug uk ur uz vi xh yi yo zh zu
""")


def find_language_code(name: str) -> str | None:
    """Return the two-letter code for "EN", "en-GB" or "English", or None for anything else."""
    code = re.split(r"[-_ (]", name.strip().lower())[0]
    code = ALIASES.get(code, code)
    return code if code in ISO_639_1 else None


def language_code(name: str) -> str:
    """Return the two-letter code, or fail.

    >>> language_code("en-GB"), language_code("DE"), language_code("French")
    ('en', 'de', 'fr')
    """
    if code := find_language_code(str(name)):
        return code
    raise TermlabError(
        f"unknown language {name!r}; give a two-letter code, such as {', '.join(BUILT_IN)}"
    )


def language_name(code: str) -> str:
    return BUILT_IN[code].name if code in BUILT_IN else repr(code)


def likeliest_language(text: str) -> str | None:
    """Return the built-in language with the most function words in the text, if any has one."""
    words = text.lower().split()
    counts = {
        code: sum((word in language.stop_words) + (word in TELLTALES[code]) for word in words)
        for code, language in BUILT_IN.items()
    }
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def language_of(text: str, expected: str | None = None) -> str | None:
    """Return a text's language, or None if it is short, mixed or no prose.

    Little evidence is enough for the expected language, and much is needed for another.
    """
    if expected in TELLTALES:
        middle = max(0, len(text) - GLANCE) // 2
        if len(TELLTALES[expected].intersection(text[middle : middle + GLANCE].split())) >= 2:
            return expected
    words = _sample(text).split()
    if len(words) < MIN_WORDS and not (len(text) >= 5 * MIN_WORDS and _is_other_script(words)):
        return None
    counts = Counter(filter(None, map(TELLTALE_OF.get, map(str.lower, words))))
    best, most = counts.most_common(1)[0] if counts else (None, 0)
    if most >= max(2, len(words) / 50):
        if best == expected:
            return best
        if counts.total() - most > most / 5:
            return None
        if most >= max(4, len(words) / 16):
            return best
    if not _is_prose(words):
        return None
    code, probability = _identifier().classify(" ".join(words))
    return find_language_code(code) if probability >= 0.9 else None


def guess_language(texts: Sequence[str]) -> str:
    """Return the language of most of the text, by at most 300 evenly spaced documents."""
    votes: Counter[str] = Counter()
    unclear, leader = [], None
    for text in texts[:: len(texts) // 300 + 1]:
        if code := language_of(text, leader):
            votes[code] += len(text)
            leader = votes.most_common(1)[0][0]
        else:
            unclear.append(text)
    if (size := sum(map(len, unclear))) > votes.total() / 4:
        pooled = _sample("\n".join(unclear))
        votes[language_of(pooled) or _best_guess(pooled)] += size
    return max(votes, key=votes.__getitem__, default="en")


def _best_guess(text: str) -> str:
    """Guess for a sentence or a term list. English has the benefit of the doubt."""
    words = text.lower().split()
    if sum(word in TELLTALE_OF for word in words) > len(words) / 20:
        return likeliest_language(text) or "en"
    code, probability = _identifier().classify(text)
    if probability >= 0.9 and (_is_other_script(words) or (len(words) >= 10 and _is_prose(words))):
        return find_language_code(code) or "en"
    return code if code in BUILT_IN and probability >= 0.5 else likeliest_language(text) or "en"


def _sample(text: str) -> str:
    """Return the text, or ten stretches from all over a long one."""
    if len(text) <= SAMPLE:
        return text
    starts = range(0, len(text) - SAMPLE // 10 + 1, len(text) // 10)
    return " ".join(text[start : start + SAMPLE // 10] for start in starts)


def _is_prose(words: list[str]) -> bool:
    """Prose has short function words in any language; a list of terms or names has few."""
    short = sum(2 <= len(word) <= 3 and word.isalpha() and word.islower() for word in words)
    return short >= len(words) / 8 or _is_other_script(words)


def _is_other_script(words: list[str]) -> bool:
    text = "".join(words)
    return sum(letter > "\u036f" and letter.isalpha() for letter in text) > len(text) / 2


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
