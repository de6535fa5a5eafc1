"""The usual reference: untagged word sequences, counted in the target and each field alike."""

import logging
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from termlab.arrays import Array, distinct
from termlab.candidates import Candidates, Tally, tally_sequences
from termlab.languages import Language
from termlab.references.contrast import Contrast, Field
from termlab.references.counting import merge_fields, tally_fields
from termlab.references.fields import without_target
from termlab.references.nearness import measure_nearness, subject_words, too_near
from termlab.references.shipped import shipped_path, shipped_reference
from termlab.references.table import is_table, open_table

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SequenceReference:
    """The user's texts and tables or, without any, the shipped fields on other subjects."""

    sources: dict[str, Any]
    cache: bool = True

    def covers(self, language: Language) -> bool:
        return bool(self.sources) or shipped_path(language.code).exists()

    def contrast(self, terms: Candidates) -> Contrast:
        target = tally_sequences(terms.tokens, terms.normal_keys, terms.normal_forms[0])
        wanted = distinct(np.append(terms.normal_forms[0], target.word_keys))
        target = replace(target.only(wanted), word_keys=target.word_keys)
        if self.sources:
            fields = without_target(self._own_fields(terms.language, wanted), target, self.sources)
        else:
            fields = shipped_reference(terms.language.code).tallies(wanted)
        nearness = measure_nearness(subject_words(terms), target, fields)
        left_out = () if self.sources else too_near(nearness)
        if left_out:
            log.info("left out the fields that share the corpus's subject: %s", ", ".join(left_out))
        in_use = {name: tally for name, tally in fields.items() if name not in left_out}
        table = (
            Field(name, fields[name].size, nearness[name], name in left_out) for name in fields
        )
        return replace(
            Contrast.of_tallies(terms, target, in_use),
            fields=tuple(sorted(table, key=lambda one: -one.nearness)),
            tallies=tuple(in_use.values()),
        )

    def _own_fields(self, language: Language, wanted: Array) -> dict[str, Tally]:
        texts = {name: source for name, source in self.sources.items() if not is_table(source)}
        tables = (source for name, source in self.sources.items() if name not in texts)
        parts = [open_table(table, language).tallies(wanted) for table in tables]
        if texts:
            parts.append(tally_fields(texts, language, wanted=wanted, cache=self.cache))
        return merge_fields(parts)
