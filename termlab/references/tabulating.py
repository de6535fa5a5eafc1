"""Making a reference table from the user's own corpora."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import median_low
from typing import Any

from termlab.candidates import add_tallies
from termlab.corpus import Source, iter_documents, language_code, list_files, read_corpus
from termlab.errors import TermlabError
from termlab.files import recording_reads
from termlab.languages import get_language
from termlab.references.counting import tally_fields
from termlab.references.fields import name_sources
from termlab.references.table import Header, ReferenceTable, is_table

log = logging.getLogger(__name__)

MIN_PHRASE_COUNT = 2
DOCUMENTS_FOR_GUESS = 200
SMALL_FIELD_WORDS = 1000


def build_reference(
    source: Source | Mapping[str, Source],
    *,
    lang: str | None = None,
    credit: str = "",
    licence: str = "",
    cache: bool = True,
    client: Any = None,
) -> ReferenceTable:
    """Count a folder, in which each file or subfolder is a field, or any `reference=` of `extract`.

    A `domain` column also splits fields. The table keeps every word, and the phrases seen twice
    in all fields together. `client` is a Dask client that does the counting.

    >>> build_reference({"law": ["The court rules."], "art": ["The court painter."]}, lang="en")
    <ReferenceTable: 2 fields, 6 words, 5 distinct words and phrases, English>
    """
    path = Path(source).expanduser() if isinstance(source, str | Path) else None
    is_folder = path is not None and path.is_dir()
    sources = name_sources(_children(path) if path and is_folder else source)
    if any(map(is_table, sources.values())):
        raise TermlabError("a table is built from text; to use two, give each as a reference")
    language = get_language(language_code(lang) if lang else _guess_language(source, sources))
    if is_folder and len(sources) > 1:
        sources = {name: path for name, path in sources.items() if _has_text(path, language.code)}

    with recording_reads() as files:
        fields = tally_fields(sources, language, cache=cache, client=client)
    if not fields:
        raise TermlabError(f"the reference has no {language.name} words; give it some text")
    typical = median_low(tally.size for tally in fields.values())
    if is_folder and len(fields) > 1 and typical < SMALL_FIELD_WORDS:
        log.warning(
            "each file is a field, and half of them have at most %d words; "
            "files that belong to one field go into one subfolder",
            typical,
        )
    total = add_tallies(list(fields.values()))
    header = Header(
        language.code,
        {name: int(tally.size) for name, tally in fields.items()},
        MIN_PHRASE_COUNT,
        int(total.undercount),
        credit,
        licence,
    )
    kept = total.pruned(MIN_PHRASE_COUNT).keys
    table = ReferenceTable.of_tallies(header, [tally.only(kept) for tally in fields.values()])
    return replace(table, files=frozenset(files))


def _children(folder: Path) -> list[Path]:
    """Return the files and subfolders, but not a table that an earlier run left among them."""
    names = dict.fromkeys(file.relative_to(folder).parts[0] for file in list_files(folder))
    children = [folder / name for name in names if not is_table(folder / name)]
    if not children:
        raise TermlabError(f"nothing to read in {folder}; put a file or subfolder there per field")
    return children


def _has_text(path: Path, lang: str) -> bool:
    try:
        return any(iter_documents(path, lang=lang))
    except TermlabError as error:
        log.warning("left out %s: %s", path.name, error)
        return False


def _guess_language(source: Any, sources: dict[str, Any]) -> str:
    whole: Any = source if isinstance(source, str | Path) else next(iter(sources.values()), [])
    return read_corpus(list(islice(iter_documents(whole), DOCUMENTS_FOR_GUESS))).lang
