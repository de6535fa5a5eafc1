import io
import zipfile

import pytest

import termlab as tl
from termlab.corpus import TaggedWord, is_annotated, languages_of, read_corpus, read_segments
from termlab.corpus.bibliography import plain_abstract
from termlab.termbase import Entry, write_glossary

BINARY = (".docx", ".pptx", ".xlsx", ".parquet", ".pdf", ".gz", ".zip", ".odt", ".epub")


def text_of(path, **options):
    return "\n".join(document.text for document in read_corpus(path, **{"lang": "en"} | options))


def test_every_format_gives_the_same_text(samples, sample_text, write):
    texts = {name: text_of(write(name.upper(), data)) for name, data in samples.items()}
    assert texts == dict.fromkeys(samples, sample_text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends_do_not_matter(samples, sample_text, write, encoding, line_end):
    for name, data in samples.items():
        if not name.endswith(BINARY):
            path = write(name, data.decode().replace("\n", line_end).encode(encoding))
            assert text_of(path) == sample_text, name


def test_pdf_loses_running_heads_and_joins_words_across_pages(make_pdf, write):
    lines = [
        ["The blades of the turbine turn a shaft, which drives the gene-"],
        ["rator through a gearbox. The nacelle also holds the main con-", "verter and the"],
        ["brake."],
    ]
    pages = [
        [
            (810, 9, "Annual report 2020"),
            *((700 - 14 * row, 11, line) for row, line in enumerate(page)),
            (30, 9, f"Page {number} of 3"),
        ]
        for number, page in enumerate(lines, 1)
    ]
    assert text_of(write("a.pdf", make_pdf(pages))) == (
        "The blades of the turbine turn a shaft, which drives the generator through a gearbox. "
        "The nacelle also holds the main converter and the brake."
    )


def test_pdf_loses_the_head_of_a_short_chapter(make_pdf, write):
    heads = ["Rotors"] * 5 + ["Towers"]
    pages = [[(810, 9, head), (600, 11, "Text.")] for head in heads]
    assert text_of(write("a.pdf", make_pdf(pages))) == "\n".join(["Text."] * 6)


def test_docx_reads_as_with_changes_accepted(samples, make_zip, write):
    package = zipfile.ZipFile(io.BytesIO(samples["a.docx"]))
    members = {name: package.read(name) for name in package.namelist()}
    members["word/document.xml"] = """
        <w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
          xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"><w:body>
        <w:p><w:ins><w:r><w:t>New</w:t><w:tab/></w:r></w:ins>
          <w:del><w:r><w:delText>Old</w:delText></w:r></w:del>
          <w:txbxContent><w:p><w:r><w:t>Box</w:t></w:r></w:p></w:txbxContent>
          <mc:Fallback><w:p><w:r><w:t>Box</w:t></w:r></w:p></mc:Fallback>
          <w:r><w:instrText>PAGE</w:instrText><w:t>X</w:t><w:noBreakHyphen/><w:t>ray</w:t></w:r>
        </w:p><w:tbl><w:tr><w:tc><w:p><w:r><w:t>Cell</w:t></w:r></w:p></w:tc></w:tr></w:tbl>
        </w:body></w:document>"""
    assert text_of(write("a.docx", make_zip(members))) == "New X-ray\nCell\nBox"


def test_html_cells_and_items_do_not_run_together(write):
    page = "<title>Parts</title><table><tr><td>rotor<td>hub</table><ul><li>mast<br>foot</ul>end"
    assert text_of(write("a.html", page)) == "Parts\nrotor\nhub\nmast\nfoot\nend"


def test_a_bilingual_file_gives_the_side_in_the_language(samples, write):
    assert text_of(write("a.tmx", samples["a.tmx"]), lang="de") == "Rotor\nRotor"


def test_conllu_keeps_words_as_written(write):
    rows = [
        "# newdoc id = one",
        "1 Prix prix NOUN", "2-3 du _ _", "2 de de ADP", "3 le le DET", "3.1 x x X",
        "4-5 Li's _ _", "4 Li Li PROPN", "5 's _ PART", "",
        "# newdoc", "1 Fin fin NOUN",
    ]  # fmt: skip
    lines = [row.replace(" ", "\t") + "\t_" * 6 if row[:1].isdigit() else row for row in rows]
    first, second = read_corpus(write("a.conllu", "\n".join(lines)), lang="fr")
    assert (first.text, first.source, second.text) == ("Prix du Li's", "a.conllu:one", "Fin")
    assert first.tagged == (
        TaggedWord("Prix", 0, "NOUN", "prix", True),
        TaggedWord("du", 5, "ADP", "", False),
        TaggedWord("Li", 8, "PROPN", "Li", False),
        TaggedWord("'s", 10, "PART", "", False),
    )


def test_bibtex_keeps_repeated_keys_and_bare_percent_signs(write):
    entry = "@article{same, title={A}, abstract={Up 5% in {R&D} costs.}}\n"
    corpus = read_corpus(write("a.bib", entry * 2 + "@article{broken, title={A"), lang="en")
    assert [document.text for document in corpus] == ["A\nUp 5% in R&D costs."] * 2
    assert corpus.skipped == [("a.bib:3", "broken BibTeX entry")]


@pytest.mark.parametrize(
    "form",
    [
        "{} © 2020 Elsevier B.V. All rights reserved.",
        "{} © The Author 2007. Published by Oxford University Press.",
        "{} Copyright (c) 2017 John Wiley & Sons, Ltd.",
        "{} (C) 2019 Published by Elsevier Ltd.",
        "{} Published by Elsevier Inc.",
        "{} [ABSTRACT FROM AUTHOR] Copyright of Ecology is the property of Wiley.",
        "© 2018 Elsevier B.V.{}",
        "© 2018 Elsevier Ltd {}",
        "© 2017 The Authors. Published by Elsevier Ltd. {}",
        "© 2019, Springer Nature Switzerland AG. All rights reserved. {}",
    ],
)
def test_copyright_lines_are_cut_off(form):
    abstract = "We study (a) bees, (b) wasps and (c) ants. Copyright law protects none of them."
    assert plain_abstract(form.format(abstract)) == abstract


@pytest.mark.parametrize(
    ("name", "records"),
    [
        ("ASP_ris_example.ris", 4),
        ("Ovid_ris_example.ris", 4),
        ("PubMed_example.txt", 3),
        ("Scopus_bib_example.bib", 3),
        ("WoS_ciw_example.ciw", 5),
        ("WoS_txt_example.txt", 4),
        ("ieee.csv", 10),
        ("scopus.csv", 58),
        ("springer.csv", 18),
    ],
)
def test_real_exports(real_data, name, records):
    corpus = read_corpus(real_data / "formats/bibliographic" / name)
    titles = [("1 passage", "in Chinese, not English")] if name.startswith("ASP") else []
    assert (len(corpus), corpus.lang, corpus.skipped) == (records, "en", titles)
    for trace in "©", "rights reserved", "ABSTRACT FROM", "No abstract", "doi.org":
        assert not any(trace in document.text for document in corpus)


def test_real_treebank_offsets(real_data):
    (document,) = read_corpus(real_data / "treebanks/French-GSD/fr_gsd-ud-test.conllu.gz")
    assert all(document.text.startswith(word.word, word.offset) for word in document.tagged)
    assert sum(word.starts_sentence for word in document.tagged) == 416


@pytest.mark.parametrize("dash", "-–")
def test_a_record_is_unwrapped_and_loses_its_markup(write, dash):
    record = (
        "TY  - JOUR\nTI  - CO<sub>2</sub> &amp; <i>E. coli</i>\n"
        "AB  - The gene-\nrator binds $\\beta $ -catenin for $5 or $6 at p<0.05.\nER  - \n"
    )
    (document,) = read_corpus(write("a.ris", record.replace("  - ", f"  {dash} ")))
    assert document.text == "CO2 & E. coli\nThe generator binds β-catenin for $5 or $6 at p<0.05."


def test_escaped_html_in_a_segment_leaves_no_trace(write):
    segment = "Press &lt;a href='x'&gt;Stop&lt;/a&gt;.&lt;br/&gt;Type &lt;name&gt;."
    unit = f"<tu><tuv xml:lang='en'><seg>{segment}</seg></tuv></tu>"
    (document,) = read_corpus(write("a.tmx", f"<tmx><body>{unit}</body></tmx>"))
    assert document.text == "Press Stop. Type <name>."


def test_own_output_is_not_part_of_the_corpus(write):
    entry = Entry("rotor", rank=1, pos="NOUN", example="The rotor turns in the wind.")
    folder = write("a.txt", entry["example"]).parent
    for suffix in "csv", "tsv", "xlsx", "jsonl", "tbx", "txt":
        write_glossary([entry], folder / f"glossary.{suffix}", lang="en")
    write("report/index.html", '<head><meta content="termlab 1" name="generator"></head><p>Terms')
    corpus = read_corpus(folder)
    assert [document.source for document in corpus] == ["a.txt"]
    assert len(corpus.skipped) == 7


def tmx(text, lang="de", declaration=""):
    sides = (f'<tuv xml:lang="{a}"><seg>{b}</seg></tuv>' for a, b in (("en-US", "x"), (lang, text)))
    return f"{declaration}<tmx><body><tu>{''.join(sides)}</tu></body></tmx>"


@pytest.mark.parametrize(
    ("text", "lang", "declared", "saved"),
    [
        ("wieża", "pl", "windows-1250", "cp1250"),
        ("nœud", "fr", "ISO-8859-15", "iso8859-15"),
        ("nœud", "fr", "ISO-8859-1", "cp1252"),
        ("Höhe", "de", "UTF-16LE", "utf-16-le"),
        ("Höhe", "de", "ISO-8859-1", "utf-8"),
        ("wieża", "pl", "windows-1250", "utf-8"),
        ("Höhe", "de", "UTF-16", "utf-8"),
        ("塔", "ja", "Shift_JIS", "shift_jis"),
    ],
)
def test_a_declared_encoding_holds_unless_the_file_was_saved_anew(
    write, text, lang, declared, saved
):
    files = {
        "a.tmx": tmx(text, lang, f'<?xml version="1.0" encoding="{declared}"?>'),
        "a.html": f'<meta charset="{declared}"><p>{text}',
        "a.po": f'msgid ""\nmsgstr ""\n"Language: {lang}\\n"\n'
        f'"Content-Type: text/plain; charset={declared}\\n"\n\nmsgid "x"\nmsgstr "{text}"\n',
    }
    for name, content in files.items():
        assert text_of(write(name, content.encode(saved)), lang=lang) == text


@pytest.mark.parametrize(
    ("segment", "text"),
    [
        ("Der &lt;f1&gt;Mast&lt;/f1&gt;&lt;br2/&gt;steht", "Der Mast steht"),
        ("Mast&#12;Fuß\x0bKopf", "Mast Fuß Kopf"),
        ("F&E am Mast", "F&E am Mast"),
        ('Der <mrk xmlns:q="MQXliff" q:tctype="del">Turm</mrk>Mast', "Der Mast"),
        ("Mast <ph>%s</ph> Fuß", "Mast {…} Fuß"),
        ("&amp;Drucken oder Be&amp;enden", "Drucken oder Beenden"),
    ],
)
def test_what_tools_leave_in_a_segment(write, segment, text):
    assert read_segments(write("a.tmx", tmx(segment)), "en", "de")[0].target == text


@pytest.mark.parametrize(
    ("name", "content", "count"),
    [
        ("a.bib", r"@book{a,title={A}} @book{b,title={B \frac \href}} @book{c,title={C}}", 0),
        ("a.csv", "abstract\nA\nB $\\href{x}$ $\\frac{1}$\nC", 0),
        ("a.po", 'msgid "A"\nmsgstr ""\n\nmsgid "B" "\nmsg\n\nmsgid "C"\nmsgstr ""', 1),
        ("a.tmx", f"<tmx>{tmx('A')}{tmx('B <b></i>')}{tmx('C')}</tmx>".replace("en-US", "fr"), 1),
        ("a.json", '[{"text": "A"}, {"text": B}, {"text": "C"},]', 1),
        ("a.iob", "A\tO\n\nB\nb\tO\n\nC\tB", 1),
    ],
)
def test_a_bad_record_costs_no_other(write, name, content, count):
    corpus = read_corpus(write(name, content), lang="de" if name == "a.tmx" else "en")
    lines = "\n".join(document.text for document in corpus).split("\n")
    assert (lines[0], lines[-1], len(corpus.skipped)) == ("A", "C", count)


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        ("a.bib", r"@book{a,title={\texttt{awk}, \mbox{yaw} \href{u}{here}}}", "awk, yaw here"),
        ("a.bib", '@string{w = "Yaw"}\n@book{a, title = w # " dr" # {ives}}', "Yaw drives"),
        ("a.ris", "TY  - Book Section\nTI  - Yaw drives\nER  - ", "Yaw drives"),
        ("a.html", "<html><body>Yaw</body></html><p>Pitch", "Yaw\nPitch"),
        ("a.html", "<dl><dt>Yaw<dd>A turn</dl><pre class=sh>ls</pre>", "Yaw\nA turn"),
        ("a.md", "The yaw drive turns the nacelle.\0", "The yaw drive turns the nacelle."),
        ("a.md", "Yaw\n: A turn\n\n!!! note\n    It is slow.\n", "Yaw\nA turn\nIt is slow."),
        (
            "a.txt",
            ".. glossary::\n\n   Yaw\n      A turn, as in::\n\n         foo",
            "Yaw\nA turn, as in:",
        ),
        (
            "a.xml",
            "<glossary><glossentry><glossterm>Yaw</glossterm><glossdef><para>A <glossterm>turn"
            "</glossterm><footnote><para>Slow</para></footnote> in <xref/></para></glossdef>"
            "</glossentry></glossary>",
            "Yaw\nA turn in {…}\nSlow",
        ),
    ],
)
def test_markup_leaves_its_words(write, name, content, text):
    assert text_of(write(name, content)) == text


