"""Termbases in every format, read, written and merged. The inputs are synthetic."""

import csv
from dataclasses import replace

import pytest
from lxml import etree
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

import termlab as tl
from benchmarks.termbases import faults
from termlab.cli import run
from termlab.corpus import reading, tables_of
from termlab.termbase import FORMATS, Concept, Entry, Term, Termbase, TermList, write_glossary

CLIENT = """<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX" xml:lang="en-GB">
<martifHeader><fileDesc><sourceDesc><p>The client's</p></sourceDesc></fileDesc></martifHeader>
<text><body>
<termEntry id="c7"><descrip type="subjectField">Pumps</descrip>
  <transacGrp><transac type="transactionType">origination</transac>
    <date>2020-01-02</date></transacGrp>
  <langSet xml:lang="de-DE"><descrip type="definition">Ein Absperrteil.</descrip>
    <tig><term>Klappe</term>
      <termNote type="administrativeStatus">supersededTerm-admn-sts</termNote></tig>
    <tig><term>Ventil</term><termNote type="grammaticalGender">neuter</termNote></tig></langSet>
  <langSet xml:lang="EN-gb"><ntig><termGrp><term id="t1">valve</term>
    <termNote type="partOfSpeech">noun</termNote></termGrp><note>Checked</note></ntig></langSet>
  <langSet xml:lang="pt-BR"><tig><term>válvula</term></tig></langSet></termEntry>
<termEntry id="seal"><langSet xml:lang="EN-gb"><tig><term>seal</term></tig></langSet></termEntry>
</body></text></martif>"""
REVIEWED = [
    Entry("valves", rank=1, translation="Schieber", definition="Not the client's."),
    Entry("seal", rank=2, translation="Dichtung", definition="It stops leaks.", status="preferred"),
    Entry("impeller", rank=3, translation="Laufrad"),
]
CONCEPT_FORMATS = [name for name in FORMATS if name not in ("omegat", "deepl")]


@pytest.fixture
def reviewed(tmp_path):
    write_glossary(REVIEWED, tmp_path / "reviewed.tbx", lang="en", target_lang="de")
    return tmp_path / "reviewed.tbx"


def terms(termbase):
    """Each concept's terms, with a mark for the status."""
    marks = {"": "", "preferred": "+", "admitted": "~", "forbidden": "-"}
    return [
        {f"{marks[one.status]}{one.lang}:{one.text}" for one in each.terms} for each in termbase
    ]


def whole(termbase):
    return terms(termbase), [sorted(concept.definitions.values()) for concept in termbase]


def exported(termbase, folder, format):
    termbase.export(path := folder / f"{format}{FORMATS[format].suffixes[0]}", format=format)
    return path


def test_tbx_gives_concepts_with_regions_and_statuses(save):
    termbase = tl.read_termbase(save("client.tbx", CLIENT))
    valve = termbase.concepts[0]
    assert termbase.languages == ["en-GB", "de-DE", "pt-BR"]
    assert terms([valve]) == [{"en-GB:valve", "-de-DE:Klappe", "de-DE:Ventil", "pt-BR:válvula"}]
    assert (valve.id, valve.definitions) == ("c7", {"de-DE": "Ein Absperrteil."})
    assert (valve.preferred("en").pos, valve.preferred("en").note) == ("NOUN", "Checked")
    assert valve.preferred("pt-PT") is None
    assert tl.read_terms(termbase).rows[0].translation == "Ventil"
    frame = termbase.to_frame()
    assert frame.loc[frame["de-DE"] == "Klappe", "status"].tolist() == ["forbidden"]
    assert frame.loc[frame["en-GB"] == "valve", "de-DE"].tolist() == ["Ventil"]
    assert whole(tl.read_termbase(frame)) == whole(termbase)


@pytest.mark.parametrize("format", CONCEPT_FORMATS)
def test_concepts_survive_every_format(save, tmp_path, format):
    termbase = tl.read_termbase(save("client.tbx", CLIENT))
    texts = [("NPSH", "admitted"), ("=head; net", "preferred"), ("a<b & c", "forbidden")]
    more = Concept([Term(text, "en-GB", status) for text, status in texts], {"": "A margin."})
    termbase.concepts.append(more)
    assert whole(tl.read_termbase(exported(termbase, tmp_path, format))) == whole(termbase)


