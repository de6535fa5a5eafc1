"""Choosing and balancing the reference fields."""

import os
import sys
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from termlab.candidates import Tally
from termlab.charts import is_static
from termlab.corpus import Corpus
from termlab.errors import TermlabError
from termlab.languages import Language
from termlab.ranking import extract
from termlab.references import (
    TOO_NEAR,
    Field,
    ReferenceTable,
    SequenceReference,
    field_documents,
    is_table,
    name_sources,
    open_table,
    sample_fields,
    shipped_reference,
)
from termlab.widgets import blocks
from termlab.widgets.blocks import Block
from termlab.widgets.panel import Panel

ONE_COLUMN = 8


class ReferenceChooser(Panel):
    """Tick the fields to set a corpus against, given their sizes and nearness to it.

    `reference` follows the choice, and goes to `extract`.
    """

    def __init__(self, corpus: Any, reference: Any = None) -> None:
        is_path = isinstance(reference, str | os.PathLike)
        super().__init__(path=os.fspath(reference) if is_path else "", balance=False)
        self._given = None if is_path else reference
        self._counts = extract(corpus, measure="c-value").counts
        self._fields = lru_cache(2)(self._measure_fields)
        self._fields(self.values["path"])

    @property
    def reference(self) -> Any:
        """The reference as it was given, or the chosen part of it."""
        source, used = self._source(self.values["path"]), self._used
        fields = self._fields(self.values["path"])
        if not self.values["balance"] and used == [one for one in fields if not one.left_out]:
            return source
        language = self._counts.language
        return choose_fields(
            name_sources(shipped_reference(language.code) if source is None else source),
            language,
            {one.field for one in used},
            self._most_words,
        )

    def changed(self, values: dict[str, Any]) -> dict[str, Any]:
        kept = {"balance": self.values["balance"]} if "path" in values else self.values
        return kept | values

    def blocks(self) -> list[Block]:
        fields, used = self._fields(self.values["path"]), self._used
        if not used:
            raise TermlabError("contrast needs a field; tick another before you clear this one")
        choosers = blocks.controls(
            self.control(
                "text",
                "path",
                "File, folder or table (press Enter to read it)",
                placeholder="the fields that come with termlab" * (self._given is None),
            ),
            self.control("checkbox", "balance", "Sample each field down to the smallest"),
        )
        figures: dict[str, int | str] = {
            "fields used": f"{len(used)} of {len(fields)}",
            "words in them": sum(min(one.words, self._most_words) for one in used),
            "words in the corpus": self._counts.corpus.words,
        }
        half = (len(fields) + 1) // 2
        parts = [fields] if len(fields) <= ONE_COLUMN else [fields[:half], fields[half:]]
        longest = max(2 * TOO_NEAR, *(one.nearness for one in fields))
        return [
            "" if is_static() else choosers,
            blocks.stats(figures),
            blocks.columns(*([self._list(part, longest)] for part in parts)),
            blocks.note(
                f"A field with a nearness of {TOO_NEAR} or more (orange) may share the corpus's "
                "subject and sink its core terms. In very small fields, nearness is mostly chance."
                if len(fields) > 1
                else "With a single field there is none to leave out, however near it is."
            ),
        ]

    def _list(self, fields: list[Field], longest: float) -> Block:
        def line(one: Field) -> Block:
            bar = ["i.other" if one.nearness >= TOO_NEAR else "i"]
            return [
                "tr",
                ["td", self.control("checkbox", _tick(one), one.field, value=self._uses(one))],
                ["td.figure", f"{min(one.words, self._most_words):,}"],
                ["td.figure", f"{one.nearness:.3f}"],
                ["td.meter", [*bar, {"style": f"width:{one.nearness / longest:.1%}"}]],
            ]

        head = ["tr", ["th", "field"], ["th.figure", "words"], ["th.figure", "nearness"], ["th"]]
        return ["table", ["thead", head], ["tbody", *map(line, fields)]]

    @property
    def _used(self) -> list[Field]:
        return list(filter(self._uses, self._fields(self.values["path"])))

    @property
    def _most_words(self) -> int:
        return min(one.words for one in self._used) if self.values["balance"] else sys.maxsize

    def _uses(self, field: Field) -> bool:
        return self.values.get(_tick(field), not field.left_out)

    def _source(self, path: str) -> Any:
        return path.strip().strip('"') or self._given

    def _measure_fields(self, path: str) -> list[Field]:
        source = self._source(path)
        reference = SequenceReference({} if source is None else name_sources(source))
        return list(reference.contrast(self._counts).fields)


def choose_fields(
    sources: dict[str, Any], language: Language, fields: Collection[str], words: int
) -> dict[str, Any]:
    """Keep these fields, with about so many words of each at most. Text stays text."""
    texts = {name: source for name, source in sources.items() if not is_table(source)}
    documents = (one for one in field_documents(texts, language.code) if one.domain in fields)
    chosen: dict[str, Any] = {
        field: Corpus(sample, language.code)
        for field, sample in sample_fields(documents, words).items()
    }
    for name in sorted(sources.keys() - texts.keys()):
        table = open_table(sources[name], language)
        tallies = table.tallies(table.keys)
        if kept := {one: _thinned(tallies[one], words) for one in tallies if one in fields}:
            header = replace(table.header, fields={one: kept[one].size for one in kept})
            chosen[f"table {name}"] = ReferenceTable.of_tallies(header, list(kept.values()))
    return chosen


def _thinned(tally: Tally, words: int) -> Tally:
    """Keep each occurrence by chance, which needs a field's counts and not its text."""
    if tally.size <= words:
        return tally
    counts = np.random.default_rng(0).binomial(tally.counts, words / tally.size)
    return Tally(tally.keys[counts > 0], counts[counts > 0], words)


def _tick(field: Field) -> str:
    return f"use {field.field}"
