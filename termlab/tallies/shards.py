"""Cutting any amount of text into shards of even size."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from zlib import crc32

import regex

from termlab.corpus import Document

SHARD_CHARACTERS = 2_000_000
WORTH_CACHING = 100_000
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
    """Join short documents and split long ones.

    Once a shard is large enough, the text's checksum says where it ends. A changed document
    then changes its own shard, and seldom those after it, which stay in the cache.
    """
    shard: list[Piece] = []
    size = 0
    for piece in cut_pieces(documents, SHARD_CHARACTERS // 8):
        shard.append(piece)
        text = piece.document.text
        size += len(text)
        ends_here = size > SHARD_CHARACTERS // 2 and crc32(text.encode()) % SHARD_CHARACTERS < len(
            text
        )
        if ends_here or size > 2 * SHARD_CHARACTERS:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def shard_key(shard: list[Piece], *settings: object) -> list[object] | None:
    """Return the cache key of some work on a shard, unless doing it again is as quick."""
    documents = [piece.document for piece in shard]
    texts = [document.text for document in documents]
    if sum(map(len, texts)) < WORTH_CACHING or any(document.tagged for document in documents):
        return None
    return [*settings, list(map(len, texts)), [one.domain for one in documents], "".join(texts)]
