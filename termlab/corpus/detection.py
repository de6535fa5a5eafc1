"""Which language a text is in, as py3langid tells it."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, chain
from string import ascii_lowercase
from typing import Any

from termlab.corpus.document import Document, Skipped
from termlab.corpus.language_tags import language_name
from termlab.errors import TermlabError
from termlab.languages import BUILT_IN, get_language

Sizes = Counter[str | None]
"""How many characters are in each language, and in none that is clear."""
STRETCH, STRETCHES = 400, 100
LARGE, TRACE = 500_000, 0.005
"""In so many characters, this share of foreign lines is not worth loading py3langid for."""
ACCENTED = re.compile(r"[^\W\x00-\x7f]")
HALLMARKS = {
    "en": (" the ", " and ", " of the ", " that ", " with "),
    "de": (" und ", " der ", " von ", " ist ", " für ", " mit ", " nicht "),
    "fr": (" et ", " est ", " une ", " dans ", " pour ", " du ", " aux "),
    "nl": (" het ", " een ", " van ", " voor ", " zijn "),
}
"""A passage with enough of these is not worth the time that identifying it takes."""


def guess_language(texts: Sequence[str], among: Collection[str] = ()) -> str:
    """Return the language of most of the text. A few unclear words count as English."""
    text = " ".join(texts[:: len(texts) // 2000 + 1])
    starts = range(0, max(1, len(text) - STRETCH // 2), max(STRETCH, len(text) // STRETCHES))
    votes: Counter[str] = Counter()
    for start in starts:
        votes.update(_probabilities(text[start : start + STRETCH]))
    best, usual = (max(some, key=votes.__getitem__) for some in (votes, among or BUILT_IN))
    is_doubtful = votes[best] < 20 * votes[usual] or not _is_sentence(text, 4)
    if among or (len(starts) == 1 and is_doubtful) or votes[best] < len(starts) / 4:
        best = usual
    return best if among or votes[best] > votes["en"] + 0.1 else "en"


def language_of(passage: str, expected: str, rivals: Collection[str] = ()) -> str | None:
    """Return a passage's language where it is clear, or else None.

    Little evidence is enough for the expected language and its `rivals`, which are known to
    occur beside it. Any other needs a sentence or one of its function words, since names
    and loan words are part of every text.
    """
    if _has_hallmarks(passage, expected):
        return expected
    sample = _sample(passage)
    if not (rivals or _looks_foreign(sample, expected)):
        return None
    chances = _probabilities(sample)
    best = max(chances, key=chances.__getitem__)
    if expected not in chances or best == expected:
        return best if best == expected and chances[best] > 0.5 else None
    is_suspect = best in _suspects(sample, expected)
    odds = 1000 if _is_sentence(sample, 8) else 50 if is_suspect else math.inf
    if chances[best] > 0.3 and chances[best] > odds * (chances[expected] or 1e-40):
        return best
    rival = max(rivals, key=chances.__getitem__, default=expected)
    return rival if chances[rival] > 4 * chances[expected] else None


class LanguageFilter:
    """Leaves out the documents and the lines that are in another language, and counts them."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.sizes: Sizes = Counter()
        self.passages: Counter[str] = Counter()

    def __call__(self, documents: list[Document]) -> Iterator[Document | Skipped]:
        lines = [document.prose.split("\n") for document in documents]
        if self._is_all_but_a_trace(lines):
            yield from documents
            return
        language = self._identify(dict.fromkeys(chain.from_iterable(lines)))
        for document, some in zip(documents, lines, strict=True):
            foreign = [code for line in some if (code := language[line]) and code != self.lang]
            if foreign and self._is_foreign(_sizes(some, language)):
                yield Skipped(document.source, self._mismatch(Counter(foreign)))
            elif foreign and not document.tagged and document.spans is None:
                pairs = zip(document.text.split("\n"), some, strict=True)
                own = (text for text, line in pairs if language[line] in (self.lang, None))
                self.passages.update(foreign)
                yield document._replace(text="\n".join(own))
            else:
                yield document

    def report(self) -> list[Skipped]:
        count = self.passages.total()
        source = f"{count:,} passage{'s' * (count > 1)}"
        more = " etc." * (len(self.passages) > 1)
        return [Skipped(source, self._mismatch(self.passages, more))] if count else []

    def check(self, name: str, is_empty: bool) -> None:
        """Fail if all the text so far was in another language."""
        if (is_empty or not self.sizes[self.lang]) and self._is_foreign(self.sizes):
            other = max(filter(None, self.sizes), key=self.sizes.__getitem__)
            needs = "" if other in BUILT_IN else ", for which termlab needs a spaCy model"
            mismatch = self._mismatch(Counter([other]))
            raise TermlabError(f"{name} is {mismatch}; set the language to {other}{needs}")

    def _is_all_but_a_trace(self, documents: list[list[str]]) -> bool:
        """Tell, without loading py3langid, a large text that is plainly in the language."""
        total, foreign, own = sum(sum(map(len, lines)) for lines in documents), 0, 0
        if total < LARGE:
            return False
        for lines in documents:
            plain = {line for line in lines if _has_hallmarks(line, self.lang)}
            odd = [line for line in set(lines) - plain if _looks_foreign(_sample(line), self.lang)]
            # Captions and formulas are odd too, but have neither accents nor function words.
            marked = (one for one in odd if ACCENTED.search(one) or _suspects(one, self.lang))
            foreign, own = foreign + sum(map(len, marked)), own + sum(map(len, plain))
            if foreign > TRACE * total or 2 * sum(map(len, odd)) > sum(map(len, lines)):
                return False
        self.sizes[self.lang] += own
        return own > 0

    def _identify(self, lines: Collection[str]) -> dict[str, str | None]:
        language = {line: language_of(line, self.lang) for line in lines}
        sizes = _sizes(lines, language)
        if not sizes[self.lang] and (pooled := language_of(" ".join(lines), self.lang)):
            sizes[pooled] += sizes.pop(None, 0)
        self.sizes += sizes
        common = [code for code in sizes if code and sizes[code] > sizes.total() / 20]
        if rivals := set(common) - {self.lang}:
            return {line: language[line] or language_of(line, self.lang, rivals) for line in lines}
        return language

    def _is_foreign(self, sizes: Sizes) -> bool:
        """Tell whether a text is in other languages but for quotations."""
        own, unclear = sizes[self.lang], sizes[None]
        return sizes.total() - own - unclear > max(20 * own, unclear / 2)

    def _mismatch(self, found: Counter[str], more: str = "") -> str:
        commonest = language_name(found.most_common(1)[0][0])
        return f"in {commonest}{more}, not {language_name(self.lang)}"


