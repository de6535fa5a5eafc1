"""The formats of translation memories: TMX, XLIFF, gettext PO, and tables of pairs."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, count
from typing import Any

from termlab.corpus.decoding import XML_LANG, Element, decode_declared, local_name
from termlab.corpus.placeholders import GAP
from termlab.corpus.records import SOURCE, TARGET, TITLE, is_glossary, prose_columns, text_tables
from termlab.corpus.sources import GLOSSARY, File
from termlab.corpus.tables import TABLES, Table, cell, languages_in
from termlab.errors import TermlabError

GETTEXT = (".po", ".pot")
BILINGUAL = (".tmx", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", *GETTEXT)
KEY = re.compile(r"\S*[\d_]\S*")
MNEMONIC = re.compile(
    r"(?<!\S)[_~](?=[^\W_]+(?![\w/]))|(?<=^[A-ZÄÖÜÉ])_(?=[a-z])|(?<=^[A-Z][a-z])_|(?<=[a-z])~"
)
"""The shortcut key of a GTK or LibreOffice label."""
CODES = {"bpt", "ept", "it", "ph", "ut", "x"}
"""Inline elements that stand for the original file's markup."""
BREAK = re.compile(r"\b(br|lb|tab|par|line)\b|\\n", re.I)

Sides = Sequence[tuple[str | None, Any]]
"""A unit's texts or elements, the source first, each with its language if the file states it."""
Units = Iterator[tuple[int, str, Sides]]
"""Each with its number, and its place if the number does not tell that."""


def read_units(file: File) -> Units:
    if file.suffix in BILINGUAL:
        return _gettext(file) if file.suffix in GETTEXT else _xml(file)
    if file.suffix in (*TABLES, ".txt"):
        return _table(file)
    raise TermlabError("not a TMX, XLIFF or PO file, nor a table")


def _table(file: File) -> Units:
    numbers = count(1)
    for table in text_tables(file):
        if is_glossary(table):
            raise TermlabError(GLOSSARY)
        if columns := _columns(table):
            for at, row in table.rows:
                sides = [(tag, cell(row, column)) for column, tag in columns.items()]
                yield next(numbers), f"{table.name}:{at}", sides
        elif table.head:
            advice = "head two of them with their languages, such as 'en' and 'de'"
            file.skip(table.name, f"its columns are {table.list_columns()}; {advice}")


def _columns(table: Table) -> dict[int, str]:
    """Find the sides by language, by the names "source" and "target", or as the only two texts."""
    if len(languages := languages_in(table.header)) > 1:
        return languages
    named = table.named(SOURCE)[-1:] + table.named(TARGET)[-1:]
    both = [at for at in (0, 1) if table.width == 2 and not _has_keys(table, at)]
    sides = next((two for two in (named, prose_columns(table.head), both) if len(two) == 2), [])
    is_document = any(at in sides for at in table.named([*TITLE, "id", "key", "domain"]))
    return {} if is_document else dict.fromkeys(sides, "")


def _has_keys(table: Table, column: int) -> bool:
    return all(KEY.fullmatch(text) for row in table.head if (text := cell(row, column)))


def _gettext(file: File) -> Units:
    """Yield the entries. A plural is a second one with the same number; fuzzy is untranslated."""
    import polib

    def entries(text: str, line: int = 0) -> list:
        try:
            return polib.pofile(f"\n{text}", encoding="utf-8")
        except (OSError, ValueError):
            if line:
                file.skip(f"{file.name}:{line}", "broken PO entry")
                return []
        blocks = text.split("\n\n")
        starts = accumulate((block.count("\n") + 2 for block in blocks), initial=1)
        return [entry for some in map(entries, blocks, starts) for entry in some]

    text = decode_declared(file.read())
    lang = (stated := re.search(r'"Language: *([\w-]+)', text)) and stated[1]
    current = (entry for entry in entries(text) if entry.msgid and not entry.obsolete)
    for number, entry in enumerate(current, 1):
        targets = [entry.msgstr_plural.get(0, entry.msgstr), entry.msgstr_plural.get(1, "")]
        for pair in zip([entry.msgid, entry.msgid_plural], targets, strict=True):
            source, target = (MNEMONIC.sub("", one) if len(one) < 60 else one for one in pair)
            if source and source != "translator-credits":
                yield number, "", [(None, source), (lang, "" if entry.fuzzy else target)]


def _xml(file: File) -> Units:
    root = file.xml()
    if not (read := {"tmx": _tmx, "xliff": _xliff}.get(local_name(root))):
        raise TermlabError(f"neither TMX nor XLIFF, but <{local_name(root)}>")
    for number, sides in enumerate(read(root), 1):
        yield number, "", [(lang, None if one is None else _text(one)) for lang, one in sides]


def _tmx(root: Element) -> Iterator[Sides]:
    header = root.find("{*}header")
    source = ("" if header is None else header.get("srclang", "")).lower()[:2]
    for unit in root.iter("{*}tu"):
        sides = [
            (variant.get(XML_LANG) or variant.get("lang"), variant.find("{*}seg"))
            for variant in unit.iterfind("{*}tuv")
        ]
        yield sorted(sides, key=lambda side: (side[0] or "").lower()[:2] != source)


def _xliff(root: Element) -> Iterator[Sides]:
    """Read version 1.2, in which Trados marks several segments in a unit, or version 2."""
    for part in root.iter("{*}file"):
        source_lang = part.get("source-language", root.get("srcLang"))
        target_lang = part.get("target-language", root.get("trgLang"))
        for unit in filter(_is_for_translation, part.iter("{*}trans-unit", "{*}segment")):
            target = unit.find("{*}target")
            sources, targets = _segments(unit.find("{*}seg-source")), _segments(target)
            if sources and (targets or target is None or not _text(target).strip()):
                pairs = [(source, targets.get(key)) for key, source in sources.items()]
            else:
                pairs = [(unit.find("{*}source"), target)]
            yield from ([(source_lang, one), (target_lang, other)] for one, other in pairs)


def _segments(element: Element) -> dict[str, Element]:
    marks = [] if element is None else element.iterfind(".//{*}mrk[@mtype='seg']")
    return {mark.get("mid"): mark for mark in marks}


def _is_for_translation(element: Element) -> bool:
    """Return False if the nearest `translate` attribute says no."""
    stated = (each.get("translate") for each in (element, *element.iterancestors()))
    return next(filter(None, stated), "yes") != "no"


def _text(element: Element) -> str:
    """Return the text without inline tags. Deleted text is left out."""
    text = element.text or ""
    for child in element:
        if local_name(child) in CODES:
            text += _stand_in(child, text)
        elif child.get("mtype") != "x-sdl-deleted" and child.get("{MQXliff}tctype") != "del":
            text += _text(child)
        text += child.tail or ""
    return text


def _stand_in(code: Element, before: str) -> str:
    """Return a space for a break, a placeholder for a code in a word's place, or else nothing."""
    after = code.tail or ""
    if BREAK.search(" ".join([code.text or "", *code.attrib.values()])):
        return " "
    if local_name(code) not in ("x", "ph") or not before:
        return ""
    if before[-1] == " " and after and not after[0].isalnum():
        return GAP
    return " " * ((before[-1].islower() or before[-1] in ".:!?") and after[:1].isupper())
