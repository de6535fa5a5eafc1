"""Word and PowerPoint files, as they read with all tracked changes accepted."""

from collections.abc import Iterator
from typing import Any

from termlab.corpus.cleaning import clean_paragraphs
from termlab.corpus.decoding import local_name, parse_xml
from termlab.corpus.document import Document, Options
from termlab.corpus.sources import File

CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# A fallback repeats a text box for old versions of Word. A field is a slide's number or date.
NOT_TEXT = ("del", "moveFrom", "Fallback", "pPr", "oMath", "fld", "rt")
SLIDE_FURNITURE = ".//p:sp[p:nvSpPr//p:ph[@type='ftr' or @type='hdr' or @type='dt']]"


def read_docx(file: File, options: Options) -> Iterator[Document]:
    """Read the body with its tables and text boxes, then the notes; no headers or comments."""
    import docx

    document = docx.Document(file.package().fp)
    notes = [
        parse_xml(relation.target_part.blob)
        for relation in document.part.rels.values()
        if relation.reltype.endswith(("/footnotes", "/endnotes"))
    ]
    yield _document([document.element, *notes], file)


def read_pptx(file: File, options: Options) -> Iterator[Document]:
    """Read each slide, then its speaker's notes; no footers."""
    import pptx

    pages = []
    for slide in pptx.Presentation(file.package().fp).slides:
        pages += (
            [slide.element, slide.notes_slide.element] if slide.has_notes_slide else [slide.element]
        )
    for page in pages:
        for shape in page.xpath(SLIDE_FURNITURE):
            shape.clear()
    yield _document(pages, file)


def _document(roots: list[Any], file: File) -> Document:
    return Document(
        clean_paragraphs(text for root in roots for text in _paragraphs(root)), file.name
    )


def _paragraphs(root: Any) -> Iterator[str]:
    """The libraries' own `text` misses insertions, content controls, text boxes and groups."""
    from lxml import etree

    etree.strip_elements(root, *(f"{{*}}{name}" for name in NOT_TEXT))
    texts: dict[Any, list[str]] = {}  # by paragraph, as a text box stands inside another one
    for element in root.iter("{*}t", *(f"{{*}}{name}" for name in CHARACTERS)):
        parts = texts.setdefault(next(element.iterancestors("{*}p"), root), [])
        parts.append(CHARACTERS.get(local_name(element)) or element.text or "")
    return map("".join, texts.values())
