"""Fusing measures by rank, the next step that Brkic Bakaric et al. propose."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import numpy as np

from termlab.arrays import Array
from termlab.errors import TermlabError
from termlab.measures.explanation import Details
from termlab.measures.registry import Measure, Scores, get_measure, measure
from termlab.references import ContrastiveCounts

# Contrast of the phrase, contrast of its words, wholeness and frequency.
VOTERS = ("specificity", "glossex", "flr", "frequency")


def points(scores: Array) -> Array:
    """Return the share of the candidates that each one beats, with half for a tie (Borda count).

    >>> points(np.array([9, 4, 4, 1]))
    array([0.875, 0.5  , 0.5  , 0.125])
    """
    _, place, ties = np.unique(scores, return_inverse=True, return_counts=True)
    return (np.cumsum(ties) - ties / 2)[place] / len(scores)


def fuse(ballots: Iterable[Array]) -> Array:
    """Return each candidate's mean points, given each voter's scores."""
    return np.mean([points(scores) for scores in ballots], axis=0)


def _voters(counts: ContrastiveCounts, measures: Sequence[str] | str) -> list[Measure]:
    names = measures.replace(",", " ").split() if isinstance(measures, str) else measures
    voters = [get_measure(name) for name in names]
    if not voters or "vote" in (voter.name for voter in voters):
        raise TermlabError(f"measures must name other measures, such as {list(VOTERS)}")
    if measures == VOTERS and not counts.has_contrast:
        return [voter for voter in voters if not voter.uses_reference]
    return voters


def _points_of(ballots: Mapping[str, Array], row: int) -> Details:
    table = []
    for name, scores in ballots.items():
        rank, share = 1 + np.count_nonzero(scores > scores[row]), points(scores)[row]
        table.append({"measure": name, "score": scores[row], "rank": rank, "points": share})
    total = " + ".join(f"{line['points']:.4f}" for line in table)
    return Details(
        {"sum of points": total, "voters": len(table)},
        table,
        note=f"A measure's points are the share of the {len(scores):,} candidates that the term "
        "beats under it, with half for a tie.",
    )


@measure("vote", "({sum of points}) / {voters}", wide=True, contrastive=True)
def vote(counts: ContrastiveCounts, *, measures: Sequence[str] | str = VOTERS) -> Scores:
    """The mean rank under several measures, from 0 for last to 1 for first. It needs no training.

    Where a language has no reference, the default voters that need one abstain.
    """
    ballots = {voter.name: voter.score(counts).values for voter in _voters(counts, measures)}
    return Scores(fuse(ballots.values()), partial(_points_of, ballots))
