"""Cutting text into shards of even size, and working through them on all cores or a cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

import regex

from termlab.corpus import Document
from termlab.progress import progress

S = TypeVar("S")
T = TypeVar("T")

SHARD_CHARACTERS = 2_000_000
WORTH_CACHING = 100_000
# A sure end of a sentence: a line break, or a stop after a word too long to be an abbreviation.
SAFE_CUT = regex.compile(r"\n|(?<=\p{Ll}{9}[.?!]) (?=\p{Lu})")
FEWEST_SHARDS_FOR_WORKERS = 3  # below this, starting processes costs more than it saves
IDLE_SECONDS = 2  # then a worker gives its memory back
# Dictionaries that a worker loads late are no leak, for which loky would restart it.
WORKER_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "LOKY_MAX_MEMORY_LEAK_SIZE": "4e9"}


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
        may_end = crc32(text.encode()) % SHARD_CHARACTERS < len(text)
        if (may_end and size > SHARD_CHARACTERS // 2) or size > 2 * SHARD_CHARACTERS:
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


def map_shards(
    function: Callable[[S], T], shards: Iterable[S], label: str, *, client: Any = None
) -> Iterable[T]:
    """Yield the function's result for each shard, in order, holding only a few at a time."""
    return progress(_results(function, iter(shards), client), label, unit="shards")


def _results(function: Callable[[S], T], shards: Iterator[S], client: Any) -> Iterator[T]:
    if client:
        workers = max(1, sum(client.nthreads().values()))
        return _submit_in_turn(client.get_executor(pure=False), workers, function, shards)
    first = list(islice(shards, max(os.cpu_count() or 1, FEWEST_SHARDS_FOR_WORKERS)))
    if len(first) >= FEWEST_SHARDS_FOR_WORKERS:
        # Unlike multiprocessing, loky needs neither fork nor a main guard in the user's script.
        import loky

        if (workers := min(loky.cpu_count(), len(first))) > 1:
            executor = loky.get_reusable_executor(
                workers, timeout=IDLE_SECONDS, env=WORKER_ENVIRONMENT
            )
            return _submit_in_turn(executor, workers, function, chain(first, shards))
    return map(function, chain(first, shards))


def _submit_in_turn(
    executor: Executor, workers: int, function: Callable[[S], T], shards: Iterable[S]
) -> Iterator[T]:
    pending: deque[Future[T]] = deque()
    for shard in shards:
        pending.append(executor.submit(partial(function, shard)))
        if len(pending) > 2 * workers:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
