import csv
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from python_calamine import CalamineWorkbook
from translate.storage import omegat, tbx

from termlab import TermlabError, write_table
from termlab.termbase import FORMATS, Entry, check_format, format_table, read_terms, write_glossary

ENTRIES = [
    {
        "rank": 1,
        "term": "wind turbine",
        "translation": "éolienne",
        "confidence": 0.9,
        "inconsistent": True,
        "alternatives": ["aérogénérateur"],
        "score": 12.5,
        "frequency": 7,
        "documents": 3,
        "forms": ["wind turbines", "wind turbine"],
        "translation_forms": ["éoliennes"],
        "selected": True,
        "pos": "NOUN",
        "example": '=A "wind turbine"\thas <blades> &\x0b a hub,\nmostly.',
        "example_translation": "Une éolienne a des pales.",
        "source": "manual.pdf",
    },
    {"rank": 2, "term": "-40 °C test", "translation": "@froid", "score": -1.5, "selected": False},
]
TRICKY = ["=SUM(A1)", "+ve", "-ase", "@home", "'=x", "'s", '"adult" pattern', "1,25-diol; D3",
          "term", "007", "1/2", "Größe", "a < b & c", "NA"]  # fmt: skip


def write(folder, format, entries=ENTRIES):
    suffix = FORMATS[format].suffixes[0]
    path = folder / f"terms{suffix}"
    write_glossary(
        [Entry(**one) for one in entries],
        path,
        lang="en",
        target_lang="fr",
        format=format,
        signature="v:1",
    )
    return path


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_reads_back(tmp_path, format):
    rows = read_terms(write(tmp_path, format)).rows
    assert [(row.term, row.translation) for row in rows] == [
        ("wind turbine", "éolienne"),
        ("-40 °C test", "@froid"),
    ]
    if format != "deepl":
        assert rows[0].forms == ("wind turbines", "wind turbine")
    if format in ("csv", "tsv", "xlsx", "jsonl"):
        assert [(row.score, row.selected) for row in rows] == [(12.5, True), (-1.5, False)]


@pytest.mark.parametrize("format", FORMATS)
def test_tricky_terms_read_back_unchanged(tmp_path, format):
    entries = [{"term": term, "translation": f"{term} x"} for term in TRICKY]
    assert list(read_terms(write(tmp_path, format, entries))) == TRICKY


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx", "jsonl", "tbx", "tbx3"])
@given(st.lists(st.text("ab=+-@'\",;<&1é", min_size=1, max_size=6), min_size=1, max_size=5))
def test_any_terms_read_back(tmp_path_factory, format, terms):
    entries = [{"rank": rank, "term": term} for rank, term in enumerate(terms, 1)]
    assert list(read_terms(write(tmp_path_factory.mktemp("any"), format, entries))) == terms


def test_csv_suits_excel(tmp_path):
    path = write(tmp_path, "csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbfrank,term,translation")
    first, second = csv.DictReader(path.read_text("utf-8-sig").splitlines(True))
    assert first["example"] == '\'=A "wind turbine" has <blades> &  a hub,\nmostly.'
    assert (second["term"], second["score"]) == ("'-40 °C test", "-1.5")


@pytest.mark.parametrize("suffix", [".csv", ".tsv"])
@given(st.lists(st.text('a,;"\n é', max_size=4).map(str.strip), max_size=30))
def test_cells_are_quoted_as_the_csv_module_does(tmp_path_factory, suffix, cells):
    path = tmp_path_factory.mktemp("cells") / f"table{suffix}"
    write_table({"a": cells, "b": cells[::-1]}, path)
    writer = csv.writer(expected := io.StringIO(), "excel" if suffix == ".csv" else "excel-tab")
    writer.writerows([("a", "b"), *zip(cells, cells[::-1], strict=True)])
    assert path.read_bytes().decode("utf-8-sig") == expected.getvalue()


