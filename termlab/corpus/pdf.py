"""PDF files, without their running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

from termlab.corpus.cleaning import clean
from termlab.corpus.document import Document, Options, Skipped
from termlab.corpus.sources import File
from termlab.errors import TermlabError

MARGIN = 0.13
"""The share of a page's height, at its top and at its foot, in which running heads stand."""
LINE_END_HYPHEN = "\ufffe"
"""What PDFium writes for a hyphen and the line break after it."""


class Line(NamedTuple):
    text: str
    height: float
    """From 0 at the foot of the page to 1 at its top."""
    size: float

    @property
    def stamp(self) -> tuple[str, int] | None:
        """What a running head has in common with its repeats; None outside the margins."""
        if MARGIN < self.height < 1 - MARGIN:
            return None
        return re.sub(r"\d+|\b[ivxl]+\b|\s", "", self.text), round(self.height * 100)


def read_pdf(file: File, options: Options) -> Iterator[Document | Skipped]:
    import pypdfium2 as pdfium

    try:
        pdf = pdfium.PdfDocument(file.read())
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise TermlabError("encrypted; save it without a password") from None
        raise
    pages, scanned = [], 0
    with closing(pdf):
        for page in pdf:
            pages.append(list(_lines(page)))
            images = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
            scanned += not pages[-1] and any(True for _ in images)
            page.close()
    text = clean(_body(pages), is_wrapped=True)
    if not text:
        raise TermlabError("has only images, no text; run it through OCR first")
    yield Document(text, file.name)
    if scanned > len(pages) / 4:  # fewer are covers and figures
        yield Skipped(f"{file.name}, {scanned} of {len(pages)} pages", "only images; they need OCR")


def _lines(page: Any) -> Iterator[Line]:
    from pypdfium2 import raw

    _, foot, _, top = page.get_bbox()
    with closing(page.get_textpage()) as characters:
        for line in re.finditer(
            rf"\S[^\r\n{LINE_END_HYPHEN}]*{LINE_END_HYPHEN}?", characters.get_text_range()
        ):
            at = raw.FPDFText_GetCharIndexFromTextIndex(characters, line.start())
            _, low, _, high = characters.get_charbox(at, loose=True) if at >= 0 else (0, 0, 0, 0)
            height = ((low + high) / 2 - foot) / (top - foot or 1)
            yield Line(line[0].replace(LINE_END_HYPHEN, "-"), height, high - low)


def _body(pages: list[list[Line]]) -> str:
    """Leave out margin lines that recur. A change of type size, as at a heading, is a gap."""
    repeats = Counter(stamp for page in pages for stamp in {line.stamp for line in page} if stamp)
    enough = 2 if len(pages) < 6 else 3
    parts: list[str] = []
    size = 0.0
    for line in (line for page in pages for line in page):
        if not line.stamp or (line.stamp[0] and repeats[line.stamp] < enough):
            parts += "\n\n" if abs(line.size - size) > size / 8 else "\n", line.text
            size = line.size
    return "".join(parts)
