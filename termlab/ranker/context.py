"""The context model: a small transformer that scores each mention in its sentence."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from functools import cache, cached_property, partial
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from termlab.arrays import Array, distinct, group
from termlab.cache import remember_one
from termlab.files import RESOURCES
from termlab.progress import progress
from termlab.ranker.network import probability
from termlab.ranker.passages import PADDING, Batch, Vocabulary, make_batches
from termlab.ranker.structure import Columns, Structure, highest
from termlab.ranker.vectors import nearness, unit

OUTPUTS = ("term", "name", "identifier", "specific term")
READ = "context: read"
MOST_TOKENS = 100_000  # that are read of a corpus
BATCH_PIECES = 768
MOST_THREADS = 8
FEWEST_VECTORS = 10


@dataclass(frozen=True, eq=False)
class MentionScores:
    """What the context model made of the rows of a `Structure` that it met."""

    rows: Array
    mentions: Array
    """How many of each row's it read."""
    log_odds: Array
    """Their mean, with a column for each of OUTPUTS."""
    best: Array
    """The highest probability of being a term."""
    vectors: Array
    """Of the meaning of the mentions."""


def import_onnxruntime() -> ModuleType:
    """Import ONNX Runtime without its telemetry, which its official builds send by default."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for Windows
    return onnxruntime


@dataclass(frozen=True)
class ContextModel:
    encoder: Path
    """An ONNX file."""
    vocabulary: Path

    def read(self, structure: Structure, passages: Array) -> MentionScores:
        """Score the mentions in these passages, and average them by row."""
        counts = structure.counts
        tokens, mentions = counts.tokens, counts.mentions
        key = [self.encoder.stat().st_mtime_ns, self, tokens.vocabulary, counts.lexicon.words]
        key += [tokens.word, tokens.offset, tokens.sentence, counts.lexicon.entry, passages]
        key += [mentions.start, mentions.length, structure.row_of_mention]
        return remember_one(
            MentionScores, key if counts.cache else None, lambda: self._read(structure, passages)
        )

    @cached_property
    def _session(self) -> Any:
        onnxruntime = import_onnxruntime()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # whole batches run side by side instead
        return onnxruntime.InferenceSession(self.encoder, options, ["CPUExecutionProvider"])

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        with np.load(self.vocabulary) as stored:
            return Vocabulary(*(stored[field.name] for field in fields(Vocabulary)))

    def _read(self, structure: Structure, passages: Array) -> MentionScores:
        counts, every = structure.counts, structure.passages
        run = partial(self._run, self._session, counts.mentions.length)
        start, length = every.start[passages], every.length[passages]
        batches = make_batches(counts, start, length, self._vocabulary, BATCH_PIECES)
        wanted = [batch.only(structure.row_of_mention[batch.mention] >= 0) for batch in batches]
        mention = np.concatenate([batch.mention for batch in wanted])
        with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS)) as pool:
            running = [pool.submit(run, batch) for batch in wanted]
            try:
                values = [one.result() for one in progress(running, "Reading", unit="batches")]
            finally:
                pool.shutdown(cancel_futures=True)
        rows, row = np.unique(structure.row_of_mention[mention], return_inverse=True)
        times, columns = np.bincount(row), np.concatenate(values).T.copy()
        means = np.array([np.bincount(row, values) / times for values in columns], np.float32).T
        best = highest(row, probability(columns[0]), len(rows))
        vectors = unit(means[:, len(OUTPUTS) :])
        return MentionScores(rows, times, means[:, : len(OUTPUTS)], best, vectors)

    def _run(self, session: Any, lengths: Array, batch: Batch) -> Array:
        inputs = {
            "embedded": self._vocabulary.embed(batch.ids),
            "mask": (batch.ids == PADDING) * np.float32(-1e4),
            "first": batch.first,
            "last": batch.last,
            "words": lengths[batch.mention].astype(np.int64),
        }
        return session.run(None, inputs)[0]


@cache
def shipped_context_model() -> ContextModel:
    return ContextModel(RESOURCES / "context.onnx", RESOURCES / "context-vocabulary.npz")


def choose_passages(structure: Structure, chance: Array, most_tokens: int) -> Array:
    """Return the distinct passages that pay most, within so many tokens, sorted by their keys.

    Each candidate picks one of its passages by their hash. A passage is worth the chances of those
    that picked it, so those with many likely and frequent terms come first.
    """
    passages, term = structure.passages, structure.term
    first, same = group(passages.key)
    passage = passages.of_tokens(structure.mentions.start)
    draw = passages.draw[passage]
    is_pick = draw == highest(term, draw, len(structure))[term]
    picks = distinct(term[is_pick] << 32 | same[passage[is_pick]])
    worth = (chance * (1 + np.log(structure.frequency)))[picks >> 32]
    length = passages.length[first]
    order = np.argsort(-np.bincount(picks & 0xFFFFFFFF, worth, len(length)) / length, kind="stable")
    return first[np.sort(order[np.cumsum(length[order]) <= most_tokens])]


def context_features(structure: Structure, read: MentionScores) -> Columns:
    """Yield NaN, which counts as average, for a candidate whose passages were not read."""

    def spread(values: Array) -> Array:
        full = np.full(len(structure) + 1, np.nan, np.float32)
        full[read.rows] = values
        return full

    term = read.log_odds[:, 0]
    chance = probability(term)
    columns = dict(zip(OUTPUTS, read.log_odds.T.clip(-8), strict=True))
    columns |= {"mentions": np.log(read.mentions), "chance": chance, "best chance": read.best}
    if len(term) >= FEWEST_VECTORS:
        weight = chance * np.log1p(structure.frequency[read.rows])
        columns |= {f"subject, {n}": near for n, near in nearness(read.vectors, weight).items()}
    yield READ, np.bincount(read.rows, minlength=len(structure)) > 0
    for name, values in columns.items():
        yield f"context: {name}", spread(values)[:-1]
    term = spread(columns["term"])
    yield from structure.pooled("context: its words", term)
    for side, part in zip(("opening", "closing"), structure.parts, strict=True):
        yield f"context: its {side}", term[part]
