"""Choose a glossary format, and write it whole or not at all."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from termlab.errors import TermlabError, choose
from termlab.files import written_whole
from termlab.termbase import tables, tbx
from termlab.termbase.entry import Entry, Glossary


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    write: Callable[[Glossary, Path], None]
    examples: bool = True
    """Whether it is worth finding each term's part of speech, example and source."""


FORMATS = {
    format.name: format
    for format in (
        Format("csv", (".csv",), tables.table_writer(".csv")),
        Format("tsv", (".tsv",), tables.table_writer(".tsv")),
        Format("xlsx", (".xlsx",), tables.table_writer(".xlsx")),
        Format("jsonl", (".jsonl",), tables.table_writer(".jsonl"), examples=False),
        Format("tbx", (".tbx",), tbx.write_tbx),
        Format("tbx3", (), tbx.write_tbx3),
        Format("omegat", (".txt", ".tab", ".utf8"), tables.write_omegat),
        Format("deepl", (), tables.write_deepl, examples=False),
    )
}
BY_SUFFIX = {suffix: format for format in FORMATS.values() for suffix in format.suffixes}


def check_format(path: str | Path, format: str | None = None) -> Format:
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
        raise TermlabError(f"cannot tell the format of {path}; end it in {', '.join(BY_SUFFIX)}")
    return BY_SUFFIX[path.suffix.lower()]


def write_glossary(
    entries: Iterable[Entry],
    path: str | Path,
    *,
    lang: str,
    target_lang: str | None = None,
    format: str | None = None,
    signature: str = "",
    inputs: object = (),
) -> None:
    """Write the entries in one of `FORMATS`, with as much of each as the format has room for."""
    write = check_format(path, format).write
    with written_whole(path, inputs) as draft:
        write(Glossary(list(entries), lang, target_lang, signature), draft)