def test_strict_docx_with_a_drop_cap_and_a_symbol(write, make_zip):
    strict = "http://purl.oclc.org/ooxml"
    members = {
        "_rels/.rels": f'<R><R Id="a" Type="{strict}/officeDocument" Target="/word/d.xml"/></R>',
        "word/d.xml": f"""<w:document xmlns:w="{strict}/wordprocessingml/main">
            <w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr><w:r><w:t>G</w:t></w:r></w:p>
            <w:p><w:r><w:t>ears of 5 </w:t><w:sym w:font="Symbol" w:char="F06D"/><w:t>m</w:t></w:r>
            </w:p></w:document>""",
    }
    assert text_of(write("a.docx", make_zip(members))) == "Gears of 5 μm"


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.md", "{}`yaw lock`{}"),
        ("a.html", "{}<code>yaw <b>lock</b></code>{}"),
        ("a.rst", "{}``yaw lock``{}"),
        ("a.rst", "{}:func:`~turbine.yaw lock`{}"),
        ("a.dita", "<topic><p>{}<codeph>yaw lock</codeph>{}</p></topic>"),
        ("a.xml", "<article><para>{}<command>yaw lock</command>{}</para></article>"),
    ],
)
def test_inline_code_is_quoted_but_not_mined(write, name, form):
    corpus = read_corpus(write(name, form.format("Open the rotor ", " valve now.")), lang="en")
    assert (corpus.documents[0].text, corpus.code) == (
        "Open the rotor `yaw lock` valve now.",
        {"yaw lock"},
    )
    terms = tl.extract(corpus, measure="frequency", pattern="<.*>+", top="all").terms
    assert "rotor" in terms
    assert not [term for term in terms if "yaw" in term or {"rotor", "valve"} <= {*term.split()}]