def test_repeated_and_equal_values_keep_their_types_in_xlsx(tmp_path):
    columns = {"text": ["a & b", "c"] * 20, "mixed": [1, True] * 20, "flag": [True, False] * 20}
    write_table(columns, tmp_path / "a.xlsx")
    book = CalamineWorkbook.from_path(tmp_path / "a.xlsx")
    sheet = book.get_sheet_by_index(0, load_merged_cells=False)
    assert sheet.to_python() == [list(columns), *[["a & b", 1, "yes"], ["c", "yes", "no"]] * 20]


def test_xlsx_has_text_and_numbers_but_no_formula(tmp_path):
    path = write(tmp_path, "xlsx", [{"term": "=1+1", "score": 0.5}, {"term": "1/2"}])
    book = CalamineWorkbook.from_path(path)
    rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [row[:2] for row in rows] == [["term", "score"], ["=1+1", 0.5], ["1/2", ""]]
    with zipfile.ZipFile(path) as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


def test_jsonl_keeps_entries_as_they_are(tmp_path):
    lines = write(tmp_path, "jsonl").read_bytes().splitlines()
    assert json.loads(lines[0]) == ENTRIES[0] | {"kind": "", "long_form": "", "definition": ""}


def test_jsonl_has_no_infinite_scores(tmp_path):
    path = write(tmp_path, "jsonl", [{"term": "NaN", "score": float("-inf")}])
    assert json.loads(path.read_bytes())["score"] is None


def test_translate_toolkit_reads_tbx_2008(tmp_path):
    units = tbx.tbxfile.parsestring(write(tmp_path, "tbx").read_bytes()).units
    assert [(unit.source, unit.target) for unit in units] == [
        ("wind turbine", "éolienne"),
        ("-40 °C test", "@froid"),
    ]


def test_translate_toolkit_reads_omegat(tmp_path):
    unit = omegat.OmegaTFile.parsestring(write(tmp_path, "omegat").read_bytes()).units[0]
    assert (unit.source, unit.target) == ("wind turbine", "éolienne")
    assert "source: manual.pdf" in unit.getnotes()


def test_tbx_3_passes_the_schema(tmp_path, real_data):
    schema = etree.RelaxNG(file=str(real_data / "formats/tbx/schema/TBXcoreStructV03.rng"))
    schema.assertValid(etree.parse(write(tmp_path, "tbx3")))
    schema.assertValid(etree.parse(write(tmp_path, "tbx3", [{"term": "rotor"}])))
    assert not schema.validate(etree.parse(write(tmp_path, "tbx")))


def test_untranslated_omegat_line_has_a_comment(tmp_path):
    assert write(tmp_path, "omegat", [{"term": "rotor"}]).read_bytes() == b"rotor\t\ttermlab\n"


def test_deepl_has_no_empty_side_or_repeated_source(tmp_path):
    pairs = [("hub", "moyeu"), ("hub", "centre"), ("yaw", "")]
    entries = [{"term": term, "translation": translation} for term, translation in pairs]
    assert write(tmp_path, "deepl", entries).read_bytes() == b"hub\tmoyeu\n"


def test_failure_leaves_the_old_file(tmp_path):
    path = write(tmp_path, "deepl")
    before = path.read_bytes()
    with pytest.raises(TermlabError, match="needs translations"):
        write(tmp_path, "deepl", [{"term": "rotor"}])
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_bad_destinations_are_named(tmp_path):
    with pytest.raises(TermlabError, match=r"end it in \.csv"):
        check_format("terms.doc")
    with pytest.raises(TermlabError, match="choose from csv"):
        check_format("terms.csv", "sdltb")
    with pytest.raises(TermlabError, match="is a folder"):
        check_format(tmp_path)


def test_table_shows_only_the_main_columns():
    header, first, _ = format_table(Entry(**one) for one in ENTRIES).splitlines()
    assert header.index("translation") == first.index("éolienne")
    assert "example" not in header
