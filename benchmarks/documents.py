"""The same paragraphs as a file of each format, for timing the readers."""

import json
import textwrap
from collections.abc import Iterator
from html import escape
from pathlib import Path
from zipfile import ZipFile

import docx
import pandas as pd
import pptx

TEMPLATES = {
    "txt": ("", "{text}\n\n", ""),
    "md": ("", "{text}\n\n", ""),
    "html": ("<html><body>", "<p>{xml}</p>\n", "</body></html>"),
    "jsonl": ("", '{{"text": {json}}}\n', ""),
    "ris": ("", "TY  - JOUR\nAB  - {text}\nER  - \n\n", ""),
    "bib": ("", "@article{{key{number},\n  abstract = {{{plain}}}\n}}\n", ""),
    "tmx": (
        '<tmx version="1.4"><header srclang="en"/><body>',
        '<tu><tuv xml:lang="en"><seg>{xml}</seg></tuv></tu>\n',
        "</body></tmx>",
    ),
    "xlf": (
        '<xliff version="1.2"><file source-language="en"><body>',
        '<trans-unit id="{number}"><source>{xml}</source></trans-unit>\n',
        "</body></file></xliff>",
    ),
}


def write_each_format(paragraphs: list[str], folder: Path) -> Iterator[Path]:
    for suffix, (head, item, tail) in TEMPLATES.items():
        items = (
            item.format(number=n, text=p, xml=escape(p), json=json.dumps(p), plain=_plain(p))
            for n, p in enumerate(paragraphs)
        )
        (path := folder / f"text.{suffix}").write_text(head + "".join(items) + tail, "utf-8")
        yield path
    table = pd.DataFrame({"text": paragraphs})
    for suffix, write in {
        "csv": table.to_csv,
        "xlsx": table.to_excel,
        "parquet": table.to_parquet,
        "docx": lambda path: _word(paragraphs, path),
        "pptx": lambda path: _slides(paragraphs, path),
        "pdf": lambda path: _pdf(paragraphs, path),
        "zip": lambda path: _zip(paragraphs, path),
    }.items():
        write(path := folder / f"text.{suffix}")
        yield path


def _plain(text: str) -> str:
    return text.translate(dict.fromkeys(map(ord, "{}()\\")))


def _word(paragraphs: list[str], path: Path) -> None:
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(path)


def _slides(paragraphs: list[str], path: Path) -> None:
    slides = pptx.Presentation()
    for start in range(0, len(paragraphs), 20):
        slide = slides.slides.add_slide(slides.slide_layouts[1])
        slide.placeholders[1].text = "\n".join(paragraphs[start : start + 20])
    slides.save(path)


def _zip(paragraphs: list[str], path: Path) -> None:
    with ZipFile(path, "w") as archive:
        for number, paragraph in enumerate(paragraphs):
            archive.writestr(f"{number}.txt", paragraph)


def _pdf(paragraphs: list[str], path: Path) -> None:
    lines = [line for paragraph in paragraphs for line in textwrap.wrap(_plain(paragraph), 95)]
    pages = [lines[start : start + 55] for start in range(0, len(lines), 55)]
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        drawn = "BT /F 10 Tf 12 TL 72 760 Td " + " ".join(f"({line})'" for line in page) + " ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
            f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, 1))
    path.write_bytes(f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("ascii", "replace"))
