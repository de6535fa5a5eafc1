"""The target's shards: tagged, matched against the pattern, and joined."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from termlab.corpus import Document
from termlab.languages import Language
from termlab.tallies.mentions import Mentions
from termlab.tallies.patterns import TagPattern
from termlab.tallies.shards import Piece, map_shards
from termlab.tokens import Tagger, Tokens, join_tokens, tag_documents


@dataclass(frozen=True)
class CandidateFinder:
    """All that decides which spans of a text are candidates."""

    language: Language
    pattern: TagPattern
    tagger: Tagger | None = None

    def find(self, documents: Iterable[Document]) -> tuple[Tokens, Mentions]:
        """Return the documents' tokens, and the mentions of candidates among them."""
        tokens, mentions = zip(*map_shards(self._find_in_shard, documents, "Tagging"), strict=True)
        before = np.cumsum([0, *map(len, tokens[:-1])]).tolist()
        return join_tokens(tokens), Mentions(
            np.concatenate([part.start + n for part, n in zip(mentions, before, strict=True)]),
            np.concatenate([part.length for part in mentions]),
            np.concatenate([part.independent for part in mentions]),
        )

    def _find_in_shard(self, shard: list[Piece]) -> tuple[Tokens, Mentions]:
        documents, numbers, offsets = zip(*shard, strict=True)
        tokens = tag_documents(documents, self.language, self.tagger)
        placed = replace(
            tokens,
            document=np.array(numbers, np.int32)[tokens.document],
            offset=np.array(offsets, np.int32)[tokens.document] + tokens.offset,
        )
        return placed, Mentions.from_grid(self.pattern.match(tokens))
