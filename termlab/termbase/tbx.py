"""Termbases in XML: TBX (ISO 30042) of 2008, TBX-Basic version 3, and MultiTerm's export."""

import re
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from functools import cache, partial
from html import escape
from pathlib import Path

from termlab.corpus import XML_LANG, Element, find_language_tag, language_name, local_name
from termlab.errors import TermlabError
from termlab.termbase.concepts import UNNAMED_TARGET, Concept, Term, languages_in, new_ids, serves
from termlab.termbase.entry import as_text
from termlab.termbase.vocabulary import remark, remarks, store_field

CONCEPTS = ("{*}termEntry", "{*}conceptEntry", "{*}conceptGrp")
LANGUAGES = ("{*}langSet", "{*}langSec", "{*}languageGrp")
TERMS = ("{*}tig", "{*}ntig", "{*}termSec", "{*}termGrp")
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


class Dialect:
    """The markup of a format, with `%s` for what it holds."""

    def __init__(self, root: str, *levels: str, fields: dict[str, str]) -> None:
        self.root, self.is_tbx = root, root != "mtf"
        self.document, self.concept, self._language, self.term = levels
        self.fields: dict[str, Callable[[str], str]] = {
            role: partial(_field, *one.split("%s")) for role, one in fields.items()
        }
        self.language, self.categories = cache(self._named), cache(self._categories)

    def _named(self, lang: str) -> str:
        name = language_name(lang) if find_language_tag(lang) else lang
        spellings = (f'"{escape(one)}"'.replace("%", "%%") for one in (lang, lang.upper(), name))
        return self._language.format(*spellings)

    def _categories(self, pos: str, kind: str, status: str) -> str:
        status = "deprecated" if status == "forbidden" else status
        return (
            self.fields["pos"](PARTS_OF_SPEECH.get(pos, "other"))
            + self.fields["kind"](TERM_TYPES.get(kind, ""))
            + self.fields["status"](status and status + "Term-admn-sts" * self.is_tbx)
        )


def _field(start: str, end: str, text: str) -> str:
    """Return the text, escaped, between two tags, or nothing if there is no text."""
    if not text.isprintable():
        text = as_text(text)
    if "&" in text or "<" in text or ">" in text:
        text = escape(text, quote=False)
    return text and f"{start}{text}{end}"


def _tbx(root: str, attributes: str, concept: str, language: str, term: str) -> Dialect:
    header = "<fileDesc><sourceDesc><p>{about}</p></sourceDesc></fileDesc>"
    return Dialect(
        root,
        f'<{root} {attributes} xml:lang="{{lang}}">\n<{root}Header>{header}</{root}Header>\n'
        f"<text><body>\n%s</body></text>\n</{root}>\n",
        f'<{concept} id="%s">%s\n</{concept}>\n',
        f"\n  <{language} xml:lang={{0}}>%s</{language}>",
        f"<{term}><term>%s</term>%s</{term}>",
        fields={role: f'<{tag} type="{name}">%s</{tag}>' for role, (tag, name, _) in FIELDS.items()}
        | {"note": "<note>%s</note>"},
    )


TBX_3 = 'xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic" style="dca"'
DIALECTS = {
    "tbx": _tbx("martif", 'type="TBX"', "termEntry", "langSet", "tig"),
    "tbx3": _tbx("tbx", TBX_3, "conceptEntry", "langSec", "termSec"),
    "multiterm": Dialect(
        "mtf",
        "<mtf>\n%s</mtf>\n",
        "<conceptGrp><concept>%s</concept>%s\n</conceptGrp>\n",
        "\n  <languageGrp><language type={2} lang={1}/>%s</languageGrp>",
        "<termGrp><term>%s</term>%s</termGrp>",
        fields={
            role: f'<descripGrp><descrip type="{name}">%s</descrip></descripGrp>'
            for role, (_, _, name) in FIELDS.items()
        },
    ),
}


def read_xml(root: Element) -> list[Concept]:
    """Return the concepts of any dialect, each with the file's own language first."""
    if local_name(root) not in [one.root for one in DIALECTS.values()]:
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
        elif text := " ".join("".join(child.itertext()).split()):
            yield tag if tag in ("term", "note") else child.get("type", tag), text


def _labelled(side: Element) -> Element:
    """Return the element whose attributes name the language."""
    return next(side.iterchildren("language"), side)


