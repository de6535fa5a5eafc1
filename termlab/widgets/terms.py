"""A ranking as the rows of a table, and the details of one term."""

from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from termlab.arrays import Array, column, find
from termlab.ranking import Ranking, concordance_lines, find_variants
from termlab.references import ContrastiveCounts
from termlab.tokens import tokenise
from termlab.widgets import blocks
from termlab.widgets.blocks import Bar, Block
from termlab.widgets.rows import Row, Rows, cell, decimals, folded
from termlab.words import normal_forms

FIELDS_SHOWN = 3
LINES_SHOWN = 5
SPELLINGS_SHOWN = 10
LINKED_SHOWN = 6


class WordIndex:
    """Searches and sorts candidates by their words, so that no term's string is built."""

    def __init__(self, counts: ContrastiveCounts) -> None:
        self._lexicon = counts.lexicon
        self._entries = counts.by_word(counts.lexicon.entry + 1)  # 0 is no word

    def matching(self, query: str) -> Array:
        """Mark the candidates that hold each word of the query, as a part or in any form."""
        found = np.ones(len(self._entries), bool)
        parts = tokenise([query], self._lexicon.language).vocabulary
        for part, normal in zip(parts, normal_forms(parts, self._lexicon.language), strict=True):
            typed, lemma = folded(part), f"{folded(normal)}\n"
            holds = np.array([typed in text or text.startswith(lemma) for text in self._texts])
            found &= holds[self._entries].any(axis=1)
        return found

    @cached_property
    def alphabetical(self) -> Array:
        """Each candidate's place in the order of the lemmas."""
        lemmas = [text.partition("\n")[0] for text in self._texts]
        place = {lemma: at for at, lemma in enumerate(sorted(set(lemmas)))}
        words = column(place.__getitem__, lemmas, np.int64)[self._entries]
        return np.argsort(np.lexsort((words[:, ::2] << 32 | words[:, 1::2]).T[::-1]))

    @cached_property
    def _texts(self) -> list[str]:
        pairs = zip(self._lexicon.lemmas, self._lexicon.words, strict=True)
        return ["", *(folded(f"{lemma}\n{word}") for lemma, word in pairs)]


_indexes: WeakKeyDictionary[ContrastiveCounts, WordIndex] = WeakKeyDictionary()


class RankingRows(Rows):
    """A row's id is its term's key, which is the same under every measure."""

    def __init__(self, ranking: Ranking, cut_off: int) -> None:
        self._ranking, self._counts, self._cut_off = ranking, ranking.counts, cut_off
        self.columns = {
            "rank": 0,
            "term": None,
            "score": decimals(ranking.scores),
            "frequency": 0,
            "documents": 0,
        }

    def __len__(self) -> int:
        return len(self._ranking)

    def matching(self, query: str) -> Array:
        return self._index.matching(query)[self._ranking.rows]

    def sort_key(self, name: str) -> Array:
        if name == "rank":
            return np.arange(len(self))
        if name == "score":
            return self._ranking.scores
        by_row = self._index.alphabetical if name == "term" else getattr(self._counts, name)
        return by_row[self._ranking.rows]

    def read(self, positions: Array) -> list[Row]:
        counts, rows = self._counts, self._ranking.rows[positions]
        scores = [cell(score, self.columns["score"]) for score in self._ranking.scores[positions]]
        figures = counts.frequency[rows].tolist(), counts.documents[rows].tolist()
        cells = zip(
            (positions + 1).tolist(), counts.citation_forms(rows), scores, *figures, strict=True
        )
        return [
            {"id": str(key), "cells": one} | ({"dim": True} if one[0] > self._cut_off else {})
            for key, one in zip(counts.keys[rows].tolist(), cells, strict=True)
        ]

    @property
    def _index(self) -> WordIndex:
        if self._counts not in _indexes:
            _indexes[self._counts] = WordIndex(self._counts)
        return _indexes[self._counts]


def row_of(counts: ContrastiveCounts, id: str) -> int:
    """Return the row of `counts` that a table's row stands for, or -1."""
    return int(find(counts.keys, np.array([int(id)], np.uint64))[0])


def term_details(ranking: Ranking, row: int) -> list[Block]:
    counts = ranking.counts
    explained = ranking.explain(row)
    spellings = counts.spellings(np.array([row]))[0]
    variants = " · ".join(spellings[:SPELLINGS_SHOWN]) + " …" * (len(spellings) > SPELLINGS_SHOWN)
    return [
        ["h3", explained.term],
        blocks.note(f"Written as {variants}"),
        _linked(counts, row),
        concordance(counts, row, LINES_SHOWN),
        *(_by_field(counts, row) if counts.has_contrast else []),
        blocks.heading("Why it has this score"),
        *blocks.explanation(explained),
    ]


def concordance(counts: ContrastiveCounts, row: int, limit: int) -> Block:
    """The first occurrences of a term, aligned on it."""
    cells = (
        cell
        for document, left, match, right in concordance_lines(counts, row, width=60, limit=limit)
        for cell in (["span.left", left], ["mark", {"title": document}, match], ["span", right])
    )
    return ["div.lines", *cells]


def _linked(counts: ContrastiveCounts, row: int) -> Block:
    variants = find_variants(counts, row)[:LINKED_SHOWN]
    terms = counts.citation_forms(np.array([variant.row for variant in variants], int))
    by_relation: dict[str, list[str]] = {}
    for variant, term in zip(variants, terms, strict=True):
        by_relation.setdefault(variant.relation, []).append(term)
    lines = (f"{name.capitalize()}: {' · '.join(some)}" for name, some in by_relation.items())
    return ["div", *map(blocks.note, lines)]


def _by_field(counts: ContrastiveCounts, row: int) -> list[Block]:
    """A term's rate in the corpus, and in the fields that use it most."""
    contrast = counts.contrast

    def bar(name: str, frequency: int, size: int) -> Bar:
        rate = 1e6 * frequency / size
        return Bar(name, rate, f"{rate:,.{int(0 < rate < 10)}f} ({frequency:,}×)", is_other=True)

    here = bar("this corpus", contrast.target_frequency[row], contrast.target_size)
    fields = map(bar, contrast.field_names, contrast.field_frequencies[row], contrast.field_sizes)
    others = sorted(fields, key=lambda field: -field.length)
    if (absent := sum(not field.length for field in others)) > 1:
        others[-absent:] = [others[-1]._replace(label=f"{absent} other fields")]
    items = [here._replace(is_other=False), *others[:FIELDS_SHOWN]]
    return [blocks.heading("Per million, by field"), blocks.bars(items)]