@pytest.mark.parametrize(
    "word",
    ["deprecated", "Superseded", "not recommended", "obsolete", "no", "Do not use", "verboten",
     "notRecommended", "deprecatedTerm-admn-sts", "déconseillé", "nicht zulässig", "not approved"],
)  # fmt: skip
def test_spellings_of_a_status(save, word):
    path = save("a.csv", f"English;German;Status\nvalve;Klappe;{word}\nvalve;Ventil;approved\n")
    assert terms(tl.read_termbase(path)) == [{"+en:valve", "+de:Ventil", "-de:Klappe"}]


def test_an_unknown_status_is_named(save, caplog):
    assert terms(tl.read_termbase(save("a.csv", "en,status\nvalve,pending\n"))) == [{"en:valve"}]
    assert "'pending'" in caplog.text


VALVE = {"en:valve", "de:Ventil", "-de:Klappe"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("rows.csv", "No,en,de,status\n1,valve,Ventil,\n2,valve,Klappe,forbidden\n"),
        ("long.csv", "concept,language,term,status\n1,en,valve,\n1,de,Ventil,\n1,de,Klappe,no\n"),
        ("list.csv", "Term (EN),Term (DE),Forbidden\nvalve,Ventil,Klappe\n"),
        ("own.csv", "Source (EN),Target (DE),Forbidden (DE)\nvalve,Ventil,Klappe\n"),
        ("ticks.csv", "en,de,Forbidden\nvalve,Ventil,no\nvalve,Klappe,x\n"),
        ("sides.csv", "English,Status,German,Status\nvalve,,Ventil,\nvalve,,Klappe,obsolete\n"),
        (
            "iate.csv",
            "E_ID|L_CODE|T_TERM|T_EVALUATION\n9|de|Klappe|Deprecated\n9|en|valve|\n9|de|Ventil|\n",
        ),
        (
            "memoq.csv",
            "Entry_ID,English_Def,English,Term_Info,German_Def,German,Term_Info,German,Term_Info\n"
            "0,,valve,CasePermissive,,Ventil,HalfPrefix,Klappe,HalfPrefix;NonTerm\n",
        ),
        (
            "multiterm.xml",
            '<mtf><conceptGrp><concept>4</concept><languageGrp><language type="English" lang="EN"/>'
            "<termGrp><term>valve</term></termGrp></languageGrp>"
            '<languageGrp><language type="Deutsch"/>'
            "<termGrp><term>Ventil</term></termGrp><termGrp><term>Klappe</term><descripGrp>"
            '<descrip type="Status">verboten</descrip></descripGrp></termGrp></languageGrp>'
            "</conceptGrp></mtf>",
        ),
    ],
    ids=lambda value: value[:14],
)
def test_layouts_are_read_and_merged_into(save, tmp_path, reviewed, name, text):
    client = tl.read_termbase(save(name, text))
    assert terms(client) == [VALVE]
    client.merge(reviewed).export(merged := tmp_path / f"merged-{name}")
    new = [{"~de:Schieber"}, {"+en:seal", "+de:Dichtung"}, {"en:impeller", "de:Laufrad"}]
    if name == "memoq.csv":  # which has no status but forbidden
        new = [{term.lstrip("+~") for term in concept} for concept in new]
    assert terms(tl.read_termbase(merged)) == [VALVE | new[0], *new[1:]]
    assert tl.read_termbase(merged).concepts[1].definition == "It stops leaks."


def test_style_guides_give_forbidden_forms(save):
    text = (
        "accepted,rejected [reason],part of speech; usage\n"
        'e-mail,"email [old], E mail",noun; in prose\n'
        '(to) back sth. up,"(to) backup sth., (to) save sth. (to sth.)",verb\n'
        ',"simply [insulting, often], 2,4-D",adverb\n'
    )
    guide = tl.read_termbase(save("guide.csv", text), lang="en")
    assert terms(guide) == [
        {"+en:e-mail", "-en:email", "-en:E mail"},
        {"+en:back up", "-en:backup", "-en:save"},
        {"-en:simply", "-en:2,4-D"},
    ]
    assert [(one.pos, one.note) for one in guide.concepts[0].terms[:2]] == [
        ("NOUN", "in prose"),
        ("", "old"),
    ]
    guide.merge(Termbase([Concept([Term("slave", "en", "forbidden")])])).export(
        path := save("b.csv", "")
    )
    assert terms(tl.read_termbase(path, lang="en")) == [*terms(guide), {"-en:slave"}]
    swaps = tl.read_termbase(save("swaps.csv", "term,use instead\nmaster,primary\n"), lang="en")
    assert terms(swaps) == [{"-en:master", "+en:primary"}]


