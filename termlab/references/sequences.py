"""The usual reference: untagged word sequences, counted in the target and each field alike."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from termlab.arrays import Array
from termlab.corpus import Document
from termlab.counts import Contrast, Terms
from termlab.errors import TermlabError
from termlab.languages import Language
from termlab.references.sources import field_documents
from termlab.tallies import Piece, Tally, add_tallies, map_shards, normal_keys, tally_sequences
from termlab.tokens import tokenise

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SequenceReference:
    sources: dict[str, Any]

    def contrast(self, terms: Terms) -> Contrast:
        if not self.sources:
            raise TermlabError("this measure needs other fields: pass --reference PATH")
        wanted = terms.normal_forms[0]
        target = tally_sequences(terms.tokens, terms.normal_keys).only(wanted)
        fields: dict[str, Tally] = {}
        for name, source in self.sources.items():
            found = tally_fields(field_documents(name, source), terms.language, wanted)
            _add_fields(fields, without_target(found, target, name))
        return Contrast.of_sequences(terms, target, fields)


def tally_fields(
    documents: Iterable[Document], language: Language, wanted: Array | None = None
) -> dict[str, Tally]:
    """Count word sequences by domain: all of them, or only those with the wanted keys."""
    fields: dict[str, Tally] = {}
    for found in map_shards(partial(_tally_shard, language=language), documents, "Reference"):
        if wanted is not None:
            found = {name: tally.only(wanted) for name, tally in found.items()}
        _add_fields(fields, found)
    return fields


def without_target(fields: dict[str, Tally], target: Tally, source: str) -> dict[str, Tally]:
    """Check a source's fields, and drop the target itself from a collection of several."""
    fields = {name: tally for name, tally in fields.items() if tally.size}
    if not fields:
        raise TermlabError(f"the reference {source!r} has no words; give it text or leave it out")
    for name, tally in list(fields.items()):
        same = tally.size == target.size and np.array_equal(tally.keys, target.keys)
        if same and len(fields) > 1:
            log.info("Left out the field %s: it is the target itself.", name)
            del fields[name]
    return fields


def _tally_shard(shard: list[Piece], language: Language) -> dict[str, Tally]:
    texts = defaultdict(list)
    for piece in shard:
        texts[piece.document.domain].append(piece.document.text)
    fields = ((name, tokenise(some, language)) for name, some in texts.items())
    return {name: tally_sequences(tokens, normal_keys(tokens, language)) for name, tokens in fields}


def _add_fields(totals: dict[str, Tally], more: dict[str, Tally]) -> None:
    for name, tally in more.items():
        totals[name] = add_tallies([totals[name], tally]) if name in totals else tally
