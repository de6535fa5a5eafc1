import pytest

import termlab as tl
from termlab.projects.notebooks import list_notebooks, read_notebook, tags
from termlab.reports import overlap

each_notebook = pytest.mark.parametrize("path", list_notebooks(), ids=lambda path: path.stem)


@each_notebook
def test_notebooks_are_stored_clean_with_short_cells(path):
    code = [cell for cell in read_notebook(path).cells if cell.cell_type == "code"]
    assert ["parameters" in tags(cell) for cell in code] == [True] + [False] * (len(code) - 1)
    assert not any(cell.outputs or cell.execution_count for cell in code)
    plain = [cell.source for cell in code[2:] if "show-code" not in tags(cell)]
    assert max(len(list(filter(None, source.splitlines()))) for source in plain) <= 5


@each_notebook
def test_one_changed_path_is_enough(path, monkeypatch, capsys):
    """With another corpus, a notebook that falls back on a sample says so."""
    monkeypatch.setitem(tl.MEASURES, "bursts", None)  # so that it is taken out afterwards
    code = [cell.source for cell in read_notebook(path).cells if cell.cell_type == "code"]
    memory = tl.sample("parallel") / "segments.tmx"
    corpus = memory if "bilingual" in path.stem else tl.sample("brexit") / "articles"
    values = {}
    exec("\n".join([code[0], f"corpus, target = {str(corpus)!r}, 'de'", *code[1:]]), values)
    on_sample = path.stem in ("4-evaluation", "5-errors")
    assert (values["project"].corpus == [corpus]) != on_sample
    assert values["project"].has("gold") == on_sample
    assert ("HTML" in capsys.readouterr().out) == (
        on_sample or path.stem in ("2-measures", "8-check")
    )


def test_another_preset_keeps_the_limits_and_drops_the_measure(texts):
    project = tl.Project(texts, settings={"measure": "mdp-alpha", "alpha": 9, "min_freq": 2})
    assert "alpha:9" in project.terms.signature
    other = project.extract(preset="termsuite")
    assert (other.measure.name, other.settings.min_freq) == ("specificity", 2)


def test_a_live_project_reads_the_files_afresh(texts):
    assert len(tl.Project(texts).text) == 1
    (texts / "two.txt").write_text("The gearbox stands in the nacelle.")
    assert len(tl.Project(texts).text) == 2


def test_overlap_needs_no_gold_list():
    table = overlap({"a": ["rotors", "hub", "mast"], "b": ["gear", "rotor"]}, "en", top=1)
    assert table.T.to_dict("list") == {"a": [2, 1], "b": [1, 1], "a & b": [1, 0]}


@pytest.mark.filterwarnings("ignore:I don't know how to infer")
def test_the_overlap_of_an_empty_list_can_be_drawn():
    nothing = tl.extract(["A rotor turns."], lang="en", preset="rainbow")
    assert not len(nothing)
    assert tl.charts.overlap(tl.evaluate(nothing, ["rotor"])).to_dict()["layer"]
