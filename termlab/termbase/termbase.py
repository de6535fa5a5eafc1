"""Termbases and term lists as users hold them."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from termlab.corpus import language_tag, paths_in
from termlab.errors import TermlabError, choose
from termlab.files import PathLike, recording_reads, written_whole
from termlab.termbase.concepts import Concept, languages_in
from termlab.termbase.conversion import NUMBERS, concepts_of, entries_of
from termlab.termbase.decisions import DecisionLog
from termlab.termbase.entry import Entry, TermList, without_collection
from termlab.termbase.merging import merge
from termlab.termbase.reading import is_review, read_concepts
from termlab.termbase.table_reading import Origin
from termlab.termbase.table_writing import new_sheet
from termlab.termbase.tbx import format_of
from termlab.termbase.unnamed_languages import tags_among, tags_for_unnamed, tags_of_side
from termlab.termbase.writing import check_format, write_concepts

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

Terms: TypeAlias = "PathLike | Termbase | TermList | pd.DataFrame | Iterable[str]"


@dataclass(repr=False)
class Termbase:
    """Concepts, in the order of their file."""

    concepts: list[Concept]
    name: str = "termbase"
    files: frozenset[Path] = field(default=frozenset(), compare=False)
    """Those that it was read from, which no export may replace."""
    origin: Origin = field(default_factory=Origin, compare=False)

    @property
    def languages(self) -> list[str]:
        """The terms' language tags, the source language first."""
        return languages_in(self.concepts)

    def merge(
        self, other: Terms, *, lang: str | None = None, target: str | None = None
    ) -> "Termbase":
        """Return this termbase with the concepts, terms and definitions that only the other has.

        Nothing of its own changes. `lang` and `target` are the other's languages, if it is a
        table that does not name them and they are not plain from its terms.
        """
        new = read_termbase(other, lang=lang, target=target)
        new = new._renamed(tags_among(new.concepts, self.languages))
        own = self
        if "" in self.languages and "" not in new.languages:
            lacking = [tag for tag in new.languages if tag not in self.languages]
            own = self._renamed(tags_for_unnamed(self.concepts, *lacking[:2]))
        return replace(own, concepts=merge(own.concepts, new.concepts), files=own.files | new.files)

    def export(self, path: PathLike, *, format: str | None = None) -> None:
        """Write the termbase. In the format that it came in, all else in its file stays too."""
        name, root = check_format(path, format).name, self.origin.root
        if name == "tbx" and not format and root is not None and format_of(root) == "tbx3":
            name = "tbx3"
        with written_whole(path, self) as draft:
            write_concepts(self.concepts, draft, name, self.origin)

    def to_frame(self) -> "pd.DataFrame":
        """Return a table with a column for each language, and further rows for synonyms."""
        import pandas as pd

        sheet = new_sheet(self.concepts)
        return pd.DataFrame(dict(zip(sheet.header, sheet.columns, strict=True)))

    def __iter__(self) -> Iterator[Concept]:
        return iter(self.concepts)

    def __len__(self) -> int:
        return len(self.concepts)

    def __repr__(self) -> str:
        languages = ", ".join(tag or "an unnamed language" for tag in self.languages)
        return f"<Termbase {self.name!r}, {len(self):,} concepts in {languages or 'no language'}>"

    def _renamed(self, tags: Mapping[str, str]) -> "Termbase":
        """Return the termbase with these language tags replaced."""
        if all(tags.get(tag, tag) == tag for tag in self.languages):
            return self
        origin = self.origin._replace(
            layouts=[layout.renamed(tags) for layout in self.origin.layouts]
        )
        return replace(self, concepts=[one.copy(tags) for one in self], origin=origin)


@without_collection()
def read_termbase(
    source: Terms,
    *,
    lang: str | None = None,
    target: str | None = None,
    column: str | int | None = None,
    header: bool | None = None,
) -> Termbase:
    """Read TBX, MultiTerm XML, a review, a table or anything else that `read_terms` reads.

    `lang` and `target` are the languages of terms and translations, where the file does not name
    them. `column` and `header` are as in `read_terms`.
    """
    if isinstance(source, TermList):
        concepts = concepts_of(source.rows, language_tag(lang) if lang else "")
        source = Termbase(concepts, source.name, source.files)
    termbase = _read(source, column, header)
    termbase = termbase._renamed(tags_for_unnamed(termbase.concepts, lang, target))
    for concept in termbase:
        if concept.record is not None and concept.as_read is None:
            concept.as_read = concept.copy({})
    fields = [one.fields for one in termbase] + [t.fields for one in termbase for t in one.terms]
    if unknown := {one["other status"] for one in fields if "other status" in one}:
        examples = ", ".join(map(repr, sorted(unknown)[:5]))
        log.warning("%s: terms with an unknown status (%s) are allowed", termbase.name, examples)
    return termbase


def _read(source: Terms, column: str | int | None, header: bool | None) -> Termbase:
    if isinstance(source, Termbase):
        return source
    with recording_reads() as files:
        concepts, origin = read_concepts(source, column, header)
    if files and not concepts:
        log.warning("%s has no terms in it", source)
    name = Path(source).stem if isinstance(source, str | os.PathLike) else "terms"
    return Termbase(concepts, name, frozenset(files), origin)


@without_collection()
def read_terms(
    source: Terms,
    *,
    lang: str | None = None,
    column: str | int | None = None,
    header: bool | None = None,
    numbers: str | None = None,
) -> TermList:
    """Read a gold list, known terms or another tool's ranking, best first.

    `lang` picks the side of a termbase. Where a table is ambiguous, `column` is the name or number
    of the terms' column, `header` says whether it has one, and `numbers` whether those beside the
    terms are a `score`, a `count` or a `rank`, of which the lowest is the best.

    >>> read_terms(["wind  turbine", "", "rotor"])
    <TermList 'terms', 2 terms: wind turbine, rotor>
    """
    if isinstance(source, TermList):
        return source
    if numbers is not None:
        choose(dict.fromkeys(NUMBERS), numbers, "meaning of numbers")
    termbase = _read(source, column, header)
    try:
        rows = entries_of(termbase.concepts, tags_of_side(termbase.concepts, lang), numbers)
    except TermlabError as error:
        where = source if isinstance(source, str | os.PathLike) else termbase.name
        raise TermlabError(f"cannot read {where}: {error}") from None
    judged = tuple(DecisionLog(str(source)).entries()) if is_review(source) else None
    return TermList(tuple(rows), termbase.name, judged, termbase.files)


def read_known(sources: "Terms | Iterable[Terms]", lang: str, **options: Any) -> TermList:
    """Return the terms of one list or of several, and the long forms of their abbreviations."""
    several: Any = [sources]
    if isinstance(sources, list | tuple) and (
        paths_in(sources) or not all(isinstance(one, str) for one in sources)
    ):
        several = [
            [one] if isinstance(one, str) and not paths_in([one]) else one for one in sources
        ]
    lists = [read_terms(one, lang=lang, numbers="score", **options) for one in several]
    rows = [row for one in lists for row in one.rows]
    rows += [Entry(row.long_form, (row.long_form,)) for row in rows if row.long_form]
    return TermList(tuple(rows), "known", files=frozenset().union(*(one.files for one in lists)))
