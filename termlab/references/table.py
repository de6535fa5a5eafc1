"""Stored reference tables: counts of word sequences by field, without any text."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from termlab.arrays import Array, find, ranges, run_starts
from termlab.candidates import Tally
from termlab.errors import TermlabError
from termlab.files import written_whole
from termlab.languages import Language, get_language
from termlab.words import NORMALISATION

VERSION = 1
SUFFIX = ".tlref"
# The first array's name stands at byte 30 of the file, and tells a table under any suffix.
MAGIC = b"termlab_reference.npy"
REBUILD = "make it again with 'termlab reference build'"


@dataclass(frozen=True)
class Header:
    lang: str
    fields: dict[str, int]
    """Each field's true size in words, before pruning."""
    min_phrase_count: int
    """Every word is kept, and each phrase seen so often in all fields together."""
    undercount: int = 0
    """The most that a phrase's count can have lost, where the text was too large for memory."""
    credit: str = ""
    licence: str = ""
    normalisation: str = NORMALISATION


@dataclass(frozen=True, eq=False, repr=False)
class ReferenceTable:
    """A sparse matrix with a row per word or phrase and a column per field."""

    header: Header
    keys: Array
    """Sorted and distinct."""
    spread: Array
    """The number of fields that hold each key, and so of its entries in `field` and `count`."""
    field: Array
    count: Array
    files: frozenset[Path] = frozenset()
    """Those that it was counted from, if it is new."""

    @classmethod
    def of_tallies(cls, header: Header, tallies: Sequence[Tally]) -> Self:
        keys = np.concatenate([tally.keys for tally in tallies])
        order = np.argsort(keys, kind="stable")
        first = np.flatnonzero(run_starts(keys[order]))
        spread = np.diff(first, append=len(keys))
        field = np.repeat(np.arange(len(tallies)), [len(tally.keys) for tally in tallies])
        count = np.concatenate([tally.counts for tally in tallies])
        return cls(
            header,
            keys[order][first],
            _narrow(spread),
            _narrow(field[order]),
            _narrow(count[order]),
        )

    def tallies(self, sorted_keys: Array) -> dict[str, Tally]:
        """Return each field's counts of these keys."""
        rows = find(self.keys, sorted_keys)
        rows = rows[rows >= 0]
        spread = self.spread[rows].astype(np.int64)
        entries = ranges(self._ends[rows] - spread, spread)
        order = np.argsort(self.field[entries], kind="stable")
        entries, keys = entries[order], np.repeat(self.keys[rows], spread)[order]
        cuts = np.searchsorted(self.field[entries], np.arange(1, len(self.header.fields)))
        columns = np.split(keys, cuts), np.split(self.count[entries].astype(np.int64), cuts)
        pruned = self.header.undercount + self.header.min_phrase_count - 1
        return {
            name: Tally(some_keys, counts, size, undercount=pruned)
            for (name, size), some_keys, counts in zip(
                self.header.fields.items(), *columns, strict=True
            )
        }

    def save(self, path: str | Path) -> None:
        header = json.dumps({"version": VERSION, **asdict(self.header)})
        with written_whole(path, self) as draft, draft.open("wb") as file:
            np.savez_compressed(
                file,
                termlab_reference=np.frombuffer(header.encode(), np.uint8),
                # Byte by byte, so that the leading bytes of sorted keys compress to nothing.
                keys=self.keys.astype("<u8").view(np.uint8).reshape(-1, 8).T.copy(),
                spread=self.spread,
                field=self.field,
                count=self.count,
            )

    @classmethod
    def load(cls, path: str | Path) -> Self:
        try:
            with Path(path).expanduser().open("rb") as file, np.load(file) as stored:
                header = _read_header(stored["termlab_reference"].tobytes())
                keys = np.ascontiguousarray(stored["keys"].T).view("<u8").ravel()
                table = cls(header, keys, stored["spread"], stored["field"], stored["count"])
            table._check()
        except (TermlabError, FileNotFoundError, PermissionError) as error:
            reason = getattr(error, "strerror", str(error))
            raise TermlabError(f"cannot read {path}: {reason}") from error
        except Exception as error:  # zipfile, zlib, NumPy and json each raise their own
            raise TermlabError(
                f"cannot read {path}: damaged, or not a reference table; {REBUILD}"
            ) from error
        return table

    def __repr__(self) -> str:
        return f"<ReferenceTable: {self.summary()}>"

    def summary(self) -> str:
        sizes = self.header.fields.values()
        return (
            f"{len(sizes)} field{'s' * (len(sizes) != 1)}, {sum(sizes):,} words, "
            f"{len(self.keys):,} distinct words and phrases, {get_language(self.header.lang).name}"
        )

    @cached_property
    def _ends(self) -> Array:
        return np.cumsum(self.spread, dtype=np.int64)

    def _check(self) -> None:
        fits = (
            len(self.keys) == len(self.spread)
            and self._ends[-1] == len(self.field) == len(self.count)
            and (self.keys[1:] > self.keys[:-1]).all()
            and self.field.max() < len(self.header.fields)
            and min(self.header.fields.values()) > 0
        )
        if not fits:
            raise ValueError("the arrays do not fit together")


def is_table(source: object) -> bool:
    if not isinstance(source, str | Path):
        return isinstance(source, ReferenceTable)
    with suppress(OSError, ValueError), Path(source).expanduser().open("rb") as file:
        if file.read(30 + len(MAGIC)).endswith(MAGIC):
            return True
    return str(source).lower().endswith((SUFFIX, ".npz"))


def check_destination(path: Path) -> None:
    """Refuse, before any counting, to put a table in the place of a text or a folder."""
    if path.is_dir() or (path.exists() and path.stat().st_size and not is_table(path)):
        raise TermlabError(f"{path} exists and is no reference table; choose another name")


def open_table(source: ReferenceTable | str | Path, language: Language) -> ReferenceTable:
    table = source if isinstance(source, ReferenceTable) else ReferenceTable.load(source)
    if table.header.lang != language.code:
        raise TermlabError(
            f"{source} counts {get_language(table.header.lang).name} text, not {language.name}; "
            "give a reference in the language of the corpus"
        )
    return table


def _read_header(stored: bytes) -> Header:
    values = json.loads(stored)
    if (version := values.pop("version")) > VERSION:
        raise TermlabError(f"it has format version {version}, newer than {VERSION}; update termlab")
    header = Header(**values)
    if header.normalisation != NORMALISATION:
        raise TermlabError(
            f"its words are normalised as {header.normalisation}, not {NORMALISATION}; {REBUILD}"
        )
    return header


def _narrow(values: Array) -> Array:
    return values.astype(np.min_scalar_type(values.max()))