def test_a_merged_tbx_keeps_every_element_and_doubles_nothing(save, tmp_path, reviewed):
    client, merged = save("client.tbx", CLIENT), tmp_path / "merged.tbx"
    assert run(["merge", str(client), str(reviewed), "-o", str(merged)]) == 0

    def elements(path):
        tree = etree.parse(path)
        return [(one.tag, dict(one.attrib), (one.text or "").strip()) for one in tree.iter()]

    rest = iter(elements(merged))
    assert all(element in rest for element in elements(client))
    termbase = tl.read_termbase(merged)
    assert [(one.id, one.definition) for one in termbase] == [
        ("c7", "Ein Absperrteil."),
        ("seal", "It stops leaks."),
        ("c8", ""),
    ]
    assert terms(termbase)[1:] == [
        {"en-GB:seal", "+de-DE:Dichtung"},
        {"en-GB:impeller", "de-DE:Laufrad"},
    ]
    assert whole(termbase.merge(reviewed)) == whole(termbase)
    assert run(["merge", str(client), str(reviewed), "-o", str(client)]) == 1
    with pytest.raises(tl.TermlabError, match="one of the inputs"):
        tl.read_termbase(client).merge(reviewed).export(reviewed)


def test_a_merged_workbook_keeps_its_sheets_and_columns(tmp_path):
    sheets = {
        "Pumps": [["ID", "English", "German", "Owner"], ["4", "seal", "", "Sales"]],
        "Pipes": [["English", "German", "Usage"], ["valve", "Ventil", "OK"]],
    }
    with Workbook(tmp_path / "client.xlsx") as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    rows = [replace(row, status="", definition="") for row in REVIEWED[1:]]
    write_glossary(rows, tmp_path / "reviewed.xlsx", lang="en")
    client = tl.read_termbase(tmp_path / "client.xlsx")
    with pytest.raises(tl.TermlabError, match="--lang"):
        client.merge(tmp_path / "reviewed.xlsx")
    client.merge(tmp_path / "reviewed.xlsx", lang="en").export(tmp_path / "merged.xlsx")
    book = CalamineWorkbook.from_path(tmp_path / "merged.xlsx")
    written = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
    assert {sheet.name: sheet.to_python() for sheet in written} == {
        "Pumps": [
            sheets["Pumps"][0],
            ["4", "seal", "Dichtung", "Sales"],
            ["5", "impeller", "Laufrad", ""],
        ],
        "Pipes": sheets["Pipes"],
    }


