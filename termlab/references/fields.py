"""Which fields the user's `reference=` stands for."""

import hashlib
import logging
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from termlab.arrays import is_among
from termlab.cache import remember
from termlab.candidates import Tally
from termlab.corpus import Document, Skipped, iter_documents, list_files, paths_in
from termlab.errors import TermlabError
from termlab.files import note_read

log = logging.getLogger(__name__)

NEARLY = 0.05


def name_sources(reference: Any) -> dict[str, Any]:
    """Name each part of a reference: a mapping has names, and a path lends its own."""
    if isinstance(reference, Mapping):
        return {str(name): source for name, source in reference.items()}
    several = isinstance(reference, list | tuple) and (
        paths_in(reference) or not all(isinstance(one, str) for one in reference) or not reference
    )
    named: dict[str, Any] = {}
    for number, source in enumerate(reference if several else [reference], 1):
        name = _name_of(Path(source)) if isinstance(source, str | Path) else "reference"
        named[f"{name} {number}" if name in named else name] = source
    return named


def field_documents(
    sources: Mapping[str, Any], lang: str, skipped: list[Skipped] | None = None
) -> Iterator[Document]:
    """Yield the sources' documents in the language, each with its field as its domain."""
    for name, source in sources.items():
        for document in iter_documents(source, lang=lang, skipped=skipped):
            yield document if document.domain else document._replace(domain=name)


def remember_fields(
    sources: Mapping[str, Any],
    lang: str,
    settings: list[object] | None,
    count: Callable[[Iterator[Document]], dict[str, Tally]],
) -> dict[str, Tally]:
    """Count the sources' documents, unless the same files were counted with the same settings."""
    skipped: list[Skipped] = []
    return remember(
        Tally,
        settings and _content_key(sources, [lang, *settings]),
        lambda: count(field_documents(sources, lang, skipped)),
        is_complete=lambda: not skipped,  # what was left out has to be named on every run
    )


def without_target(
    fields: Mapping[str, Tally], target: Tally, sources: Mapping[str, Any]
) -> dict[str, Tally]:
    """Drop the target itself from a collection of several fields, unless the user named it.

    Where it stays, it gets back the rare phrases that a table has pruned, so that it equals itself.
    """
    if not fields:
        names = ", ".join(map(repr, sources))
        raise TermlabError(f"the reference {names} has no words; give it text or leave it out")
    kept = dict(fields)
    for name in (name for name, tally in fields.items() if _is_same_text(tally, target)):
        if name in sources or len(kept) == 1:
            kept[name] = target
        else:
            log.info("left out the field %s: it is the target itself", name)
            del kept[name]
    return kept


def _is_same_text(field: Tally, target: Tally) -> bool:
    """Pruning may have taken from a field's phrases, but never from its words.

    A few counts may differ, since a reference is streamed, and so keeps more short foreign lines.
    """
    if abs(field.size - target.size) > NEARLY * target.size:
        return False
    slack = np.where(is_among(target.keys, target.word_keys), 0, field.undercount)
    differs = np.abs(target.counts - field.counts_of(target.keys)) > slack
    return bool(differs.sum() <= NEARLY * len(differs))


def _content_key(sources: Mapping[str, Any], key: list[object]) -> list[object] | None:
    """Add the files' checksums to a cache key, unless some source is not on disk."""
    for name, source in sources.items():
        if not (files := list_files(source)):
            return None
        try:
            key += [name, [(file.name, _checksum(file)) for file in files]]
        except OSError:  # reading the text will name the file and the cause
            return None
    return key


def _checksum(path: Path) -> str:
    note_read(path)
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _name_of(path: Path) -> str:
    list_files(path)  # a missing path is an error even for a measure that reads no reference
    path = path.resolve()
    return path.name if path.is_dir() else Path(path.name.removesuffix(".gz")).stem
