"""Choose a format, and write it whole or not at all."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from termlab.corpus import language_tag
from termlab.display import text_table
from termlab.errors import TermlabError, choose
from termlab.files import PathLike, written_whole
from termlab.termbase.concepts import UNNAMED_TARGET, Concept, languages_in
from termlab.termbase.conversion import concepts_of, pairs_of, rows_or_concepts
from termlab.termbase.entry import Entry, as_text, entry_columns, remarks, without_collection
from termlab.termbase.table_files import WRITERS, Sheet, write_csv
from termlab.termbase.table_reading import Origin
from termlab.termbase.table_writing import sheets_of
from termlab.termbase.tbx import DIALECTS, format_of, write_into, write_xml

log = logging.getLogger(__name__)


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    """Each stands for the first format that has it."""
    examples: bool = True
    """Whether it is worth finding each term's part of speech, example and source."""


FORMATS = {
    format.name: format
    for format in (
        Format("csv", (".csv",)),
        Format("tsv", (".tsv",)),
        Format("xlsx", (".xlsx",)),
        Format("jsonl", (".jsonl",), examples=False),
        Format("tbx", (".tbx",)),
        Format("tbx3", (".tbx",)),
        Format("multiterm", (".xml",)),
        Format("memoq", (".csv",)),
        Format("iate", (".csv",)),
        Format("omegat", (".txt", ".tab", ".utf8")),
        Format("deepl", (".tsv",), examples=False),
    )
}
BY_SUFFIX = {suffix: one for one in reversed(FORMATS.values()) for suffix in one.suffixes}
TERMINAL_COLUMNS = ("rank", "term", "translation", "confidence", "in_memory", "inconsistent",
                    "alternatives", "score", "frequency", "documents")  # fmt: skip
COMMENT_FIELDS = ("rank", "status", "definition", "kind", "long_form", "synonym_of", "pos", "forms",
                  "alternatives", "inconsistent", "example", "example_translation", "source",
                  "selected", "note")  # fmt: skip


def check_format(path: PathLike, format: str | None = None) -> Format:
    """Return the format of this name, or else the one that the file's suffix stands for.

    >>> check_format("Glossary.TBX").name
    'tbx'
    """
    path = Path(path).expanduser()
    if path.is_dir():
        raise TermlabError(f"{path} is a folder; name a file, such as {path / 'glossary.xlsx'}")
    if format:
        return choose(FORMATS, format.lower(), "format")
    if path.suffix.lower() not in BY_SUFFIX:
        suffixes = ", ".join(sorted(BY_SUFFIX))
        raise TermlabError(f"cannot tell the format of {path}; end it in {suffixes}")
    return BY_SUFFIX[path.suffix.lower()]


@without_collection()
def write_glossary(
    entries: Iterable[Entry],
    path: PathLike,
    *,
    lang: str,
    target_lang: str | None = None,
    format: str | None = None,
    signature: str = "",
    inputs: object = (),
) -> None:
    """Write rows in one of `FORMATS`, with as much of each as the format has room for."""
    name, entries = check_format(path, format).name, list(entries)
    target = language_tag(target_lang) if target_lang else UNNAMED_TARGET
    with written_whole(path, inputs) as draft:
        if name in ("omegat", "deepl"):
            _write_tabbed(entries, draft, name)
        elif write := WRITERS.get(f".{name}"):
            write([Sheet.of("Glossary", entry_columns(entries))], draft, signature)
        elif name in DIALECTS:
            write_xml(rows_or_concepts(entries, lang, target), draft, name, lang, signature)
        else:
            write_concepts(concepts_of(entries, lang, target), draft, name, Origin())


def write_concepts(concepts: Sequence[Concept], path: Path, format: str, origin: Origin) -> None:
    """Write concepts in one of `FORMATS`. A table keeps the layout of its origin, if it can."""
    if concepts and origin.root is not None and format == format_of(origin.root):
        write_into(origin.root, concepts, path)
    elif format in DIALECTS:
        write_xml(concepts, path, format, next(iter(languages_in(concepts)), ""))
    elif format in ("omegat", "deepl"):
        _write_tabbed(pairs_of(concepts), path, format)
    else:
        WRITERS.get(f".{format}", write_csv)(sheets_of(concepts, format, origin.layouts), path, "")


def _write_tabbed(entries: Sequence[Entry], path: Path, format: str) -> None:
    rows = _omegat_rows(entries) if format == "omegat" else _deepl_rows(entries)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines("\t".join(map(as_text, row)) + "\n" for row in rows)


def _omegat_rows(entries: Sequence[Entry]) -> Iterable[tuple[str, ...]]:
    """Yield source, target and comment. OmegaT skips a line that has only a source."""
    for row, fields in zip(entries, remarks(entries, COMMENT_FIELDS), strict=True):
        yield row.term, row.translation, "; ".join(fields).removeprefix("note: ") or "termlab"


def _deepl_rows(entries: Sequence[Entry]) -> Iterable[tuple[str, ...]]:
    """Return source and target. DeepL refuses an empty side and a repeated source."""
    pairs: dict[str, str] = {}
    for row in entries:
        term, translation = as_text(row.term).strip(), as_text(row.translations[:1]).strip()
        if term and translation and row.status != "forbidden":
            pairs.setdefault(term, translation)
    if not pairs:
        raise TermlabError("a DeepL glossary needs translations: use align, or another format")
    if left_out := len(entries) - len(pairs):
        log.warning("left out %d untranslated, repeated or forbidden terms", left_out)
    return pairs.items()


def format_table(entries: Iterable[Entry]) -> str:
    """Return the main columns, lined up for a terminal.

    >>> print(format_table([Entry("wind turbine", score=12.5)]))
    term          score
    wind turbine  12.50
    """
    entries = list(entries)
    keys = [key for key in entry_columns(entries) if key in TERMINAL_COLUMNS]
    return text_table([{key: _shown(entry, key) for key in keys} for entry in entries])


def _shown(entry: Entry, key: str) -> Any:
    value = entry[key]
    if type(value) in (int, float):
        return value
    return as_text(value if key == "in_memory" else value or None)
