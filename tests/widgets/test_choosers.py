from pathlib import Path

import pytest

import termlab as tl
from termlab.candidates import TagPattern
from termlab.languages import BUILT_IN
from termlab.widgets import CorpusChooser, PatternEditor, ReferenceChooser
from termlab.widgets.patterns import outline

TEXT = b"The wind turbine turns slowly in the morning, and the rotor follows the wind."


def upload(chooser, name, data):
    chooser.answer({"id": 1, "actions": [["start_upload", {}]]})
    request = {"id": 2, "actions": [["upload", {"name": name, "start": 0}], ["finish_upload", {}]]}
    return chooser.answer(request, [memoryview(data)])


def test_uploads_stay_in_their_folder_and_replace_nothing(abstracts, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chooser = CorpusChooser(abstracts)
    for data in (TEXT, TEXT + b" Again."):
        assert upload(chooser, "../..\\wind.txt", data)["error"] == ""
        assert [document.text for document in chooser.corpus] == [data.decode()]
    assert len(list(Path().rglob("*.txt"))) == len(list(Path().glob("uploads/*/wind.txt"))) == 2


def test_a_bad_path_keeps_the_corpus(abstracts):
    chooser = CorpusChooser(abstracts)
    view = chooser.answer({"id": 1, "actions": [["set", {"path": "no-such-folder"}]]})
    assert "no-such-folder" in view["error"] and "\n" not in view["error"]
    assert chooser.corpus is abstracts


def test_duplicates_and_skipped_files_are_counted(tmp_path, parts):
    for name, data in {"a.txt": TEXT, "b.txt": TEXT, "c.pdf": b"not a PDF"}.items():
        (tmp_path / name).write_bytes(data)
    figures = parts(CorpusChooser(tmp_path).blocks(), "b")
    assert figures == [["2"], ["28"], ["English"], ["1"], ["1"]]


def fields(corpus, chooser, **settings):
    ranking = tl.extract(corpus, measure="mdp", reference=chooser.reference, **settings)
    contrast = ranking.counts.contrast
    return dict(zip(contrast.field_names, contrast.field_sizes.tolist(), strict=True))


def test_shipped_fields_can_be_chosen_and_balanced(abstracts):
    chooser = ReferenceChooser(abstracts)
    assert chooser.reference is None
    before = fields(abstracts, chooser)
    chooser.set(**{"use gender-studies": True, "use physics": False, "balance": True})
    after = fields(abstracts, chooser)
    assert after.keys() ^ before.keys() == {"gender-studies", "physics"}
    assert len(set(after.values())) == 1


def test_chosen_text_stays_text_for_the_papers_preset(abstracts, other_fields):
    chooser = ReferenceChooser(abstracts, other_fields)
    chooser.set(**{"use ecology": False, "use economics": False})
    assert list(fields(abstracts, chooser, preset="mdp-paper")) == ["computer-science"]
    with pytest.raises(tl.TermlabError, match="needs a field"):
        chooser.set(**{"use computer-science": False})


def test_the_pattern_marks_its_longest_matches(tagged, parts, shown):
    editor = PatternEditor(tagged("the/DET old/ADJ mill turns/VERB\nit/PRON stops/VERB"), "<NOUN>")

    def marked():
        marks = parts(shown(editor, 0), "mark")
        return ["".join(word[1] for word in mark).strip() for mark in marks]

    assert marked() == ["mill"]
    editor.set(pattern="<ADJ>*<NOUN>|<VERB=stops>")
    assert marked() == ["old mill", "stops"]
    editor.set(pattern="<ADJ|NOUN>")
    assert marked() == ["old", "mill"]
    editor.set(pattern="<SYM>")
    assert marked() == []
    view = editor.answer({"id": 1, "actions": [["set", {"pattern": "<NOUN"}]]})
    assert view["error"].startswith("bad pattern") and editor.pattern == "<SYM>"


@pytest.mark.parametrize("language", BUILT_IN.values(), ids=BUILT_IN)
def test_a_built_in_patterns_outline_is_a_short_pattern(language):
    lines = TagPattern(outline(language.pattern)).text.splitlines()
    assert not any("(?" in line or len(line) > 160 for line in lines)


def test_a_whole_sentence_is_shown_before_a_title(tagged, parts, shown):
    editor = PatternEditor(tagged("thesis\nthe/DET old/ADJ mill turns/VERB the/DET stone ./PUNCT"))
    first_words = [parts(sentence, "span")[0][0] for sentence in shown(editor, 0)]
    assert first_words == ["the ", "thesis "]
