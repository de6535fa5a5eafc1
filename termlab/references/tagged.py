"""The reference as Kubo et al. build it: tagged candidates, from fields of the target's size."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from zlib import crc32

import numpy as np

from termlab.cache import remember
from termlab.corpus import Corpus, Document
from termlab.counts import Contrast, Terms
from termlab.errors import TermlabError
from termlab.languages import Language
from termlab.references.sources import remember_fields, without_target
from termlab.references.table import is_table
from termlab.tallies import CandidateFinder, Piece, Tally, cut_pieces, map_shards, shard_key
from termlab.words import build_lexicon

SAMPLE_UNIT_CHARACTERS = 5_000


@dataclass(frozen=True)
class TaggedReference:
    """A field's size is its number of distinct candidates, the paper's W."""

    sources: dict[str, Any]
    finder: CandidateFinder

    def covers(self, language: Language) -> bool:
        return bool(self.sources)

    def contrast(self, terms: Terms) -> Contrast:
        if not self.sources or any(map(is_table, self.sources.values())):
            raise TermlabError("the preset mdp-paper needs text, not a table, as --reference PATH")
        target = _tally_candidates(terms)
        words = terms.corpus.words
        settings = self.finder.key and [*self.finder.key, words]
        count = partial(self._tally_fields, words)
        fields = remember_fields(self.sources, terms.language.code, settings, count)
        fields = {name: tally.only(terms.keys) for name, tally in fields.items() if tally.size}
        fields = without_target(fields, target, self.sources)
        return Contrast(
            target_frequency=terms.frequency,
            target_size=target.size,
            field_names=list(fields),
            field_frequencies=np.array([one.counts_of(terms.keys) for one in fields.values()]).T,
            field_sizes=np.array([tally.size for tally in fields.values()]),
        )

    def _tally_fields(self, words: int, documents: Iterable[Document]) -> dict[str, Tally]:
        samples = sample_fields(documents, words)
        tallies = map_shards(partial(_tally_sample, self.finder), samples.values(), "Tagging")
        return dict(zip(samples, tallies, strict=True))


def _tally_sample(finder: CandidateFinder, documents: list[Document]) -> Tally:
    shard = [Piece(document, number, 0) for number, document in enumerate(documents)]

    def count() -> dict[str, Tally]:
        tokens, mentions = replace(finder, cache=False).find_in_shard(shard)
        corpus = Corpus(documents, finder.language.code)
        terms = Terms(corpus, tokens, build_lexicon(tokens, finder.language), mentions)
        return {"field": _tally_candidates(terms)}

    return remember(Tally, finder.key and shard_key(shard, *finder.key), count)["field"]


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


def _tally_candidates(terms: Terms) -> Tally:
    return Tally(terms.keys, terms.frequency, size=len(terms))
