import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import termlab as tl
from termlab.cli import run
from termlab.references import ReferenceTable, table

TARGET = ["The court hears the solar cell case. A solar cell is a new device."]
FIELDS = {
    "law": ["The court rules. Courts ban the solar cell."],
    "physics": ["Solar cells age. It is a new device."],
}


def counted(reference, *terms):
    counts = tl.extract(TARGET, measure="mdp", reference=reference).counts
    contrast = counts.contrast
    sizes = dict(zip(contrast.field_names, contrast.field_sizes.tolist(), strict=True))
    return sizes, contrast.field_frequencies[counts.find(terms)].tolist()


@pytest.fixture
def stored(tmp_path):
    tl.build_reference(FIELDS, lang="en").save(tmp_path / "fields.tlref")
    return tmp_path / "fields.tlref"


def test_version_1_keeps_every_word_and_phrases_seen_twice_with_true_sizes():
    # The file was made from FIELDS. Later releases must open it as it is.
    path = Path(__file__).with_name("format-1.tlref")
    assert counted(path, "court", "device", "solar cell", "new device") == (
        {"law": 8, "physics": 8},
        [[2, 0], [0, 1], [1, 1], [0, 0]],
    )


def test_a_table_is_a_reference_as_an_object_under_any_name_and_beside_text(stored):
    expected = counted(FIELDS, "court", "solar cell")
    assert counted(ReferenceTable.load(stored), "court", "solar cell") == expected
    renamed = stored.rename(stored.with_suffix(".table"))
    assert counted(str(renamed), "court", "solar cell") == expected
    assert counted({"table": renamed, "art": ["A court painter."]}, "court")[1] == [[2, 0, 1]]


def test_the_papers_preset_needs_text_to_tag(stored):
    with pytest.raises(tl.TermlabError, match="text, not a table"):
        tl.extract(TARGET, preset="mdp-paper", reference=stored)


def test_a_table_holds_no_text(stored):
    with np.load(stored) as arrays:
        assert not any(b"court" in array.tobytes() for array in arrays.values())


def test_a_table_that_holds_the_target_is_used_without_it():
    both = tl.build_reference({"self": TARGET, **FIELDS}, lang="en")
    assert list(counted(both, "court")[0]) == ["law", "physics"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"plain text",
        lambda data: data[: len(data) // 2],
        lambda data: data[:400] + bytes(20) + data[420:],
    ],
)
def test_a_damaged_table_is_refused(stored, damage):
    stored.write_bytes(damage(stored.read_bytes()))
    with pytest.raises(tl.TermlabError, match=r"fields.tlref: damaged.*reference build"):
        counted(stored)


def test_arrays_that_do_not_fit_are_refused(stored):
    whole = ReferenceTable.load(stored)
    replace(whole, count=whole.count[1:]).save(stored)
    with pytest.raises(tl.TermlabError, match="damaged"):
        counted(stored)


@pytest.mark.parametrize(
    ("change", "message"),
    [({"lang": "de"}, "German text, not English"), ({"normalisation": "x"}, "normalised as x")],
)
def test_a_table_that_counted_otherwise_is_refused(stored, change, message):
    whole = ReferenceTable.load(stored)
    replace(whole, header=replace(whole.header, **change)).save(stored)
    with pytest.raises(tl.TermlabError, match=message):
        counted(stored)


def test_a_newer_table_asks_for_an_update(stored, monkeypatch):
    whole = ReferenceTable.load(stored)
    with monkeypatch.context() as later:
        later.setattr(table, "VERSION", 2)
        whole.save(stored)
    with pytest.raises(tl.TermlabError, match=r"version 2.*update termlab"):
        counted(stored)


def test_the_command_makes_a_field_of_each_file_subfolder_and_domain(tmp_path, capsys):
    (tmp_path / "2. law").mkdir()
    (tmp_path / "2. law/one.txt").write_text("The court rules on the case.")
    (tmp_path / "2. law/two.txt").write_text("The judge is in the court.")
    (tmp_path / "2. art.txt").write_text("The painter is at the court.")
    (tmp_path / "logo.png").write_bytes(b"\x89PNG")
    rows = [{"text": "It is the sun.", "domain": name} for name in ("physics", "poetry")]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    output = tmp_path / "mine.tlref"
    for _ in range(2):  # the second run finds the first one's table in the folder
        assert run(["reference", "build", str(tmp_path), "-o", str(output), "--credit", "Me"]) == 0
        header = ReferenceTable.load(output).header
        assert header.fields == {"2. art": 6, "2. law": 12, "physics": 4, "poetry": 4}
    assert (header.lang, header.credit) == ("en", "Me")
    messages = capsys.readouterr().err
    assert "left out logo.png" in messages
    assert "half of them have at most 4 words" in messages


def test_the_command_counts_on_a_cluster_as_it_does_alone(other_fields, tmp_path):
    distributed = pytest.importorskip("distributed")
    command = ["reference", "build", str(other_fields), "-o", str(tmp_path / "fields.tlref")]
    settings = {"n_workers": 1, "processes": False, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", protocol="tcp://", **settings) as cluster:
        assert run([*command, "--scheduler", cluster.scheduler_address]) == 0
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) > 0
    table, alone = ReferenceTable.load(tmp_path / "fields.tlref"), tl.build_reference(other_fields)
    assert table.header == alone.header
    assert (table.keys.tolist(), table.count.tolist()) == (
        alone.keys.tolist(),
        alone.count.tolist(),
    )


def test_the_command_overwrites_no_text_and_needs_some(tmp_path, capsys):
    command = ["reference", "build", str(tmp_path), "-o", str(tmp_path / "law.txt")]
    assert run(command) == 1
    assert "nothing to read" in capsys.readouterr().err
    (tmp_path / "law.txt").write_text("The court rules.")
    assert run(command) == 1
    assert (tmp_path / "law.txt").read_text() == "The court rules."


def test_more_fields_and_higher_counts_than_a_byte_holds():
    fields = {str(n): ["The court. " * (n + 1)] for n in range(300)}
    assert counted(tl.build_reference(fields, lang="en"), "court")[1] == [list(range(1, 301))]


def test_the_shipped_tables_load_without_heavy_libraries():
    script = (
        "import sys, termlab as tl; tl.extract(['The wind turbine is new.'], measure='mdp');"
        "assert not {'pandas', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_released_table_gives_its_ranking(abstracts):
    terms = tl.extract(abstracts, measure="mdp", reference=Path(__file__).with_name("fields.tlref"))
    expected = (
        "woman,gender,feminism,violence,man,care,mother,work,campaign,childcare,leave,"
        "domestic violence,feminist theory,law,marriage,girl,sex,care work,body,claim"
    )
    assert len(set(terms.terms[:20]) & set(expected.split(","))) >= 18
