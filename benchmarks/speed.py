"""Whole-process times and memory, as ratios from one run: against the release and JATE.

    python -m benchmarks.speed [--jate PATH] [GROUP...]

PATH is the `jate` command of an environment of its own, with jate==3.3.0 and en_core_web_sm.
The release is taken from the git history. It also needs typer, charset-normalizer and python-pptx.
"""

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import NamedTuple
from unittest.mock import patch

import pandas as pd
import psutil

from benchmarks.common import acter_texts, data_folder
from termlab.candidates import make_shards, shards
from termlab.corpus import iter_documents, read_segments
from termlab.languages import get_language
from termlab.references import counting

RELEASE = "e641688"
CHECKOUT = Path(__file__).parent.parent
_scratch = tempfile.TemporaryDirectory()
FOLDER = Path(_scratch.name)
TERMLAB = [sys.executable, "-m", "termlab"]
ENGLISH = [
    "fields/tib-en",
    "general/en.jsonl.gz",
    "general/en-neh-grants.jsonl.gz",
    "fields/oa-stm-en",
    "gold/acl-rd-tec-2/unannotated-abstracts.jsonl.gz",
    "gold/genia/docs.jsonl.gz",
]
DETENTEN_WORDS = 16_500_000_000
GERMAN = ["fields/tib-de", "general/de.jsonl.gz", "fields/bundestag-de/by-committee.jsonl.gz"]
SMALL_LIMIT = 300_000
FIVE_MEASURES = """
import sys, termlab as tl
terms = tl.extract(sys.argv[1], lang="en", preset="mdp-paper", reference=sys.argv[2:])
for measure in "mdp", "mdp-alpha", "uc", "c-value", "flr":
    terms.rescore(measure).export(measure + ".jsonl")
"""
COUNT_WORDS = """
import collections, re, sys
for path in sys.argv[1:]:
    collections.Counter(re.findall(r"\\w+", open(path, encoding="utf-8").read()))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the process and its workers together."""


def run_once(command: list, cache: str, code: Path) -> Cost:
    start, peak = time.perf_counter(), 0
    environment = os.environ | {"TERMLAB_CACHE": cache, "PYTHONPATH": str(code)}
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        process = psutil.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
        while process.poll() is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(one.memory_info().rss for one in family))
                process.wait(0.05)
        if process.returncode:
            output.seek(0)
            sys.exit(output.read().decode())
        return Cost(time.perf_counter() - start, peak / 1e6)


def run(command: list, code: Path = CHECKOUT) -> Cost:
    """Return the median of up to three runs, each with an empty cache."""
    costs: list[Cost] = []
    while len(costs) < 3 and sum(cost.seconds for cost in costs) < 8:
        with tempfile.TemporaryDirectory() as cache:
            costs.append(run_once(command, cache, code))
    return Cost(*map(median, zip(*costs, strict=True)))


def extract(corpus: Path, *options: str) -> list:
    return [*TERMLAB, "extract", corpus, "--lang", "en", "-o", "terms.csv", *options]


def show(work: str, cost: Cost, other: str, base: Cost) -> None:
    ratio = cost.seconds / base.seconds
    verdict = f"{1 / ratio:.1f} times as fast" if ratio < 1 else f"{ratio:.1f} times the time"
    ours, theirs = (f"{one.seconds:.1f} s, {one.megabytes / 1000:.1f} GB" for one in (cost, base))
    print(f"| {work} | {ours} | {other}: {theirs} | {verdict} |", flush=True)


def compare(work: str, command: list, *new_options: str) -> Cost:
    cost = run([*command, *new_options])
    show(work, cost, "the release", run(command, release()))
    return cost


@cache
def release() -> Path:
    archive = ["git", "-C", CHECKOUT, "archive", "-o", FOLDER / "release.zip", RELEASE]
    subprocess.run(archive, check=True)
    shutil.unpack_archive(FOLDER / "release.zip", FOLDER / "release")
    compileall.compile_dir(FOLDER / "release/termlab", quiet=1)
    return FOLDER / "release"


def take(texts: Iterator[str], words: int) -> list[str]:
    taken = []
    while words > 0:
        taken.append(next(texts))
        words -= len(taken[-1].split())
    return taken


def write_rows(path: Path, texts: list[str]) -> Path:
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), "utf-8")
    return path


@cache
def english_acter() -> Path:
    """Return a folder with all 590,000 words."""
    (FOLDER / "acter").mkdir()
    for number, path in enumerate(sorted(data_folder().glob("gold/acter/en/*/**/*texts/*.txt"))):
        shutil.copy(path, FOLDER / f"acter/{number}.txt")
    return FOLDER / "acter"


@cache
def forty_fields() -> list[Path]:
    """Return 7 million words in 40 files."""
    texts = (one.text for one in iter_documents([data_folder() / path for path in ENGLISH]))
    return [write_rows(FOLDER / f"{n}.jsonl", take(texts, 175_000)) for n in range(40)]


