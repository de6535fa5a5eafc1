"""Where any phrases stand in a corpus, whether they are candidates or not."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from termlab.arrays import Array, group, paired_keys
from termlab.candidates import Phrases, Quotations, SpanKeys, count_candidates, find_in_text
from termlab.corpus import Corpus
from termlab.evaluation.gold import GoldStandard
from termlab.languages import BUILT_IN
from termlab.ranking import Ranking
from termlab.ranking.contexts import in_context
from termlab.references import ContrastiveCounts, SequenceReference
from termlab.tokens import TAG, TAGS

WORD = re.compile(r"\w+")
WIDTH = 55  # characters on either side, in a context


class Text:
    """The text behind some lists, and the gold terms in it."""

    def __init__(self, source: Corpus | Ranking, gold: GoldStandard) -> None:
        self._source, self.gold = source, gold

    @cached_property
    def key(self) -> int:
        """Equal for equal texts that one tagger has split and tagged."""
        if not isinstance(source := self._source, Ranking):
            return id(source)
        tokens = source.counts.tokens.offset.tobytes(), id(source.settings.tagger)
        return hash((tokens, *(one.text for one in source.counts.corpus.documents)))

    @cached_property
    def terms(self) -> "Occurrences":
        return self.locate(self.gold.terms, strict=self.gold.match == "strict")

    @cached_property
    def counts(self) -> ContrastiveCounts:
        """The ranking's counts, unless they are from a method that does not tag."""
        if not isinstance(self._source, Ranking):
            return ContrastiveCounts.of(count_candidates(self._source), SequenceReference({}))
        own = self._source.pattern_counts
        if np.mean(own.tokens.tag == TAG["X"]) < 0.5 or own.language.code not in BUILT_IN:
            return own
        return ContrastiveCounts.of(count_candidates(own.corpus), own.reference)

    def locate(self, phrases: Sequence[str], *, strict: bool = False) -> "Occurrences":
        """Find phrases in any inflection or, if `strict`, only in another letter case."""
        counts, asked = self.counts, [one.lower() if strict else one for one in phrases]
        found = find_in_text(asked, counts.tokens, counts.language)
        keep: Array | slice = slice(None)
        if strict:
            spans = found.start, found.end - found.start
            quoted = Quotations(counts.tokens, counts.language, *spans, counts.quote)
            keep = quoted.strict_keys == Phrases(asked, counts.language).strict_keys[found.phrase]
        return Occurrences(counts, phrases, found.phrase[keep], found.start[keep], found.end[keep])


@dataclass(frozen=True, eq=False)
class Occurrences:
    """One entry per occurrence of a phrase as whole words of one sentence, in the text's order."""

    counts: ContrastiveCounts
    phrases: Sequence[str]
    phrase: Array
    start: Array
    end: Array

    @cached_property
    def frequency(self) -> Array:
        return self.count(np.ones(len(self.phrase)))

    def count(self, marked: Array) -> Array:
        """Return for each phrase how many of its occurrences are marked."""
        return np.bincount(self.phrase, marked, len(self.phrases)).astype(int)

    def best(self, scores: Array) -> Array:
        """Return each phrase's first occurrence with its highest score, or -1."""
        best, order = np.full(len(self.phrases), -1), np.argsort(-1 * scores, kind="stable")[::-1]
        best[self.phrase[order]] = order
        return best

    def holding(self, marked_tokens: Array) -> Array:
        """Return for each occurrence how many of its tokens are marked."""
        before = np.append([0], np.cumsum(marked_tokens))
        return before[self.end] - before[self.start]

    def context(self, at: int) -> str:
        """Return an occurrence with the text on either side, or "" for -1."""
        if at < 0:
            return ""
        tokens, first, last = self.counts.tokens, self.start[at], self.end[at] - 1
        text = self.counts.corpus.documents[tokens.document[first]].text
        return _context(text, int(tokens.offset[first]), int(tokens.end[last]))

    @cached_property
    def in_prose(self) -> Array:
        """Mark the occurrences in a sentence with lower-case content words: not in a heading."""
        tokens, stop_words = self.counts.tokens, self.counts.language.stop_words
        lower = tokens.marks(lambda word: word.islower() and word not in stop_words)
        return np.bincount(tokens.sentence, lower)[tokens.sentence[self.start]] >= 2

    @cached_property
    def tags(self) -> list[str]:
        """Each phrase's commonest tags, or "" if it does not occur."""
        tags, start, end = self.counts.tokens.tag, self.start, self.end
        return [name_tags(tags[start[at] : end[at]]) if at >= 0 else "" for at in self.typical]

    @cached_property
    def typical(self) -> Array:
        """For each phrase an occurrence with its commonest tags, in prose if it can be, or -1."""
        tags = SpanKeys(self.counts.tokens.tag + 1)(self.start, self.end - self.start)
        reading = group(paired_keys(tags, self.phrase))[1]
        return self.best(2 * np.bincount(reading)[reading] + self.in_prose)

    @cached_property
    def hidden(self) -> dict[int, tuple[str, str]]:
        """For each phrase that tokenising hides, the word that holds it and a context."""
        absent = np.flatnonzero(self.frequency == 0).tolist()
        phrases = {at: self.phrases[at].lower().replace("- ", "-") for at in absent}
        lines = [line for one in self.counts.corpus.documents for line in one.text.split("\n")]
        lines_with = {word: set[int]() for word in WORD.findall(" ".join(phrases.values()))}
        for number, line in enumerate(lines if phrases else ()):
            for word in lines_with.keys() & WORD.findall(line.lower()):
                lines_with[word].add(number)
        hidden = {}
        for at, phrase in phrases.items():
            pattern = rf"(?i)(?<!\S)\S*?(?<!\w)({re.escape(phrase)})(?!\w)[^\s.,;:)]*"
            likely = set.intersection(*[lines_with[w] for w in WORD.findall(phrase)] or [set()])
            searches = (re.search(pattern, lines[number]) for number in sorted(likely))
            if found := next(filter(None, searches), None):
                hidden[at] = found[0], _context(found.string, *found.span(1))
        return hidden

    @property
    def in_text(self) -> Array:
        return (self.frequency > 0) | np.isin(np.arange(len(self.phrases)), list(self.hidden))


def name_tags(tags: Array) -> str:
    return " ".join(TAGS[tag] for tag in tags.tolist())


def _context(text: str, start: int, end: int) -> str:
    return "{}[[{}]]{}".format(*in_context(text, start, end, WIDTH))
