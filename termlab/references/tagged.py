"""The reference as Kubo et al. build it: tagged candidates, from fields of the target's size."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any
from zlib import crc32

import numpy as np

from termlab.arrays import Array, number
from termlab.cache import remember
from termlab.candidates import (
    CandidateFinder,
    Candidates,
    Mentions,
    Piece,
    Tally,
    cut_pieces,
    make_shards,
    map_shards,
    normal_keys,
    shard_key,
)
from termlab.corpus import Document
from termlab.errors import TermlabError
from termlab.languages import Language
from termlab.references.contrast import Contrast
from termlab.references.counting import merge_fields
from termlab.references.fields import remember_fields, without_target
from termlab.references.table import is_table
from termlab.tokens import tag_documents

SAMPLE_UNIT_CHARACTERS = 5_000


@dataclass(frozen=True)
class TaggedReference:
    """A field's size is its number of distinct candidates, the paper's W."""

    sources: dict[str, Any]
    finder: CandidateFinder

    def covers(self, language: Language) -> bool:
        return bool(self.sources)

    def contrast(self, terms: Candidates) -> Contrast:
        if not self.sources or any(map(is_table, self.sources.values())):
            raise TermlabError("the preset mdp-paper needs text, not a table, as --reference PATH")
        words, wanted = terms.corpus.words, terms.normal_forms[0]
        settings = self.finder.key and [*self.finder.key, words]
        count = partial(self._tally_fields, words)
        fields = remember_fields(self.sources, terms.language.code, settings, count)
        mentions = Mentions.from_grid(self.finder.pattern.match(terms.tokens))
        target = _tally_keys(terms.normal_keys(mentions.start, mentions.length)).only(wanted)
        fields = {name: tally.only(wanted) for name, tally in fields.items()}
        return Contrast.of_tallies(terms, target, without_target(fields, target, self.sources))

    def _tally_fields(self, words: int, documents: Iterable[Document]) -> dict[str, Tally]:
        shards = make_shards(chain.from_iterable(sample_fields(documents, words).values()))
        fields = merge_fields(map_shards(partial(_tally_shard, self.finder), shards, "Tagging"))
        return {name: replace(tally, size=len(tally.keys)) for name, tally in fields.items()}


def _tally_shard(finder: CandidateFinder, shard: list[Piece]) -> dict[str, Tally]:
    def count() -> dict[str, Tally]:
        documents = [piece.document for piece in shard]
        tokens = tag_documents(documents, finder.language, finder.tagger)
        mentions = Mentions.from_grid(finder.pattern.match(tokens))
        keys = normal_keys(tokens, finder.language)(mentions.start, mentions.length)
        names, field_of_document = number(document.domain for document in documents)
        field = field_of_document[tokens.document[mentions.start]]
        return {name: _tally_keys(keys[field == index]) for index, name in enumerate(names)}

    return remember(Tally, finder.key and shard_key(shard, *finder.key), count)


def _tally_keys(keys: Array) -> Tally:
    distinct, counts = np.unique(keys, return_counts=True)
    return Tally(distinct, counts.astype(np.int32), size=len(distinct))


def sample_fields(documents: Iterable[Document], words: int) -> dict[str, list[Document]]:
    """Draw about so many words from each domain, or all that it has.

    The draw takes the texts with the highest checksums, so it is the same on every run.
    """
    drawn: dict[str, list[tuple[int, int, Document]]] = defaultdict(list)
    size: Counter[str] = Counter()
    for place, (document, _, _) in enumerate(cut_pieces(documents, SAMPLE_UNIT_CHARACTERS)):
        field, heap = document.domain, drawn[document.domain]
        heapq.heappush(heap, (crc32(document.text.encode()), place, document))
        size[field] += document.words
        while size[field] - heap[0][2].words >= words:
            size[field] -= heapq.heappop(heap)[2].words
    return {
        field: [document for _, _, document in sorted(heap, key=lambda item: item[1])]
        for field, heap in drawn.items()
    }
