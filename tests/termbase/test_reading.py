from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from termlab import TermlabError
from termlab.termbase import Entry, read_terms, write_glossary

TERMS = ["wind turbine", "énergie", "rotor"]
TERMSUITE_TBX = """<martif type="TBX"><text><body>
<termEntry><langSet xml:lang="en"><tig><term>n: rotor</term>
  <termNote type="termPilot">rotors</termNote><descrip type="domainSpecificity">2.5</descrip>
</tig></langSet></termEntry>
<termEntry><langSet xml:lang="en"><tig><term>nn: wind turbine</term>
  <termNote type="termPilot">wind turbine</termNote><descrip type="domainSpecificity">4</descrip>
</tig></langSet></termEntry>
</body></text></martif>"""


@pytest.fixture
def read(tmp_path):
    def read(name, text, encoding="utf-8", **options):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_terms(tmp_path / name, **options)

    return read


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("plain.txt", "wind turbine\n\n e\u0301nergie \rrotor"),
        ("no-suffix", "wind\u00a0turbine\r\néner\u00adgie\r\nrotor\r\n"),
        ("one-column.csv", "Term\nwind turbine\nénergie\nrotor\n"),
        ("titled-column.csv", "My list\n\nTERM\nwind turbine\nénergie\nrotor\n"),
        ("titled.CSV", "Wind\n;\nNo;TERM;Remark\n1;wind turbine;a, b\n;;\n2;énergie;\n3;rotor;c\n"),
        ("titled-bare.tsv", "Wind terms\n\nwind turbine\ta\nénergie\tb\nrotor\tc\n"),
        ("unknown-header.csv", "Ausdruck,Anzahl\nrotor,2\nwind turbine,11\nénergie,3\n"),
        ("semicolons.txt", "wind turbine;x\nénergie;y\nrotor;z\n"),
        ("semicolons.tsv", "wind turbine;x\nénergie;y\nrotor;z\n"),
        ("commas.txt", "term,score\nrotor,1\nwind turbine,3\nénergie,2\n"),
        ("label-first.tsv", "OOD_Term\twind turbine\nCommon_Term\ténergie\nOOD_Term\trotor\n"),
        ("spaced.csv", "term;score\nénergie;987,5\nrotor;5\nwind turbine;1\u00a0200,5\n"),
        ("numbered.tsv", "1\twind turbine\n2\ténergie\n3\trotor\n"),
        ("resorted.csv", "rank,term,score\n2,énergie,9\n3,rotor,8\n1,wind turbine,7\n"),
        ("thousands.csv", "term;Freq\nénergie;987\nrotor;5\nwind turbine;1.200\n"),
        ("omegat.txt", "# Glossary -*- coding: utf-8 -*-\nwind turbine\tx\nénergie\ty\nrotor\tz\n"),
        ("rainbow.txt", "3\ténergie\n2\trotor\n10\twind turbine\n"),
        (
            "termsuite.tsv",
            "#\ttype\trank\tkey\tpilot\tspec\n1\tT\t1\tn: rotor\trotor\t1,5\n"
            "1\tV[s]\t2\tan: big rotor\tbig rotor\t9,0\n2\tT\t3\tn: énergie\ténergie\t2,25\n"
            "3\tT\t4\tnn: wind turbine\twind turbine\t10,1\n",
        ),
        (
            "sketch-engine.csv",
            '"corpus","user/wind"\n"subcorpus","-"\n"reference corpus","ententen"\n'
            '"Item","Frequency (focus)","Frequency (reference)","Score"\n'
            '"rotor",90,1,5.5\n"wind turbine",9,2,70.25\n"énergie",20,3,8\n',
        ),
        ("other.jsonl", '{"term": "wind turbine"}\n\n{"term": "énergie"}\n{"term": "rotor"}'),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_lists_as_people_and_tools_save_them(read, name, text):
    assert list(read(name, text)) == TERMS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read, encoding):
    assert list(read("gold.txt", "\r\n".join(TERMS), encoding)) == TERMS


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("gold.txt", ["term", "corpus"]),
        ("gold.tsv", ["frequency", "band"]),
        ("gold.csv", ["frequency", "term", "wind"]),
        ("gold.tsv", ["term\tCommon_Term", "bribe\tSpecific_Term"]),
        ("gold.tsv", ["frequency\t12", "band\t3"]),
        ("gold.tsv", ["word\tother", "parser\tother"]),
        ("gold.tsv", ["bribe\tpot-de-vin", "term\tmandat", "frequency\tfréquence"]),
        ("gold.tsv", ['"adult" pattern', '"b" cell', "1,25-dihydroxyvitamin d3"]),
        ("gold.txt", ["1,25-diol", "2,4-dinitrophenol", "1,3-diene"]),
    ],
)
def test_a_first_term_is_not_taken_for_a_header(read, name, lines):
    assert list(read(name, "\n".join(lines))) == [line.split("\t")[0] for line in lines]


