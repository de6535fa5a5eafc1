"""A part of a reference: some of its fields, each perhaps sampled down to the smallest."""

import sys
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from termlab.candidates import Tally
from termlab.corpus import Corpus, Document
from termlab.errors import choose
from termlab.languages import Language
from termlab.references.fields import field_documents, name_sources
from termlab.references.shipped import shipped_reference
from termlab.references.table import ReferenceTable, is_table, open_table
from termlab.references.tagged import sample_fields


def choose_fields(
    reference: Any, language: Language, fields: Collection[str] | None, *, balance: bool = False
) -> dict[str, Any]:
    """Return a reference with only these fields of one, or of the shipped one. Text stays text."""
    sources = name_sources(reference or shipped_reference(language.code))
    tables = {name: open_table(one, language) for name, one in sources.items() if is_table(one)}
    texts = {name: source for name, source in sources.items() if name not in tables}
    documents = list(field_documents(texts, language.code))
    sizes = Counter({name: corpus.words for name, corpus in _by_field(documents, language).items()})
    for table in tables.values():
        sizes.update(table.header.fields)
    wanted = {name: choose(sizes, name, "field") for name in map(str, fields or sizes)}
    words = min(wanted.values()) if balance else sys.maxsize

    chosen: dict[str, Any] = _by_field(
        [d for d in documents if d.domain in wanted], language, words
    )
    for name, table in tables.items():
        tallies = table.tallies(table.keys)
        if kept := {one: _thinned(tallies[one], words) for one in tallies if one in wanted}:
            header = replace(table.header, fields={one: kept[one].size for one in kept})
            chosen[f"table {name}"] = ReferenceTable.of_tallies(header, list(kept.values()))
    return chosen


def _by_field(
    documents: list[Document], language: Language, words: int = sys.maxsize
) -> dict[str, Corpus]:
    samples = sample_fields(documents, words)
    return {field: Corpus(sample, language.code) for field, sample in samples.items()}


def _thinned(tally: Tally, words: int) -> Tally:
    return (
        tally.thinned(words / tally.size, np.random.default_rng(0)) if tally.size > words else tally
    )
