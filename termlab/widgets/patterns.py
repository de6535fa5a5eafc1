"""Editing the tag pattern, with its matches marked in real sentences."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from termlab.arrays import Array, ranges, run_starts
from termlab.charts import is_static
from termlab.corpus import Corpus, Document, read_corpus
from termlab.languages import get_language
from termlab.tallies import Mentions, TagPattern
from termlab.tokens import TAGS, Tokens, tag_documents
from termlab.widgets import blocks
from termlab.widgets.blocks import Bar, Block
from termlab.widgets.panel import Panel
from termlab.widgets.rows import FrameRows, Row

SAMPLE_CHARACTERS = 200_000
LONGEST_SENTENCE = 60
COMMONEST = 12
STARTS = {
    "termlab's own": "",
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
        self._language = language = get_language(corpus.lang)
        super().__init__(pattern=pattern or "")
        self._tokens = tag_documents(_sample(corpus), language, tagger)
        self._matches = lru_cache(1)(
            lambda text: Matches(self._tokens, TagPattern(text or language.pattern))
        )
        self._matches(self.pattern)

    @property
    def pattern(self) -> str | None:
        return self.values["pattern"].strip() or None

    def twin_choices(self) -> tuple[str, Sequence[str]]:
        return "pattern", list(STARTS.values())

    def blocks(self) -> list[Block]:
        matches = self._matches(self.pattern)
        top = [Bar(text, n, f"{n:,}") for text, n in matches.phrases.most_common(COMMONEST)]
        figures: dict[str, int | str] = {
            "words tried": int(self._tokens.is_word.sum()),
            "longest matches": matches.phrases.total(),
            "distinct": len(matches.phrases),
        }
        own = f"Empty, so termlab's own for {self._language.name}. Try <ADJ>*<NOUN>"
        starts = (["button", {"sets": {"pattern": one}}, name] for name, one in STARTS.items())
        return [
            blocks.controls(
                self.control(
                    "code", "pattern", "Tag pattern", placeholder=own, disabled=is_static()
                ),
                *starts,
            ),
            blocks.note(f"Tags: {' '.join(sorted(TAGS))}. <ADP=of> also restricts the word."),
            blocks.stats(figures),
            [
                "div.columns",
                self.table("sentences", matches, size=4, twin_rows=20),
                ["div.stack.aside", blocks.heading("Commonest matches"), blocks.bars(top)],
            ],
        ]


class Matches(FrameRows):
    """The sentences that hold a match, with each word's tag beneath it."""

    def __init__(self, tokens: Tokens, pattern: TagPattern) -> None:
        mentions = Mentions.from_grid(pattern.match(tokens))
        start, end = mentions.start[mentions.independent], mentions.end[mentions.independent]
        self._tags = tokens.tag
        self._words = np.array(tokens.vocabulary, object)[tokens.word]
        self._marked = np.zeros(len(tokens), bool)
        self._marked[ranges(start, end - start)] = True
        self.phrases = Counter(phrase.lower() for phrase in self._join(start, end))

        first = np.flatnonzero(run_starts(tokens.sentence))
        stop = np.append(first[1:], len(tokens))
        wanted = np.isin(tokens.sentence[first], tokens.sentence[start])
        self._first, self._stop = first[wanted], np.minimum(stop, first + LONGEST_SENTENCE)[wanted]
        super().__init__(pd.DataFrame({"sentence": self._join(self._first, self._stop)}, dtype=str))

    def read(self, positions: Array) -> list[Row]:
        return [{"id": str(at), "cells": [self._sentence(at)]} for at in positions.tolist()]

    def _sentence(self, at: int) -> Block:
        sentence: Block = ["p.tagged"]
        for marked, run in groupby(range(self._first[at], self._stop[at]), self._marked.item):
            words = [["span", f"{self._words[n]} ", ["small", TAGS[self._tags[n]]]] for n in run]
            sentence += [["mark", *words]] if marked else words
        return sentence

    def _join(self, start: Array, end: Array) -> list[str]:
        return [" ".join(self._words[a:b]) for a, b in zip(start, end, strict=True)]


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
