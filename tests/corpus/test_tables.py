import csv
import io
import json

import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from xlsxwriter import Workbook

from termlab.corpus import languages_of, read_corpus, read_segments, reading, tables_of
from termlab.errors import TermlabError

A, B = "The rotor turns, and the tower stands.", "Blades catch the wind at sea."
GERMAN = "Der Rotor dreht sich und der Turm steht."


def rows_of(path):
    with reading(path) as file:
        return [row for table in tables_of(file) for _, row in table.rows]


def texts(source, **options):
    return [document.text for document in read_corpus(source, **{"lang": "en"} | options)]


@pytest.mark.parametrize(
    "table",
    [
        f'id,text\n1,"{A}"\n2,{B}',
        f"ID;TEXT;Score\n1;{A};1,5\n2;{B};2,5",
        f"sep=|\nid|text\n1|{A}\n2|{B}",
        f"Export of 2020\n\nid;Abstract\n\n1;{A}\n;\n2;{B}\n",
        f"1;{A}\n2;{B}",
        f"nr;remarks\n1;{A}\n2;{B}",
        f";remarks\n1;{A}\n2;{B}",
        f"Export\nnr;remarks\n1;{A}\n2;{B}",
        f"text;2020\n{A};1\n{B};2",
        f"text\n{A}\n{B}",
        f"{A}\n{B}",
        f"id,text\n1,{A}\n2,{B}",
        f"id;text\n1;{A}\nid;text\n2;{B}",
    ],
)
def test_tables_as_people_save_them(write, table):
    assert texts(write("a.csv", table)) == texts(write("a.tsv", table)) == [A, B]


def test_an_unclear_text_column_is_asked_for(write):
    path = write("a.csv", f"Question;Answer\n{A};{B}")
    with pytest.raises(TermlabError, match=r"'Question', 'Answer'.*--text-column"):
        read_corpus(path)
    assert texts(path, text_column="answer") == texts(path, text_column=2) == [B]
    with pytest.raises(TermlabError, match="no column 'reply'; there are 'Question', 'Answer'"):
        read_corpus(path, text_column="reply")


def test_frames_records_and_series():
    frame = pd.DataFrame({"text": [A, None, B], "title": [None, None, "T"], "domain": list("xxy")})
    assert texts(frame) == texts(frame.to_dict("records")) == [A, f"T\n{B}"]
    assert texts(frame["text"]) == [A, B]
    assert {name: len(part) for name, part in read_corpus(frame).fields().items()} == {
        "x": 1,
        "y": 1,
    }


def test_a_broken_json_line_is_named_and_the_rest_read(write):
    corpus = read_corpus(
        write("a.jsonl", f'{{"id": "x", "text": "{A}"}}\n\n{{"te\n{{"text": "{B}"}}')
    )
    assert [document.source for document in corpus] == ["a.jsonl:x", "a.jsonl:4"]
    assert corpus.skipped == [("a.jsonl:3", "not a JSON object")]


@pytest.mark.parametrize("form", ["```json\n{}\n```", "// exported in 2020\n{}"])
def test_json_in_a_fence_or_under_a_comment(write, form):
    assert texts(write("a.json", form.format(json.dumps([{"id": 1, "text": A}], indent=1)))) == [A]


def test_every_sheet_is_read(tmp_path):
    path = tmp_path / "a.xlsx"
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"Remarks": [B]}).to_excel(book, sheet_name="More", index=False)
        pd.DataFrame({"text": [A, B], "n": [1, 2]}).to_excel(book, sheet_name="Data", index=False)
        pd.DataFrame({"Exported in 2020": []}).to_excel(book, sheet_name="About", index=False)
    assert texts(path) == [B, A, B]
    assert read_corpus(path).skipped == [("a.xlsx:About", "only a few notes")]


@pytest.mark.parametrize(
    ("name", "content", "rows"),
    [
        ("a.tsv", '"adult" pattern\t1\n"a ""b"""\t2', [['"adult" pattern', "1"], ['a "b"', "2"]]),
        ("a.txt", "1,25-diol\n2,4-D", [["1,25-diol"], ["2,4-D"]]),
        ("a.csv", "1,25-diol\nrotor\nhub", [["1,25-diol"], ["rotor"], ["hub"]]),
        ("a.csv", 'a,"open\nb,2\nc,3', [["a", '"open'], ["b", "2"], ["c", "3"]]),
    ],
)
def test_stray_quotes_and_commas_stay(write, name, content, rows):
    assert rows_of(write(name, content)) == rows


