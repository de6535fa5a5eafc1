"""The target's shards: tagged, matched against the pattern, and joined."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from termlab.cache import remember
from termlab.corpus import Document
from termlab.languages import BUILT_IN, Language
from termlab.tallies.mentions import Mentions
from termlab.tallies.patterns import TagPattern
from termlab.tallies.shards import Piece, make_shards, shard_key
from termlab.tallies.workers import map_shards
from termlab.tokens import Tokens, join_tokens, tag_documents


@dataclass(frozen=True)
class CandidateFinder:
    """All that decides which spans of a text are candidates."""

    language: Language
    pattern: TagPattern
    tagger: Any = None
    cache: bool = True

    @property
    def key(self) -> list[object] | None:
        """These settings, for the cache. Only the built-in taggers are sure not to change."""
        if self.cache and self.tagger is None and self.language.code in BUILT_IN:
            return [self.language.code, self.pattern.text]
        return None

    def find(self, documents: Iterable[Document]) -> tuple[Tokens, Mentions]:
        """Return the documents' tokens, and the mentions of candidates among them."""
        shards = map_shards(self._find_in_shard, make_shards(documents), "Tagging")
        tokens, mentions = zip(*shards, strict=True)
        before = np.cumsum([0, *map(len, tokens[:-1])]).tolist()
        return join_tokens(tokens), Mentions(
            np.concatenate([part.start + n for part, n in zip(mentions, before, strict=True)]),
            np.concatenate([part.length for part in mentions]),
            np.concatenate([part.independent for part in mentions]),
        )

    def _find_in_shard(self, shard: list[Piece]) -> tuple[Tokens, Mentions]:
        documents, numbers, offsets = zip(*shard, strict=True)
        key = self.key and shard_key(shard, self.language.code)  # any pattern has the same tags
        tokens = remember(
            Tokens, key, lambda: {"tagged": tag_documents(documents, self.language, self.tagger)}
        )["tagged"]
        placed = replace(
            tokens,
            document=np.array(numbers, np.int32)[tokens.document],
            offset=np.array(offsets, np.int32)[tokens.document] + tokens.offset,
        )
        return placed, Mentions.from_grid(self.pattern.match(tokens))
