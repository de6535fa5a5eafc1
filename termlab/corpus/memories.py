"""Translation memories and bilingual files: TMX, XLIFF 1.2 and 2, and SDLXLIFF."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from termlab.corpus.cleaning import clean_line
from termlab.corpus.decoding import local_name, parse_xml
from termlab.corpus.detection import find_language_code
from termlab.corpus.document import Document, Options
from termlab.corpus.markup import without_tags
from termlab.corpus.sources import File
from termlab.errors import TermlabError

BILINGUAL = (".tmx", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
CODES = {"bpt", "ept", "it", "ph", "ut", "x"}
"""Inline elements that stand for the original file's markup."""
BREAK = re.compile(r"\b(br|lb|tab|par|line)\b|\\n", re.I)


class Unit(NamedTuple):
    texts: dict[str, str]
    """The text by language code, the source first. A language that is not stated is ""."""
    origin: str


def read_one_side(file: File, options: Options) -> Iterator[Document]:
    """Yield the side in the wanted language, or else the source side, with a segment per line."""
    units = list(units_of(file))
    if any(options.lang in unit.texts for unit in units):
        side = options.lang or ""
    else:
        sources = Counter(next(iter(unit.texts)) for unit in units if unit.texts)
        side = max(sources, key=sources.__getitem__, default="")
    yield Document("\n".join(filter(None, (unit.texts.get(side) for unit in units))), file.name)


def units_of(file: File) -> Iterator[Unit]:
    root = parse_xml(file.read())
    readers = {"tmx": _tmx, "xliff": _xliff_2 if "srcLang" in root.attrib else _xliff_1}
    if local_name(root) not in readers:
        raise TermlabError(f"neither TMX nor XLIFF, but <{local_name(root)}>")
    for number, sides in enumerate(readers[local_name(root)](root), 1):
        texts: dict[str, str] = {}
        for lang, element in sides:
            if element is not None:
                texts.setdefault(_code(lang), clean_line(without_tags(_text(element))))
        yield Unit(texts, f"{file.name}:{number}")


def _code(lang: str | None) -> str:
    return find_language_code(lang or "") or (lang or "").lower()


Sides = list[tuple[str | None, Any]]


def _tmx(root: Any) -> Iterator[Sides]:
    header = root.find("{*}header")
    source = _code(None if header is None else header.get("srclang"))
    for unit in root.iter("{*}tu"):
        sides = [
            (variant.get(XML_LANG) or variant.get("lang"), variant.find("{*}seg"))
            for variant in unit.iterfind("{*}tuv")
        ]
        yield sorted(sides, key=lambda side: _code(side[0]) != source)


def _xliff_1(root: Any) -> Iterator[Sides]:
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


def _segments(element: Any) -> dict[str, Any]:
    marks = [] if element is None else element.iterfind(".//{*}mrk[@mtype='seg']")
    return {mark.get("mid"): mark for mark in marks}


def _xliff_2(root: Any) -> Iterator[Sides]:
    for segment in filter(_is_for_translation, root.iter("{*}segment")):
        yield [
            (root.get("srcLang"), segment.find("{*}source")),
            (root.get("trgLang"), segment.find("{*}target")),
        ]


def _is_for_translation(element: Any) -> bool:
    """The nearest `translate` attribute holds."""
    stated = (each.get("translate") for each in (element, *element.iterancestors()))
    return next(filter(None, stated), "yes") != "no"


def _text(element: Any) -> str:
    """Return the text without inline tags. One that stands for a line break or tab is a space."""
    text = element.text or ""
    for child in element:
        if local_name(child) in CODES:
            text += " " * _parts_words(child, text)
        elif child.get("mtype") != "x-sdl-deleted":
            text += _text(child)
        text += child.tail or ""
    return text


def _parts_words(code: Any, before: str) -> bool:
    """Tell a break by what the code says of itself, or by a capital right after a word."""
    if BREAK.search(" ".join([code.text or "", *code.attrib.values()])):
        return True
    after_word = before[-1:].islower() or before.endswith((".", ":", "!", "?"))
    return local_name(code) in ("x", "ph") and after_word and (code.tail or "")[:1].isupper()
