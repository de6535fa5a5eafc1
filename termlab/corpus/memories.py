"""Translation memories and bilingual files: TMX, XLIFF, gettext PO, and tables of pairs."""

import logging
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, count
from pathlib import Path
from typing import Any, NamedTuple

from termlab.corpus.cleaning import clean_line
from termlab.corpus.decoding import (
    XML_LANG,
    Element,
    declared_encoding,
    decode,
    local_name,
    parse_xml,
)
from termlab.corpus.detection import guess_language
from termlab.corpus.document import Document, Options, Skipped
from termlab.corpus.language_tags import find_language_tag, language_code, language_tag
from termlab.corpus.markup import without_tags
from termlab.corpus.placeholders import GAP
from termlab.corpus.records import GLOSSARY, SOURCE, TARGET, is_glossary, prose_columns, text_tables
from termlab.corpus.sources import File, named_files, reading, reason_for
from termlab.corpus.tables import TABLES, cell
from termlab.errors import TermlabError
from termlab.files import PathLike, note_read

log = logging.getLogger(__name__)

GETTEXT = (".po", ".pot")
BILINGUAL = (".tmx", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", *GETTEXT)
UNSTATED = ("<source>", "<target>")
"""What stands for a language that the file does not name."""
MNEMONIC = re.compile(
    r"(?<!\S)[_~](?=[^\W_]+(?![\w/]))|(?<=^[A-ZÄÖÜÉ])_(?=[a-z])|(?<=^[A-Z][a-z])_|(?<=[a-z])~"
)
"""The shortcut key of a GTK or LibreOffice label."""
UNTRANSLATED = "no segment is translated"
CODES = {"bpt", "ept", "it", "ph", "ut", "x"}
"""Inline elements that stand for the original file's markup."""
BREAK = re.compile(r"\b(br|lb|tab|par|line)\b|\\n", re.I)


class Segment(NamedTuple):
    source: str
    target: str
    origin: str
    """Where a reader finds it again: the file, and the segment or row in it."""
    file: str = ""
    number: int = 0
    """From 1 in its file, untranslated segments included."""


class Unit(NamedTuple):
    texts: dict[str, str]
    """The text by language tag, the source first."""
    number: int
    origin: str

    def text(self, tag: str) -> str:
        """Return the text in this language, if possible in the same region."""
        alike = (text for own, text in self.texts.items() if _same_language(own, tag))
        return self.texts.get(tag) or next(alike, "")


Sides = Sequence[tuple[str | None, Any]]


def read_segments(
    paths: PathLike | Iterable[PathLike], source_lang: str, target_lang: str
) -> list[Segment]:
    """Read the translated segments of TMX, XLIFF and PO files, and of tables of pairs.

    The direction of a file does not matter. A file that gives no pair is logged and left out.
    """
    languages = language_tag(source_lang), language_tag(target_lang)
    if _same_language(*languages):
        raise TermlabError(f"source and target are both {languages[0][:2]}; give two languages")
    several = [paths] if isinstance(paths, str | os.PathLike) else paths
    files = named_files([Path(os.path.expanduser(path)) for path in several])
    skipped: list[Skipped] = []
    segments = []
    for path, file in files.items():
        segments += _segments_of(file, languages, skipped)
        if not (skipped and skipped[-1] == (file.name, GLOSSARY)):
            note_read(path)
    if not segments:
        raise TermlabError(f"no segment pairs in {skipped[0] if skipped else 'an empty folder'}")
    for problem in skipped:
        log.warning("left out %s", problem)
    return segments


def languages_of(path: PathLike) -> tuple[str, str] | None:
    """Return the tags of a bilingual file's source and target, or None for any other file."""
    with reading(path) as file:
        return _languages(_units(file, []) if file.suffix in (*BILINGUAL, *TABLES) else [])


def read_translations(
    paths: list[Path], into: str | None = None
) -> tuple[dict[tuple[str, str], list[Segment]], list[Path]]:
    """Return the segments of the bilingual files by their `languages_of`, and the other files.

    With `into`, a translation into another language is one of the others.
    """
    translations: dict[tuple[str, str], list[Segment]] = {}
    files, others = named_files(paths), []
    for path in paths:
        file, skipped = files[path], list[Skipped]()
        with reading(path):
            units = _units(file, skipped) if file.suffix in (*BILINGUAL, *TABLES) else []
            languages = _languages(units)
            if not languages or (into and not _same_language(language_tag(into), languages[1])):
                others.append(path)
                continue
            segments = _paired(units, languages, file)
        translations.setdefault(languages, []).extend(segments)
        for problem in skipped if segments else [Skipped(file.name, UNTRANSLATED)]:
            log.warning("left out %s", problem)
    return translations, others


def _languages(units: list[Unit]) -> tuple[str, str] | None:
    """Return the commonest pair of tags. A language that the file does not state is guessed."""
    pairs = Counter(tuple(unit.texts)[:2] for unit in units if len(unit.texts) > 1)
    if not pairs:
        return None
    source, target = (
        guess_language([unit.text(tag) for unit in units]) if tag in UNSTATED else tag
        for tag in pairs.most_common(1)[0][0]
    )
    return None if _same_language(source, target) else (source, target)


def read_one_side(file: File, options: Options) -> Iterator[Document | Skipped]:
    """Yield the side in the wanted language, or else the source side, with a segment per line."""
    skipped: list[Skipped] = []
    units = _units(file, skipped)
    tags = Counter(tag for unit in units for tag in unit.texts)
    sides = [tag for tag in tags if _same_language(tag, options.lang or "")]
    if not sides and options.lang and UNSTATED[1] in tags:
        found = [guess_language([unit.text(tag) for unit in units]) for tag in UNSTATED]
        sides = [UNSTATED[1]] if found[0] != options.lang == found[1] else []
    sources = Counter(next(iter(unit.texts)) for unit in units if unit.texts)
    side = sides[0] if sides else max(sources, key=sources.__getitem__, default="")
    yield Document("\n".join(filter(None, (unit.text(side) for unit in units))), file.name)
    yield from skipped


def _segments_of(file: File, languages: tuple[str, str], skipped: list[Skipped]) -> list[Segment]:
    try:
        if file.suffix == ".zip":
            parts = file.members().values()
            return [pair for part in parts for pair in _segments_of(part, languages, skipped)]
        if file.suffix not in (*BILINGUAL, *TABLES, ".txt"):
            raise TermlabError("not a TMX, XLIFF or PO file, nor a table")
        before = len(skipped)
        segments = _paired(_units(file, skipped), languages, file)
        if not segments and len(skipped) == before:
            raise TermlabError(UNTRANSLATED)
        return segments
    except Exception as error:  # each format's library has errors of its own
        skipped.append(Skipped(file.name, reason_for(error)))
        return []


def _paired(units: list[Unit], languages: tuple[str, str], file: File) -> list[Segment]:
    by_tags: dict[tuple[str, ...], list[Unit]] = {}
    for unit in units:
        by_tags.setdefault(tuple(tag for tag in UNSTATED if tag in unit.texts), []).append(unit)
    segments = []
    for some in by_tags.values():
        source, target = _choose_sides(some, languages)
        for unit in some:
            if all(pair := (unit.text(source), unit.text(target))):
                segments.append(Segment(*pair, unit.origin, file.name, unit.number))
    return sorted(segments, key=lambda segment: segment.number)


def _choose_sides(units: list[Unit], languages: tuple[str, str]) -> Sequence[str]:
    """Return the tags of the two languages. An unlabelled side stands for a missing one."""
    tags = {tag for unit in units for tag in unit.texts}
    missing = [lang for lang in languages if not any(_same_language(lang, tag) for tag in tags)]
    unstated = [tag for tag in UNSTATED if tag in tags]
    if len(missing) > len(unstated) and len(tags) > 1:
        stated = ", ".join(sorted({tag[:2] for tag in tags.difference(UNSTATED)}))
        raise TermlabError(f"its languages are {stated}, not {languages[0]} and {languages[1]}")
    if len(missing) == len(unstated) == 2:
        codes = list(map(language_code, languages))
        found = [guess_language([unit.text(tag) for unit in units], codes) for tag in UNSTATED]
        return UNSTATED[::-1] if found == codes[::-1] else UNSTATED
    return [unstated.pop() if lang in missing and unstated else lang for lang in languages]


def _same_language(tag: str, other: str) -> bool:
    first, second = ({"no": "nb"}.get(code := one.partition("-")[0], code) for one in (tag, other))
    return first == second


def _units(file: File, skipped: list[Skipped]) -> list[Unit]:
    read = _gettext if file.suffix in GETTEXT else _xml if file.suffix in BILINGUAL else _table
    units = []
    for number, origin, sides in read(file, skipped):
        texts: dict[str, str] = {}
        for at, (lang, text) in enumerate(sides):
            if text is not None:
                tag = find_language_tag(lang) or lang.lower() if lang else UNSTATED[at > 0]
                texts.setdefault(tag, clean_line(without_tags(text)))
        units.append(Unit(texts, number, origin or f"{file.name}:{number}"))
    return units


def _table(file: File, skipped: list[Skipped]) -> Iterator[tuple[int, str, Sides]]:
    """Find the columns by language, by the names "source" and "target", or as the only two."""
    numbers = count(1)
    for table in text_tables(file):
        if is_glossary(table):
            raise TermlabError(GLOSSARY)
        columns: dict[int, str] = table.languages()
        if len(columns) < 2:
            named = table.named(SOURCE)[-1:] + table.named(TARGET)[-1:]
            choices = named, prose_columns(table), range(table.width)
            columns = dict.fromkeys(next((two for two in choices if len(two) == 2), ()), "")
        if table.head and not columns:
            advice = "head two of them with their languages, such as 'en' and 'de'"
            skipped.append(Skipped(table.name, f"its columns are {table.list_columns()}; {advice}"))
            continue
        for at, row in table.rows:
            sides = [(tag, cell(row, column)) for column, tag in columns.items()]
            yield next(numbers), f"{table.name}:{at}", sides
        skipped += table.broken


def _gettext(file: File, skipped: list[Skipped]) -> Iterator[tuple[int, str, Sides]]:
    """Yield the entries. A plural is a second one with the same number; fuzzy is untranslated."""
    import polib

    def entries(text: str, line: int = 0) -> list:
        try:
            return polib.pofile(f"\n{text}", encoding="utf-8")
        except (OSError, ValueError):
            if line:
                skipped.append(Skipped(f"{file.name}:{line}", "broken PO entry"))
                return []
        blocks = text.split("\n\n")
        starts = accumulate((block.count("\n") + 2 for block in blocks), initial=1)
        return [entry for some in map(entries, blocks, starts) for entry in some]

    data = file.read()
    text = decode(data.decode(name).encode() if (name := declared_encoding(data)) else data)
    lang = (stated := re.search(r'"Language: *([\w-]+)', text)) and stated[1]
    current = (entry for entry in entries(text) if entry.msgid and not entry.obsolete)
    for number, entry in enumerate(current, 1):
        targets = [entry.msgstr_plural.get(0, entry.msgstr), entry.msgstr_plural.get(1, "")]
        for pair in zip([entry.msgid, entry.msgid_plural], targets, strict=True):
            source, target = (MNEMONIC.sub("", one) if len(one) < 60 else one for one in pair)
            if source and source != "translator-credits":
                yield number, "", [(None, source), (lang, "" if entry.fuzzy else target)]


def _xml(file: File, skipped: list[Skipped]) -> Iterator[tuple[int, str, Sides]]:
    errors: list[str] = []
    root = parse_xml(file.read(), errors)
    skipped += (Skipped(f"a part of {file.name}", error) for error in errors)
    readers = {"tmx": _tmx, "xliff": _xliff_2 if "srcLang" in root.attrib else _xliff_1}
    if local_name(root) not in readers:
        raise TermlabError(f"neither TMX nor XLIFF, but <{local_name(root)}>")
    for number, sides in enumerate(readers[local_name(root)](root), 1):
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


def _xliff_1(root: Element) -> Iterator[Sides]:
    for part in root.iter("{*}file"):
        languages = part.get("source-language"), part.get("target-language")
        for unit in filter(_is_for_translation, part.iter("{*}trans-unit")):
            target = unit.find("{*}target")
            sources, targets = _segments(unit.find("{*}seg-source")), _segments(target)
            if sources and (targets or target is None or not _text(target).strip()):
                pairs = [(source, targets.get(key)) for key, source in sources.items()]
            else:
                pairs = [(unit.find("{*}source"), target)]
            yield from (list(zip(languages, pair, strict=True)) for pair in pairs)


def _segments(element: Element) -> dict[str, Element]:
    marks = [] if element is None else element.iterfind(".//{*}mrk[@mtype='seg']")
    return {mark.get("mid"): mark for mark in marks}


def _xliff_2(root: Element) -> Iterator[Sides]:
    for segment in filter(_is_for_translation, root.iter("{*}segment")):
        yield [
            (root.get("srcLang"), segment.find("{*}source")),
            (root.get("trgLang"), segment.find("{*}target")),
        ]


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
