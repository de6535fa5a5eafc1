"""Which fields the user's `reference=` stands for."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from termlab.corpus import Document, iter_documents


def name_sources(reference: Any) -> dict[str, Any]:
    """Name each part of a reference: a mapping has names, and a path lends its own."""
    if isinstance(reference, Mapping):
        return {str(name): source for name, source in reference.items()}
    several = isinstance(reference, list | tuple) and not all(map(_is_text, reference))
    named: dict[str, Any] = {}
    for number, source in enumerate(reference if several else [reference], 1):
        is_path = isinstance(source, str | Path)
        name = Path(source).resolve().name.partition(".")[0] if is_path else "reference"
        named[f"{name} {number}" if name in named else name] = source
    return named


def field_documents(name: str, source: Any) -> Iterator[Document]:
    """Yield a source's documents, each with its field as its domain."""
    for document in iter_documents(source):
        yield document if document.domain else document._replace(domain=name)


def _is_text(item: object) -> bool:
    return isinstance(item, str) and " " in item and not (len(item) < 250 and Path(item).exists())
