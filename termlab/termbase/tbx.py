"""TermBase eXchange (ISO 30042): the 2008 form that CAT tools read, and TBX-Basic version 3."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from termlab.corpus import find_language_code, language_code, local_name
from termlab.errors import TermlabError
from termlab.termbase.columns import to_number
from termlab.termbase.entry import Entry, Glossary, as_text, forms_in, remark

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
    def add_side(lang: str, term: str, pos: str | None, example: str | None, note: str) -> None:
        section = _add(_add(concept, dialect.language, **{XML_LANG: lang}), dialect.term)
        _add(section, "term", term)
        if pos:
            _add(section, "termNote", PARTS_OF_SPEECH.get(pos, "other"), type="partOfSpeech")
        if example:
            context = _add(section, "descripGrp")
            _add(context, "descrip", example, type="context")
            if source := entry.source:
                _add(context, "admin", source, type="source")
        if note:
            _add(section, "note", note)

    if note := remark(entry, ("score", "frequency", "documents", "note")):
        _add(concept, "note", note)
    forms = remark(entry, ["forms"])
    add_side(glossary.lang, entry["term"], entry.pos, entry.example, forms)
    if translation := entry.translation:
        note = remark(entry, ("confidence", "inconsistent", "alternatives", "translation_forms"))
        lang = _target_tag(glossary.target_lang)
        add_side(lang, translation, None, entry.example_translation, note)


def _target_tag(name: str | None) -> str:
    """Return a tag that a CAT tool can match with its project.

    >>> _target_tag("English"), _target_tag("pt_BR")
    ('en', 'pt-BR')
    """
    if not name:
        raise TermlabError("TBX needs the language of the translations; give it as target_lang")
    is_tag = re.fullmatch(r"[a-z]{2}([-_]\w{2,4})+", name, re.IGNORECASE)
    return name.replace("_", "-") if is_tag else language_code(name)


def _add(parent: "Element", tag: str, text: Any = None, **attributes: str) -> "Element":
    child = parent.makeelement(tag, attributes)
    child.text = as_text(text) or None
    parent.append(child)
    return child


def read_tbx(root: "Element", lang: str | None) -> Iterator[Entry]:
    """Yield the terms of one language, synonyms included; by default, of the file's own."""
    concepts = [_sides(concept) for concept in root.iter("{*}termEntry", "{*}conceptEntry")]
    languages = list(dict.fromkeys(code for sides in concepts for code in sides))
    if not languages:
        raise TermlabError("it is not a TBX termbase with terms in it")
    if lang is None or languages == [""]:
        own = _language_of(root)
        lang = own if own in languages else languages[0]
    if lang not in languages:
        raise TermlabError(f"it has no terms in {lang!r}, only in {', '.join(languages)}")
    for sides in concepts:
        others = (row.term for code, rows in sides.items() if code != lang for row in rows)
        translation = next(others, "")
        yield from (replace(row, translation=translation) for row in sides.get(lang, []))


def _language_of(element: "Element") -> str:
    tag = element.get(XML_LANG) or element.get("lang", "")
    return find_language_code(tag) or tag


def _sides(concept: "Element") -> dict[str, list[Entry]]:
    sides: dict[str, list[Entry]] = {}
    for side in concept.iter("{*}langSet", "{*}langSec"):
        rows = sides.setdefault(_language_of(side), [])
        rows.extend(map(_listed_term, side.iter("{*}tig", "{*}ntig", "{*}termSec")))
    return sides


def _listed_term(section: "Element") -> Entry:
    """In TermSuite's files `term` is an internal key, and the readable form is the pilot."""
    fields = {
        (field.get("type") or local_name(field)).lower(): "".join(field.itertext())
        for field in section.iter("{*}term", "{*}termNote", "{*}descrip", "{*}note")
    }
    specificity = (text for name, text in fields.items() if name.endswith("specificity"))
    return Entry(
        fields.get("termpilot") or fields.get("term", ""),
        tuple(forms_in(fields.get("note", ""))),
        score=to_number(next(specificity, fields.get("nboccurrences", "")).strip()),
    )
