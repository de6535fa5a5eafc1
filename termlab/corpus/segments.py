"""Pairs of segments that translate each other."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from termlab.corpus.cleaning import clean_line
from termlab.corpus.columns import (
    GLOSSARY,
    HEAD,
    SOURCE,
    TARGET,
    Record,
    columns_in,
    is_glossary,
    language_columns,
    named,
    prose_columns,
)
from termlab.corpus.detection import language_code, likeliest_language
from termlab.corpus.markup import without_tags
from termlab.corpus.memories import BILINGUAL, units_of
from termlab.corpus.rows import as_cell
from termlab.corpus.sources import File, PathLike, as_paths, files_under, reason_for
from termlab.corpus.tables import BAD_ROW, TABLES, tables_of
from termlab.errors import TermlabError

log = logging.getLogger(__name__)


class Segment(NamedTuple):
    source: str
    target: str
    origin: str
    """The file, and the number of the segment or row in it."""


def read_segments(
    paths: PathLike | Iterable[PathLike], source_lang: str, target_lang: str
) -> list[Segment]:
    """Read the translated segments of TMX and XLIFF files, and of tables with a pair in each row.

    The direction of a file does not matter. A file that gives no pair is logged and left out.
    """
    languages = language_code(source_lang), language_code(target_lang)
    if languages[0] == languages[1]:
        raise TermlabError(f"source and target are both {languages[0]}; give two languages")
    files: list[Path] = [file for path in as_paths(paths) for file in files_under(path)]
    problems: list[str] = []
    segments = [pair for path in files for pair in _read(File.at(path), languages, problems)]
    if not segments:
        raise TermlabError(f"no segment pairs in {problems[0] if problems else 'an empty folder'}")
    for problem in problems:
        log.warning("left out %s", problem)
    return segments


def _read(file: File, languages: tuple[str, str], problems: list[str]) -> list[Segment]:
    try:
        if file.suffix == ".zip":
            return [pair for part in file.members() for pair in _read(part, languages, problems)]
        if file.suffix not in (*BILINGUAL, *TABLES, ".txt"):
            raise TermlabError("not a TMX or XLIFF file, nor a table")
        read = _from_memory if file.suffix in BILINGUAL else _from_tables
        if pairs := [
            pair for pair in read(file, *languages, problems) if pair.source and pair.target
        ]:
            return pairs
        raise TermlabError("no segment is translated")
    except Exception as error:  # each format's library has errors of its own
        problems.append(f"{file.name}: {reason_for(error)}")
        return []


def _from_memory(file: File, source: str, target: str, problems: list[str]) -> Iterator[Segment]:
    units = list(units_of(file))
    found = {lang for unit in units for lang in unit.texts}
    missing = {source, target} - found
    if len(found) > 1 and len(missing) > ("" in found):
        stated = ", ".join(sorted(filter(None, found)))
        raise TermlabError(f"its languages are {stated}, not {source} and {target}")
    keys = ["" if lang in missing else lang for lang in (source, target)]
    if keys[0] != keys[1]:
        for texts, origin in units:
            yield Segment(texts.get(keys[0], ""), texts.get(keys[1], ""), origin)


def _from_tables(file: File, source: str, target: str, problems: list[str]) -> Iterator[Segment]:
    for name, numbered in tables_of(file):
        records = list(numbered)
        problems += (f"{name}:{number}: {BAD_ROW}" for number, record in records if not record)
        head = [record for _, record in records[:HEAD]]
        if is_glossary(columns_in(head)):
            raise TermlabError(GLOSSARY)
        columns = _pair_of_columns(head, source, target)
        if head and not columns:
            listed = ", ".join(map(repr, columns_in(head)))
            problems.append(f"{name}: its columns are {listed}; name two {source!r} and {target!r}")
            continue
        for number, record in records:
            cells = (as_cell(record.get(column)) for column in columns)
            first, second = map(clean_line, map(without_tags, cells))
            yield Segment(first, second, f"{name}:{number}")


def _pair_of_columns(records: list[Record], source: str, target: str) -> list[str]:
    """Find the columns by language, by the names "source" and "target", or by their text."""
    columns = columns_in(records)
    languages = language_columns(columns)
    if source in languages and target in languages:
        return [languages[source], languages[target]]
    if len(languages) > 1:
        return []
    choices = (
        named(columns, SOURCE)[-1:] + named(columns, TARGET)[-1:],
        prose_columns(records),
        columns,
    )
    pair = next((choice for choice in choices if len(choice) == 2), [])
    texts = [" ".join(as_cell(record.get(column)) for record in records) for column in pair]
    is_reversed = [*map(likeliest_language, texts)] == [target, source]
    return pair[::-1] if is_reversed else pair
