"""The context model's input: passages of a corpus, as word pieces with their embeddings."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from termlab.arrays import Array, blocks, column, group, paired_keys, ranges, run_starts, starts_of
from termlab.candidates import Counts, text_keys
from termlab.tokens import Tokens

START, PADDING, END, UNKNOWN, MASK = range(5)
SPACE = "▁"
LONGEST_PIECE = 16  # characters
PIECES_PER_TOKEN = 8
PASSAGE_TOKENS = 60  # so that a passage never has more pieces than the model has positions


@dataclass(frozen=True, eq=False)
class Passages:
    """The sentences of a corpus, with long ones cut into even parts."""

    start: Array
    length: Array
    key: Array
    """A hash of the text. Whatever it chooses does not depend on the order of the files."""

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        opens = np.flatnonzero(run_starts(tokens.sentence))
        sizes = np.diff(opens, append=len(tokens))
        parts = -(-sizes // PASSAGE_TOKENS)
        part = ranges(np.zeros_like(parts), parts)
        start = np.repeat(opens, parts) + part * np.repeat(sizes, parts) // np.repeat(parts, parts)
        length = np.diff(start, append=len(tokens))
        words, key = text_keys(tokens.vocabulary), np.empty(len(start), np.uint64)
        for some in blocks(len(start)):
            at = ranges(start[some], length[some])
            place = tokens.offset[at] - np.repeat(tokens.offset[start[some]], length[some])
            keys = paired_keys(words[tokens.word[at]], place)
            key[some] = np.add.reduceat(keys, starts_of(length[some]))
        return cls(start, length, key)

    def of_tokens(self, at: Array) -> Array:
        return np.repeat(np.arange(len(self.start), dtype=np.int32), self.length)[at]

    @cached_property
    def draw(self) -> Array:
        """The key as a number from 0 to 1."""
        return (self.key / 2**64).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """A SentencePiece unigram vocabulary. Its embeddings have four bits a number."""

    pieces: Array
    """UTF-8, with a space between two pieces."""
    log_probabilities: Array
    codes: Array
    steps: Array
    centre: Array

    def embed(self, ids: Array) -> Array:
        codes = self.codes[ids]
        levels = np.concatenate([codes >> 4, codes & 15], axis=-1) - np.float32(7.5)
        return levels * self.steps[ids][..., None] + self.centre

    def split(self, word: str) -> list[int]:
        """Return the ids of the word's likeliest pieces, by the Viterbi algorithm."""
        word, table = unicodedata.normalize("NFKC", word), self._table
        best: list[tuple[float, list[int]]] = [(0.0, [])]
        for end in range(1, len(word) + 1):
            score, before, last = best[-1][0] - 100, end - 1, UNKNOWN
            for start in range(max(end - LONGEST_PIECE, 0), end):
                if (found := table.get(word[start:end])) and best[start][0] + found[1] > score:
                    score, before, last = best[start][0] + found[1], start, found[0]
            best.append((score, [*best[before][1], last]))
        return best[-1][1]

    @cached_property
    def _table(self) -> dict[str, tuple[int, float]]:
        pieces = self.pieces.tobytes().decode().split(" ")
        return dict(zip(pieces, enumerate(self.log_probabilities.tolist()), strict=True))


@dataclass(frozen=True, eq=False)
class Batch:
    """Passages of about one length, and the mentions in them."""

    ids: Array
    """A row per passage, padded."""
    mention: Array
    first: Array
    """Each mention's first piece, as an index into the flattened ids."""
    last: Array

    def only(self, kept: Array) -> "Batch":
        return Batch(self.ids, self.mention[kept], self.first[kept], self.last[kept])


def make_batches(
    counts: Counts, start: Array, length: Array, vocabulary: Vocabulary, size: int
) -> Iterator[Batch]:
    """Yield these passages from short to long, in batches of about so many pieces."""
    ids, widths = _token_pieces(counts, ranges(start, length), vocabulary)
    piece, first_token = np.append([0], np.cumsum(widths)), starts_of(length)
    first_piece = piece[first_token]
    pieces = piece[first_token + length] - first_piece
    order = np.argsort(pieces, kind="stable")
    batch_starts = np.flatnonzero(run_starts(np.cumsum(pieces[order] + 2) // size))
    for some in np.split(order, batch_starts)[1:]:
        grid = np.full((len(some), pieces[some[-1]] + 2), PADDING)
        line = np.arange(len(some)) * grid.shape[1]
        grid.flat[ranges(line + 1, pieces[some])] = ids[ranges(first_piece[some], pieces[some])]
        grid.flat[line], grid.flat[line + 1 + pieces[some]] = START, END
        mention, passage = counts.mentions.inside(start[some], start[some] + length[some])
        token = counts.mentions.start[mention] + (first_token - start)[some][passage]
        shift = (line + 1 - first_piece[some])[passage]
        end = piece[token + counts.mentions.length[mention]]
        yield Batch(grid, mention, piece[token] + shift, end - 1 + shift)


def _token_pieces(counts: Counts, at: Array, vocabulary: Vocabulary) -> tuple[Array, Array]:
    """Return the pieces of these tokens in a row, and how many each has."""
    tokens, lexicon = counts.tokens, counts.lexicon
    follows = tokens.offset[at] == tokens.end[at - 1]
    is_attached = follows & ~run_starts(tokens.sentence)[at]
    word, entry = tokens.word[at].astype(np.int64), lexicon.entry[at]
    first, kind = group((word * len(lexicon.words) + entry) * 2 + is_attached)
    split = []
    for index in first.tolist():
        text = tokens.vocabulary[word[index]]
        text = lexicon.words[entry[index]] if text.isupper() else text  # a text in capitals
        pieces = vocabulary.split((text if is_attached[index] else SPACE + text)[:100])
        split.append([*pieces[:-1][: PIECES_PER_TOKEN - 1], pieces[-1]])
    sizes = column(len, split, np.int64)
    flat = np.array([piece for pieces in split for piece in pieces], np.int64)
    return flat[ranges(starts_of(sizes)[kind], sizes[kind])], sizes[kind]
