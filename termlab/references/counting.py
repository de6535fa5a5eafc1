"""Counting the word sequences of reference text, in memory that does not grow with its length."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from termlab.arrays import Array
from termlab.cache import remember
from termlab.candidates import (
    Piece,
    Tally,
    add_tallies,
    make_shards,
    map_shards,
    normal_keys,
    shard_key,
    tally_sequences,
)
from termlab.corpus import Document
from termlab.languages import Language
from termlab.references.fields import remember_fields
from termlab.tokens import tokenise

MAX_PHRASES = 30_000_000


def tally_fields(
    sources: Mapping[str, Any],
    language: Language,
    *,
    wanted: Array | None = None,
    cache: bool = True,
    client: Any = None,
) -> dict[str, Tally]:
    """Count each field's word sequences: all of them, or only those with the wanted keys."""
    counter = SequenceCounter(language, wanted, cache=cache and not client)

    def count(documents: Iterable[Document]) -> dict[str, Tally]:
        return merge_fields(map_shards(counter, make_shards(documents), "Counting", client=client))

    settings: list[object] | None = [wanted] if cache and wanted is not None else None
    return remember_fields(sources, language.code, settings, count)


@dataclass(frozen=True)
class SequenceCounter:
    """The work on one shard, wherever it runs."""

    language: Language
    wanted: Array | None
    cache: bool

    def __call__(self, shard: list[Piece]) -> dict[str, Tally]:
        key = shard_key(shard, "sequences", self.language.code) if self.cache else None
        fields = remember(Tally, key, lambda: self._count(shard))
        if self.wanted is None:
            return fields
        return {name: tally.only(self.wanted) for name, tally in fields.items()}

    def _count(self, shard: list[Piece]) -> dict[str, Tally]:
        texts = defaultdict(list)
        for piece in shard:
            texts[piece.document.domain].append(piece.document.prose)
        tokens = ((name, tokenise(some, self.language)) for name, some in texts.items())
        return {name: tally_sequences(t, normal_keys(t, self.language)) for name, t in tokens}


def merge_fields(shards: Iterable[Mapping[str, Tally]]) -> dict[str, Tally]:
    """Add up the shards' tallies by field.

    New tallies wait until they are as large as the total, so that the work stays in proportion
    to the text. Past `MAX_PHRASES`, the largest field loses the rarer half of its phrases.
    """
    parts: dict[str, list[Tally]] = defaultdict(list)

    def phrases(name: str) -> int:
        return sum(len(tally.keys) for tally in parts[name])

    for shard in shards:
        for name, tally in shard.items():
            parts[name].append(tally)
            if phrases(name) >= 2 * len(parts[name][0].keys):
                parts[name] = [add_tallies(parts[name])]
        if sum(map(phrases, parts)) > MAX_PHRASES:
            largest = max(parts, key=phrases)
            parts[largest] = [_without_rarer_half(add_tallies(parts[largest]))]
    totals = {name: add_tallies(tallies) for name, tallies in parts.items()}
    return {name: tally for name, tally in totals.items() if tally.size}


def _without_rarer_half(tally: Tally) -> Tally:
    """Single words are spared for as long as they are few."""
    min_count = int(np.median(tally.counts)) + 1
    if len(tally.word_keys) > len(tally.keys) // 4:
        common = tally.counts_of(tally.word_keys) >= min_count
        tally = replace(tally, word_keys=tally.word_keys[common])
    return tally.pruned(min_count)
