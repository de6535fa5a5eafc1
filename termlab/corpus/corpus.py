"""A corpus: documents in one language."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from termlab.corpus.detection import guess_language, language_code, language_name, language_of
from termlab.corpus.document import Document, Options, Skipped
from termlab.corpus.readers import read_source
from termlab.errors import TermlabError

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

MAX_WARNINGS = 10


@dataclass(frozen=True, repr=False)
class Corpus:
    documents: list[Document]
    lang: str
    skipped: list[Skipped] = field(default_factory=list)
    """The files and documents that were left out, each with its reason."""

    def __len__(self) -> int:
        return len(self.documents)

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)

    def __repr__(self) -> str:
        return f"<Corpus: {self.summary()}>"

    @cached_property
    def words(self) -> int:
        return sum(document.words for document in self.documents)

    def summary(self) -> str:
        """Return one line, such as "60 documents, 9,120 words, English; 2 left out"."""
        sizes = (len(self), "document"), (self.words, "word")
        counted = ", ".join(f"{size:,} {unit}{'s' * (size != 1)}" for size, unit in sizes)
        left_out = f"; {len(self.skipped):,} left out" if self.skipped else ""
        return f"{counted}, {language_name(self.lang)}{left_out}"

    def fields(self) -> dict[str, "Corpus"]:
        """Split by domain. Documents without one are under the empty name."""
        groups: dict[str, list[Document]] = {}
        for document in self.documents:
            groups.setdefault(document.domain, []).append(document)
        return {domain: Corpus(documents, self.lang) for domain, documents in groups.items()}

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


def read_corpus(source: Any, *, lang: str | None = None, text_column: str | None = None) -> Corpus:
    """Read files, folders, a list of texts or a DataFrame. A string on its own is always a path.

    Without `lang` the language is guessed. Unreadable files and documents in another language
    are logged, left out and listed in `Corpus.skipped`.

    >>> read_corpus(["Die Grenze zwischen Irland und Nordirland bleibt offen."])
    <Corpus: 1 document, 8 words, German>
    """
    options = _options(lang, text_column)
    if isinstance(source, Corpus) and options.lang in (None, source.lang):
        return source
    found = list(read_source(source, options))
    code = options.lang or guess_language([i.text for i in found if isinstance(i, Document)])
    skipped: list[Skipped] = []
    documents = list(_usable(found, code, skipped, source, is_guess=not options.lang))
    if not options.lang:
        log.info("the language seems to be %s; if not, set it with --lang", language_name(code))
    return Corpus(documents, code, skipped)


def iter_documents(
    source: Any,
    *,
    lang: str | None = None,
    text_column: str | None = None,
    skipped: list[Skipped] | None = None,
) -> Iterator[Document]:
    """Yield the documents of `read_corpus` one by one, without holding them.

    A huge text file comes in pieces with the same source. The language is checked only if
    `lang` is given. At the end, what was left out is added to `skipped`.
    """
    options = _options(lang, text_column)._replace(in_pieces=True)
    if isinstance(source, Corpus) and options.lang in (None, source.lang):
        return iter(source)
    report = [] if skipped is None else skipped
    return _usable(read_source(source, options), options.lang, report, source)


def _options(lang: str | None, text_column: str | None) -> Options:
    column = None if text_column is None else str(text_column)
    return Options(None if lang is None else language_code(lang), column)


def _usable(
    found: Iterable[Document | Skipped],
    lang: str | None,
    report: list[Skipped],
    source: Any,
    *,
    is_guess: bool = False,
) -> Iterator[Document]:
    """Yield the documents in the language, add the rest to `report`, and fail if none is left."""
    skipped: list[Skipped] = []
    has_documents = False
    doubtful = None if is_guess else ""  # the text so far, until some is surely in the language
    for item in found:
        if lang and isinstance(item, Document):
            code = language_of(item.text, lang)
            doubtful = None if code == lang else doubtful
            if doubtful is not None and len(doubtful) < 100_000:
                doubtful += item.text[:3000] + "\n"
            if code and code != lang:
                item = Skipped(item.source, _mismatch(code, lang))
        if isinstance(item, Skipped):
            skipped.append(item)
        else:
            has_documents = True
            yield item
    if lang and doubtful and (code := language_of(doubtful, lang)) and code != lang:
        advice = f"set the language to {code}, or leave it out to have it guessed"
        raise TermlabError(f"{_name(source)} is {_mismatch(code, lang)}; {advice}")
    if not has_documents:
        raise TermlabError(_why_empty(_name(source), skipped))
    report += skipped
    _warn(skipped)


def _mismatch(found: str, wanted: str) -> str:
    return f"in {language_name(found)}, not {language_name(wanted)}"


def _warn(skipped: list[Skipped]) -> None:
    for item in skipped[:MAX_WARNINGS]:
        log.warning("left out %s", item)
    if len(skipped) > MAX_WARNINGS:
        log.warning("left out %d more; Corpus.skipped lists all", len(skipped) - MAX_WARNINGS)


def _why_empty(name: str, skipped: list[Skipped]) -> str:
    if not skipped:
        return f"nothing to read in {name}: it has no text"
    cause = skipped[0].reason if name.endswith(skipped[0].source) else skipped[0]
    more = f" (and {len(skipped) - 1:,} more)" if len(skipped) > 1 else ""
    return f"nothing to read in {name}: {cause}{more}"


def _name(source: Any) -> str:
    if isinstance(source, list | tuple) and len(source) == 1 and isinstance(source[0], os.PathLike):
        source = source[0]
    return str(source) if isinstance(source, str | os.PathLike) else "the corpus"
