import os
import time

import numpy as np
import pytest

from termlab.candidates import Tally, shards
from termlab.languages import get_language
from termlab.references import counting
from termlab.references.counting import tally_fields

ENGLISH = get_language("en")


@pytest.fixture
def sources(abstracts, other_fields):
    return {"women": abstracts, "others": other_fields}


@pytest.fixture
def whole(sources, monkeypatch):
    """The counts of one shard in one process. Later work is cut into many."""
    fields = tally_fields(sources, ENGLISH)
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 3000)
    return fields


def as_lists(fields):
    return {name: (t.keys.tolist(), t.counts.tolist(), t.size) for name, t in fields.items()}


def test_all_cores_count_as_one_does(sources, whole):
    assert as_lists(tally_fields(sources, ENGLISH)) == as_lists(whole)


def test_a_cluster_that_loses_a_worker_counts_as_one_process_does(sources, whole, monkeypatch):
    distributed = pytest.importorskip("distributed")
    make_shards, killed = counting.make_shards, []

    def kill_midway(documents):
        for number, shard in enumerate(make_shards(documents)):
            if number == 7:
                killed.append(next(iter(client.run(os.getpid).values())))
                os.kill(killed[0], 9)
                time.sleep(0.2)
            yield shard

    monkeypatch.setattr(counting, "make_shards", kill_midway)
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with (
        distributed.LocalCluster(host="127.0.0.1", **settings) as cluster,
        cluster.get_client() as client,
    ):
        fields = tally_fields(sources, ENGLISH, client=client)
    assert killed
    assert as_lists(fields) == as_lists(whole)


def test_pruning_bounds_the_memory_and_states_its_error(sources, whole, monkeypatch):
    monkeypatch.setattr(counting, "MAX_PHRASES", 10_000)
    fields = tally_fields(sources, ENGLISH)
    assert sum(len(tally.keys) for tally in fields.values()) <= 10_000
    assert fields["women"].undercount > 0
    for name, exact in whole.items():
        lost = exact.counts - fields[name].counts_of(exact.keys)
        assert 0 <= lost.min() <= lost.max() <= fields[name].undercount
        assert not lost[np.isin(exact.keys, exact.word_keys)].any()
        assert fields[name].size == exact.size


def test_a_flood_of_new_words_is_pruned_too(monkeypatch):
    monkeypatch.setattr(counting, "MAX_PHRASES", 1000)
    words = (np.r_[0, np.arange(1, 100) + 100 * shard].astype(np.uint64) for shard in range(200))
    parts = ({"web": Tally(keys, np.ones(100, int), 100, keys)} for keys in words)
    tally = counting.merge_fields(parts)["web"]
    assert len(tally.keys) <= 1000
    assert (tally.counts[0], tally.size) == (200, 20_000)
