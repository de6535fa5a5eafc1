"""The way in: from the user's lists and choices to an evaluation."""

import logging
from typing import Any, get_args

from termlab.corpus import language_code, read_corpus
from termlab.errors import TermlabError, choose
from termlab.evaluation.evaluation import Evaluation, RecallBase
from termlab.evaluation.gold import Combine, GoldStandard, Length, Match
from termlab.evaluation.runs import Run, check_top, match_system
from termlab.evaluation.sources import name_lists
from termlab.ranking import Ranking, extract
from termlab.references import ContrastiveCounts
from termlab.termbase import read_terms

log = logging.getLogger(__name__)


def evaluate(
    systems: Any,
    gold: Any,
    *,
    match: Match = "lemma",
    combine: Combine = "union",
    recall_base: RecallBase = "actual",
    names: bool = True,
    length: Length = "all",
    top: int | None = None,
    lang: str | None = None,
    corpus: Any = None,
) -> Evaluation:
    """Compare systems against a gold standard.

    A system or a gold list is a ranking or anything that `read_terms` reads. Give one, a list of
    them, or a mapping from names to them. `match="strict"` is the protocol of TermEval 2020, for
    gold lists that hold each form as it stands in the text. `top` replaces each system's own
    cut-off. `lang` and `corpus` are for lists from other tools; a ranking knows its own.

    >>> found = evaluate(["wind turbines", "year"], ["wind turbine", "rotor"], lang="en")
    >>> print(found.table.loc["system", "AP"])
    0.5
    """
    choices = {"match": (Match, match), "combine": (Combine, combine), "length": (Length, length)}
    for kind, (allowed, value) in (choices | {"recall base": (RecallBase, recall_base)}).items():
        choose(dict.fromkeys(get_args(allowed)), value, kind)
    check_top(top)

    sources, gold_sources = name_lists(systems, "system"), name_lists(gold, "gold")
    lang = lang and language_code(lang)
    counts = _find_text(list(sources.values()), corpus, lang)
    lang = lang if counts is None else counts.language.code
    lists = {name: read_terms(source, lang=lang) for name, source in gold_sources.items()}
    for name, terms in lists.items():
        if not len(terms):
            raise TermlabError(
                f"the gold list {name!r} is empty; give one with a term on each line"
            )
    standard = GoldStandard(lists, lang, match, combine, names, length)
    if not standard.terms:
        raise TermlabError(
            f"no gold term is left with combine={combine}, names={names} and length={length}; "
            "loosen one of them"
        )
    runs = {}
    for name, source in sources.items():
        system = source if isinstance(source, Ranking) else read_terms(source, lang=lang)
        runs[name] = match_system(system, standard, top)
    _note_unequal_lengths(runs)
    return Evaluation(runs, standard, recall_base, top, counts)


def _note_unequal_lengths(runs: dict[str, Run]) -> None:
    sizes = {name: len(run.hits) for name, run in runs.items()}
    short, long = min(sizes, key=sizes.__getitem__), max(sizes, key=sizes.__getitem__)
    if 2 * sizes[short] < sizes[long]:
        log.info(
            "AP favours long lists, and %s has %d candidates where %s has %d; "
            "the tables cutoffs and significance can compare them at one length",
            *(long, sizes[long], short, sizes[short]),
        )


def _find_text(systems: list[Any], corpus: Any, lang: str | None) -> ContrastiveCounts | None:
    """Return the counts of the given corpus, or else those of the first ranking."""
    texts = [system.counts for system in systems if isinstance(system, Ranking)]
    if corpus is not None:
        texts.insert(0, extract(read_corpus(corpus, lang=lang), measure="c-value").counts)
    languages = {counts.language.code for counts in texts} | ({lang} if lang else set())
    if len(languages) > 1:
        raise TermlabError(
            f"the systems are in {' and '.join(sorted(languages))}; evaluate one language at a time"
        )
    return texts[0] if texts else None
