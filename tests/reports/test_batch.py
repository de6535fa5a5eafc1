from pathlib import Path

import pytest

import termlab as tl
from termlab.reports import read_batch

STUDIES = sorted((Path(__file__).parents[2] / "reports").glob("*.yaml"))


def test_reports_add_to_the_shared_keys_and_options_come_last(tmp_path, monkeypatch):
    monkeypatch.setenv("DATA", str(tmp_path / "data"))
    path = tmp_path / "study.yaml"
    text = """
        title: Größe
        corpus: $DATA/texts
        lang: en
        settings: {measure: mdp, pattern: <NOUN=a$>}
        reports:
          1: {gold: [in $$.tsv], settings: {min_freq: 3}}
    """
    path.write_text(text.replace("\n", "\r\n"), "utf-8-sig")
    title, (report,) = read_batch(path, {"lang": "de"})
    assert (title, report.name) == ("Größe", "1")
    assert report.parameters == {
        "corpus": str(tmp_path / "data/texts"),
        "lang": "de",
        "gold": [str(tmp_path / "in $.tsv")],
        "settings": {"measure": "mdp", "pattern": "<NOUN=a$>", "min_freq": 3},
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("corpus: [", "not YAML"),
        ("- texts", "must be a mapping"),
        ("lang: en", "no corpus"),
        ("corpora: texts", "unknown key 'corpora'"),
        ("corpus: 3", "must be text or a list"),
        ("corpus: $NOT_SET/x", "set NOT_SET"),
        ("{corpus: texts, reports: {../up: {}}}", "plain folder name"),
        ("{corpus: texts, systems: {a: mdp}}", "must be a mapping"),
        ("{corpus: texts, systems: {a: {vote: [b, c]}}}", "unknown system"),
        ("{corpus: texts, settings: {measure: mdp, alpha: 3}}", "no option 'alpha'"),
        ("{corpus: texts, settings: {min_freq: many}}", "min_freq must be"),
        ("{corpus: texts, protocol: {mach: strict}}", "unknown protocol key"),
        ("{corpus: texts, pages: [scores]}", "unknown page"),
    ],
)
def test_a_bad_file_gets_one_line(termlab, texts, text, cause):
    Path("study.yaml").write_text(text)
    status, (line,) = termlab("report", "study.yaml")
    assert status == 1 and cause in line


@pytest.mark.parametrize("path", STUDIES, ids=lambda path: path.stem)
def test_the_studies_leave_out_the_ranker_that_has_seen_their_corpora(path, monkeypatch):
    monkeypatch.setenv("TERMLAB_DATA", "data")
    for report in read_batch(path, {})[1]:
        project = tl.Project(**report.parameters)
        for settings in [project.settings, *project.systems.values()]:
            assert settings.keys() & {"preset", "measure", "vote"}
            assert settings.get("measure") != "learned"
