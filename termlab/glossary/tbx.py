"""TermBase eXchange (ISO 30042): the 2008 form that CAT tools read, and TBX-Basic version 3."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from termlab.errors import TermlabError
from termlab.glossary.entry import Entry, Glossary, as_text, remark

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
PARTS_OF_SPEECH = {"NOUN": "noun", "PROPN": "noun", "ADJ": "adjective", "VERB": "verb",
                   "ADV": "adverb"}  # fmt: skip


class Dialect(NamedTuple):
    root: str
    attributes: dict[str, str]
    concept: str
    language: str
    term: str


TBX_2008 = Dialect("martif", {"type": "TBX"}, "termEntry", "langSet", "tig")
TBX_3 = Dialect(
    "tbx",
    {"xmlns": "urn:iso:std:iso:30042:ed-2", "type": "TBX-Basic", "style": "dca"},
    "conceptEntry",
    "langSec",
    "termSec",
)


def write_tbx(glossary: Glossary, path: Path, dialect: Dialect = TBX_2008) -> None:
    """Write one concept for each entry. Figures and forms, which have no field, go into notes."""
    from lxml import etree

    if not glossary.entries:
        raise TermlabError("there are no terms to write, and a TBX file cannot be empty")
    root = etree.Element(dialect.root, {**dialect.attributes, XML_LANG: glossary.lang})
    about = _add(_add(_add(root, f"{dialect.root}Header"), "fileDesc"), "sourceDesc")
    _add(about, "p", glossary.signature or "termlab")
    body = _add(_add(root, "text"), "body")
    for number, entry in enumerate(glossary.entries, 1):
        _add_concept(_add(body, dialect.concept, id=f"c{number}"), entry, glossary, dialect)
    with path.open("wb") as file:
        root.getroottree().write(file, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def write_tbx3(glossary: Glossary, path: Path) -> None:
    write_tbx(glossary, path, TBX_3)


def _add_concept(concept: "Element", entry: Entry, glossary: Glossary, dialect: Dialect) -> None:
    def add_side(lang: str, term: str, example: str | None, note: str) -> "Element":
        section = _add(_add(concept, dialect.language, **{XML_LANG: lang}), dialect.term)
        _add(section, "term", term)
        if pos := entry.get("pos") if term is entry["term"] else None:
            _add(section, "termNote", PARTS_OF_SPEECH.get(pos, "other"), type="partOfSpeech")
        if example:
            context = _add(section, "descripGrp")
            _add(context, "descrip", example, type="context")
            if source := entry.get("source"):
                _add(context, "admin", source, type="source")
        if note:
            _add(section, "note", note)
        return section

    if note := remark(entry, ("score", "frequency", "documents", "note")):
        _add(concept, "note", note)
    add_side(glossary.lang, entry["term"], entry.get("example"), remark(entry, ["forms"]))
    if translation := entry.get("translation"):
        note = remark(entry, ("confidence", "inconsistent", "alternatives", "translation_forms"))
        add_side(glossary.target_lang or "und", translation, entry.get("example_translation"), note)


def _add(parent: "Element", tag: str, text: Any = None, **attributes: str) -> "Element":
    child = parent.makeelement(tag, attributes)
    child.text = as_text(text) or None
    parent.append(child)
    return child
