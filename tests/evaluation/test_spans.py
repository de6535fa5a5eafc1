import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.chunk import ChunkScore, conlltags2tree

import termlab as tl
from termlab.cli import run

TEXT = "Yaw drives turn the nacelle. The nacelle's cover bends."
WORDS = "Yaw drives turn the nacelle . The nacelle 's cover bends ."


def iob(path, tags, words=WORDS):
    pairs = zip(words.split(), tags.split(), strict=True)
    path.write_text("".join(f"{word}\t{tag}\n" for word, tag in pairs))
    return path


@pytest.fixture
def brat(tmp_path):
    (tmp_path / "gold.txt").write_text(TEXT)
    spans = "Term 0 10\tYaw drives", "Term 20 27\tnacelle", "Term 33 40\tnacelle"
    (tmp_path / "gold.ann").write_text("".join(f"T{n}\t{one}\n" for n, one in enumerate(spans, 1)))
    return tmp_path / "gold.ann"


def test_a_tagger_is_scored_by_list_and_by_span_whatever_the_formats(tmp_path, brat):
    perfect = iob(tmp_path / "perfect.iobes", "B E O O S O O S O O O O")
    sloppy = iob(tmp_path / "sloppy.iob", "O B O O B O O O O O B O")
    found = tl.evaluate([perfect, sloppy], brat, lang="en")
    assert list(found.table["F1"]) == [1, 0.4]
    spans = found.spans().set_index("system")
    assert list(spans.loc["perfect"]) == [3, 3, 1, 1, 1, 1, 1, 1]
    assert list(spans.loc["sloppy"][2:]) == pytest.approx([1 / 3] * 3 + [2 / 3] * 3)
    assert found.missed("sloppy")["context"][0].startswith("[[Yaw drives]] turn")


def test_lists_that_were_read_beforehand_keep_their_spans(tmp_path, brat):
    tagger = tl.read_terms(iob(tmp_path / "tagger.iob", "B I O O B O O O O O O O"))
    assert list(tl.evaluate(tagger, tl.read_terms(brat), lang="en").spans()["spans"]) == [2]


def test_a_list_marks_its_terms_in_the_gold_text_the_longest_first(brat):
    row = tl.evaluate(["drive", "yaw drive", "nacelle"], brat, lang="en").spans().iloc[0]
    assert list(row[["spans", "F1"]]) == [3, 1]


def test_files_may_be_joined_in_any_order(tmp_path):
    (tmp_path / "gold").mkdir()
    iob(tmp_path / "gold/a.iob", "O B O", "the rotor turns")
    iob(tmp_path / "gold/b.iob", "O B O", "the tower bends")
    joined = iob(tmp_path / "all.iob", "O B O O O B", "the tower bends the rotor turns")
    assert list(tl.evaluate(joined, tmp_path / "gold", lang="en").spans()["F1"]) == [0.5]


def test_another_text_is_refused(tmp_path, brat):
    found = tl.evaluate(iob(tmp_path / "x.iob", "O B", "the nacelle"), brat, lang="en")
    with pytest.raises(tl.TermlabError, match="x lacks or alters gold"):
        found.spans()
    assert "no scores by span" in repr(found)


def test_the_command_shows_spans_beside_the_lists(tmp_path, brat, capsys):
    tagger = iob(tmp_path / "tagger.tsv", "B I O O B O O O O O O O")
    assert run(["evaluate", str(tagger), "--gold", str(brat), "--lang", "en"]) == 0
    assert "tagger 2 3 1.000 0.667 0.800" in " ".join(capsys.readouterr().out.split())


tags = st.lists(st.sampled_from(["O", "B-T", "I-T"]), min_size=11, max_size=11)


@settings(max_examples=15, deadline=None)
@given(tags, tags)
def test_exact_spans_against_nltk(tmp_path_factory, true, guessed):
    folder, both = tmp_path_factory.mktemp("iob"), [["B-T", *one] for one in (true, guessed)]
    theirs = ChunkScore()
    theirs.score(*(conlltags2tree([(str(n), "X", t) for n, t in enumerate(one)]) for one in both))
    gold, system = (iob(folder / f"{n}.iob", " ".join(one)) for n, one in enumerate(both))
    ours = tl.evaluate(system, gold, lang="en").spans().iloc[0]
    assert [ours["P"], ours["R"]] == pytest.approx([theirs.precision(), theirs.recall()])