def _has_hallmarks(passage: str, lang: str) -> bool:
    counts = accumulate(map(passage.count, HALLMARKS.get(lang, ())))
    return any(200 * count > len(passage) for count in counts)


def _looks_foreign(sample: str, expected: str) -> bool:
    """Tell a passage with foreign function words, or a sentence with hardly any of its own."""
    words, own = sample.split(), get_language(expected).stop_words
    if _suspects(sample, expected):
        return True
    has_own = 8 * sum(word in own for word in words if word[1:]) >= len(words)
    return (not has_own or bool(ACCENTED.search(sample))) and _is_sentence(sample, 8)


def _suspects(text: str, expected: str) -> list[str]:
    """Return the other built-in languages whose function words are in a text."""
    words = text.split()
    alien = set(words) - get_language(expected).stop_words - set(ascii_lowercase)  # variables
    return [code for code, one in BUILT_IN.items() if words[1:] and alien & one.stop_words]


def _sizes(lines: Iterable[str], language: dict[str, str | None]) -> Sizes:
    sizes: Sizes = Counter()
    for line in lines:
        sizes[language[line]] += len(line)
    return sizes


def _is_sentence(text: str, fewest_words: int) -> bool:
    """Tell running text from a few words, figures or names. East Asian text has no spaces."""
    words = text[:STRETCH].split()
    lower = sum(word.islower() or not word.isascii() for word in words)
    is_asian = len(text.encode()) > 2.5 * len(text) > 15
    return is_asian or (len(words) >= fewest_words and lower >= len(words) / 2)


def _sample(text: str) -> str:
    """Return a short text whole, and of a long one four stretches from all over it."""
    if len(text) < STRETCH:
        return text
    starts = range(0, len(text), len(text) // 4 + 1)
    return " ".join(text[at : at + STRETCH // 4] for at in starts)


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
