from datetime import UTC, datetime
from pathlib import Path

import pytest

import termlab as tl
from termlab.candidates import TagPattern
from termlab.languages import BUILT_IN
from termlab.widgets import CorpusChooser, FileChooser, PatternEditor, ReferenceChooser
from termlab.widgets.pattern_editor import outline

TEXT = b"The wind turbine turns slowly in the morning, and the rotor follows the wind."


@pytest.fixture
def project(tmp_path):
    return tl.Project(folder=tmp_path / "job")


def stored(project):
    return tl.Project(folder=project.folder)


def upload(files, name, data):
    about = {"type": "", "size": len(data), "last_modified": datetime.now(UTC).timestamp()}
    files.upload.set_state({"value": [{"name": name, "content": memoryview(data), **about}]})


def test_uploads_add_up_stay_in_their_folder_and_replace_nothing(project):
    chooser = CorpusChooser(project)
    for data in TEXT, TEXT + b" Again.", TEXT:
        upload(chooser.files, "../..\\wind.txt", data)
    names = [path.relative_to(project.folder).as_posix() for path in stored(project).corpus]
    assert names == ["uploads/wind.txt", "uploads/wind (2).txt"] and len(chooser.corpus) == 2
    chooser.files.listed.children[0].click()
    assert [document.text[-6:] for document in stored(project).text] == ["Again."]


@pytest.mark.parametrize("path", ["no-such-folder", ".."])
def test_a_bad_path_gets_one_line_and_keeps_the_corpus(project, texts, monkeypatch, path):
    chooser = CorpusChooser(project)
    chooser.files.path.value = f' "{texts}" '
    monkeypatch.chdir(project.folder)
    chooser.files.path.value = path
    assert "tl-error" in chooser.status.value and "\n" not in chooser.status.value
    assert stored(project).corpus == project.corpus == [texts]


def test_a_project_with_a_review_takes_its_moved_corpus_and_no_other(project, texts):
    project.set_corpus([texts])
    project.review_file().touch()
    chooser = CorpusChooser(project)
    chooser.files.path.value = str(tl.sample("brexit") / "articles")
    assert "termlab lab" in chooser.status.value
    chooser.files.listed.children[0].click()
    assert stored(project).corpus == [texts]

    moved = texts.rename(texts.with_name("moved"))
    chooser = CorpusChooser(stored(project))
    assert "is gone" in chooser.status.value
    chooser.files.path.value = str(moved)
    assert stored(project).corpus == [moved] and not chooser.status.value


def test_the_other_choosers_follow_the_corpus(project):
    chooser, fields, editor = (
        CorpusChooser(project),
        ReferenceChooser(project),
        PatternEditor(project),
    )
    fields.ticks["physics"].value = False
    chooser.files.path.value = str(tl.sample("brexit") / "articles")
    assert "london" in editor.commonest.value
    assert stored(project).fields is None  # they were the English reference's


def test_the_language_can_be_chosen_before_the_upload(project):
    chooser = CorpusChooser(project)
    chooser.lang.value = "de"
    assert not chooser.status.value
    upload(chooser.files, "a.txt", b"Rotor")
    assert stored(project).text.lang == "de"


def test_duplicates_and_skipped_files_are_counted(tmp_path, texts_in):
    for name, data in {"a.txt": TEXT, "b.txt": TEXT, "c.pdf": b"not a PDF"}.items():
        (tmp_path / name).write_bytes(data)
    html = CorpusChooser(tmp_path).static()
    assert texts_in(html, "//b") == ["2", "28", "English", "1", "1"] and "c.pdf" in html


def test_a_termbase_a_memory_and_a_gold_list_are_saved_if_they_can_be_read(project, texts):
    project.save(corpus=[texts], settings={"measure": "frequency"})
    chooser = FileChooser(project)
    upload(chooser.files["termbases"], "client.txt", b"rotor blade")
    upload(chooser.files["gold"], "gold.pdf", b"no list")
    assert "tl-error" in chooser.status.value
    chooser.files["memory"].path.value = str(tl.sample("parallel") / "segments.tmx")
    chooser.target.value = "fr"
    assert "tl-error" in chooser.status.value
    chooser.target.value = "German"
    saved = stored(project)
    assert (saved.target, saved.gold, len(saved.memory)) == ("de", [], 1)
    assert "wind turbine" in saved.terms.terms and "rotor blade" not in saved.terms.terms


def sizes(corpus, reference, **settings):
    contrast = tl.extract(corpus, measure="mdp", reference=reference, **settings).counts.contrast
    return dict(zip(contrast.field_names, contrast.field_sizes.tolist(), strict=True))


def test_shipped_fields_can_be_chosen_and_balanced(project):
    chooser = ReferenceChooser(project)
    assert chooser.reference is None
    chooser.ticks["gender-studies"].value, chooser.ticks["physics"].value = True, False
    chooser.balance.value = True
    after = sizes(project.text, ReferenceChooser(stored(project)).reference)
    assert after.keys() ^ sizes(project.text, None).keys() == {"gender-studies", "physics"}
    assert len(set(after.values())) == 1


def test_chosen_text_stays_text_for_the_papers_preset(abstracts, other_fields):
    chooser = ReferenceChooser(abstracts, other_fields)
    for name in "ecology", "economics", "computer-science":
        chooser.ticks[name].value = False
    assert "needs a field" in chooser.status.value and chooser.ticks["computer-science"].value
    assert list(sizes(abstracts, chooser.reference, preset="mdp-paper")) == ["computer-science"]
    assert not Path("project.yaml").exists()


def test_the_pattern_marks_its_longest_matches(tagged, texts_in):
    editor = PatternEditor(tagged("the/DET old/ADJ mill turns/VERB\nit/PRON stops/VERB"), "<NOUN>")

    def marked(pattern):
        editor.box.value = pattern
        return texts_in(editor.sentences.grid.html, "//mark")

    assert marked("<NOUN>") == ["mill NOUN"]
    assert marked("<ADJ>*<NOUN>|<VERB=stops>") == ["old ADJmill NOUN", "stops VERB"]
    for pattern, cause in {"<ADJ|NOUN>": "", "<SYM>": "nothing in", "<NOUN": "bad pattern"}.items():
        assert marked(pattern) == ["old ADJ", "mill NOUN"]
        assert cause in editor.status.value and editor.pattern == "<ADJ|NOUN>"


def test_saving_a_pattern_keeps_what_another_notebook_has_saved(project):
    editor = PatternEditor(project)
    stored(project).save(settings={"measure": "flr"})
    editor.box.value = "<NOUN>"
    assert stored(project).settings == {"measure": "flr", "pattern": "<NOUN>"}
    editor.box.value = ""
    assert stored(project).settings == {"measure": "flr"}


@pytest.mark.parametrize("language", BUILT_IN.values(), ids=BUILT_IN)
def test_a_built_in_patterns_outline_is_a_short_pattern(language):
    lines = TagPattern(outline(language.pattern)).text.splitlines()
    assert not any("(?" in line or len(line) > 160 for line in lines)


def test_a_whole_sentence_is_shown_before_a_title(tagged, column):
    editor = PatternEditor(tagged("thesis\nthe/DET old/ADJ mill turns/VERB the/DET stone ./PUNCT"))
    assert [text.split()[0] for text in column(editor.sentences, 1)] == ["the", "thesis"]