def test_a_catalogue_as_a_memory(write):
    path = write(
        "a.po",
        'msgid ""\nmsgstr ""\n"Language: de_AT\\n"\n\nmsgid "Not yet translated"\nmsgstr ""\n\n'
        '#, fuzzy\nmsgid "The tower"\nmsgstr "Der Tor"\n\nmsgid "_Open"\nmsgstr "Ö_ffnen"\n\n'
        'msgid "One blade"\nmsgid_plural "%d blades"\n'
        'msgstr[0] "Ein Blatt"\nmsgstr[1] "%d Blätter"',
    )
    assert languages_of(path) == ("en", "de-AT")
    assert [(one.source, one.target, one.number) for one in read_segments(path, "de", "en")] == [
        ("Öffnen", "Open", 3),
        ("Ein Blatt", "One blade", 4),
        ("%d Blätter", "%d blades", 4),
    ]


@pytest.mark.parametrize(
    "tags", ["B I B O O B O", "I-T I-T B-T O O I-T O", "B-T E-T S-T O O S-T O", "B L U O O U O"]
)
@pytest.mark.parametrize("name", ["a.txt", "a.tsv", "a.iob"])
def test_iob_files_give_spans(write, name, tags):
    words = ["Pitch", "drive", "motors", "turn", "the", "blade", "."]
    lines = (f"{word}\t{tag}\n" for word, tag in zip(words, tags.split(), strict=True))
    (document,) = read_corpus(path := write(name, "".join(lines)), lang="en")
    assert (document.text, is_annotated(path)) == ("Pitch drive motors turn the blade.", True)
    terms = [document.text[span.start : span.end] for span in document.spans]
    assert terms == [span.term for span in document.spans] == ["Pitch drive", "motors", "blade"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_brat_spans_follow_the_cleaned_text(write, line_end):
    raw = f"  The ﬁrst  cafe\u0301{line_end * 3}It uses C++ (and .NET) for yaw and pitch drives."
    marks = [[term] for term in ("ﬁrst  cafe\u0301", "C++", ".NET")] + [["yaw", "drives"]]
    lines = [
        f"T{n}\tTerm {';'.join(f'{raw.index(p)} {raw.index(p) + len(p)}' for p in parts)}"
        f"\t{' '.join(parts)}\n"
        for n, parts in enumerate(marks)
    ]
    write("in/a.txt", raw)
    path = write("in/a.ann", "".join(lines) + "T9\tTerm 0 3\thub\nR1\tPart Arg1:T1 Arg2:T2\n")
    for source in path, path.with_suffix(".txt"), path.parent:
        corpus = read_corpus(source, lang="en")
        (document,) = corpus
        assert [document.text[span.start : span.end] for span in document.spans] == [
            "first café", "C++", ".NET", "yaw and pitch drives",
        ]  # fmt: skip
        assert (document.spans[-1].term, corpus.skipped[0].source) == ("yaw drives", "a.ann:5")


def test_iob_tokens_are_spaced_as_in_print(write):
    lines = "".join(f"{word} O\n" for word in ["L", "'", "axe", "(", "d'", "acier", ")", "."])
    assert text_of(write("a.iob", lines), lang="fr") == "L'axe (d'acier)."


@pytest.mark.parametrize(("font", "said"), [("Calibri", "`get_user()`"), ("Courier", "get_user()")])
def test_a_slide_marks_code_by_its_font(tmp_path, font, said):
    from pptx import Presentation

    deck = Presentation()
    line = deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text_frame.paragraphs[0]
    for text, name in ("The rotor's controller calls ", font), ("get_user()", "Consolas"):
        run = line.add_run()
        run.text, run.font.name = text, name
    deck.save(tmp_path / "a.pptx")
    (document,) = read_corpus(tmp_path / "a.pptx", lang="en")
    assert document.text == f"The rotor's controller calls {said}"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.srt", "1\n00:01,000 --> 00:02,000\nThe rotor\n2\n00:02,000 --> 00:03,000\nturns.\n"),
        ("a.xml", "<article><p>The <italic>rotor</italic> turns.</p><aff>Delft</aff></article>"),
        ("a.rst", ".. versionchanged:: 2.0 The rotor\n   turns.\n"),
    ],
)
def test_text_in_unusual_places(write, name, content):
    assert read_corpus(write(name, content), lang="en").documents[0].text == "The rotor turns."


def test_the_steps_through_a_menu_stay_apart(write):
    steps = "<menucascade><uicontrol>File</uicontrol><uicontrol>Save</uicontrol></menucascade>"
    (document,) = read_corpus(write("a.dita", f"<task><cmd>Click {steps}.</cmd></task>"), lang="en")
    assert document.text == "Click File > Save."
