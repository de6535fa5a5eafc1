"""Lists that taggers and language models write, and tables that need an answer."""

import pytest
from xlsxwriter import Workbook

import termlab as tl
from termlab.cli import run
from termlab.termbase import Entry, read_known, write_glossary

TERMS = ["gear pump", "O-ring", "2,4-D"]
BEFORE, AFTER = (
    "Sure! Here are the terms, in order:\n\n",
    "\n\nLet me know if you need more, or fewer.",
)
TEXT = "The gear pump has a shaft seal. A shaft seal protects the gear pump and the impeller.\n"


@pytest.mark.parametrize("around", [("", ""), (BEFORE, AFTER)], ids=["bare", "with sentences"])
@pytest.mark.parametrize(
    "text",
    [
        "gear pump\nO-ring\n2,4-D",
        "- gear pump\n- O-ring\n- 2,4-D",
        "•\tgear pump\n•\tO-ring\n•\t2,4-D",
        '1) "gear pump"\n2) `O-ring`\n3) 2,4-D.',
        "1. **gear pump**: moves oil, mostly.\n2. **O-ring:** a seal\n3. 2,4-D – a herbicide",
        "**gear pump**\n**O-ring** (a seal)\n**2,4-D**",
        "### Parts\n1. **Pumps:**\n   * gear pump\n   * O-ring\n\n**Others**\n- 2,4-D",
        '["gear pump", "O-ring", "2,4-D"]',
        '[{"term": "gear pump"}, {"term": "O-ring",}, {"term": "2,4-D"},]',
        "['gear pump', 'O-ring', '2,4-D']",
        '```json\n[\n  {"term": "gear pump"},\n  {"term": "O-ring"},\n  {"term": "2,4-D"}\n]\n```',
        '{"terms": ["gear pump", "O-ring", "2,4-D"]}',
        "gear pump, O-ring, 2,4-D",
        "The terms are: gear pump, O-ring, and 2,4-D.",
        "**gear pump**, **O-ring**, **2,4-D**",
        "- gear pump: small, strong, cheap\n- O-ring: round, soft\n- 2,4-D: a herbicide",
        "| Term | Meaning |\n|---|---|\n| **gear pump** | a |\n| O-ring | b |\n| 2,4-D | c |",
    ],
)
def test_lists_as_language_models_write_them(save, text, around):
    assert list(tl.read_terms(save("answer.txt", text.join(around)))) == TERMS


@pytest.mark.parametrize(
    "lines",
    [
        ["1. FC Köln", "-ase", "pump"],
        ["#MeToo", "pump", "Smith et al."],
        ["pump, gear", "seal", "ring"],
        ["[3h]thymidine", "pump"],
        ["Yahoo!", "pump"],
        ["pump", "Bank of America Corp."],
    ],
)
def test_plain_lists_are_left_alone(save, lines):
    assert list(tl.read_terms(save("gold.txt", "\n".join(lines)))) == lines


def test_annotations_give_their_spans_commonest_first(save):
    tagged = "Oil S-Term\nand O\ngear B-Term\npump E-Term\n\nA O\ngear B-Term\npump E-Term\n"
    rows = tl.read_terms(save("tagger.iobes", tagged)).rows
    assert [(row.term, row.frequency) for row in rows] == [("gear pump", 2), ("Oil", 1)]
    save("doc.txt", "A gear pump by Acme.")
    marked = save("doc.ann", "T1\tTerm 2 11\tgear pump\nT2\tNamed_Entity 15 19\tAcme\n")
    assert [(row.term, row.is_name) for row in tl.read_terms(marked).rows] == [
        ("gear pump", False),
        ("Acme", True),
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("words.csv", "Words;Status\npump;Term\nseal;Abb\n"),
        ("sorted.csv", "term\npump\nseal\n"),
        ("source.csv", "ID,Bezeichnung,Source,Definition\n1,pump,ISO 1,a\n2,seal,ISO 2,b\n"),
        ("omegat.txt", "#seen in June\npump\tPumpe\n#nut\tMutter\nseal\tDichtung\n"),
        ("termsuite.tsv", "#\ttype\tkey\tfreq\n1\tT\tn: pump\t9\n"
                          "1\tV[s]\tan: a pump\t8\n2\tT\tn: seal\t3\n"),
        ("spanish.csv", "English,Spanish\npump,bomba\nseal,junta\n"),
    ],
)  # fmt: skip
def test_no_header_comment_or_variant_is_a_term(save, name, text):
    assert list(tl.read_terms(save(name, text))) == ["pump", "seal"]


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("1,seal\n2,pump\n2,ring\n4,nut\n", "rank or score", {"numbers": "rank"}),
        ("nut;4\nseal;1.200\npump;987\nring;5\n", "count or score", {"numbers": "count"}),
        ("Part,Maker,Note\nseal,a,\npump,b,\nring,c,\nnut,d,\n", "list-column", {"column": "part"}),
    ],
)
def test_an_ambiguous_table_asks_and_an_option_answers(save, text, question, answer):
    with pytest.raises(tl.TermlabError, match=question):
        tl.read_terms(save("a.csv", text))
    assert list(tl.read_terms(save("a.csv", text), **answer)) == ["seal", "pump", "ring", "nut"]


