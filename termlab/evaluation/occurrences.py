"""Where any phrases stand in a corpus, whether they are candidates or not."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from termlab.arrays import Array, column, find, run_starts, shifted
from termlab.candidates import count_candidates, term_keys
from termlab.corpus import Document
from termlab.evaluation.gold import Match
from termlab.languages import BUILT_IN, get_language
from termlab.references import ContrastiveCounts
from termlab.tokens import TAG, TAGS, Tokens, tag_documents

LONGEST_PHRASE = 20
WORD = re.compile(r"\w+")


@dataclass(frozen=True, eq=False)
class Occurrences:
    """One entry per occurrence of a phrase as whole words of one sentence."""

    counts: ContrastiveCounts
    phrases: Sequence[str]
    phrase: Array
    start: Array
    end: Array

    @cached_property
    def frequency(self) -> Array:
        return np.bincount(self.phrase, minlength=len(self.phrases))

    def share(self, marked: Array) -> Array:
        """Return for each phrase the share of its occurrences that are marked."""
        return np.bincount(self.phrase, marked, len(self.phrases)) / self.frequency.clip(1)

    @cached_property
    def tags(self) -> list[str]:
        """Each phrase's commonest tags, or "" if it does not occur."""
        tags = self.counts.tokens.tag.tobytes()
        spans = map(slice, self.start.tolist(), self.end.tolist())
        tagged = Counter(zip(self.phrase.tolist(), map(tags.__getitem__, spans), strict=True))
        commonest = dict(pair for pair, _ in reversed(tagged.most_common()))
        return [_name_tags(commonest.get(at, b"")) for at in range(len(self.phrases))]

    @cached_property
    def hidden(self) -> dict[int, str]:
        """The text round each phrase that has no occurrence only because of how it was split."""
        text = _running_text(self.counts.tokens).lower()
        words = set(WORD.findall(" ".join(self.counts.tokens.vocabulary).lower()))
        hidden = {}
        for at in np.flatnonzero(self.frequency == 0).tolist():
            phrase = self.phrases[at].lower()
            literal = re.escape(phrase)
            if words.issuperset(WORD.findall(phrase)) and (
                found := re.search(rf"{literal}(?<!\w{literal})(?!\w)\S*", text)
            ):
                hidden[at] = text[text.rfind(" ", 0, found.start()) + 1 : found.end()]
        return hidden

    @property
    def in_text(self) -> Array:
        return (self.frequency > 0) | np.isin(np.arange(len(self.phrases)), list(self.hidden))


def locate(phrases: Sequence[str], counts: ContrastiveCounts, match: Match) -> Occurrences:
    """Find phrases that do not match one another, in any inflection unless `match` is strict."""
    keys, owner = np.unique(term_keys(phrases, counts.language.code), return_index=True)
    tokens = counts.tokens
    continues = np.append(tokens.is_word & ~run_starts(tokens.sentence), [False])
    longest = max((len(WORD.findall(phrase)) for phrase in phrases), default=0)
    start, found = np.flatnonzero(tokens.is_word), []
    for length in range(1, min(longest + 1, LONGEST_PHRASE) + 1):  # a solid word may stand open
        key = find(keys, counts.normal_keys(start, length))
        found.append([owner[key[key >= 0]], start[key >= 0], start[key >= 0] + length])
        start = start[continues[start + length]]
    phrase, start, end = np.hstack(found)
    if match == "strict":
        index = {text.lower(): at for at, text in enumerate(phrases)}
        phrase = column(lambda text: index.get(text.lower(), -1), counts.quote(start, end), int)
    return Occurrences(counts, phrases, *(values[phrase >= 0] for values in (phrase, start, end)))


def with_tags(counts: ContrastiveCounts) -> ContrastiveCounts:
    """Return these counts, or tagged ones if they are from a method that does not tag."""
    if TAG["NOUN"] in counts.tokens.tag or counts.language.code not in BUILT_IN:
        return counts
    return ContrastiveCounts.of(count_candidates(counts.corpus), counts.reference)


def tag_alone(phrases: Sequence[str], lang: str) -> list[str]:
    """Return the tags of phrases that have no context."""
    tokens = tag_documents([Document(phrase) for phrase in phrases], get_language(lang))
    parts = np.split(tokens.tag, np.searchsorted(tokens.document, np.arange(len(phrases))))
    return [_name_tags(part.tobytes()) for part in parts[1:]]


def _running_text(tokens: Tokens) -> str:
    """Join the tokens again, with a space where the text parts them."""
    spaced = tokens.offset != shifted(tokens.end, -1)
    pieces = np.array([(word, f" {word}") for word in tokens.vocabulary], object)
    return "".join(pieces[tokens.word, spaced.astype(int)].tolist())


def _name_tags(tags: bytes) -> str:
    return " ".join(TAGS[tag] for tag in tags)
