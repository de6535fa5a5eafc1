"""Termbases in XML: TBX (ISO 30042) of 2008, TBX-Basic version 3, and MultiTerm's export."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from functools import cache
from html import escape
from pathlib import Path

from termlab.corpus import XML_LANG, Element, find_language_tag, language_name, local_name
from termlab.errors import TermlabError
from termlab.termbase.concepts import UNNAMED_TARGET, Concept, Term, languages_in, new_ids, serves
from termlab.termbase.conversion import ROW_FIGURES
from termlab.termbase.entry import Entry, as_text, remarks
from termlab.termbase.field_names import joined, remark, store_field

DIALECTS = {
    "tbx": ("martif", "termEntry", "langSet", "tig"),
    "tbx3": ("tbx", "conceptEntry", "langSec", "termSec"),
    "multiterm": ("mtf", "conceptGrp", "languageGrp", "termGrp"),
}
"""The tags of the root, a concept, a language and a term."""
CONCEPTS, LANGUAGES, TERMS = ([f"{{*}}{one[at]}" for one in DIALECTS.values()] for at in (1, 2, 3))
TERMS.append("{*}ntig")
TBX_3 = 'xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic" style="dca"'
NOT_FIELDS = {tag[3:] for tag in LANGUAGES} | {"tig", "ntig", "termSec", "concept", "language",
                                                "transacGrp", "termCompList", "system"}  # fmt: skip
PARTS_OF_SPEECH = {"": "", "NOUN": "noun", "PROPN": "noun", "ADJ": "adjective", "VERB": "verb",
                   "ADV": "adverb"}  # fmt: skip
TERM_TYPES = {"term": "fullForm", "abbreviation": "abbreviation"}
FIELDS = {
    "subject": ("descrip", "subjectField", "Subject"),
    "definition": ("descrip", "definition", "Definition"),
    "pos": ("termNote", "partOfSpeech", "Part of speech"),
    "kind": ("termNote", "termType", "Term type"),
    "status": ("termNote", "administrativeStatus", "Status"),
    "example": ("descrip", "context", "Context"),
    "source": ("admin", "source", "Source"),
    "note": ("note", "", "Note"),
}
"""The element and its type in TBX, and the field's name in MultiTerm."""
MODULES = {"min": ("partOfSpeech", "administrativeStatus", "subjectField"),
           "basic": ("definition", "context", "termType", "source")}  # fmt: skip


def read_xml(root: Element) -> list[Concept]:
    """Return the concepts of any dialect, each with the file's own language first."""
    if not format_of(root):
        raise TermlabError("it is not a TBX termbase or a MultiTerm export")
    source = _language_of(root)
    concepts = [_read_concept(element, source) for element in root.iter(*CONCEPTS)]
    return [concept for concept in concepts if concept.terms]


def _read_concept(element: Element, source: str) -> Concept:
    concept = Concept([], id=element.get("id") or element.findtext("concept", ""), record=element)
    for side in element.iterchildren(*LANGUAGES):
        lang, terms = _language_of(side), []
        for section in side.iterchildren(*TERMS):
            fields = list(_fields(section))
            names = dict(fields)
            # In TermSuite's files, `term` is an internal key.
            if text := names.get("termPilot") or names.get("term"):
                terms.append(Term(text, lang))
                for name, value in fields:
                    if name not in ("term", "termPilot"):
                        store_field(concept, terms[-1:], name, value, lang)
        for name, value in _fields(side, "termGrp") if terms else ():
            store_field(concept, terms, name, value, lang)
        concept.terms += terms
    concept.terms.sort(key=lambda term: not serves(term.lang, source))
    for name, value in _fields(element) if concept.terms else ():
        store_field(concept, concept.terms, name, value, own=False)
    return concept


def _fields(element: Element, without: str = "") -> Iterator[tuple[str, str]]:
    """Yield the name and text of each field at this level."""
    for child in element.iterchildren("{*}*"):
        if (tag := local_name(child)) in NOT_FIELDS or tag == without:
            continue
        if tag.endswith("Grp"):
            yield from _fields(child)
        elif text := " ".join(_text_of(child).split()):
            yield tag if tag in ("term", "note") else child.get("type", tag), text


def _text_of(element: Element) -> str:
    return "".join(element.itertext()) if len(element) else element.text or ""


def _labelled(side: Element) -> Element:
    """Return the element whose attributes name the language."""
    return next(side.iterchildren("language"), side)


def _language_of(side: Element) -> str:
    label = _labelled(side)
    name = label.get(XML_LANG) or label.get("lang") or (label is not side and label.get("type"))
    return (find_language_tag(name) or name) if name else ""


