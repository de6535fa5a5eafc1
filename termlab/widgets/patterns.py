"""Editing the tag pattern, with its matches marked in real sentences."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from termlab.arrays import Array, ranges, run_starts
from termlab.candidates import Mentions, TagPattern
from termlab.charts import is_static
from termlab.corpus import Corpus, Document, read_corpus
from termlab.languages import get_language
from termlab.tokens import TAG, TAGS, Tokens, tag_documents
from termlab.widgets import blocks
from termlab.widgets.blocks import Bar, Block
from termlab.widgets.panel import Panel
from termlab.widgets.rows import FrameRows, Row

SAMPLE_CHARACTERS = 200_000
LONGEST_SENTENCE = 60
EASY_SENTENCE = range(6, 31)
COMMONEST = 12
EXCLUDED_WORDS = re.compile(r"=\(\?![^<>]*")
ALTERNATIVE = re.compile(r"(?:<[^<>]*>|\([^()]*\)|[^|])+")
OWN_PATTERN = (
    "An empty box stands for termlab's own pattern, whose outline is in grey. The full one also "
    "passes over stray letters and vague adjectives such as “other”."
)
LEGEND = (
    "| means “or”, ? “perhaps”, * “any number” and + “one or more”. <ADP=of> also names the word. "
    f"The tags are {' '.join(sorted(TAGS))}: ADP is a preposition, DET an article, PROPN a name."
)
STARTS = {
    "Nouns": "<NOUN|PROPN>+",
    "Adjectives and nouns": "<ADJ|NOUN|PROPN>*<NOUN|PROPN>",
    "With a preposition": "<ADJ>*<NOUN|PROPN>+(<ADP><DET>?<ADJ>*<NOUN|PROPN>+)?",
    "Verb and object": "<VERB><DET>?<ADJ>*<NOUN>+",
}


class PatternEditor(Panel):
    """Try a tag pattern on a sample of the corpus.

    `pattern` is the last one that was valid, or None for the language's own.
    """

    def __init__(self, corpus: Any, pattern: str | None = None, *, tagger: Any = None) -> None:
        corpus = read_corpus(corpus)
        language = get_language(corpus.lang)
        self._outline = outline(language.pattern)
        self._starts = {"termlab's own": "", "Its outline": self._outline} | STARTS
        super().__init__(pattern=pattern or "")
        self._tokens = tag_documents(_sample(corpus), language, tagger)
        self._matches = lru_cache(1)(
            lambda text: Matches(self._tokens, TagPattern(text or language.pattern))
        )
        self._matches(self.pattern)

    @property
    def pattern(self) -> str | None:
        return "".join(self.values["pattern"].split()) or None

    def twin_choices(self) -> tuple[str, Sequence[str]]:
        return "pattern", list(self._starts.values())

    def blocks(self) -> list[Block]:
        matches = self._matches(self.pattern)
        top = [Bar(text, n, f"{n:,}") for text, n in matches.phrases.most_common(COMMONEST)]
        figures: dict[str, int | str] = {
            "words tried": int(self._tokens.is_word.sum()),
            "longest matches": matches.phrases.total(),
            "distinct": len(matches.phrases),
        }
        box = self.control(
            "code", "pattern", "Tag pattern", placeholder=self._outline, disabled=is_static()
        )
        starts = (
            [
                "button",
                {"sets": {"pattern": one}, "aria-pressed": one == self.values["pattern"]},
                name,
            ]
            for name, one in self._starts.items()
        )
        return [
            blocks.controls(box, *starts),
            blocks.note(OWN_PATTERN * (self.pattern is None)),
            blocks.note(LEGEND),
            blocks.stats(figures),
            [
                "div.columns",
                self.table("sentences", matches, size=4, twin_rows=20),
                ["div.stack.aside", blocks.heading("Commonest matches"), blocks.bars(top)],
            ],
        ]


class Matches(FrameRows):
    """The sentences that hold a match, easy ones first, with each word's tag beneath it."""

    def __init__(self, tokens: Tokens, pattern: TagPattern) -> None:
        mentions = Mentions.from_grid(pattern.match(tokens))
        start, end = mentions.start[mentions.independent], mentions.end[mentions.independent]
        self._tags = tokens.tag
        self._words = np.array(tokens.vocabulary, object)[tokens.word]
        is_marked, goes_on = np.zeros((2, len(tokens)), bool)
        is_marked[ranges(start, end - start)] = goes_on[ranges(start + 1, end - start - 1)] = True
        self._mark = np.cumsum(~goes_on) * is_marked  # matches that overlap share a number
        self.phrases = Counter(phrase.lower() for phrase in self._join(start, end))

        first = np.flatnonzero(run_starts(tokens.sentence))
        stop = np.append(first[1:], [len(tokens)])
        has_match = np.logical_or.reduceat(is_marked, first)
        has_verb = np.logical_or.reduceat(tokens.tag == TAG["VERB"], first)
        is_easy = has_verb & np.isin(stop - first, EASY_SENTENCE) & (self._words[stop - 1] == ".")
        shown = np.append(np.flatnonzero(has_match & is_easy), np.flatnonzero(has_match & ~is_easy))
        self._first, self._stop = first[shown], np.minimum(stop, first + LONGEST_SENTENCE)[shown]
        super().__init__(pd.DataFrame({"sentence": self._join(self._first, self._stop)}, dtype=str))

    def read(self, positions: Array) -> list[Row]:
        return [{"id": str(at), "cells": [self._sentence(at)]} for at in positions.tolist()]

    def _sentence(self, at: int) -> Block:
        sentence: Block = ["p.tagged"]
        for mark, run in groupby(range(self._first[at], self._stop[at]), self._mark.item):
            words = [["span", f"{self._words[n]} ", ["small", TAGS[self._tags[n]]]] for n in run]
            sentence += [["mark", *words]] if mark else words
        return sentence

    def _join(self, start: Array, end: Array) -> list[str]:
        return [" ".join(self._words[a:b]) for a, b in zip(start, end, strict=True)]


def outline(pattern: str) -> str:
    """Drop a pattern's lists of excluded words, and give each alternative a line.

    >>> print(outline("<ADJ=(?!(?:other|such)$).+>?<NOUN|PROPN>|<NOUN><ADP=of|for><NOUN>"))
    <ADJ>?<NOUN|PROPN>
    | <NOUN><ADP=of|for><NOUN>
    """
    return "\n| ".join(ALTERNATIVE.findall(EXCLUDED_WORDS.sub("", pattern)))


def _sample(corpus: Corpus) -> list[Document]:
    """Take the beginnings of documents from all over the corpus, so that typing stays fluid."""
    total = sum(len(document.text) for document in corpus)
    if total <= SAMPLE_CHARACTERS:
        return corpus.documents
    documents = corpus.documents[:: len(corpus) // 200 + 1]
    share = SAMPLE_CHARACTERS // len(documents)
    return [
        one._replace(
            text=one.text[:share].rsplit(" ", 1)[0],
            tagged=tuple(word for word in one.tagged if word.offset < share),
        )
        for one in documents
    ]
