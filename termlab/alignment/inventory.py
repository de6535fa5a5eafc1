"""All that a term may be translated by."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from termlab.alignment.pieces import Pieces
from termlab.arrays import Array
from termlab.candidates import MAX_WORDS, Counts
from termlab.tokens import TAG
from termlab.words import dictionary


@dataclass(frozen=True, eq=False)
class Inventory:
    """The target's candidates, and after their rows the words that occur only in compounds."""

    counts: Counts
    size: int
    part_words: dict[int, str]
    """The rows that are dictionary words inside solid compounds, with their spelling."""
    part: Array
    """For each piece of a compound its row, and -1 for other pieces."""
    first_piece: Array
    """Of each token, and one past the last."""

    @cached_property
    def grid(self) -> Array:
        """The row at each token and length, or -1."""
        grid = np.full((len(self.counts.tokens), MAX_WORDS), -1, np.int32)
        grid[self.counts.mentions.start, self.counts.mentions.length - 1] = self.counts.term
        return grid

    @cached_property
    def segments(self) -> Array:
        """In how many segments each row stands on its own."""
        return np.pad(self.counts.documents, (0, self.size - len(self.counts)))

    @cached_property
    def in_compounds(self) -> Array:
        return np.bincount(self.part[self.part >= 0], minlength=self.size)

    @cached_property
    def is_noun(self) -> Array:
        return np.pad(
            has_noun(self.counts), (0, self.size - len(self.counts)), constant_values=True
        )

    def citation_forms(self, rows: Array) -> list[str]:
        found = np.unique(rows[rows < len(self.counts)])
        texts = dict(zip(found.tolist(), self.counts.citation_forms(found), strict=True))
        return [texts.get(row) or self.part_words[row] for row in rows.tolist()]

    def spellings(self, rows: Array) -> list[list[str]]:
        """Return each row's forms in the text, and last the one that it has in compounds."""
        found = iter(self.counts.spellings(rows[rows < len(self.counts)]))
        spellings = [next(found) if row < len(self.counts) else [] for row in rows]
        for forms, row in zip(spellings, rows.tolist(), strict=True):
            if row in self.part_words and self.part_words[row] not in forms:
                forms.append(self.part_words[row])
        return spellings


def take_inventory(counts: Counts, pieces: Pieces) -> Inventory:
    first_piece = np.searchsorted(pieces.token, np.arange(len(counts.tokens) + 1))
    is_whole = np.diff(first_piece) == 1
    single = np.flatnonzero((counts.length == 1) & is_whole[counts.start])
    single = single[np.argsort(counts.frequency[single], kind="stable")]
    row_of = np.full(len(pieces.vocabulary), -1)
    row_of[pieces.word[first_piece[counts.start[single]]]] = single

    size, part_words, language = len(counts), {}, counts.language
    if language.linking_elements:
        for word in np.unique(pieces.word[~is_whole[pieces.token]]):
            text = pieces.vocabulary[word]
            text = text.capitalize() if language.capitalises_nouns else text
            if dictionary(language)(text) == text:
                if row_of[word] < 0:
                    row_of[word], size = size, size + 1
                part_words[int(row_of[word])] = text
    part = np.where(is_whole[pieces.token], -1, row_of[pieces.word])
    return Inventory(counts, size, part_words, part, first_piece)


def has_noun(counts: Counts) -> Array:
    return counts.by_word(np.isin(counts.tokens.tag, [TAG["NOUN"], TAG["PROPN"]])).sum(axis=1) > 0