def test_the_header_can_be_stated(save):
    assert list(tl.read_terms(save("a.csv", "term\npump\n"), header=False)) == ["term", "pump"]
    assert list(tl.read_terms(save("a.txt", "Bauteil\npump\n"), header=True)) == ["pump"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "term,score\nnut,high\npump,2\nseal,1\n"),
        ("a.jsonl", '{"term": "pump"}\n{"term": \n{"term": "seal"}\n{"term": "nut"}'),
        ("a.tbx", "<martif><termEntry><langSet><tig><term>pump</term></tig><tig><term>seal</term>"
                  "</tig></langSet></termEntry><termEntry><langSet><tig><term>nut</term><"),
    ],
)  # fmt: skip
def test_a_bad_record_is_named_and_costs_no_other(save, caplog, name, text):
    assert list(tl.read_terms(save(name, text))) == ["pump", "seal", "nut"]
    assert "WARNING" in caplog.text


def test_every_sheet_is_read_but_one_of_notes(tmp_path, caplog):
    sheets = {
        "About": ["This list was made for the new manual."],
        "A": ["Term", "pump"],
        "B": ["seal"],
    }
    with Workbook(tmp_path / "a.xlsx") as book:
        for name, cells in sheets.items():
            book.add_worksheet(name).write_column(0, 0, cells)
    assert list(tl.read_terms(tmp_path / "a.xlsx")) == ["pump", "seal"]
    assert "About" in caplog.text


def test_short_notes_beside_a_wider_table_are_no_terms(tmp_path):
    with Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["Saved by Acme", "Last checked in May"])
        terms = book.add_worksheet()
        terms.write_column(0, 0, ["English", "pump"])
        terms.write_column(0, 1, ["German", "Pumpe"])
    assert list(tl.read_terms(tmp_path / "a.xlsx")) == ["pump"]


def test_known_takes_several_lists(save, tmp_path, capsys):
    first, second = save("a.csv", "Maker,Part\nAcme,gear pump\n"), save("b.txt", "shaft seals\n")
    options = ["--known", str(first), "--known", str(second), "--list-column", "2"]
    assert run(["extract", str(save("text.txt", TEXT)), "--measure", "flr", *options]) == 0
    shown = capsys.readouterr().out
    assert ("impeller" in shown, "gear pump" in shown, "shaft seal" in shown) == (
        True,
        False,
        False,
    )

    write_glossary([Entry("GP", rank=1, long_form="gear pump")], tmp_path / "c.tbx", lang="en")
    known = [str(second), tl.read_termbase(tmp_path / "c.tbx")]
    assert list(read_known(known, "en")) == ["shaft seals", "GP", "gear pump"]
    assert list(read_known(["Node.js", "TCP/IP"], "en")) == ["Node.js", "TCP/IP"]
    ranking = tl.extract([TEXT], measure="flr", known=[second, tmp_path / "c.tbx"])
    assert {"gear pump", "shaft seal"}.isdisjoint(ranking)
    with pytest.raises(tl.TermlabError, match="one of the inputs"):
        ranking.export(tmp_path / "c.tbx")


@pytest.mark.parametrize("bullet", ["", "- "])
def test_terms_in_groups(save, bullet):
    lines = ["**Gaits:** walk, trot, canter", "**Tack**: bit, rein, and girth.", "**Other:** aid"]
    found = tl.read_terms(save("answer.txt", "\n".join(bullet + line for line in lines)))
    assert list(found) == ["walk", "trot", "canter", "bit", "rein", "girth", "aid"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", "term,translation\npump,Pumpe\nseal\nnut,Mutter\n"),
        ("a.tsv", "term, translation\npump, Pumpe\nseal, Dichtung\nnut, Mutter\n"),
        ("a.tsv", "My parts\n\nterm,score\npump,3\nseal,2\nnut,1\n"),
        ("a.tsv", 'pump,"Pumpe"\nseal,\nnut,Mutter\n'),
        ("a.csv", "Pump glossary\npump,3\nseal,2\nnut,1\n"),
        ("a.csv", "Pump glossary\n\npump,Pumpe\nseal,\nnut,Mutter\n"),
        ("a.csv", "Parts of the pump:\n\npump\nseal\nnut\n"),
        ("a.txt", "Pump terminology\n\npump\nseal\nnut\n"),
    ],
)
def test_commas_in_a_tsv_file_and_a_title_make_no_terms(save, name, text):
    assert list(tl.read_terms(save(name, text))) == ["pump", "seal", "nut"]


@pytest.mark.parametrize(
    "text",
    ["2,4-D\n1,3-diol\nnut", "pump, gear\nseal, lip", "terminology work\nnut", "gear pump\n\nnut"],
)
def test_what_may_be_a_term_stays_one(save, text):
    assert list(tl.read_terms(save("a.tsv", text))) == [one for one in text.split("\n") if one]


def test_accents_of_a_definition_are_composed(save):
    (row,) = tl.read_terms(save("a.csv", "term,definition\npompe,e\u0301le\u0300ve l'eau\n")).rows
    assert row.definition == "élève l'eau"


def test_the_translation_may_stand_before_the_term(save, tmp_path):
    path = save("a.csv", "translation,term\nPumpe,pump\n")
    new, merged = save("b.csv", "term,translation\nnut,Mutter\n"), tmp_path / "c.csv"
    tl.read_termbase(path).merge(new).export(merged)
    pairs = [(row.term, row.translation) for row in tl.read_terms(merged).rows]
    assert pairs == [("pump", "Pumpe"), ("nut", "Mutter")]
    assert merged.read_text("utf-8-sig").split()[1:] == ["Pumpe,pump", "Mutter,nut"]
