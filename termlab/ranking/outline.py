"""A corpus's sentences and the outline of their clauses, to tell quickly which ones may define."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np

from termlab.arrays import Array, column, count_marked, run_starts, shifted
from termlab.candidates import Counts
from termlab.ranking.wording import Rules
from termlab.tokens import TAG, TAGS, has_tag

HEAD_TOKENS = 14
"""A defined term, with its number, article and quotation marks, ends within so many tokens."""
MARKER_TOKENS = 5
MARKER = re.compile(r"(?:(?:\(?(?:\d[\d.]*[a-z]?|[a-z]{1,2}|[ivx]+)(?:°\.?|[.)])|[-–—•*·]) ?){,2}")


class Sentence(NamedTuple):
    """A sentence or an item of a list, without its number."""

    number: int
    document: int
    start: int
    end: int
    offset: int
    text: str
    is_numbered: bool

    @property
    def is_heading(self) -> bool:
        return self.end - self.start <= HEAD_TOKENS and self.text[-1] not in ".;,:"


class Outline:
    def __init__(self, counts: Counts) -> None:
        self.tokens, self.documents = counts.tokens, counts.corpus.documents
        self.rules = Rules(counts.language.code)
        self.lower = [word.lower() for word in self.tokens.vocabulary]
        # "1° ... ; 2° ..." is a list, though it is one sentence.
        is_item = shifted(self._marks(": ;"), -1) & shifted(self._marks("°"), 1)
        starts = run_starts(self.tokens.sentence) | is_item
        self.bounds = np.append(np.flatnonzero(starts), len(self.tokens))
        self.letters = self._letters()

    def _letters(self) -> bytes:
        """Return a letter for each token: N for a noun, F for a verb that could be a main one,
        R for a relative word, S for a subordinator, and "," or "." for a mark."""
        rules, tokens, tag = self.rules, self.tokens, self.tokens.tag
        is_verb = has_tag(tag, "AUX VERB") & ~shifted(has_tag(tag, "PART ADP DET AUX CCONJ"), -1)
        is_participle = self._matching(rules.participle, is_verb) & (shifted(tag, 1) != TAG["DET"])
        is_noun, letters = has_tag(tag, "NOUN PROPN"), np.full(len(tokens), b"-")
        for letter, marked in {
            "S": tag == TAG["SCONJ"],
            "R": self._matching(rules.relative, ~is_noun),
            "F": is_verb & ~is_participle & ~self._matching(rules.gerund, is_verb),
            "N": is_noun,
            ",": self._marks(","),
            ".": self._marks("; : ."),
        }.items():
            letters[np.flatnonzero(marked)] = letter
        return letters.tobytes()

    def likely_sentences(self) -> Iterator[tuple[int, bool, bool]]:
        """Yield the headings, and the sentences with a cue or an early "is a", colon or quote.

        With each one's number go whether it has a cue, and whether it may define outside a list.
        """
        wording, first, size = self.rules.wording, self.bounds[:-1], np.diff(self.bounds)
        tag, letter = self.tokens.tag, np.frombuffer(self.letters, "S1").view(np.uint8)

        def earliest(marked: Array) -> Array:
            at = np.flatnonzero(np.append(marked, True))
            place = at[at.searchsorted(first)] - first
            return np.where(place < size, place, np.inf)

        is_separator, is_quote = self._marks(": - – — ="), self._marks("° \" ' « » „ “ ‘")
        has_cue, quote = earliest(self._marks(wording.cues)) < size, earliest(is_quote)
        is_entry = earliest(is_separator) <= HEAD_TOKENS
        is_a = earliest(self._marks(wording.copula) & shifted(has_tag(tag, "DET NOUN ADJ"), 1))
        is_heading = (size <= HEAD_TOKENS) & ~self._marks(". ? !")[first + size - 1]
        at = np.flatnonzero(has_cue | is_entry | is_heading | (np.fmin(is_a, quote) <= HEAD_TOKENS))

        is_main_verb = (letter == ord("F")) & ~shifted(is_separator, -1)
        is_main_verb[first] = False
        clause = earliest((letter == ord("R")) | (letter == ord("S")) | (letter == ord(",")))
        is_gloss = (clause <= earliest(is_main_verb)) & (earliest(letter == ord("N")) < size)
        is_whole = ~is_heading | (tag[first] == TAG["DET"]) | self._marks("; , :")[first + size - 1]
        stands_alone = has_cue | (quote < MARKER_TOKENS) | (is_entry & is_gloss)
        stands_alone |= (is_a <= HEAD_TOKENS) & (tag[first] != TAG["PRON"])
        stands_alone |= is_heading & shifted(is_gloss & is_whole, 1)
        return zip(at.tolist(), has_cue[at].tolist(), stands_alone[at].tolist(), strict=True)

    def sentence(self, number: int) -> Sentence:
        tokens, (start, end) = self.tokens, self.bounds[number : number + 2].tolist()
        document, offset = tokens.document.item(start), tokens.offset.item(start)
        whole = self.documents[document].text[offset : tokens.end.item(end - 1)]
        text = MARKER.sub("", whole, count=1) or whole
        offset += len(whole) - len(text)
        return Sentence(number, document, start, end, offset, text, is_numbered=text != whole)

    def span(self, sentence: Sentence, start: int, end: int = 1 << 20) -> range:
        """Return the tokens between two places in a sentence's text."""
        offsets, bounds = self.tokens.offset.data, (sentence.start, sentence.end)
        return range(*(bisect_left(offsets, sentence.offset + at, *bounds) for at in (start, end)))

    def outline_of(self, words: range) -> str:
        """A phrase's first word is never its main verb."""
        outline = self.letters[words.start : words.stop].decode()
        return outline[:1].replace("F", "-") + outline[1:]

    def word(self, token: int) -> str:
        return self.tokens.vocabulary[self.tokens.word.item(token)]

    def tag(self, token: int) -> str:
        return TAGS[self.tokens.tag.item(token)]

    def _marks(self, words: str) -> Array:
        """Mark the tokens that are any of these words."""
        return column(frozenset(words.split()).__contains__, self.lower).take(self.tokens.word)

    def _matching(self, rule: re.Pattern[str], among: Array) -> Array:
        """Mark those of the marked tokens that match."""
        matches = count_marked(self.tokens.word, among, len(self.lower)) > 0
        matches[matches] = column(rule.fullmatch, list(compress(self.lower, matches.tolist())))
        return among & matches.take(self.tokens.word)