def ranking(jate: Path | None) -> None:
    corpus = english_acter()
    classic = compare("C-value, 590,000 words", extract(corpus, "--measure", "c-value"))
    compare("`--no-context`, 590,000 words", extract(corpus), "--no-context")
    default = compare("The default, 590,000 words", extract(corpus))
    small = extract(acter_texts("en", "equi"))
    show("The default, 50,000 words", run(small), "`--no-context`", run([*small, "--no-context"]))
    if jate:
        peer = run([jate.absolute(), "corpus", corpus, "--output", "csv"])
        show("C-value, 590,000 words", classic, "JATE", peer)
        show("The default, 590,000 words", default, "JATE", peer)


def large() -> None:
    paths = forty_fields()
    compare("The default, 7 million words", [*extract(paths[0]), *paths[1:]])
    reading = run([sys.executable, "-c", COUNT_WORDS, *paths])
    five = run([sys.executable, "-c", FIVE_MEASURES, *paths])
    show("Kubo et al.'s five measures, 40 fields, 7 million words", five, "counting words", reading)


def reports() -> None:
    folder, sample = data_folder() / "gold/acl-rd-tec-2", CHECKOUT / "data/womens-studies"
    texts = (one.text for one in iter_documents(folder / "unannotated-abstracts.jsonl.gz"))
    corpus = write_rows(FOLDER / "acl.jsonl", take(texts, 500_000))
    for work, text, gold in [
        ("A report with a gold list, 500,000 words", corpus, folder / "terms.tsv"),
        ("The sample's report", sample / "abstracts.jsonl", sample / "gold.tsv"),
    ]:
        compare(work, [*TERMLAB, "report", text, "--gold", gold, "-o", "report"])


def alignment() -> None:
    """The memory has 70,000 English words, and is repeated."""
    segments = read_segments(data_folder() / "parallel/tico19-en-fr/all.en-fr.tmx", "en", "fr")
    pairs = [(f"{one.source} {n}", f"{one.target} {n}") for n in range(9) for one in segments]
    commands = []
    for words in 500_000, 50_000:
        rows = pairs[: len(take((source for source, _ in pairs), words))]
        pd.DataFrame(rows, columns=["en", "fr"]).to_csv(
            path := FOLDER / f"{words}.csv", index=False
        )
        options = "--source", "en", "--target", "fr", "-o", "pairs.csv"
        commands.append([*TERMLAB, "align", path, *options])
    cost = compare("Alignment, 500,000 words", commands[0])  # too large for context, by default
    show("The same", cost, "a tenth", run([*commands[1], "--no-context"]))


def exports() -> None:
    for suffix in "xlsx", "tbx":
        options = "--measure", "c-value", "--top", "all", "-o", f"terms.{suffix}"
        compare(
            f"All of C-value's candidates as {suffix.upper()}", extract(english_acter(), *options)
        )


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def huge_reference() -> None:
    """Time each step of building a table, and extrapolate. Pruning is tried at a smaller scale."""
    count = counting.SequenceCounter(get_language("de"), wanted=None, cache=False)
    documents = iter_documents([data_folder() / path for path in GERMAN], lang="de")
    pieces, reading = timed(lambda: list(make_shards(one._replace(domain="") for one in documents)))
    tallies, tallying = timed(lambda: list(map(count, pieces)))
    exact, merging = timed(lambda: counting.merge_fields(tallies)[""])
    print(f"{exact.size:,} words, {len(exact.keys):,} distinct phrases")
    for step, seconds in {"read": reading, "count": tallying, "merge": merging}.items():
        hours = seconds * DETENTEN_WORDS / exact.size / 3600
        print(
            f"{step:6}{exact.size / seconds / 1e6:5.1f} million words a second, {hours:.1f} hours"
        )

    scale = counting.MAX_PHRASES / SMALL_LIMIT
    with (
        patch.object(counting, "MAX_PHRASES", SMALL_LIMIT),
        patch.object(shards, "SHARD_CHARACTERS", 50_000),
    ):
        small = make_shards(piece.document for shard in pieces for piece in shard)
        pruned = counting.merge_fields(map(count, small))[""]
    lost = exact.counts - pruned.counts_of(exact.keys)
    for name, error in {"stated": pruned.undercount, "found": lost.max()}.items():
        print(
            f"largest undercount {name}: {error / exact.size / scale * 1e6:.2f} per million words"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jate", type=Path)
    parser.add_argument("groups", nargs="*")
    arguments = parser.parse_args()
    compileall.compile_dir(CHECKOUT / "termlab", quiet=1)  # as an installed package is
    groups = {"ranking": partial(ranking, arguments.jate)}
    groups |= {
        group.__name__: group for group in (large, reports, alignment, exports, huge_reference)
    }
    print("| Work | termlab | Against | Ratio |\n|---|---|---|---|")
    for name in arguments.groups or groups:
        groups[name]()


if __name__ == "__main__":
    main()
