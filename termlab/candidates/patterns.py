"""Tag patterns in NLTK's chunk syntax, matched over columns of tokens.

Tokens that the pattern cannot tell apart share a letter, and the pattern becomes a regular
expression over those letters. It then runs once per distinct string of letters, not per token.
"""

import re
import time
from dataclasses import dataclass

import numpy as np
import regex

from termlab.arrays import Array, column, number
from termlab.candidates.mentions import MAX_WORDS, continues_phrase
from termlab.errors import TermlabError
from termlab.languages import Language
from termlab.tokens import TAG, TAGS, Tokens, has_tag
from termlab.tokens.tokens import LONGEST_WORD

SLOT = re.compile(r"<([^<>]+)>")
OPERATORS = re.compile(r"(?:[()|*+?]|\(\?:|\{\d?,?\d?\})*")
SECONDS, SECONDS_PER_WORD = 2, 1e-4
"""The processor time that a word's expression may take on a vocabulary."""
MAY_BACKTRACK = re.compile(r"\)[*+{]|(?:[^|*+{]*[*+{]){4}|(?:[^|?]*\?){12}")
"""A repeated group, or many repeats."""
CHUNK_RULE = re.compile(r"^(?:\w+:)?\{(.*)\}$")
FIRST_LETTER = 0x100


@dataclass(frozen=True)
class Slot:
    """One `<TAG>` or `<TAG=word>` of a pattern. Both parts are regular expressions."""

    tags: frozenset[str]
    word: regex.Pattern[str] | None

    @classmethod
    def parse(cls, text: str) -> "Slot":
        tag, _, word = text.partition("=")
        for choice in [tag] if "(" in tag else tag.split("|"):
            if not any(re.fullmatch(choice, name) for name in TAGS):
                raise re.error(f"no tag matches {choice!r} (the tags are {' '.join(TAGS)})")
        tags = frozenset(name for name in TAGS if re.fullmatch(tag, name))
        return cls(tags, regex.compile(word, regex.IGNORECASE) if word else None)


class TagPattern:
    """A pattern such as `<ADJ|NOUN>*<NOUN>`. `<ADP=of|for>` also restricts the word."""

    def __init__(self, text: str) -> None:
        self.text = text
        parts = SLOT.split(CHUNK_RULE.sub(r"\1", "".join(text.split())))
        self._operators = parts[::2]
        try:
            if len(parts) == 1 or not all(map(OPERATORS.fullmatch, self._operators)):
                raise re.error("each tag must stand in angle brackets")
            self._slots = [Slot.parse(part) for part in parts[1::2]]
            re.compile("x".join(self._operators))
        except (re.error, regex.error) as error:
            raise TermlabError(
                f"bad pattern {text!r}: {error.msg}; one that works is '<ADJ|NOUN>*<NOUN>'"
            ) from None

    def match(self, tokens: Tokens) -> Array:
        """Return a grid in which `[i, n - 1]` marks a match of n words from token i."""
        letter, alphabet, expression = self._spell(tokens)
        continues = continues_phrase(tokens)
        grid = np.zeros((len(tokens), MAX_WORDS), bool)
        start = np.flatnonzero(tokens.is_word)
        strings, string = [""], np.zeros(len(start), np.int64)
        for extra in range(MAX_WORDS):
            code = string * len(alphabet) + letter[extra:].take(start)
            occurs = np.bincount(code) > 0
            pairs = (divmod(code, len(alphabet)) for code in np.flatnonzero(occurs).tolist())
            strings = [strings[before] + alphabet[last] for before, last in pairs]
            string = (np.cumsum(occurs) - 1).take(code)
            matches = [expression.fullmatch(text, partial=True) for text in strings]
            is_match = column(lambda match: match and not match.partial, matches)
            grid[start.compress(is_match.take(string)), extra] = True
            goes_on = column(bool, matches).take(string) & continues[extra + 1 :].take(start)
            start, string = start.compress(goes_on), string.compress(goes_on)
        return grid

    def _matching(self, test: regex.Pattern[str], words: list[str]) -> Array:
        if not MAY_BACKTRACK.search(test.pattern):  # watching the clock costs more than matching
            return column(lambda word: len(word) <= LONGEST_WORD and test.fullmatch(word), words)
        deadline = time.process_time() + SECONDS + SECONDS_PER_WORD * len(words)

        def matches(word: str) -> object:
            left = max(0, deadline - time.process_time())
            return len(word) <= LONGEST_WORD and test.fullmatch(word, timeout=left)

        try:
            return column(matches, words)
        except TimeoutError:
            raise TermlabError(
                f"the pattern's {test.pattern!r} takes too long; avoid a repeat inside a repeat"
            ) from None

    def _spell(self, tokens: Tokens) -> tuple[Array, str, regex.Pattern[str]]:
        """Return each token's letter, the alphabet, and the pattern written in that alphabet."""
        word_tests = list({slot.word for slot in self._slots if slot.word})
        passed = np.zeros(len(tokens.vocabulary), np.int64)
        for bit, test in enumerate(word_tests):
            tags = " ".join(tag for slot in self._slots if slot.word == test for tag in slot.tags)
            words = np.flatnonzero(np.bincount(tokens.word.compress(has_tag(tokens.tag, tags))))
            texts = [tokens.vocabulary[word] for word in words.tolist()]
            passed[words] += self._matching(test, texts) << bit
        word_kinds, word_kind = np.unique(passed, return_inverse=True)
        fits, letter = number(
            tuple(
                tag in slot.tags and (not slot.word or kind >> word_tests.index(slot.word) & 1)
                for slot in self._slots
            )
            for kind in word_kinds.tolist()
            for tag in TAGS
        )
        alphabet = "".join(chr(FIRST_LETTER + index) for index in range(len(fits)))
        expression = self._operators[0]
        for index, operator in enumerate(self._operators[1:]):
            letters = "".join(sign for sign, fit in zip(alphabet, fits, strict=True) if fit[index])
            expression += f"[#{letters}]{operator}"  # "#" keeps an empty class valid
        token_letter = letter.take((word_kind * len(TAGS)).take(tokens.word) + tokens.tag)
        return token_letter, alphabet, regex.compile(expression)


