"""The rows of an evaluation's tables."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from termlab.arrays import Array, group
from termlab.evaluation.metrics import curve_ranks, f1_at_ranks, metrics_at, ratio
from termlab.evaluation.runs import Run
from termlab.evaluation.uncertainty import (
    ap_interval,
    ap_shares,
    f1_interval,
    holm,
    sign_flip_test,
    wilson_interval,
)

Row = dict[str, Any]


def summary_row(run: Run, gold_size: int, pooled: int) -> Row:
    """Return a system's figures at its own cut-off and for its whole list."""
    own = metrics_at(run.hits, gold_size, run.cut_off)
    whole = metrics_at(run.hits, gold_size, len(run.hits))
    found = int(run.hits[: run.cut_off].sum())
    row = {
        "selected": run.cut_off,
        **{name: own[name] for name in ("P", "R", "F1")},
        "candidates": len(run.hits),
        **{f"{name} all": whole[name] for name in ("P", "R", "F1")},
        "best F1": f1_at_ranks(run.hits, gold_size).max(initial=0),
        "relative R": ratio(found, pooled),
        **{name: whole[name] for name in ("AP", "AP ranks", "AP hits")},
    }
    intervals = {
        "P": wilson_interval(found, run.cut_off),
        "R": wilson_interval(found, gold_size),
        "F1": f1_interval(found, run.cut_off, gold_size),
        "AP": ap_interval(run.hits, gold_size),
    }
    for name, (low, high) in intervals.items():
        row |= {f"{name} low": float(low), f"{name} high": float(high)}
    return row


def cutoff_rows(run: Run, gold_size: int, cut_offs: Sequence[int]) -> Iterator[Row]:
    for label, k in [*((str(k), k) for k in cut_offs), ("all", len(run.hits))]:
        yield {"cut-off": label, **metrics_at(run.hits, gold_size, k)}


def curve_rows(run: Run, gold_size: int, points: int) -> Iterator[Row]:
    found, f1 = np.cumsum(run.hits), f1_at_ranks(run.hits, gold_size)
    for k in curve_ranks(run.hits, points).tolist():
        yield {
            "rank": k,
            "P": found[k - 1] / k,
            "R": ratio(found[k - 1], gold_size),
            "F1": f1[k - 1],
        }


def overlap_rows(runs: Mapping[str, Run], gold_keys: Array, top: int | None) -> Iterator[Row]:
    """Yield the regions of a Venn diagram: the candidates that exactly these systems have."""
    keys, places = _align([run.keys[:top] for run in runs.values()])
    holds = np.zeros((len(keys), len(runs)), bool)
    for system, place in enumerate(places):
        holds[place, system] = True
    packed = np.packbits(holds, axis=1)
    as_bytes = packed.view(f"V{packed.shape[1]}").ravel()
    _, first, region = np.unique(as_bytes, return_index=True, return_inverse=True)
    sizes, correct = np.bincount(region), np.bincount(region, np.isin(keys, gold_keys))
    for at in np.argsort(-sizes, kind="stable"):
        names = (name for name, has in zip(runs, holds[first[at]], strict=True) if has)
        yield {"systems": " & ".join(names), "candidates": sizes[at], "correct": int(correct[at])}


def significance_rows(
    runs: Mapping[str, Run], gold_sizes: Mapping[str, int], top: int | None = None
) -> list[Row]:
    """Test each pair of systems on the shares that each candidate has in their APs."""
    keys, places = _align([run.keys[:top] for run in runs.values()])
    shares = {name: np.zeros(len(keys)) for name in runs}
    for (name, run), place in zip(runs.items(), places, strict=True):
        shares[name][place] = ap_shares(run.hits[:top], gold_sizes[name])
    ap = {name: values.sum().round(12) for name, values in shares.items()}
    pairs = list(combinations(sorted(runs, key=lambda name: -ap[name]), 2))
    corrected = holm(np.array([sign_flip_test(shares[one] - shares[two]) for one, two in pairs]))
    return [
        {"system": one, "other": two, "AP difference": ap[one] - ap[two], "p": p}
        for (one, two), p in zip(pairs, corrected, strict=True)
    ]


def pattern_rows(terms: Sequence[str], tags: Sequence[str], frequency: Array) -> Iterator[Row]:
    """Count the tag patterns, each with its most frequent term."""
    example = {tags[at]: terms[at] for at in np.argsort(-frequency, kind="stable")[::-1]}
    for pattern, count in Counter(tags).most_common():
        share = count / len(terms)
        yield {"pattern": pattern, "terms": count, "share": share, "example": example[pattern]}


def _align(lists: list[Array]) -> tuple[Array, list[Array]]:
    """Return the distinct keys of all lists, and where each list's keys stand among them."""
    keys = np.concatenate(lists)
    first, place = group(keys)
    return keys[first], np.split(place, np.cumsum([len(one) for one in lists[:-1]], dtype=int))
