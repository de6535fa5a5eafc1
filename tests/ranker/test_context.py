import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import termlab as tl
from termlab.candidates import count_candidates
from termlab.corpus import Document
from termlab.ranker import prediction
from termlab.ranker.passages import (
    PASSAGE_TOKENS,
    SPACE,
    UNKNOWN,
    Passages,
    Vocabulary,
    make_batches,
)

PIECES = {"a": -2, "b": -2.5, "ab": -5, "ba": -3, "aba": -6.2, "bb": -4.1, SPACE: -1}
NAMES = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *PIECES]
SCORES = np.array([0] * 5 + list(PIECES.values()))
TOY = Vocabulary(np.frombuffer(" ".join(NAMES).encode(), np.uint8), SCORES, *[np.empty(0)] * 3)


def best_by_trying_all(word):
    starts = [piece for piece in PIECES if word.startswith(piece)]
    return max((PIECES[one] + best_by_trying_all(word[len(one) :]) for one in starts), default=0)


@given(st.text("ab", min_size=1, max_size=10))
def test_a_word_is_split_into_its_likeliest_pieces(word):
    ids = TOY.split(word)
    assert "".join(NAMES[index] for index in ids) == word
    assert SCORES[ids].sum() == pytest.approx(best_by_trying_all(word))


def test_an_unknown_letter_is_one_unknown_piece():
    assert TOY.split("aжb") == [NAMES.index("a"), UNKNOWN, NAMES.index("b")]


def test_each_mention_points_at_its_own_pieces(tagged):
    counts = count_candidates(tagged("aba bb\nb\n" + "ab ba bab " * 30))
    passages = Passages.of(counts.tokens)
    assert passages.length.tolist() == [2, 1, 45, 45]
    assert passages.length.max() <= PASSAGE_TOKENS
    for batch in make_batches(counts, passages.start, passages.length, TOY, 16):
        texts = counts.quote(
            counts.mentions.start[batch.mention], counts.mentions.end[batch.mention]
        )
        for text, first, last in zip(texts, batch.first, batch.last, strict=True):
            pieces = "".join(NAMES[index] for index in batch.ids.ravel()[first : last + 1])
            assert pieces.replace(SPACE, " ").strip() == text


def test_context_is_explained_and_can_be_left_out(abstracts):
    default, fast = tl.extract(abstracts), tl.extract(abstracts, context=False)
    assert "context model" in str(default.explain("feminist theory"))
    assert "context model" not in str(fast.explain("feminist theory"))
    assert "context:False" in fast.rescore("c-value").rescore("learned").signature
    assert default.rescore("learned", context=False).terms == fast.terms != default.terms


def test_of_a_large_corpus_the_same_sentences_are_read_in_any_order(abstracts, monkeypatch):
    monkeypatch.setattr(prediction, "MOST_TOKENS", 2000)
    lines = [Document(line) for one in abstracts for line in one.text.split("\n")]
    forward, backward = (tl.extract(tl.Corpus(some, "en")) for some in (lines, lines[::-1]))
    assert forward.terms == backward.terms
    read = forward.result.rows[forward.result.read.rows]
    assert len(read) < len(forward.result.rows) * 0.7
    assert np.isin(forward.rows[:20], read).mean() > 0.7


def test_very_long_words_and_sentences_are_read():
    text = "The rotor turns " + ("x" * 70 + " жщ🙂 blade ") * 80
    assert "blade" in tl.extract([text], lang="en").terms


def test_telemetry_is_off_before_onnx_runtime_is_imported():
    code = """if True:
        import os, sys, termlab

        class Watcher:
            def find_spec(name, *others):
                if name == "onnxruntime":
                    print(os.environ.get("ORT_DISABLE_TELEMETRY"))
                    os._exit(sys.stdout.flush() or 0)

        sys.meta_path.insert(0, Watcher)
        termlab.extract(["Wind farms."], lang="en")"""
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment).strip() == b"1"
