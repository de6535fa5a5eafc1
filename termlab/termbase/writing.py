"""Choose a format, and write it whole or not at all."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from termlab.corpus import language_tag
from termlab.errors import TermlabError, choose
from termlab.files import PathLike, written_whole
from termlab.termbase.concepts import UNNAMED_TARGET, Concept
from termlab.termbase.entry import Entry, entry_columns, without_collection
from termlab.termbase.flat import concepts_of, pairs_of
from termlab.termbase.glossaries import write_deepl, write_omegat
from termlab.termbase.grids import Origin
from termlab.termbase.sheets import iate_sheet, memoq_sheet, own_sheet, sheets_like
from termlab.termbase.spreadsheets import WRITERS, Sheet, write_csv
from termlab.termbase.tbx import DIALECTS, format_of, write_xml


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
GLOSSARIES = {"omegat": write_omegat, "deepl": write_deepl}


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
    if name not in GLOSSARIES and f".{name}" not in WRITERS:
        target = language_tag(target_lang) if target_lang else UNNAMED_TARGET
        concepts = concepts_of(entries, lang, target)
        write_concepts(concepts, path, name, Origin(), signature=signature, inputs=inputs)
        return
    with written_whole(path, inputs) as draft:
        if name in GLOSSARIES:
            GLOSSARIES[name](entries, draft)
        else:
            WRITERS[f".{name}"]([Sheet.of("Glossary", entry_columns(entries))], draft, signature)


def write_concepts(
    concepts: Sequence[Concept],
    path: PathLike,
    format: str | None,
    origin: Origin,
    *,
    signature: str = "",
    inputs: object = (),
) -> None:
    """Write concepts. Unless a format is named, they keep the dialect or layout of their origin."""
    name = check_format(path, format).name
    grids, root = origin
    if root is not None and not format and name in DIALECTS:
        is_same_kind = name == "multiterm" or format_of(root) != "multiterm"
        name = format_of(root) if is_same_kind else name
    with written_whole(path, inputs) as draft:
        if name in DIALECTS:
            write_xml(concepts, draft, name, signature, root)
        elif name in GLOSSARIES:
            GLOSSARIES[name](pairs_of(concepts), draft)
        elif name == "memoq":
            write_csv([memoq_sheet(concepts)], draft, signature)
        elif name == "iate":
            write_csv([iate_sheet(concepts)], draft, signature)
        else:
            grids = [
                grid for grid in grids if name == "xlsx" or any(one.role for one in grid.columns)
            ]
            fits = name == "xlsx" or (len(grids) == 1 and name != "jsonl")
            keeps_layout = fits and any(grid.has_header for grid in grids)
            sheets = sheets_like(grids, concepts) if keeps_layout else [own_sheet(concepts)]
            if name == "csv" and grids and grids[0].delimiter in (";", "|"):
                write_csv([sheets[0]._replace(delimiter=grids[0].delimiter)], draft, signature)
            else:
                WRITERS[f".{name}"](sheets, draft, signature)
