"""The stage that lost each gold term that a system did not select."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from termlab.arrays import Array, find
from termlab.candidates import MAX_WORDS
from termlab.evaluation.gold import GoldStandard
from termlab.evaluation.occurrences import LONGEST_PHRASE, Occurrences, locate
from termlab.evaluation.runs import Run
from termlab.ranking import Ranking

STAGES = ("not in the text", "tokenising", "pattern", "frequency threshold", "ranked too low")
NOT_IN_TEXT, TOKENISING, PATTERN, THRESHOLD, TOO_LOW = STAGES


def find_missed(run: Run, gold: GoldStandard, terms: Occurrences) -> Iterator[dict[str, Any]]:
    """Describe the missed terms, given where the gold standard's terms stand in the text."""
    ranks = dict(
        zip(run.keys[run.hits].tolist(), (np.flatnonzero(run.hits) + 1).tolist(), strict=True)
    )
    if isinstance(run.system, Ranking):
        # The user's own pattern also bounds a measure that ranks the wide net.
        counts = (
            run.system.pattern_counts if run.system.settings.has_own_pattern else run.system.counts
        )
        own = terms if terms.counts is counts else locate(gold.terms, counts, gold.match)
        frequency, least = _as_candidates(own), run.system.settings.min_freq or 1
    else:
        frequency, least = terms.frequency, _apparent_threshold(run, terms)

    def stage(at: int, rank: int | None) -> tuple[str, str]:
        if rank:
            return TOO_LOW, f"rank {rank}"
        if at in terms.hidden:
            return TOKENISING, f"in {terms.hidden[at]}"
        if not terms.frequency[at]:
            return NOT_IN_TEXT, ""
        if 0 < frequency[at] < least:
            return THRESHOLD, f"{frequency[at]} < {least}"
        if frequency[at] and isinstance(run.system, Ranking):
            return TOO_LOW, "its row counts for another gold term, or another limit removed it"
        too_long = len(terms.tags[at].split()) > MAX_WORDS
        return PATTERN, f"more than {MAX_WORDS} words" if too_long else terms.tags[at]

    for at in np.argsort(-terms.frequency, kind="stable").tolist():
        key = int(gold.keys[at])
        if ranks.get(key, np.inf) > run.cut_off:
            lost_at, detail = stage(at, ranks.get(key))
            yield {
                "term": gold.terms[at],
                "stage": lost_at,
                "tags": terms.tags[at],
                "frequency": terms.frequency[at],
                "detail": detail,
            }


def _as_candidates(terms: Occurrences) -> Array:
    """Return the frequency of the candidate that each term is, or 0 if the pattern never fits."""
    counts, width = terms.counts, np.int64(LONGEST_PHRASE + 1)
    spans = counts.mentions.start * width + counts.mentions.length
    mention = find(spans, terms.start * width + terms.end - terms.start)
    frequency, fits = np.zeros(len(terms.phrases), int), mention >= 0
    np.maximum.at(frequency, terms.phrase[fits], counts.frequency[counts.term[mention[fits]]])
    return frequency


def _apparent_threshold(run: Run, terms: Occurrences) -> int:
    """Another tool does not tell its threshold. Take the frequency that 99% of its list reach."""
    frequency = locate(run.spell(np.arange(len(run.keys))), terms.counts, "lemma").frequency
    return int(np.quantile(frequency[frequency > 0], 0.01)) if frequency.any() else 1