def format_of(root: Element) -> str:
    return next((name for name, tags in DIALECTS.items() if tags[0] == local_name(root)), "")


def write_xml(
    items: Sequence[Concept | Entry], path: Path, format: str, lang: str, about: str = ""
) -> None:
    """Write concepts. An entry stands for a concept with only that term, in the first language."""
    markup, concepts = _Markup(format), [one for one in items if isinstance(one, Concept)]
    if not items:
        raise TermlabError("there are no terms to write, and a termbase in XML cannot be empty")
    if "" in (languages := [lang, *languages_in(concepts)]):
        raise TermlabError("the terms' language is not named; give it with --lang (lang=)")
    if UNNAMED_TARGET in languages:
        raise TermlabError("TBX needs the language of the translations; give it as target_lang")
    rows = markup.rows([one for one in items if isinstance(one, Entry)], lang)
    contents = (next(rows) if isinstance(one, Entry) else markup.concept(one) for one in items)
    ids = markup.ids([getattr(one, "id", "") for one in items])
    head, tail = markup.frame(lang, about or "termlab")
    with path.open("w", buffering=1 << 20, encoding="utf-8", newline="\n") as file:
        file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{head}')
        file.writelines(map(markup.with_id, ids, contents))
        file.write(tail)


class _Markup:
    """Makes the XML of one dialect as text, which is several times as fast as making elements."""

    def __init__(self, format: str) -> None:
        self.is_tbx = format != "multiterm"
        self.root_tag, self.concept_tag, self.language_tag, self.term_tag = DIALECTS[format]
        self.language, self.categories = cache(self._language), cache(self._categories)
        self.example = cache(self._example)

    def frame(self, lang: str, about: str) -> tuple[str, str]:
        """Return what stands before the concepts and after them."""
        if not self.is_tbx:
            return "<mtf>\n", "</mtf>\n"
        root, attributes = self.root_tag, TBX_3 if self.root_tag == "tbx" else 'type="TBX"'
        return (
            f'<{root} {attributes} xml:lang="{escape(lang)}">\n<{root}Header><fileDesc><sourceDesc>'
            f"<p>{_escaped(about)}</p></sourceDesc></fileDesc></{root}Header>\n<text><body>\n",
            f"</body></text>\n</{root}>\n",
        )

    def ids(self, wanted: list[str], taken: Iterable[str] = ()) -> Iterator[str]:
        """Yield each concept's id, or a new one where the format cannot take it."""
        prefix, used = "c" * self.is_tbx, set()
        valid = re.compile(r"[^\W\d][\w.-]*" if prefix else r"\d+")
        wanted = [prefix + id if id.isdecimal() else id for id in wanted]
        fresh = new_ids({*taken, *wanted}, prefix)
        for id in wanted:
            yield id if id and id not in used and valid.fullmatch(id) else next(fresh)
            used.add(id)

    def with_id(self, id: str, content: str) -> str:
        if self.is_tbx:
            return f'<{self.concept_tag} id="{id}">{content}\n</{self.concept_tag}>\n'
        return f"<conceptGrp><concept>{id}</concept>{content}\n</conceptGrp>\n"

    def concept(self, concept: Concept) -> str:
        sides = dict.fromkeys(concept.languages, "")
        for term in concept.terms:
            others = self.field("note", remark(term.fields))
            sides[term.lang] += self.term(term.text, term, remark(term.figures), others)
        fields, definitions = dict(concept.fields), concept.definitions
        general = " ".join(text for lang, text in definitions.items() if lang not in sides)
        xml = self.field("subject", fields.pop("subject", "")) + self.field("definition", general)
        xml += self.field("note", concept.note) + self.field("note", remark(fields))
        for lang, side in sides.items():
            definition = self.field("definition", definitions.get(lang, ""))
            xml += f"{self.language(lang)}{definition}{side}</{self.language_tag}>"
        return xml

    def rows(self, rows: Sequence[Entry], lang: str) -> Iterator[str]:
        """Yield what `concept` would for each row's concept, in half the time."""
        start, end = self.language(lang), f"</{self.language_tag}>"
        for row, figures in zip(rows, map("; ".join, remarks(rows, ROW_FIGURES)), strict=True):
            definition = row.definition and self.field("definition", row.definition)
            yield f"{definition}{start}{self.term(row.term, row, figures)}{end}"

    def term(self, text: str, term: Term | Entry, figures: str, others: str = "") -> str:
        """Return a term's XML. Figures and forms, which have no field there, go into a note."""
        if term.kind and term.kind not in TERM_TYPES:
            figures = joined(figures, f"kind: {term.kind}")
        return (
            f"<{self.term_tag}><term>{_escaped(text)}</term>"
            f"{self.categories(term.pos, term.kind, term.status)}"
            f"{self.example(term.example, term.source)}"
            f"{term.note and self.field('note', term.note)}{self.field('note', figures)}"
            f"{others}</{self.term_tag}>"
        )

    def field(self, role: str, text: str) -> str:
        if not (text := _escaped(text)):
            return ""
        tag, tbx_name, name = FIELDS[role]
        if not self.is_tbx:
            return f'<descripGrp><descrip type="{name}">{text}</descrip></descripGrp>'
        return f'<{tag} type="{tbx_name}">{text}</{tag}>' if tbx_name else f"<note>{text}</note>"

    def _language(self, lang: str) -> str:
        if self.is_tbx:
            return f'\n  <{self.language_tag} xml:lang="{escape(lang)}">'
        name = language_name(lang) if find_language_tag(lang) else lang
        return f'\n  <languageGrp><language type="{escape(name)}" lang="{escape(lang.upper())}"/>'

    def _categories(self, pos: str, kind: str, status: str) -> str:
        status = "deprecated" if status == "forbidden" else status
        return (
            self.field("pos", PARTS_OF_SPEECH.get(pos, "other"))
            + self.field("kind", TERM_TYPES.get(kind, ""))
            + self.field("status", status and status + "Term-admn-sts" * self.is_tbx)
        )

    def _example(self, sentence: str, source: str) -> str:
        return self.field("example", sentence) + self.field("source", source)


