"""The CPU time of each feature on a page, a manual and a large corpus, in one warm process.

    python -m benchmarks.features [GROUP...]

The ratio is that of the large corpus to splitting it with a regular expression and counting words.
"""

import logging
import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from html import escape
from pathlib import Path
from time import perf_counter, process_time

import numpy as np
import pandas as pd

import termlab as tl
from benchmarks.common import data_folder
from benchmarks.speed import take, write_rows
from termlab.corpus import iter_documents
from termlab.ranking.ranking import rank

SIZES = 400, 50_000, 500_000
Jobs = Iterator[tuple[str, Callable[[], object]]]


@cache
def texts(words: int, source: str = "gold/acl-rd-tec-2/unannotated-abstracts.jsonl.gz") -> list:
    return take((document.text for document in iter_documents(data_folder() / source)), words)


@cache
def ranking(words: int) -> tl.Ranking:
    return tl.extract(texts(words), context=False, cache=False)


def reading(words: int, folder: Path) -> Jobs:
    paragraphs = texts(words)
    write_rows(folder / "text.jsonl", paragraphs)
    pd.DataFrame({"text": paragraphs}).to_excel(folder / "text.xlsx", index=False)
    (folder / "text.html").write_text("".join(f"<p>{escape(p)}</p>" for p in paragraphs), "utf-8")
    for suffix in "txt", "md":
        (folder / f"text.{suffix}").write_text("\n\n".join(paragraphs), "utf-8")
    for path in sorted(folder.glob("text.*")):
        yield path.suffix, partial(tl.read_corpus, path, lang="en")


def extracting(words: int, folder: Path) -> Jobs:
    def extract(corpus: tl.Corpus, **settings: object) -> None:
        tl.extract(corpus, cache=False, **settings).shortlist().entries()

    for lang in "en", "de":
        corpus = tl.read_corpus(texts(words, f"general/{lang}.jsonl.gz"), lang=lang)
        yield f"{lang}, `c-value`", partial(extract, corpus, measure="c-value")
        yield f"{lang}, `--no-context`", partial(extract, corpus, context=False)
        yield f"{lang}, the default", partial(extract, corpus)


def measures(words: int, folder: Path) -> Jobs:
    """Each starts from the tagged text, with no counts worked out."""
    terms = ranking(words)
    for name in "tf-idf", "flr", "nc-value", "log-likelihood", "mdp", "vote":
        settings = terms.settings.updated(measure=name)
        yield f"`{name}`", partial(rank, replace(terms.pattern_counts), settings)


def study(words: int, folder: Path) -> Jobs:
    terms, gold = ranking(words), data_folder() / "gold/acl-rd-tec-2/terms.tsv"
    systems = [terms, terms.rescore("mdp")]
    yield "comparing two rankings", lambda: tl.evaluate(systems, gold).table
    evaluation = tl.evaluate(systems, gold)
    yield "error analysis", lambda: (evaluation.false_positives(), evaluation.missed())
    yield "`check` without a termbase", partial(tl.check, terms.counts.corpus)


def widgets(words: int, folder: Path) -> Jobs:
    explorer = tl.widgets.ScoringExplorer(ranking(words))
    yield "the first search", partial(setattr, explorer.table.search, "value", "langu")
    yield "the next search", partial(setattr, explorer.table.search, "value", "")
    yield "sorting", partial(explorer.table.sort, 1)
    yield "a threshold", partial(setattr, explorer.min_freq, "value", 2)
    yield "another measure", partial(setattr, explorer.measure, "value", "mdp")


def decisions() -> None:
    """Make 5,000 decisions on the review's card as GENIA's gold list does, and time the last."""
    genia, clock = data_folder() / "gold/genia", []
    terms = tl.extract(genia / "docs.jsonl.gz", lang="en", context=False)
    wanted = set(terms.counts.find(tl.read_terms(genia / "terms.tsv")).tolist())
    with tempfile.TemporaryDirectory() as folder:
        review = tl.Review(terms, Path(folder) / "review.db")
        card, replies = tl.widgets.Reviewer(review).card, []
        card.send = replies.append
        card.answer({"window": "one", "action": "touch"})
        for _ in range(5000):
            term = replies[-1]["card"]["term"]
            fields, start = {"accepted": review.find(term)[1] in wanted}, perf_counter()
            card.answer({"window": "one", "action": "change", "term": term, "fields": fields})
            clock.append(1000 * (perf_counter() - start))
    print(f"Decisions 4,801 to 5,000 take {np.median(clock[-200:]):.0f} ms on the clock (median).")


def seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def time_group(group: Callable[[int, Path], Jobs], words: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TERMLAB_CACHE"] = folder
        return {name: seconds(work) for name, work in group(words, Path(folder))}


def main() -> None:
    logging.disable()
    text = "\n".join(texts(SIZES[-1]))
    floor = min(seconds(lambda: Counter(re.findall(r"\w+", text))) for _ in range(5))
    print(f"Counting {SIZES[-1]:,} words takes {floor:.2f} s.")
    for group in reading, extracting, measures, study, widgets:
        if group.__name__ in sys.argv or len(sys.argv) == 1:
            _, *times = (time_group(group, words) for words in (2000, *SIZES))
            table = pd.DataFrame(dict(zip(SIZES, times, strict=True)))
            print(table.assign(ratio=table[SIZES[-1]] / floor).round(2).to_string(), flush=True)
    if "decisions" in sys.argv or len(sys.argv) == 1:
        decisions()


if __name__ == "__main__":
    main()
