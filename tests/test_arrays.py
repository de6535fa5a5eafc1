import numpy as np
import pytest

from termlab.arrays import count_distinct, distinct, group, is_among, stable_order


@pytest.mark.parametrize("dtype", [np.int8, np.int32, np.int64, np.uint64])
@pytest.mark.parametrize("size", [0, 1, 2, 1000])
def test_sorting_agrees_with_numpy(dtype, size):
    random, limits = np.random.default_rng(size), np.iinfo(dtype)
    values = random.integers(limits.min, limits.max, 50, dtype, endpoint=True)
    keys = random.choice(values, size) ^ random.integers(4, size=size, dtype=dtype)
    unique, first, groups = np.unique(keys, return_index=True, return_inverse=True)
    assert stable_order(keys).tolist() == np.argsort(keys, kind="stable").tolist()
    assert distinct(keys).tolist() == unique.tolist()
    assert [part.tolist() for part in group(keys)] == [first.tolist(), groups.tolist()]


def test_sets_agree_with_python():
    random = np.random.default_rng(0)
    left, right = random.integers(9, size=(2, 200))
    assert count_distinct(left, right).tolist() == [len({*right[left == n]}) for n in range(9)]
    keys = random.integers(2**64, size=100, dtype=np.uint64)
    assert is_among(np.append(keys, keys + 1), keys[:30]).tolist() == [True] * 30 + [False] * 170
