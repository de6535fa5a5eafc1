"""Cutting any amount of text into shards of even size, and working through them."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

import regex

from termlab.corpus import Document
from termlab.progress import progress

T = TypeVar("T")

SHARD_CHARACTERS = 4_000_000
# A sure end of a sentence: a line break, or a stop after a word too long to be an abbreviation.
SAFE_CUT = regex.compile(r"\n|(?<=\p{Ll}{9}[.?!]) (?=\p{Lu})")


class Piece(NamedTuple):
    """A document, or a part of a long one."""

    document: Document
    number: int
    offset: int


def cut_pieces(documents: Iterable[Document], characters: int) -> Iterator[Piece]:
    """Cut each document at the first sure end of a sentence after so many characters."""
    for number, document in enumerate(documents):
        start, text = 0, document.text
        while not document.tagged and (cut := SAFE_CUT.search(text, start + characters)):
            yield Piece(document._replace(text=text[start : cut.start()]), number, start)
            start = cut.end()
        yield Piece(document._replace(text=text[start:]) if start else document, number, start)


def make_shards(documents: Iterable[Document]) -> Iterator[list[Piece]]:
    """Join short documents and split long ones."""
    shard: list[Piece] = []
    size = 0
    for piece in cut_pieces(documents, SHARD_CHARACTERS):
        shard.append(piece)
        size += len(piece.document.text)
        if size >= SHARD_CHARACTERS:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def map_shards(
    function: Callable[[list[Piece]], T], documents: Iterable[Document], label: str
) -> Iterator[T]:
    """Yield the function's result for each shard, in the order of the text."""
    return map(function, progress(make_shards(documents), label, unit="shards"))
