"""The way in: from the user's lists and choices to an evaluation."""

import logging
from typing import get_args

import numpy as np

from termlab.corpus import Source, language_code, read_corpus
from termlab.errors import TermlabError, check_flag, choose
from termlab.evaluation.evaluation import Evaluation, RecallBase, check_top
from termlab.evaluation.gold import (
    Combine,
    GoldStandard,
    Length,
    Match,
    read_annotated,
)
from termlab.evaluation.naming import Lists, name_systems
from termlab.evaluation.occurrences import Text
from termlab.evaluation.runs import Run, match_system
from termlab.ranking import Ranking
from termlab.termbase import read_terms

log = logging.getLogger(__name__)

FEW_HITS, FEW_IN_TEXT = 0.03, 0.25  # shares of a list
SAMPLE = 200  # terms that are looked for in the text


def evaluate(
    systems: Lists,
    gold: Lists,
    *,
    match: Match = "lemma",
    combine: Combine = "union",
    recall_base: RecallBase = "actual",
    names: bool = True,
    length: Length = "all",
    top: int | None = None,
    lang: str | None = None,
    corpus: Source | None = None,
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
    check_flag("names", names)
    check_top(top)
    if not (sources := name_systems(systems)):
        raise TermlabError("there is no system to evaluate; give a ranking or a list of terms")
    rankings = [one for one in sources.values() if isinstance(one, Ranking)]
    given = None if corpus is None else read_corpus(corpus, lang=lang)
    known = [lang, given and given.lang, *(one.counts.language.code for one in rankings)]
    if len(languages := sorted({language_code(code) for code in known if code})) > 1:
        both = " and ".join(languages)
        raise TermlabError(f"the systems are in {both}; evaluate one language at a time")
    standard = GoldStandard(gold, next(iter(languages), None), match, combine, names, length)
    lang, runs = standard.language.code, {}
    for name, one in sources.items():
        system = one if isinstance(one, Ranking) else read_terms(one, lang=lang)
        runs[name] = match_system(system, standard, top)
    annotated = read_annotated({name: run.system for name, run in runs.items()}, lang)
    texts = [given, *rankings, *standard.annotated.values(), *annotated.values()]
    text = next((Text(one, standard) for one in texts if one is not None), None)
    if length == "all":  # a part of a sound list may well miss
        _warn_of_mismatches(runs, standard, text)
    inputs = [standard.lists, given, *(run.system for run in runs.values())]
    return Evaluation(runs, standard, recall_base, top, text, annotated, inputs)


def _warn_of_mismatches(runs: dict[str, Run], gold: GoldStandard, text: Text | None) -> None:
    """A list that was misread, or belongs to another text, would just score 0."""

    def warn(name: str, what: str, terms: list[str]) -> None:
        message = "%s hardly matches %s. It starts with %.200s; check its format, language and text"
        log.warning(message, name, what, terms[:3])

    def check_text(name: str, terms: list[str]) -> None:
        sample = terms[:: len(terms) // SAMPLE + 1]
        if text and len(sample) > 1 and text.locate(sample).in_text.mean() < FEW_IN_TEXT:
            warn(name, "the text", terms)

    size = len(gold.terms)
    if all(run.hits.sum() < FEW_IN_TEXT * size for run in runs.values()):
        check_text("the gold list", gold.terms)
    for name, run in runs.items():
        if not isinstance(run.system, Ranking):
            check_text(name, list(run.system))
        if size > 1 and (hits := run.hits.sum()) < FEW_HITS * min(len(run.hits), size):
            first = run.spell(np.arange(len(run.hits))[:3])
            if len(" ".join(first).split()) > 1:
                warn(name, f"the gold list ({hits} of {len(run.hits)} terms)", first)