def _language_of(side: Element) -> str:
    label = _labelled(side)
    name = label.get(XML_LANG) or label.get("lang") or (label is not side and label.get("type"))
    return (find_language_tag(name) or name) if name else ""


def format_of(root: Element) -> str:
    return next(name for name, dialect in DIALECTS.items() if dialect.root == local_name(root))


def write_xml(
    concepts: Sequence[Concept], path: Path, format: str, about: str, origin: "Element | None"
) -> None:
    """Write the concepts. If their `origin` has this format, all else in it stays as it is."""
    dialect, languages = DIALECTS[format], languages_in(concepts)
    if not concepts:
        raise TermlabError("there are no terms to write, and a termbase in XML cannot be empty")
    if origin is not None and format_of(origin) == format:
        _write_into(origin, concepts, path, dialect)
        return
    if "" in languages:
        raise TermlabError("the terms' language is not named; give it with --lang (lang=)")
    if UNNAMED_TARGET in languages:
        raise TermlabError("TBX needs the language of the translations; give it as target_lang")
    head, tail = dialect.document.split("%s")
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
        file.write(head.format(lang=escape(languages[0]), about=_field("", "", about or "termlab")))
        for concept, id in zip(concepts, _ids(concepts, dialect, set()), strict=True):
            file.write(_concept_xml(concept, id, dialect))
        file.write(tail)


def _ids(concepts: Sequence[Concept], dialect: Dialect, taken: set[str]) -> Iterator[str]:
    """Yield each concept's id, or a new one where the format cannot take it."""
    prefix, used = "c" * dialect.is_tbx, set()
    valid = re.compile(r"[^\W\d][\w.-]*" if prefix else r"\d+")
    own = [prefix + one.id if one.id.isdecimal() else one.id for one in concepts]
    fresh = new_ids(taken.union(own), prefix)
    for id in own:
        yield id if id and id not in used and valid.fullmatch(id) else next(fresh)
        used.add(id)


def _concept_xml(concept: Concept, id: str, dialect: Dialect) -> str:
    sides = {term.lang: "" for term in concept.terms}
    xml = ""
    if concept.definitions or concept.note or concept.fields:
        field, fields, definitions = dialect.fields, dict(concept.fields), concept.definitions
        xml = field["subject"](fields.pop("subject", ""))
        xml += field["definition"](
            " ".join(definitions[key] for key in definitions if key not in sides)
        )
        xml += field["note"](concept.note) + field["note"](remark(fields))
        sides = {lang: field["definition"](definitions.get(lang, "")) for lang in sides}
    for term in concept.terms:
        sides[term.lang] += _term_xml(term, dialect)
    for lang, side in sides.items():
        xml += dialect.language(lang) % side
    return dialect.concept % (id, xml)


def _term_xml(term: Term, dialect: Dialect) -> str:
    """Return a term's XML. Figures and forms, which have no field there, go into a note."""
    field = dialect.fields
    figures, others = remarks(term) if term.kind in TERM_TYPES else remarks(term, "kind")
    xml = dialect.categories(term.pos, term.kind, term.status) + field["example"](term.example)
    xml += field["source"](term.fields.get("source", ""))
    for note in term.note, figures, others:
        if note:
            xml += field["note"](note)
    return dialect.term % (_field("", "", term.text), xml)


def _write_into(origin: Element, concepts: Sequence[Concept], path: Path, dialect: Dialect) -> None:
    from lxml import etree

    tree = deepcopy(origin.getroottree())
    copies = dict(zip(origin.iter(*CONCEPTS), tree.iter(*CONCEPTS), strict=True))
    body = next(tree.iter("{*}body"), tree.getroot())
    labels = {_language_of(side): dict(_labelled(side).attrib) for side in origin.iter(*LANGUAGES)}
    namespace = f' xmlns="{body.nsmap[None]}"' if None in body.nsmap else ""
    taken = {*map(str, origin.xpath("//@id | //concept/text()"))}
    for concept, id in zip(concepts, _ids(concepts, dialect, taken), strict=True):
        old = copies.pop(concept.record, None) if etree.iselement(concept.record) else None
        added = None if old is None else concept.additions()
        if added and not (added.terms or added.definitions):
            continue
        xml = _concept_xml(added or concept, id, dialect)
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
