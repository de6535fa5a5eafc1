import os
import random
import zlib
from unittest.mock import Mock

import numpy as np
import pytest

import termlab as tl
from termlab import cache
from termlab.candidates import Tally, finder, shards
from termlab.cli import run
from termlab.languages import get_language
from termlab.ranker import context
from termlab.references import fields
from termlab.tokens import get_tagger


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty cache, and small shards that are worked on in this process."""
    monkeypatch.setenv("TERMLAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 3000)
    monkeypatch.setattr(shards, "WORTH_CACHING", 0)
    monkeypatch.setattr(shards, "FEWEST_SHARDS_FOR_WORKERS", 1000)
    return tmp_path / "cache"


@pytest.fixture
def files(tmp_path, abstracts):
    (tmp_path / "texts").mkdir()
    for number, document in enumerate(abstracts.documents):
        (tmp_path / f"texts/{number:02}.txt").write_text(document.text, "utf-8")
    return tmp_path / "texts"


def spy(monkeypatch, module, name):
    monkeypatch.setattr(module, name, Mock(wraps=getattr(module, name)))
    return getattr(module, name)


def test_only_what_changed_is_tagged_again(files, monkeypatch):
    tagging = Mock(wraps=get_tagger(get_language("en")))
    monkeypatch.setattr(finder, "get_tagger", lambda language: tagging)
    first = tl.extract(files, measure="flr")
    all_shards = tagging.call_count
    assert tl.extract(files, measure="flr").entries() == first.entries()
    tl.extract(files, measure="c-value", pattern="<NOUN>+")
    assert tagging.call_count == all_shards > 5

    (files / "03.txt").write_text("The solar cell is new.")
    changed = tl.extract(files, measure="flr")
    assert all_shards < tagging.call_count <= all_shards + 2
    assert changed.entries() == tl.extract(files, measure="flr", cache=False).entries()


def test_the_context_model_reads_a_corpus_once(files, monkeypatch):
    reading = spy(monkeypatch, context, "make_batches")
    assert tl.extract(files).entries() == tl.extract(files).entries()
    assert reading.call_count == 1
    tl.extract(files, cache=False)
    (files / "03.txt").write_text("The solar cell is new.")
    tl.extract(files)
    assert reading.call_count == 3


@pytest.mark.parametrize("preset", [None, "mdp-paper"])
def test_a_changed_reference_is_noticed(abstracts, tmp_path, preset):
    found = []
    for text in "The woman is here.", "The woman is here.", "The horse is here.":
        (tmp_path / "other.txt").write_text(text)
        ranking = tl.extract(
            abstracts, measure="mdp", preset=preset, reference=tmp_path / "other.txt"
        )
        found.append(ranking.explain("woman").table[0]["fi"])
    assert found == [1, 1, 0]


def test_an_unchanged_reference_is_not_even_read(abstracts, other_fields, monkeypatch):
    reading = spy(monkeypatch, fields, "field_documents")
    runs = [tl.extract(abstracts, measure="mdp", reference=other_fields) for _ in range(2)]
    assert reading.call_count == 1
    assert runs[0].entries() == runs[1].entries()


@pytest.mark.parametrize("preset", [None, "mdp-paper"])
def test_a_skipped_file_is_named_on_every_run(abstracts, files, caplog, preset):
    (files / "broken.pdf").write_bytes(b"%PDF-1.4")
    for _ in range(2):
        tl.extract(abstracts, measure="mdp", preset=preset, reference=files)
    assert caplog.text.count("broken.pdf") == 2


def test_a_damaged_entry_never_gives_a_wrong_result(folder):
    def compute():
        return {"field": Tally(np.arange(50, dtype=np.uint64), np.arange(50), size=7)}

    cache.remember(Tally, ["key"], compute)
    [path] = folder.iterdir()
    whole, rng = path.read_bytes(), random.Random(0)
    for _ in range(200):
        at = rng.randrange(len(whole))
        path.write_bytes(whole[:at] + rng.choice([b"", bytes([whole[at] ^ 1]) + whole[at + 1 :]]))
        tally = cache.remember(Tally, ["key"], compute)["field"]
        assert (tally.keys.tolist(), tally.counts.tolist(), tally.size) == (*[[*range(50)]] * 2, 7)


def test_the_cache_keeps_to_its_limit_and_clears(files, folder, monkeypatch):
    monkeypatch.setattr(cache, "SIZE_LIMIT", 6000)
    tl.extract(files, measure="flr")
    assert 0 < sum(path.stat().st_size for path in folder.iterdir()) <= 6000
    (folder / "mine.txt").touch()
    assert run(["cache", "clear"]) == 0
    assert [path.name for path in folder.iterdir()] == ["mine.txt"]


def test_entries_give_no_text_away(files, folder, other_fields):
    folder.mkdir()
    (folder / "old.termlab-cache").write_text("The client's text")
    tl.extract(files, measure="mdp", reference=other_fields)
    entries = list(folder.iterdir())
    assert {path.suffix for path in entries} == {cache.SUFFIX}
    assert os.name == "nt" or {path.stat().st_mode & 0o777 for path in entries} == {0o600}
    stored = b"".join(path.read_bytes() for path in entries)
    assert b"women" not in stored
    assert len(zlib.compress(stored)) >= len(stored)  # as random bytes are


def test_no_cache_writes_nothing(files, folder, other_fields):
    options = ["--measure", "mdp", "--reference", str(other_fields), "--no-cache"]
    assert run(["extract", str(files), *options]) == 0
    assert not folder.exists()
