"""Which language a text is in.

py3langid names it. That takes long to load, so function words first sort out what needs no naming.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from itertools import pairwise
from string import ascii_lowercase
from typing import Any

from termlab.corpus.placeholders import without_code
from termlab.languages import BUILT_IN, get_language, word_set

OTHER = "und"
"""The code of a language that is plainly not the expected one, but has not been named."""
STRETCH, STRETCHES = 400, 100
LONG, TRACE = 10_000, 3000
"""In a long document, up to so many characters of foreign-looking lines are a mere trace."""
HALLMARKS = {
    "en": (" the ", " and ", " of the ", " that ", " with "),
    "de": (" und ", " der ", " von ", " ist ", " für ", " mit ", " nicht "),
    "fr": (" et ", " est ", " une ", " dans ", " pour ", " du ", " aux "),
    "nl": (" het ", " een ", " van ", " voor ", " zijn "),
}
"""A passage with one of these in every 200 characters is in the language."""
ALIEN_LETTER = {
    code: re.compile(rf"[^\W\x00-\x7f{accents}]", re.I)
    for code, accents in {"en": "", "de": "äöüß", "fr": "àâçéèêëîïôœùûü", "nl": "éèëïöü"}.items()
}
CUT_WORD = re.compile(r"^\S{1,3} | \S{1,3}$")
"""What is left of a word at the edge of a stretch may look like a function word."""
NAME_PARTICLES = word_set("da de den der des du la le ten ter van von")


def guess_language(texts: Sequence[str], among: Collection[str] = ()) -> str:
    """Return the language of most of the text. A few unclear words count as English."""
    text = " ".join(texts[:: len(texts) // 2000 + 1])
    starts = range(0, max(1, len(text) - STRETCH // 2), max(STRETCH, len(text) // STRETCHES))
    stretches = [text[start : start + STRETCH] for start in starts]
    for code, hallmarks in HALLMARKS.items():
        is_plain = sum(_has_hallmarks(one, code) for one in stretches) > 0.6 * len(stretches)
        is_unique = among is BUILT_IN or all(one in text for one in hallmarks)  # not Afrikaans
        if is_plain and is_unique and code in (among or BUILT_IN):
            return code
    votes: Counter[str] = Counter()
    for stretch in stretches:
        votes.update(_probabilities(stretch))
    best, usual = (max(some, key=votes.__getitem__) for some in (votes, among or BUILT_IN))
    is_doubtful = votes[best] < 20 * votes[usual] or not _is_sentence(text, 4)
    if among or (len(starts) == 1 and is_doubtful) or votes[best] < len(starts) / 4:
        best = usual
    return best if among or votes[best] > votes["en"] + 0.1 else "en"


def language_of(passage: str, expected: str, rivals: Collection[str] = ()) -> str | None:
    """Return a passage's language where it is clear, or else None.

    Little evidence is enough for the expected language and its `rivals`, which are known to
    occur beside it. Any other needs a sentence, one of its function words or accents, since names
    and loan words are part of every text.
    """
    if _has_hallmarks(passage, expected):
        return expected
    sample = _sample(passage)
    if not (rivals or _is_doubtful(sample, expected)):
        return None
    chances = _probabilities(sample)
    best = max(chances, key=chances.__getitem__)
    if expected not in chances or best == expected:
        return best if best == expected and chances[best] > 0.5 else None
    words = _words(sample)
    is_suspect = get_language(best).stop_words & _foreign_function_words(words, expected)
    odds = (
        50 if is_suspect else 1000 if words[2:] and _accented_words(words, expected) else math.inf
    )
    odds = 1000 if _is_sentence(sample, 8) else odds
    if chances[best] > 0.3 and chances[best] > odds * (chances[expected] or 1e-40):
        return best
    rival = max(rivals, key=chances.__getitem__, default=expected)
    return rival if chances[rival] > 4 * chances[expected] else None


def languages_of_lines(lines: list[str], expected: str) -> list[str | None]:
    """Return the language of each line of a document, or None where it is not clear."""
    found: list[str | None] = [expected if _has_hallmarks(one, expected) else None for one in lines]
    unclear = {at: without_code(line) for at, line in enumerate(lines) if not found[at]}
    doubtful = {at: line for at, line in unclear.items() if _is_doubtful(_sample(line), expected)}
    size = sum(map(len, lines))
    if (foreign := _plainly_foreign(doubtful, size, expected)) is not None:
        return [OTHER if at in foreign else code for at, code in enumerate(found)]
    for at, line in doubtful.items():
        found[at] = language_of(line, expected)
    return settled_by_company(lines, found, expected)


def settled_by_company(
    lines: list[str], found: list[str | None], expected: str
) -> list[str | None]:
    """Judge the unclear lines again where much of the text is in another language."""
    sizes: Counter[str | None] = Counter()
    for line, code in zip(lines, found, strict=True):
        sizes[code] += len(line)
    common = {code for code in sizes if code and sizes[code] > sizes.total() / 20}
    if not (rivals := common - {expected, OTHER}):
        return found
    pairs = zip(lines, found, strict=True)
    return [code or language_of(without_code(line), expected, rivals) for line, code in pairs]


def _plainly_foreign(doubtful: dict[int, str], size: int, expected: str) -> set[int] | None:
    """Return which of a document's doubtful lines are foreign, or None if py3langid must tell.

    A few such lines are mostly captions, names and formulas, and no reason to load it.
    """
    foreign, marked = set(), 0
    for at, line in doubtful.items():
        words = _words(line)
        if 30 * (signs := _alien_words(words, expected)) < len(words):
            continue
        marked += len(line)
        own = _own_words(set(words), expected)
        if signs < (3 if own and len(words) < 15 else 2):  # a caption may have two by chance
            continue
        if signs < max(len(words) / 12, own):
            return None
        foreign.add(at)
    trace = min(size / 50, TRACE) if size > LONG else 0
    return foreign if marked <= trace and sum(map(len, doubtful.values())) <= size / 5 else None


def _has_hallmarks(passage: str, lang: str) -> bool:
    count = 0
    for hallmark in HALLMARKS.get(lang, ()):
        count += passage.count(hallmark)
        if 200 * count > len(passage):
            return True
    return False


def _is_doubtful(passage: str, expected: str) -> bool:
    """Tell a passage with foreign words, or a sentence with few function words of its own."""
    words = _words(passage)
    if _foreign_function_words(words, expected):
        return True
    if not passage.isascii() and words[2:] and _accented_words(words, expected):
        return True
    return _is_sentence(passage, 8) and 8 * _own_words(words, expected) < len(words)


def _words(passage: str) -> list[str]:
    """Split a passage, without the capital that it starts with."""
    return (passage[:1].lower() + passage[1:]).split()


def _own_words(words: Collection[str], lang: str) -> int:
    """Count the language's function words. Single letters may be variables."""
    own = get_language(lang).stop_words
    return sum(len(word) > 1 for word in words if word in own)


