"""How much data is enough, the question that Kubo et al. leave open."""

from collections.abc import Callable
from copy import copy
from dataclasses import fields, replace
from typing import Any

import numpy as np
import pandas as pd

from termlab.arrays import run_starts
from termlab.candidates import Mentions
from termlab.errors import TermlabError
from termlab.evaluation.comparison import evaluate
from termlab.evaluation.naming import Lists
from termlab.evaluation.occurrences import Text
from termlab.evaluation.runs import match_system
from termlab.progress import progress
from termlab.ranking import Ranking
from termlab.ranking.ranking import rank
from termlab.references import ContrastiveCounts

SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2)
PASSAGE_TOKENS = 200
LARGE_CORPUS = 200_000  # words

Shrink = Callable[[Ranking, float, np.random.Generator], tuple[int, ContrastiveCounts]]


def study_data_size(
    ranking: Ranking,
    gold: Lists,
    *,
    repeats: int | None = None,
    seed: int = 0,
    **options: Any,
) -> pd.DataFrame:
    """Rank again with a sixteenth, an eighth, a quarter, half and all of the data, and evaluate.

    The target's size, each field's size and the number of fields vary one at a time; the last two
    only if the measure uses a reference. Each sample is drawn three times, or once in a large
    corpus, where draws hardly differ. The options are those of `evaluate`.
    """
    if not isinstance(ranking, Ranking):
        raise TermlabError("the study ranks the text again, so it needs a ranking from extract()")
    whole = evaluate(ranking, gold, **options)
    repeats = repeats or (1 if ranking.counts.size > LARGE_CORPUS else 3)
    ways: dict[str, Shrink] = {"target words": _smaller_target}
    if ranking.measure.contrasts(ranking.counts):
        ways |= {"words per field": _smaller_fields, "fields": _fewer_fields}
    trials = [(way, share, n) for way in ways for share in SHARES for n in range(repeats)]
    rows = []
    for way, share, repeat in progress(
        [*trials, *((way, 1, 0) for way in ways)], "Data size", unit="rankings"
    ):
        # One seed for all shares, so that a larger sample holds the smaller ones.
        size, counts = ways[way](ranking, share, np.random.default_rng([seed, repeat]))
        found = whole
        if share < 1:
            smaller = rank(counts, ranking.settings, quiet=True)
            run = match_system(smaller, whole.gold, whole.top)
            found = replace(whole, runs={"sample": run}, text=Text(smaller, whole.gold))
        figures = found.table.iloc[0]
        rows.append((way, size, repeat, figures["AP"], found.cutoffs([100])["P"][0], figures["F1"]))
    frame = pd.DataFrame(rows, columns=["varied", "size", "repeat", "AP", "P@100", "F1"])
    frame = frame.drop_duplicates().sort_values(["varied", "size", "repeat"], ignore_index=True)
    frame.attrs["signature"] = f"{ranking.signature} {whole.signature}|seed:{seed}"
    frame.attrs["files"] = ranking.counts.corpus.files
    return frame


def _smaller_target(
    ranking: Ranking, share: float, rng: np.random.Generator
) -> tuple[int, ContrastiveCounts]:
    """Keep random passages of whole sentences, with the tags and lemmas that they have."""
    counts = ranking.pattern_counts
    tokens, mentions = counts.tokens, counts.mentions
    sentence_start = np.maximum.accumulate(np.arange(len(tokens)) * run_starts(tokens.sentence))
    passage = sentence_start // PASSAGE_TOKENS
    with_candidates = rng.permutation(np.unique(passage[mentions.start]))
    left_out = with_candidates[int(np.ceil(share * len(with_candidates))) :]
    keep = ~np.isin(passage, left_out)

    kept = {one.name: getattr(tokens, one.name) for one in fields(tokens)}
    kept |= {name: one[keep] for name, one in kept.items() if isinstance(one, np.ndarray)}
    documents, kept["document"] = np.unique(kept["document"], return_inverse=True)
    tokens, inside = replace(tokens, **kept), keep[mentions.start]
    start = np.cumsum(keep, dtype=np.int32)[mentions.start[inside]] - 1
    return round(share * counts.size), replace(
        counts,
        corpus=replace(counts.corpus, documents=[counts.corpus.documents[n] for n in documents]),
        tokens=tokens,
        lexicon=replace(counts.lexicon, entry=counts.lexicon.entry[keep]),
        mentions=Mentions(
            start, mentions.length[inside], mentions.matched[inside], mentions.independent[inside]
        ),
    )


def _smaller_fields(
    ranking: Ranking, share: float, rng: np.random.Generator
) -> tuple[int, ContrastiveCounts]:
    counts, whole = ranking.counts, ranking.counts.contrast
    words = np.median(whole.field_sizes) * counts.size / whole.target_size
    return round(share * words), _against(
        ranking,
        field_frequencies=rng.binomial(whole.field_frequencies, share),
        field_sizes=np.ceil(whole.field_sizes * share).astype(int),
        tallies=tuple(tally.thinned(share, rng) for tally in whole.tallies),
    )


def _fewer_fields(
    ranking: Ranking, share: float, rng: np.random.Generator
) -> tuple[int, ContrastiveCounts]:
    whole = ranking.counts.contrast
    kept = rng.permutation(len(whole.field_names))[: max(int(share * len(whole.field_names)), 1)]
    return len(kept), _against(
        ranking,
        field_names=[whole.field_names[at] for at in kept],
        field_frequencies=whole.field_frequencies[:, kept],
        field_sizes=whole.field_sizes[kept],
        tallies=whole.tallies and tuple(whole.tallies[at] for at in kept),
    )


def _against(ranking: Ranking, **changes: Any) -> ContrastiveCounts:
    """Return the pattern's counts with another contrast, keeping all that does not depend on it."""
    counts = copy(ranking.counts)
    for name in vars(ContrastiveCounts):
        vars(counts).pop(name, None)
    vars(counts)["contrast"] = replace(ranking.counts.contrast, **changes)
    narrow = copy(ranking.pattern_counts)
    vars(narrow)["wide"] = counts
    return narrow if ranking.measure.wide else counts
