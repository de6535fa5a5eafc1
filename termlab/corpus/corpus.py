"""A corpus: documents in one language."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, Union

from termlab.corpus.detection import guess_language
from termlab.corpus.document import Document, Foreign, Options, Skipped
from termlab.corpus.language_filter import keep_language
from termlab.corpus.language_tags import language_code, language_name
from termlab.corpus.readers import read_source
from termlab.corpus.sources import warn_of
from termlab.errors import TermlabError
from termlab.files import PathLike, recording_reads

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

Source: TypeAlias = Union[PathLike, Iterable[PathLike | Document | dict], "pd.DataFrame"]
"""A path, a `Corpus`, a DataFrame, or a list of paths, texts or records."""


@dataclass(frozen=True, repr=False)
class Corpus:
    documents: list[Document]
    lang: str
    skipped: list[Skipped] = field(default_factory=list)
    """The files and documents that were left out, each with its reason."""
    files: frozenset[Path] = field(default=frozenset(), compare=False)
    """The files that it was read from, which no export may replace."""

    def __len__(self) -> int:
        return len(self.documents)

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)

    def __repr__(self) -> str:
        return f"<Corpus: {self.summary()}>"

    @cached_property
    def words(self) -> int:
        return sum(document.words for document in self.documents)

    @cached_property
    def code(self) -> frozenset[str]:
        """The strings that stand as inline code somewhere, such as "get_user()"."""
        return frozenset().union(*(document.code for document in self.documents))

    def summary(self) -> str:
        """Return one line, such as "60 documents, 9,120 words, English; 2 left out"."""
        sizes = (len(self), "document"), (self.words, "word")
        counted = ", ".join(f"{size:,} {unit}{'s' * (size != 1)}" for size, unit in sizes)
        passages = [one.source for one in self.skipped if isinstance(one, Foreign) and one.passages]
        others = [f"{rest:,}"] if (rest := len(self.skipped) - len(passages)) else []
        left_out = "".join(f"; {what} left out" for what in others + passages)
        return f"{counted}, {language_name(self.lang)}{left_out}"

    def fields(self) -> dict[str, "Corpus"]:
        """Split by domain. Documents without one are under the empty name."""
        groups: dict[str, list[Document]] = {}
        for document in self.documents:
            groups.setdefault(document.domain, []).append(document)
        return {name: Corpus(some, self.lang, files=self.files) for name, some in groups.items()}

    def to_frame(self) -> "pd.DataFrame":
        """Return one row per document. `duplicate_of` names the first with the same text."""
        import pandas as pd

        first: dict[str, int] = {}
        rows = []
        for number, document in enumerate(self.documents):
            original = first.setdefault(document.text, number)
            duplicate_of = self.documents[original].source if original < number else ""
            rows.append((document.source, document.domain, self.lang, document.words, duplicate_of))
        return pd.DataFrame(rows, columns=["source", "domain", "language", "words", "duplicate_of"])


def read_corpus(
    source: Source, *, lang: str | None = None, text_column: str | int | None = None
) -> Corpus:
    """Read files, folders, a list of texts or a DataFrame. `paths_in` tells paths from texts.

    Without `lang` the language is guessed. Unreadable files, and documents and passages in
    another language, are logged, left out and listed in `Corpus.skipped`.

    >>> read_corpus(["Die Grenze zwischen Irland und Nordirland bleibt offen."])
    <Corpus: 1 document, 8 words, German>
    """
    options = _options(lang, text_column)
    if isinstance(source, Corpus) and options.lang in (None, source.lang):
        return source
    skipped: list[Skipped] = []
    with recording_reads() as files:
        found = list(read_source(source, options, skipped))
    code = options.lang or guess_language([document.text for document in found])
    documents = list(_in_language(found, code, skipped, _name(source)))
    if not options.lang:
        log.info("the language seems to be %s; if not, set it with --lang", language_name(code))
    return Corpus(documents, code, skipped, frozenset(files).union(getattr(source, "files", ())))


def iter_documents(
    source: Source,
    *,
    lang: str | None = None,
    text_column: str | int | None = None,
    skipped: list[Skipped] | None = None,
) -> Iterator[Document]:
    """Yield the documents of `read_corpus` one by one, holding only a few at a time.

    A huge text file comes in pieces with the same source. The language is checked only if
    `lang` is given. At the end, what was left out is added to `skipped`.
    """
    options = _options(lang, text_column)._replace(in_pieces=True)
    if isinstance(source, Corpus) and options.lang in (None, source.lang):
        yield from source
        return
    left_out: list[Skipped] = []
    found = read_source(source, options, left_out)
    yield from _in_language(found, options.lang, left_out, _name(source))
    if skipped is not None:
        skipped += left_out


def _options(lang: str | None, text_column: str | int | None) -> Options:
    column = None if text_column is None else str(text_column)
    return Options(None if lang is None else language_code(lang), column)


def _in_language(
    documents: Iterable[Document], lang: str | None, skipped: list[Skipped], name: str
) -> Iterator[Document]:
    """Yield the text in the language, add the rest to `skipped`, and fail if none is left."""
    is_empty = True
    for document in keep_language(documents, lang, skipped, name) if lang else documents:
        is_empty = False
        yield document
    if is_empty:
        first = skipped[0] if skipped else Skipped(name, "it has no text")
        cause = first.reason if name.endswith(first.source) else first
        more = f" (and {len(skipped) - 1:,} more)" if len(skipped) > 1 else ""
        raise TermlabError(f"nothing to read in {name}: {cause}{more}")
    warn_of(skipped)


def _name(source: Source) -> str:
    if isinstance(source, list | tuple) and len(source) == 1 and isinstance(source[0], os.PathLike):
        source = source[0]
    return str(source) if isinstance(source, str | os.PathLike) else "the corpus"