def _alien_words(words: list[str], lang: str) -> int:
    """Count the distinct foreign function words and words with foreign letters, outside names."""
    in_names = NAME_PARTICLES & {word for word, name in pairwise(words[1:]) if name[0].isupper()}
    return len(_accented_words(words, lang) | (_foreign_function_words(words, lang) - in_names))


def _accented_words(words: list[str], lang: str) -> set[str]:
    """Return the words with letters that the language lacks, but no names or symbols."""
    bare = (word.rstrip(".,:;!?") for word in words if not word.isascii())
    plain = (word for word in bare if word[3:] and word.isalpha() and not word[0].isupper())
    return set(filter(ALIEN_LETTER[lang].search, plain)) if lang in ALIEN_LETTER else set()


def _foreign_function_words(words: list[str], lang: str) -> frozenset[str]:
    """Return those of the other built-in languages, but not the one of "The men" or "To die"."""
    own, foreign = _telltales(lang)
    found = foreign.intersection(words)
    is_title = len(words) == 1 or (len(words) < 12 and not own.isdisjoint(words))
    return frozenset() if is_title and len(found) == 1 else found


@cache
def _telltales(lang: str) -> tuple[frozenset[str], frozenset[str]]:
    """Return the function words that only this language has, and those that only others have."""
    own = get_language(lang).stop_words
    others = frozenset().union(*(one.stop_words for one in BUILT_IN.values() if one.code != lang))
    return own - others, others - own - set(ascii_lowercase)


def _is_sentence(text: str, fewest_words: int) -> bool:
    """Tell running text from a few words, figures or names. East Asian text has no spaces."""
    if not text.isascii() and len(text.encode()) > 2 * len(text) > 12:
        return True
    words = text[:STRETCH].split()
    if len(words) < fewest_words:
        return False
    return sum(word.islower() or not word.isascii() for word in words) >= len(words) / 2


def _sample(text: str) -> str:
    """Return a short text whole, and of a long one four stretches from all over it."""
    if len(text) < STRETCH:
        return text
    starts = range(0, len(text), len(text) // 4 + 1)
    return " ".join(CUT_WORD.sub("", text[at : at + STRETCH // 4]) for at in starts)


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