def _escaped(text: str) -> str:
    text = text if text.isprintable() else as_text(text)
    return escape(text, quote=False) if "&" in text or "<" in text or ">" in text else text


def write_into(origin: Element, concepts: Sequence[Concept], path: Path) -> None:
    """Write the file that the concepts were read from, with only what has changed in them."""
    from lxml import etree

    tree, markup = deepcopy(origin.getroottree()), _Markup(format_of(origin))
    copies = dict(zip(origin.iter(*CONCEPTS), tree.iter(*CONCEPTS), strict=True))
    body = next(tree.iter("{*}body"), tree.getroot())
    labels = {_language_of(side): dict(_labelled(side).attrib) for side in origin.iter(*LANGUAGES)}
    namespace = f' xmlns="{body.nsmap[None]}"' if None in body.nsmap else ""
    taken = {*map(str, origin.xpath("//@id | //concept/text()"))}
    for concept, id in zip(concepts, markup.ids([one.id for one in concepts], taken), strict=True):
        old = copies.pop(concept.record, None) if etree.iselement(concept.record) else None
        added = None if old is None else concept.additions()
        if added and not (added.terms or added.definitions):
            continue
        xml = markup.with_id(id, markup.concept(added or concept))
        (new,) = etree.fromstring(f"<a{namespace}>{xml}</a>")
        for side in new.iter(*LANGUAGES):  # name each language as the file does
            label = labels.get(_language_of(side), {})
            _labelled(side).attrib.update({key: label[key] for key in label.keys() - {"id"}})
        if origin.get("style") == "dct":
            _as_tags(new)
        if old is None:
            body.append(new)
        elif added:
            _graft(new, old)
        else:
            old.getparent().replace(old, new)
    for removed in copies.values():
        if _read_concept(removed, "").terms:
            removed.getparent().remove(removed)
    with path.open("wb") as file:
        tree.write(file, encoding="UTF-8", xml_declaration=True)


def _graft(new: Element, old: Element) -> None:
    """Move the terms and definitions of a new concept or language into the file's own."""
    sides = {_language_of(side): side for side in old.iterchildren(*LANGUAGES)}
    first_part = next(old.iterchildren(*LANGUAGES, *TERMS), None)
    parts = list(new.iterchildren(*LANGUAGES, *TERMS))
    for child in list(new):
        if child in parts and (side := sides.get(_language_of(child))) is not None:
            _graft(child, side)
        elif child in parts or first_part is None:
            old.append(child)
        elif local_name(child) not in NOT_FIELDS:
            first_part.addprevious(child)


def _as_tags(concept: Element) -> None:
    """Turn to the DCT style, in which a field's type is its tag."""
    for module, names in MODULES.items():
        for element in concept.iter():
            if element.get("type") in names:
                element.tag = f"{{http://www.tbxinfo.net/ns/{module}}}{element.attrib.pop('type')}"
