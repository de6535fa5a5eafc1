"""The same synthetic text in every format."""

import gzip
import io
import json
import zipfile

import pytest

TITLE = "Wind turbines"
BODY = "The rotor of a horizontal-axis turbine drives the café's generator."


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def pdf(pages, trailer=""):
    """Each page is a list of lines: height, type size and text."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    picture = "q 400 0 0 400 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
    for page in pages:
        drawn = "\n".join(f"BT /F {size} Tf 72 {y} Td ({text}) Tj ET" for y, size, text in page)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F {font}>>>>>>",
            f"<</Length {len(drawn or picture)}>>stream\n{drawn or picture}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode("cp1252")


def saved(save):
    buffer = io.BytesIO()
    save(buffer)
    return buffer.getvalue()


def office_files():
    import docx
    import pandas as pd
    import pptx

    word, slides = docx.Document(), pptx.Presentation()
    word.add_heading(TITLE)
    word.add_paragraph(BODY[:7]).add_run(BODY[7:]).bold = True
    word.sections[0].header.paragraphs[0].text = "Running head"
    slide = slides.slides.add_slide(slides.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = TITLE, BODY
    frame = pd.DataFrame({"Year": [2020], "Title": [TITLE], "Text": [BODY]})
    return {
        "a.docx": saved(word.save),
        "a.pptx": saved(slides.save),
        "a.xlsx": saved(frame.to_excel),
        "a.parquet": saved(frame.to_parquet),
    }


def text_files():
    first, rest = BODY[:9], BODY[10:]
    record = json.dumps({"title": TITLE, "text": BODY})
    rows = [
        f"{number}\t{word}\t_\tX\t_\t_\t_\t_\t_\t_\n" + "\n" * (word == "turbines")
        for text in (TITLE, BODY)
        for number, word in enumerate(text.split(), 1)
    ]
    return {
        "a.txt": f"{TITLE}\n\n{BODY}\n",
        "a.md": f"---\nlayout: post\n---\n# {TITLE}\n\n[{first}](x.html)\n*{rest}*\n```\ncode\n```",
        "a.html": "<title>Site</title><style>p {}</style><nav>Home</nav><!-- note -->"
        f"<h1>{TITLE}</h1><p>{BODY[:7]}<b>{BODY[7:9]}</b>\n{rest}<sup><a>1</a></sup>",
        "a.csv": f'title,text\n{TITLE},"{BODY}"\n',
        "a.tsv": f"title\ttext\n{TITLE}\t{BODY}\n",
        "a.jsonl": record,
        "a.json": f"[\n{record}\n]",
        "a.tmx": '<tmx><header srclang="en"/><body>'
        + "".join(
            f'<tu><tuv xml:lang="de"><seg>Rotor</seg></tuv><tuv xml:lang="EN-GB"><seg>{text[:2]}'
            f"<bpt>&lt;b></bpt>{text[2:]}<ept>&lt;/b></ept></seg></tuv></tu>"
            for text in (TITLE, BODY)
        )
        + "</body></tmx>",
        "a.xlf": '<xliff version="1.2"><file source-language="en"><body>'
        f"<trans-unit><source><g>{TITLE}</g></source><note>Note</note></trans-unit>"
        '<trans-unit translate="no"><source>Code</source></trans-unit>'
        f'<trans-unit><source>{first}<x ctype="lb"/>{rest}</source></trans-unit>'
        "</body></file></xliff>",
        "a.xliff": '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en"><file><unit>'
        f"<segment><source><pc>{TITLE}</pc></source></segment>"
        f"<segment><source>{BODY}<ph/></source></segment></unit></file></xliff>",
        "a.ris": f"TY  - JOUR\nTI  - {TITLE}\nAU  - Li\nAB  - {first}\n{rest} © 2020 A Press\n",
        "a.bib": f"@book{{a, Title={{{{W}}ind turbines}}, abstract={{{BODY}}}}}".replace(
            "é", r"{\'e}"
        ),
        "pubmed.txt": f"PMID- 1\nTI  - {TITLE}\nAB  - {first}\n      {rest}\nCI  - Copyright\n",
        "wos.txt": f"FN Web of Science\nVR 1.0\nPT J\nTI {TITLE}\nAB {first}\n   {rest}\nER\nEF",
        "wos-table.txt": f"PT\tAU\tTI\tAB\nJ\tLi\t{TITLE}\t{BODY} (C) 2020 A Press\t\n",
        "a.conllu": "".join(rows),
        "a.iob": "\n\n".join("\n".join(f"{w}\tO" for w in t.split()) for t in (TITLE, BODY)),
        "a.po": f'msgid ""\nmsgstr "Language: de\\n"\n\n#: a.c:1\nmsgid "&{TITLE}"\nmsgstr "Rad"'
        f'\n\nmsgid "{first} "\n"{rest}"\nmsgstr ""\n\n#~ msgid "Old"\n#~ msgstr "Alt"\n',
        "a.rst": f".. _top:\n\n{TITLE}\n{'=' * 13}\n\n.. code-block:: c\n   :linenos:\n\n"
        f"   foo();\n\n.. versionadded:: 2\n\n   The :term:`rotor <r>`\n   {rest}\n",
        "a.mdx": f"+++\ndraft = false\n+++\nimport {{\n Tabs }} from 'x';\n\n# {TITLE} {{#top}}\n\n"
        f"<Tabs on={{() => a > b}}>\n:::tip\n    {BODY}{{/* note */}}\n:::\n</Tabs>\n",
        "a.dita": f"<concept><title>{TITLE}</title><prolog><author>Li</author></prolog><conbody><p>"
        f"The <term>rotor</term><indexterm>hub</indexterm> {rest}<codeblock>foo</codeblock></p>"
        "</conbody></concept>",
        "a.xml": '<!DOCTYPE book SYSTEM "docbook.dtd" [<!ENTITY r "rotor">]><book xmlns="urn:book">'
        f"<info><title>{TITLE}</title><author>Li</author></info><screen>foo</screen>"
        f"<para>The&nbsp;<emphasis>&r;</emphasis> {rest}</para></book>",
        "a.srt": f"1\n00:00:01,000 --> 00:00:02,000\n<i>{TITLE}</i>\n\n"
        f"2\n00:00:02,000 --> 00:00:03,000\n- {first}\n\n3\n00:00:03,000 --> 00:00:04,000\n"
        f"{{\\an8}}{rest} [applause]",
        "a.vtt": f"WEBVTT\n\nNOTE draft\n\nstart\n00:01.000 --> 00:02.000 align:start\n{TITLE}\n\n"
        f"00:02.000 --> 00:03.000\n<v Li>{first}\n\n00:03.000 --> 00:04.000\n{first}\n{rest}\n",
    }


@pytest.fixture(scope="session")
def samples():
    """File names and contents, each of which reads as the title and then the body."""
    files = {name: text.encode() for name, text in text_files().items()} | office_files()
    return files | {
        "a.pdf": pdf([[(700, 18, TITLE), (670, 11, BODY[:45]), (656, 11, BODY[46:])]]),
        "a.odt": zipped(
            {
                "content.xml": f'<document-content xmlns="urn:office"><h>{TITLE}</h><p>The<s/>'
                f"<span>rotor</span><annotation><p>Why?</p></annotation><tab/>{BODY[10:]}</p>"
                "</document-content>"
            }
        ),
        "a.epub": zipped(
            {
                "META-INF/container.xml": '<container><rootfile full-path="b/c.opf"/></container>',
                "b/c.opf": '<package><item id="y" href="a%20b.xhtml"/><item id="x" href="z.xhtml"/>'
                '<itemref idref="x"/><itemref idref="y"/></package>',
                "b/a b.xhtml": f"<html><head><title/></head><body><p>{BODY}</p></body></html>",
                "b/z.xhtml": f"<html><body><h1>{TITLE}</h1></body></html>",
            }
        ),
        "a.csv.gz": gzip.compress(files["a.csv"], mtime=0),
        "a.zip": zipped({"in/a.txt": files["a.txt"], "__MACOSX/in/._a.txt": b"\0"}),
    }


@pytest.fixture(scope="session")
def sample_text():
    return f"{TITLE}\n{BODY}"


@pytest.fixture(scope="session")
def make_pdf():
    return pdf


@pytest.fixture(scope="session")
def make_zip():
    return zipped


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