@given(
    st.lists(st.lists(st.text('ab ,;"\n\té'), min_size=3, max_size=3), max_size=5),
    st.sampled_from(",;\t"),
)
@example(rows=[[",\n,", "\n", ","]], delimiter=";")
def test_rows_come_back_as_written(tmp_path_factory, rows, delimiter):
    rows = [["id", "term", "note"], *rows]
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows(rows)
    path = tmp_path_factory.getbasetemp() / "rows.csv"
    path.write_bytes(buffer.getvalue().encode())
    assert rows_of(path) == [row for row in rows if "".join(row).strip()]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"id;de-DE;EN\n1;{GERMAN};{A}\n2;;{B}"),
        ("a.csv", f"No;German;English\n1;{GERMAN};{A}"),
        ("a.csv", f"Source;Target\n{A};{GERMAN}"),
        ("a.tsv", f"{GERMAN}\t{A}"),
        ("a.jsonl", f'{{"en": "{A}", "de": "{GERMAN}"}}'),
        (
            "a.sdlxliff",
            '<xliff><file source-language="de-DE" target-language="en-GB"><trans-unit><source/>'
            f'<seg-source><mrk mtype="seg" mid="1">{GERMAN}</mrk><mrk mtype="seg" mid="2">Ja</mrk>'
            f'</seg-source><target><mrk mtype="seg" mid="1"><mrk mtype="x-sdl-deleted">No</mrk>{A}'
            '&#x1F;</mrk><mrk mtype="seg" mid="2"/></target></trans-unit></file></xliff>',
        ),
    ],
)
def test_segment_pairs(write, name, content):
    assert [pair[:2] for pair in read_segments([write(name, content)], "en", "de")] == [(A, GERMAN)]


@pytest.mark.parametrize(
    "content",
    [f"id;text\nfirst;{GERMAN}", f"MED-17;{GERMAN}\nMED-18;{GERMAN}", f"title;text\n{B};{GERMAN}"],
)
def test_keys_and_titles_are_no_side_of_a_memory(write, content):
    assert languages_of(write("a.csv", content)) is None


def test_segments_in_other_languages_are_an_error(samples, write):
    with pytest.raises(TermlabError, match="its languages are de, en, not en and fr"):
        read_segments(write("a.tmx", samples["a.tmx"]), "en", "fr")


def test_real_memory_equals_its_table(real_data):
    folder = real_data / "parallel/tico19-en-fr"
    memory, table = (
        [pair[:2] for pair in read_segments(folder / name, "en", "fr")]
        for name in ("all.en-fr.tmx", "segments.jsonl.gz")
    )
    assert len(memory) == 3071
    assert sorted(memory) == sorted(table)


def test_a_segment_that_looks_like_a_header_loses_no_rows(write):
    path = write("a.tsv", f"{A}\t{GERMAN}\nTitle\tTitel\n{A}\t{GERMAN}")
    assert len(read_segments(path, "en", "de")) == 3


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_short_row_below_prose_is_no_header(write, gap):
    rows = [B, "Wind turbines", B, B]
    assert texts(write("a.tsv", gap.join(rows))) == rows
    assert texts(write("a.csv", gap.join([f"{A};1", "Text;2;new", f"{B};3"]))) == [A, "Text", B]


def test_the_header_above_an_index_column(write):
    assert texts(write("a.csv", pd.DataFrame({"text": [A, B]}).to_csv())) == [A, B]


def test_cells_of_many_lines_do_not_hide_the_delimiter(write):
    line = "The rotor turns in the wind, and it drives the generator."
    cell = "\n".join([line] * 70)
    corpus = read_corpus(write("a.csv", "title,text\n" + f'Wind,"{cell}"\n' * 4))
    assert [document.text for document in corpus] == [f"Wind\n{cell}"] * 4


def test_far_off_cells_take_no_room(tmp_path):
    with Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["hub", "Nabe"])
        sheet.write("XFD1048576", "stray")
    assert rows_of(tmp_path / "a.xlsx") == [["hub", "Nabe", ""], ["", "", "stray"]]


def test_a_key_that_comes_late_is_read(write):
    lines = [f'{{"text": "{A}"}}'] * 60 + [f'{{"title": "Late", "text": "{B}"}}']
    assert texts(write("a.jsonl", "\n".join(lines)))[-1] == f"Late\n{B}"


def test_languages_are_told_from_the_first_translated_rows(write):
    rows = "The pump turns.,\n" * 1500 + "The pump is running.,Die Pumpe läuft nicht mehr.\n" * 1500
    assert languages_of(write("a.csv", f"source,target\n{rows}")) == ("en", "de")
