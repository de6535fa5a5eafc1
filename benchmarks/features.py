"""The time of each feature on a small and a large input, in one warm process.

    python -m benchmarks.features [GROUP...]

The ratio is that of the large input to splitting it with a regular expression and counting words.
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
from itertools import chain
from pathlib import Path
from time import perf_counter

import termlab as tl
from benchmarks.common import data_folder
from benchmarks.documents import write_each_format
from benchmarks.speed import take, write_rows
from termlab.cli import run
from termlab.corpus import iter_documents, read_segments
from termlab.ranking import PRESETS
from termlab.termbase import FORMATS

SMALL, LARGE = 20_000, 500_000
Jobs = Iterator[tuple[str, Callable[[], object]]]


@cache
def texts(
    words: int, source: str = "gold/acl-rd-tec-2/unannotated-abstracts.jsonl.gz"
) -> list[str]:
    return take((document.text for document in iter_documents(data_folder() / source)), words)


@cache
def ranking(words: int) -> tl.Ranking:
    return tl.extract(texts(words), measure="c-value", cache=False)


def gold() -> Path:
    return data_folder() / "gold/acl-rd-tec-2/terms.tsv"


def extract(corpus: tl.Corpus, **settings: str) -> None:
    tl.extract(corpus, cache=False, **settings).shortlist().entries()


def languages(words: int, folder: Path) -> Jobs:
    for lang in "en", "de", "fr", "nl":
        corpus = tl.read_corpus(texts(words, f"general/{lang}.jsonl.gz"), lang=lang)
        for measure in "c-value", "learned":
            yield f"{lang}, `{measure}`", partial(extract, corpus, measure=measure)


def presets(words: int, folder: Path) -> Jobs:
    for preset in sorted(PRESETS.keys() - {"mdp-paper"}):
        yield f"`{preset}`", partial(extract, ranking(words).counts.corpus, preset=preset)


def measures(words: int, folder: Path) -> Jobs:
    """Each starts from the tagged text, with no counts worked out."""
    for name, measure in tl.MEASURES.items():
        fresh = replace(ranking(words), pattern_counts=replace(ranking(words).counts))
        yield f"`{name}`", partial(fresh.rescore, name, **measure.defaults)


def readers(words: int, folder: Path) -> Jobs:
    paragraphs = list(chain.from_iterable(map(str.splitlines, texts(words))))
    for path in write_each_format(paragraphs, folder):
        yield path.suffix, partial(tl.read_corpus, path, lang="en")


def exports(words: int, folder: Path) -> Jobs:
    """Every candidate is written."""
    terms = ranking(words).where(top="all")
    for name in sorted(FORMATS.keys() - {"deepl"}):
        yield name, partial(terms.export, folder / f"terms.{name}", format=name)


def study(words: int, folder: Path) -> Jobs:
    terms = ranking(words)
    evaluation = tl.evaluate([terms, terms.rescore("mdp")], gold())
    review = tl.Review(terms, folder / "review.db")
    yield "comparing two rankings", lambda: tl.evaluate([terms, terms.rescore("flr")], gold()).table
    yield "false positives", evaluation.false_positives
    yield "missed terms", evaluation.missed
    yield "data-size study", partial(tl.study_data_size, terms.rescore("mdp"), gold())
    yield "concordance", partial(terms.concordance, "language")
    yield "variants", partial(terms.variants, "language")
    yield "first decision of a review", lambda: (review.decide("language"), review.next())
    yield "next decision", lambda: (review.decide("system"), review.next())


def alignment(words: int, folder: Path) -> Jobs:
    """The memory has 70,000 English words, and is repeated to reach the large size."""
    segments = read_segments(data_folder() / "parallel/tico19-en-fr/all.en-fr.tmx", "en", "fr")
    pairs = [(f"{one.source} {n}", one.target) for n in range(9) for one in segments]
    some = pairs[: len(take((source for source, _ in pairs), words))]
    yield "English-French", lambda: tl.align(some, source="en", target="fr").shortlist().entries()


def reports(words: int, folder: Path) -> Jobs:
    corpus = write_rows(folder / "corpus.jsonl", texts(words))
    arguments = ["report", corpus, "--gold", gold(), "-o", folder / "report"]
    yield (
        "with a gold list",
        lambda: run(list(map(str, arguments))) and sys.exit("the report failed"),
    )


GROUPS = languages, presets, measures, readers, exports, study, alignment, reports


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def time_group(group: Callable[[int, Path], Jobs], words: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TERMLAB_CACHE"] = folder
        return {name: seconds(work) for name, work in group(words, Path(folder))}


def main() -> None:
    logging.disable()
    text = "\n".join(texts(LARGE))
    floor = min(seconds(lambda: Counter(re.findall(r"\w+", text))) for _ in range(5))
    print(f"Counting {LARGE:,} words takes {floor:.2f} s.\n")
    print(f"| Group | Feature | {SMALL:,} words, s | {LARGE:,} words, s | Ratio |\n{'|---' * 5}|")
    for group in GROUPS:
        if group.__name__ in sys.argv or len(sys.argv) == 1:
            _, small, large = (time_group(group, words) for words in (SMALL // 4, SMALL, LARGE))
            for name, spent in large.items():
                cells = (
                    group.__name__,
                    name,
                    f"{small[name]:.2f}",
                    f"{spent:.2f}",
                    f"{spent / floor:.1f}",
                )
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
