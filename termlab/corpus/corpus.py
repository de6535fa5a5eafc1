"""A corpus: documents in one language."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from termlab.corpus.document import Document


@dataclass(frozen=True)
class Corpus:
    documents: list[Document]
    lang: str


def iter_documents(source: Any) -> Iterator[Document]:
    """Yield documents one by one, without holding them."""
    if isinstance(source, Corpus):
        yield from source.documents
    elif isinstance(source, list):
        for item in source:
            yield from [Document(item)] if isinstance(item, str) else iter_documents(item)
    elif (path := Path(source)).is_dir():
        yield from iter_documents(sorted(path.iterdir()))
    elif ".jsonl" in path.suffixes:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as lines:
            for row in map(json.loads, lines):
                text = f"{row.get('title', '')}\n{row['text']}".strip()
                yield Document(text, f"{path.name}:{row.get('id')}", row.get("domain", ""))
    else:
        yield Document(path.read_text("utf-8"), path.name)


def read_corpus(source: Any, *, lang: str | None = None) -> Corpus:
    return Corpus(list(iter_documents(source)), lang or "en")
