"""PDF files, without their running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

from termlab.corpus.cleaning import clean
from termlab.corpus.sources import File
from termlab.errors import TermlabError

MARGIN = 13
"""The percentage of a page's height, at its top and at its foot, in which running heads stand."""
LINE_END_HYPHEN = "\ufffe"
"""What PDFium writes for a hyphen and the line break after it."""


class Line(NamedTuple):
    text: str
    height: int
    """From 0 at the foot of the page to 100 at its top."""
    size: float

    @property
    def in_margin(self) -> bool:
        return not MARGIN < self.height < 100 - MARGIN

    @property
    def stamp(self) -> tuple[int, str]:
        """What a running head shares with its repeats: its place, and its text but for numbers."""
        return self.height, re.sub(r"\d+|\b[ivxl]+\b|[\W_]", "", self.text)


def read_pdf(file: File) -> str:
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
    if scanned > len(pages) / 4:  # fewer are covers and figures
        file.skip(f"{file.name}, {scanned} of {len(pages)} pages", "only images; they need OCR")
    return text


def _lines(page: Any) -> Iterator[Line]:
    from pypdfium2 import raw

    _, foot, _, top = page.get_bbox()
    with closing(page.get_textpage()) as characters:
        for line in re.finditer(
            rf"\S[^\r\n{LINE_END_HYPHEN}]*{LINE_END_HYPHEN}?", characters.get_text_range()
        ):
            at = raw.FPDFText_GetCharIndexFromTextIndex(characters, line.start())
            _, low, _, high = characters.get_charbox(at, loose=True) if at >= 0 else (0, 0, 0, 0)
            height = round(100 * ((low + high) / 2 - foot) / (top - foot or 1))
            yield Line(line[0].replace(LINE_END_HYPHEN, "-"), height, high - low)


def _running_heads(pages: list[list[Line]]) -> set[Line]:
    """Return the margin lines that recur or are a bare number, and others in their usual place."""
    margins = [{line for line in page if line.in_margin} for page in pages]
    lines = [line for margin in margins for line in margin]
    repeats = Counter(stamp for margin in margins for stamp in {line.stamp for line in margin})
    enough = 2 if len(pages) < 6 else 3
    heads = [line for line in lines if repeats[line.stamp] >= enough or not line.stamp[1]]
    all_at, heads_at = (Counter(line.height for line in some) for some in (lines, heads))
    places = {height for height, count in heads_at.items() if count > 0.7 * all_at[height]}
    return {*heads, *(line for line in lines if line.height in places)}


def _body(pages: list[list[Line]]) -> str:
    """Return the lines of all pages, with a gap where the type size changes, as at a heading."""
    heads = _running_heads(pages)
    parts: list[str] = []
    size = 0.0
    for line in (line for page in pages for line in page if line not in heads):
        parts += "\n\n" if abs(line.size - size) > size / 8 else "\n", line.text
        size = line.size
    return "".join(parts)