def test_acter_labels_tell_names(read):
    terms = read("wind_en.tsv", "vestas\tNamed_Entity\nyaw\tSpecific_Term\n")
    assert terms.name == "wind_en"
    assert [(row.is_name, row.translation) for row in terms.rows] == [(True, ""), (False, "")]


def test_termsuite_tbx_gives_pilots_by_specificity(read):
    assert list(read("termsuite.tbx", TERMSUITE_TBX)) == ["wind turbine", "rotors"]


def test_lang_picks_a_side(read, tmp_path):
    path = tmp_path / "pairs.tbx"
    write_glossary([Entry("hub", translation="Nabe")], path, lang="en", target_lang="de-AT")
    assert [(row.term, row.translation) for row in read_terms(path, lang="de").rows] == [
        ("Nabe", "hub")
    ]
    assert list(read("pairs.csv", "English;de-DE\nhub;Nabe\n", lang="de")) == ["Nabe"]
    assert list(read("pairs.csv", "English;de-DE\nhub;Nabe\n")) == ["hub"]
    with pytest.raises(TermlabError, match="no terms in 'fr', only in en, de"):
        read_terms(path, lang="fr")


def test_data_frames():
    frame = pd.DataFrame({"Term": ["hub", None, "yaw"], "score": [1, 2, 3.5], "selected": False})
    rows = read_terms(frame).rows
    assert [(row.term, row.score, row.selected) for row in rows] == [
        ("yaw", 3.5, False),
        ("hub", 1, False),
    ]
    assert list(read_terms(frame["Term"])) == ["hub", "yaw"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.jsonl", '{"a": "hub", "b": "yaw"}', "no column is called 'term'"),
        ("a.tbx", "<html/>", "not a TBX termbase"),
        ("a.pdf", "%PDF-1.4", "a.pdf"),
    ],
)
def test_bad_lists_are_named(read, name, text, message):
    with pytest.raises(TermlabError, match=message):
        read(name, text)


def test_missing_file_is_named(tmp_path):
    with pytest.raises(TermlabError, match=r"gold\.tsv"):
        read_terms(tmp_path / "gold.tsv")


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl", "tbx", "txt"])
@given(st.floats(0, 1), st.integers(0, 4000), st.binary(max_size=6))
def test_mangled_files_give_a_list_or_a_named_error(tmp_path_factory, suffix, place, gap, noise):
    path = tmp_path_factory.mktemp("mangled") / f"terms.{suffix}"
    entries = [Entry(term, [term], rank=1, score=0.5) for term in TERMS]
    write_glossary(entries, path, lang="en")
    data = path.read_bytes()
    cut = int(place * len(data))
    path.write_bytes(data[:cut] + noise + data[cut + gap :])
    with suppress(TermlabError):
        assert all(row.term and all(row.forms) for row in read_terms(path).rows)


def test_real_gold_lists_lose_no_line(real_data):
    paths = [path for path in real_data.glob("gold/**/*terms*.tsv") if "_seq_" not in path.name]
    assert paths
    for path in paths:
        lines = path.read_text("utf-8").strip().split("\n")
        assert len(read_terms(path)) == len(lines), path


def test_real_termbases_and_exports(real_data):
    for path in (real_data / "formats/tbx/samples").glob("*_*.tbx"):
        assert list(read_terms(path))[:2] == ["open cluster", "galactic cluster"]
        assert "cúmulo abierto" in read_terms(path, lang="es")
    termsuite = read_terms(real_data / "formats/termsuite/charcot_orig.tsv")
    scores = [row.score for row in termsuite.rows]
    assert len(termsuite) == 500
    assert scores == sorted(scores, reverse=True)
    assert "tumeur cérébrale" in termsuite


@pytest.mark.parametrize(
    "header",
    [
        "Term (EN);Term (DE)",
        "term_en;term_de",
        "English term;German term",
        "Benennung EN-GB;Benennung DE-DE",
        "Term;Deutsch",
        "Source;Target",
        "",
    ],
)
def test_a_termbase_gives_the_side_in_the_corpus_language(read, header):
    pairs = {"wind speed": "Windgeschwindigkeit", "rotor blade": "Rotorblatt",
             "renewable energy": "erneuerbare Energie"}  # fmt: skip
    text = "\n".join([header, *map(";".join, pairs.items())])
    for lang, expected in ("en", pairs), ("de", {de: en for en, de in pairs.items()}):
        rows = read("termbase.csv", text, lang=lang).rows
        assert {row.term: row.translation for row in rows} == expected


def test_a_termbase_keeps_its_synonyms(read):
    text = "Deutsch;Deutsch;Definition (DE);Englisch\nGondel;Maschinenhaus;Oben;nacelle\nNabe;;;hub"
    rows = read("termbase.csv", text, lang="de").rows
    assert {row.term: row.translation for row in rows} == {
        "Gondel": "nacelle",
        "Nabe": "hub",
        "Maschinenhaus": "nacelle",
    }
