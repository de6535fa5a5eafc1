"""The reference as Kubo et al. build it: tagged candidates, from fields of the target's size."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from zlib import crc32

import numpy as np

from termlab.corpus import Corpus, Document
from termlab.counts import Contrast, Terms
from termlab.errors import TermlabError
from termlab.progress import progress
from termlab.references.sequences import without_target
from termlab.references.sources import field_documents
from termlab.tallies import CandidateFinder, Tally, cut_pieces
from termlab.words import build_lexicon

SAMPLE_UNIT_CHARACTERS = 5_000


@dataclass(frozen=True)
class TaggedReference:
    """A field's size is its number of distinct candidates, the paper's W."""

    sources: dict[str, Any]
    finder: CandidateFinder

    def contrast(self, terms: Terms) -> Contrast:
        if not self.sources:
            raise TermlabError("the preset mdp-paper needs reference text: pass --reference PATH")
        target = _tally_candidates(terms)
        words = sum(map(_count_words, terms.corpus.documents))
        fields: dict[str, Tally] = {}
        for name, source in progress(self.sources.items(), "Reference", unit="fields"):
            samples = sample_fields(field_documents(name, source), words)
            found = {field: self._tally(some).only(terms.keys) for field, some in samples.items()}
            fields |= without_target(found, target, name)
        return Contrast(
            target_frequency=terms.frequency,
            target_size=target.size,
            field_names=list(fields),
            field_frequencies=np.array([one.counts_of(terms.keys) for one in fields.values()]).T,
            field_sizes=np.array([tally.size for tally in fields.values()]),
        )

    def _tally(self, documents: list[Document]) -> Tally:
        language = self.finder.language
        tokens, mentions = self.finder.find(documents)
        corpus = Corpus(documents, language.code)
        return _tally_candidates(Terms(corpus, tokens, build_lexicon(tokens, language), mentions))


def sample_fields(documents: Iterable[Document], words: int) -> dict[str, list[Document]]:
    """Draw about so many words from each domain, or all that it has.

    The draw takes the texts with the highest checksums, so it is the same on every run.
    """
    drawn: dict[str, list[tuple[int, int, Document]]] = defaultdict(list)
    size: Counter[str] = Counter()
    for place, (document, _, _) in enumerate(cut_pieces(documents, SAMPLE_UNIT_CHARACTERS)):
        field, heap = document.domain, drawn[document.domain]
        heapq.heappush(heap, (crc32(document.text.encode()), place, document))
        size[field] += _count_words(document)
        while size[field] - _count_words(heap[0][2]) >= words:
            size[field] -= _count_words(heapq.heappop(heap)[2])
    return {
        field: [document for _, _, document in sorted(heap, key=lambda item: item[1])]
        for field, heap in drawn.items()
    }


def _count_words(document: Document) -> int:
    return document.text.count(" ") + document.text.count("\n") + 1


def _tally_candidates(terms: Terms) -> Tally:
    return Tally(terms.keys, terms.frequency, size=len(terms))
