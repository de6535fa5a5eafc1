"""The stage that lost each gold term that a system did not select."""

from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np

from termlab.candidates import MAX_WORDS
from termlab.evaluation.gold import GoldStandard
from termlab.evaluation.occurrences import Occurrences, Text
from termlab.evaluation.runs import Run
from termlab.ranking import Ranking

NOT_IN_TEXT, TOKENISING, PATTERN = "not in the text", "tokenising", "pattern"
THRESHOLD, FILTERED, UNLISTED = "frequency threshold", "filtered out", "not in the list"
TOO_LOW, SHARED, RARE = "ranked too low", "counted as another term", "rarer than listed terms"
STAGES = (NOT_IN_TEXT, TOKENISING, PATTERN, THRESHOLD, FILTERED, RARE, UNLISTED, TOO_LOW, SHARED)
FEWEST_TO_INFER_FROM = 100  # listed terms

Stage = Callable[[int], tuple[str, str]]


def find_missed(run: Run, text: Text) -> Iterator[tuple[object, ...]]:
    """Yield the term, stage, tags, frequency, detail and context, the commonest term first."""
    gold, terms, system = text.gold, text.terms, run.system
    tags, typical = terms.tags, terms.typical
    as_words = terms.count(terms.holding(~terms.counts.tokens.is_word) == 0)
    if isinstance(system, Ranking):
        unranked = _of_ranking(system, gold, terms)
    else:
        unranked = _of_list(list(system), text, terms)
    term_of = dict(zip(gold.keys.tolist(), gold.terms, strict=True))
    lost = ~np.isin(gold.keys, run.keys[: run.cut_off])
    for at in sorted(np.flatnonzero(lost).tolist(), key=(-terms.frequency).__getitem__):
        context, place = terms.context(typical[at]), run.place.get(int(gold.keys[at]), -1)
        if place >= run.cut_off:
            stage, detail = TOO_LOW, f"rank {place + 1}"
        elif place >= 0:
            stage, detail = SHARED, f"rank {place + 1} counts for {term_of[int(run.keys[place])]}"
        elif at in terms.hidden:
            stage, detail, context = TOKENISING, f"in {terms.hidden[at][0]}", terms.hidden[at][1]
        elif not terms.frequency[at]:
            stage, detail = NOT_IN_TEXT, ""
        elif isinstance(system, Ranking) and not as_words[at] and unranked(at)[0] == PATTERN:
            stage, detail = TOKENISING, "split at its punctuation"
        else:
            stage, detail = unranked(at)
        yield gold.terms[at], stage, tags[at], terms.frequency[at], detail, context


def _of_ranking(ranking: Ranking, gold: GoldStandard, terms: Occurrences) -> Stage:
    """Say why a term that is in the text has no rank."""
    counts, limits, rows = ranking.counts, ranking.settings, np.empty(len(gold.terms), int)
    rows[gold.term[gold.term >= 0]] = counts.find(gold.phrases)[gold.term >= 0]
    is_candidate = np.isin(rows, ranking.order) & ~np.isin(rows, ranking.rows)
    is_known = np.isin(rows, counts.find(limits.known))

    def stage(at: int) -> tuple[str, str]:
        tags = terms.tags[at]
        if not is_candidate[at]:
            return PATTERN, f"more than {MAX_WORDS} words" if tags.count(" ") >= MAX_WORDS else tags
        frequency, length = counts.frequency[rows[at]], counts.length[rows[at]]
        if frequency < (limits.min_freq or 0):
            return THRESHOLD, f"{frequency} < {limits.min_freq}"
        if is_known[at]:
            return FILTERED, "a known term"
        if not (limits.min_length or 0) <= length <= (limits.max_length or MAX_WORDS):
            return FILTERED, f"its length is {length}"
        if limits.kind and (kind := ranking.kinds_of(rows[[at]])[0]) not in limits.kind:
            return FILTERED, f"its kind is {kind}"
        return TOO_LOW, "past the end of the list"

    return stage


def _of_list(system: list[str], text: Text, terms: Occurrences) -> Stage:
    """Say why another tool's list lacks a term, by how it differs from the listed ones."""
    listed = text.locate(system)
    frequencies = listed.frequency[listed.frequency > 0]
    patterns = [tags.split() for tags in listed.tags if tags]
    if len(patterns) < FEWEST_TO_INFER_FROM:
        return lambda _: (UNLISTED, "")
    least, longest = int(np.quantile(frequencies, 0.01)), max(map(len, patterns))
    endings = Counter(tags[-1] for tags in patterns)

    def stage(at: int) -> tuple[str, str]:
        tags, frequency = terms.tags[at].split(), terms.frequency[at]
        if len(tags) > longest:
            return PATTERN, f"no listed term has more than {longest} words"
        if endings[tags[-1]] < 0.01 * len(patterns):
            return PATTERN, f"under 1% of the listed terms end in {tags[-1]}"
        if frequency < least:
            return RARE, f"{frequency} < {least}, which 99% of the listed terms reach"
        return UNLISTED, ""

    return stage