def test_merging_into_unnamed_languages_keeps_the_columns(save, tmp_path, reviewed):
    client = tl.read_termbase(
        save("client.csv", "term,translation,owner\nseal,,Sales\nnut,Mutter,\n")
    )
    client.merge(reviewed).export(tmp_path / "merged.csv")
    rows = list(csv.reader((tmp_path / "merged.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:3] for row in rows[:4]] == [
        ["term", "translation", "owner"],
        ["seal", "Dichtung", "Sales"],
        ["nut", "Mutter", ""],
        ["valves", "Schieber", ""],
    ]


def test_the_clients_status_stands(save, caplog):
    client = tl.read_termbase(save("client.tbx", CLIENT))
    new = Termbase([Concept([Term("valve", "en"), Term("Klappe", "de", "preferred")])])
    assert whole(client.merge(new)) == whole(client)
    assert "Klappe" in caplog.text


@pytest.mark.parametrize("suffix", ["tbx", "csv"])
def test_edits_in_python_are_written(save, tmp_path, suffix):
    termbase = tl.read_termbase(exported(tl.read_termbase(save("a.tbx", CLIENT)), tmp_path, suffix))
    termbase.concepts[0].terms[0].status = "admitted"
    del termbase.concepts[1]
    termbase.export(tmp_path / f"edited.{suffix}")
    assert whole(tl.read_termbase(tmp_path / f"edited.{suffix}")) == whole(termbase)


@pytest.mark.parametrize("format", [*CONCEPT_FORMATS, "omegat"])
def test_abbreviations_and_synonyms_share_a_concept_and_stay_rows(tmp_path, format):
    rows = [
        Entry("NPSH", ("NPSH",), kind="abbreviation", long_form="net positive suction head"),
        Entry("pump", ("pumps", "pump"), kind="term", definition="It moves; it lifts."),
        Entry("net positive suction head", ("Net Positive Suction Head",), kind="term"),
        Entry("BEP", ("BEPs",), kind="abbreviation", long_form="best efficiency point"),
        Entry("Acme", ("Acme",), False, kind="name"),
        Entry("mover", ("mover",), False, kind="term", synonym_of="pump"),
    ]
    rows = [replace(row, rank=at, translation=f"x{at}") for at, row in enumerate(rows, 1)]
    path = tmp_path / f"terms{FORMATS[format].suffixes[0]}"
    write_glossary(rows, path, lang="en", target_lang="de", format=format)
    names = "term", "forms", "selected", "kind", "long_form", "translation"
    back = tl.read_terms(path).rows
    assert [[row[name] for name in names] for row in back] == [
        [row[name] for name in names] for row in rows
    ]
    assert back[1].definition == rows[1].definition
    concepts = tl.read_termbase(path, lang="en")
    assert [{term.text for term in one.terms_in("en")} for one in concepts] == [
        {"pump", "mover"},
        {"NPSH", "net positive suction head"},
        {"BEP", "best efficiency point"},
        {"Acme"},
    ]


def test_real_termbases_survive_and_validate(real_data, tmp_path):
    formats = real_data / "formats"
    found = [faults(path, formats / "tbx/schema", tmp_path) for path in formats.glob("**/*.tbx")]
    assert found == [[]] * 9


def test_real_style_guides(real_data):
    folder = real_data / "formats/termbases"
    red_hat, suse = (
        tl.read_termbase(folder / f"{one}-en.csv", lang="en") for one in ("redhat", "suse")
    )
    assert (len(red_hat), len(suse)) == (1083, 362)
    assert {"+en:UID", "-en:uid"} in terms(red_hat)
    assert {"+en:license", "-en:licence"} in terms(suse)


@pytest.mark.parametrize(
    "text",
    [
        "English,German\nTerm,Benennung\nhub,Nabe\ntower,Turm\n",
        "English,,German,\nTerm,Note,Term,Note\nhub,centre,Nabe,Mitte\ntower,,Turm,\n",
        "Source,Target\nen,de\nhub,Nabe\ntower,Turm\n",
        "English,German,Count\nhub,Nabe,5\ntower,Turm,3\nTotal,,8\n",
        "No.,English,German\n1,hub,Nabe\n2,tower,Turm\nTotal,2,\n",
        "en,de,fr,synonyms\nhub,Nabe,n/a,-\ntower,Turm,#N/A,?\n",
        "Source language,Source term,Target language,Target term\nen,hub,de,Nabe\nen,tower,de,Turm",
        "Client:,ACME\nEnglish,German\nhub,Nabe\ntower,Turm\n",
        ">>L<<English,>>L<<German\nhub,Nabe\ntower,Turm\n",
        '"en"; "de"\n"hub"; "Nabe"\n"tower"; "Turm"\n',
        "CID,en,de\n1,hub,\n1,,Nabe\n2,tower,Turm\n",
    ],
)
def test_headers_totals_and_fillers_are_no_terms(save, text):
    termbase = tl.read_termbase(save("client.csv", text))
    found = [[f"{term.text}/{term.lang}" for term in concept.terms] for concept in termbase]
    assert found == [["hub/en", "Nabe/de"], ["tower/en", "Turm/de"]]


def test_terms_that_look_like_headers_totals_and_fillers_stay(save):
    text = "en,de,count\nabbreviation,Abkürzung,4\nN/A,n/v,3\ntotal,Summe,1\n"
    assert [len(concept.terms) for concept in tl.read_termbase(save("a.csv", text))] == [2, 2, 2]


def test_a_glossary_typed_with_equals_signs(save):
    rows = tl.read_terms(save("a.txt", "hub = Nabe\nrotor blade = Rotorblatt\n")).rows
    assert [(row.term, row.translation) for row in rows][1] == ("rotor blade", "Rotorblatt")


def test_sheets_of_notes_have_no_terms_but_are_kept(tmp_path):
    from xlsxwriter import Workbook

    with Workbook(tmp_path / "a.xlsx") as book:
        for rows in (
            ["en de", "hub Nabe"],
            ["Date Author", "2020-01-01 AB"],
            ["Status Meaning", "x y"],
        ):
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row.split())
    tl.read_termbase(tmp_path / "a.xlsx").export(tmp_path / "b.xlsx")
    assert list(tl.read_terms(tmp_path / "b.xlsx")) == ["hub"]
    with reading(tmp_path / "b.xlsx") as file:
        last_rows = [table.head[-1] for table in tables_of(file)]
    assert last_rows == [["hub", "Nabe"], ["2020-01-01", "AB"], ["x", "y"]]


def test_a_merged_table_keeps_its_delimiter_and_its_header(save, tmp_path):
    text = "English;;German\nTerm;Note;Term\nhub;1,5 m;Nabe\nblade;-;Blatt\n"
    merged = tl.read_termbase(save("a.csv", text)).merge(save("b.csv", "en,de\ntower,Turm\n"))
    merged.export(tmp_path / "c.csv")
    assert (tmp_path / "c.csv").read_text("utf-8-sig") == text + "tower;;Turm\n"


@pytest.mark.parametrize(
    "header", ["Use,Do not use", "Do,Don't", "Preferred,Not allowed", "Benennung,Unzulässig"]
)
def test_style_guides_name_their_columns_in_many_ways(save, header):
    (concept,) = tl.read_termbase(save("a.csv", f"{header}\nhub,axle\n"))
    assert [(t.text, t.is_forbidden) for t in concept.terms] == [("hub", False), ("axle", True)]


@pytest.mark.parametrize(
    "text",
    [
        "hub\tNabe\tmy comment\ntower\tTurm\n",
        "Source text\tTarget text\nhub\tNabe\ntower\tTurm\n",
        '{"tower": 0.2, "hub": 0.9}',
        "hub: the centre, roughly\ntower: the mast\n",
        "hub: 7\ntower: 2\nTotal: 9\n",
        '"hub",\n"tower"\n',
    ],
)
def test_more_typed_lists(save, text):
    assert list(tl.read_terms(save("a.txt", text))) == ["hub", "tower"]


def test_a_status_as_true_or_false_in_tbx(save):
    terms = "".join(
        f'<tig><term>{text}</term><termNote type="forbidden">{flag}</termNote></tig>'
        for text, flag in (("axle", "true"), ("hub", "false"))
    )
    xml = f'<martif><termEntry><langSet xml:lang="en">{terms}</langSet></termEntry></martif>'
    (concept,) = tl.read_termbase(save("a.tbx", xml))
    assert [term.status for term in concept.terms] == ["forbidden", ""]


@pytest.mark.parametrize("line", ["{0}\t{1}\tX\t{2}", "{1}\t{2}\t0.9{0}", "{1} X {2}"])
def test_tagged_tokens_with_numbers_or_probabilities(save, line):
    tagged = zip(["The", "2", "rotor", "blades", "turn"], "OOBIO", strict=True)
    text = "\n".join(line.format(number, *pair) for number, pair in enumerate(tagged, 1))
    assert list(tl.read_terms(save("a.tsv", text))) == ["rotor blades"]


@pytest.mark.parametrize("format", ["tbx", "tbx3", "multiterm"])
def test_rows_are_written_as_their_concepts_are(tmp_path, format):
    rows = [
        Entry("Acme & Co", ("Acme & Co", "ACME"), False, 0.25, 1, kind="name", note="a <brand>"),
        Entry("GPs", rank=2, long_form="Gear pumps", pos="NOUN", example="GPs run.", source="a"),
        Entry("seal", rank=3, definition="It stops\tleaks.", status="forbidden"),
        Entry("gear pump", rank=4, kind="term"),
        Entry("gear box", rank=5, translation="Getriebe"),
    ]
    write_glossary(rows, path := tmp_path / "rows.xml", lang="en", target_lang="de", format=format)
    termbase = tl.read_termbase(TermList(tuple(rows)), lang="en", target="de")
    assert len(termbase) == 4
    assert path.read_bytes() == exported(termbase, tmp_path, format).read_bytes()


def test_new_terms_go_to_the_sheet_of_terms_and_notes_stay_as_they_are(tmp_path):
    sheets = {
        "Changes": [["Date", "Comment"], ["2020-01-01", "first draft"]],
        "Terms": [["en", "de"], ["hub", "Nabe"]],
    }
    with Workbook(tmp_path / "a.xlsx") as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    new = Termbase([Concept([Term("tower", "en"), Term("Turm", "de")])])
    tl.read_termbase(tmp_path / "a.xlsx").merge(new).export(tmp_path / "b.xlsx")
    sheets["Terms"].append(["tower", "Turm"])
    with reading(tmp_path / "b.xlsx") as file:
        assert [table.head for table in tables_of(file)] == list(sheets.values())


def test_a_long_list_merges_into_one_whose_languages_are_not_named_either(save):
    client = tl.read_termbase(save("client.csv", "term,translation\nhub,Nabe\n"))
    new = ["renewable energy", "wind speed", "rotor blade", "tower"]
    assert list(tl.read_terms(client.merge(new))) == ["hub", *new]
