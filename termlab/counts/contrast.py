"""The matrix of candidates by fields that contrastive measures read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol, Self
from zlib import crc32

import numpy as np

from termlab.arrays import Array
from termlab.counts.terms import Terms
from termlab.tallies import Tally


@dataclass(frozen=True, eq=False)
class Contrast:
    """Each candidate's frequency in the target and in each other field, counted alike."""

    target_frequency: Array
    target_size: int
    field_names: list[str]
    field_frequencies: Array
    """A row per candidate and a column per field."""
    field_sizes: Array
    left_out: tuple[str, ...] = ()
    """Fields that share the target's subject, and so would sink its core terms."""

    @property
    def signature(self) -> str:
        """The number of fields, and a checksum of their names and sizes."""
        fields = sorted(zip(self.field_names, self.field_sizes.tolist(), strict=True))
        return f"{len(fields)}-fields-{crc32(repr(fields).encode()):08x}"

    @classmethod
    def of_sequences(
        cls,
        terms: Terms,
        target: Tally,
        fields: Mapping[str, Tally],
        left_out: tuple[str, ...] = (),
    ) -> Self:
        """Add up, for each term, the tallies of the word sequences that its forms come to."""
        keys, term, key = terms.normal_forms

        def frequency(tally: Tally) -> Array:
            return np.bincount(term, tally.counts_of(keys)[key]).astype(np.int64)

        matrix = np.array([frequency(tally) for tally in fields.values()]).T
        sizes = np.array([tally.size for tally in fields.values()])
        return cls(frequency(target), target.size, list(fields), matrix, sizes, left_out)


class Reference(Protocol):
    """The other fields that a target is set against."""

    def contrast(self, terms: Terms) -> Contrast: ...