CONTENT = "<ADJ|NOUN|PROPN|VERB|X>"
NOMINAL = "<ADJ|NOUN|PROPN|X>"
MODIFIER = "<ADJ|NOUN|PROPN|NUM|X>"
WIDE = TagPattern(
    f"{CONTENT}{MODIFIER}{{0,4}}"  # type 2 diabetes, énergie éolienne
    f"|(<ADV>|{CONTENT}){CONTENT}{NOMINAL}{{0,2}}"  # doubly fed induction generator
    f"|{NOMINAL}{{1,2}}<ADP|DET|PART><DET>?{CONTENT}{NOMINAL}?"  # Gestaltung der Grenze
    "|<NOUN><ADP><DET>?<NOUN><ADP><DET>?<NOUN>"  # gaz à effet de serre
)


def wide_spans(tokens: Tokens, language: Language) -> Array:
    """Return a grid of the spans beyond noun phrases that the learned ranker also considers.

    Any word with a letter is among them, whatever its tag, unless it is a function word.
    """
    grid = WIDE.match(tokens)
    has_content = tokens.marks(
        lambda word: word.lower() not in language.stop_words and any(map(str.isalpha, word))
    )
    # Where a language has no list of function words, only the tags tell them.
    open_class = bool(language.stop_words) | (tokens.tag == TAG["ADV"])
    grid[:, 0] |= has_content & tokens.is_word & open_class
    # A law quotes the terms that it defines, of any shape: 15) «données concernant la santé», ...
    quotes = np.flatnonzero(tokens.marks("\"'«»„“”".__contains__))
    is_bracket = tokens.marks(")".__eq__)[quotes - 1]
    continues = continues_phrase(tokens)
    for at in np.flatnonzero(is_bracket[:-1] & (np.diff(quotes) <= MAX_WORDS + 1)).tolist():
        start, end = quotes[at] + 1, quotes[at + 1]
        in_sentence = start > 1 and tokens.sentence[start - 2] == tokens.sentence[end]
        if in_sentence and end - start > 1 and continues[start:end].all():
            grid[start, end - start - 1] = True
    return grid
