"""Whole-process times as ratios from one run: against JATE, plain reading and smaller input.

    python -m benchmarks.speed [--jate PATH]

PATH is the `jate` command of an environment of its own, with jate==3.3.0 and en_core_web_sm.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from benchmarks.common import acter_texts, data_folder
from termlab.corpus import iter_documents

TERMLAB = [sys.executable, "-m", "termlab"]
ENGLISH = [
    "fields/tib-en",
    "general/en.jsonl.gz",
    "general/en-neh-grants.jsonl.gz",
    "fields/oa-stm-en",
    "gold/acl-rd-tec-2/unannotated-abstracts.jsonl.gz",
    "gold/genia/docs.jsonl.gz",
]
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


def run_once(command: list, cache: str) -> Cost:
    start, peak = time.perf_counter(), 0
    environment = os.environ | {"TERMLAB_CACHE": cache}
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


def run(command: list, times: int = 3) -> Cost:
    """Return the median of several runs, each with an empty cache."""
    costs = []
    for _ in range(times):
        with tempfile.TemporaryDirectory() as cache:
            costs.append(run_once(command, cache))
    return Cost(*map(median, zip(*costs, strict=True)))


def extract(corpus: Path, *options: str, times: int = 3) -> Cost:
    return run([*TERMLAB, "extract", corpus, "--lang", "en", *options, "-o", "terms.csv"], times)


def show(work: str, cost: Cost, other: str, base: Cost) -> None:
    ratio = cost.seconds / base.seconds
    verdict = f"{1 / ratio:.1f} times as fast" if ratio < 1 else f"{ratio:.1f} times the time"
    sides = (f"{one.seconds:.2f} s, {one.megabytes:.0f} MB" for one in (cost, base))
    print(
        "| {} | {} | {} | {} | {} |".format(work, next(sides), other, *sides, verdict), flush=True
    )


def take(texts: Iterator[str], words: int) -> list[str]:
    taken = []
    while words > 0:
        taken.append(next(texts))
        words -= len(taken[-1].split())
    return taken


def write_rows(path: Path, texts: list[str]) -> Path:
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), "utf-8")
    return path


def write_text(path: Path, texts: list[str]) -> Path:
    path.write_text("\n\n".join(texts), "utf-8")
    return path


def against_jate(jate: Path, folder: Path) -> None:
    acter = folder / "acter"
    acter.mkdir()
    for number, path in enumerate(sorted(data_folder().glob("gold/acter/en/*/**/*texts/*.txt"))):
        (acter / f"{number}.txt").write_bytes(path.read_bytes())
    small = acter_texts("en", "equi")
    peer = [run([jate, "corpus", one, "--output", "csv"], times=1) for one in (acter, small)]
    show("C-value, English ACTER", extract(acter, "--measure", "c-value"), "JATE", peer[0])
    show("Default ranking, English ACTER", extract(acter), "JATE", peer[0])
    show("Default ranking, 50,000 words", extract(small), "JATE", peer[1])


def at_the_papers_size(fields: list[list[str]], folder: Path) -> None:
    paths = [write_rows(folder / "target.jsonl", fields[0])]
    paths += [write_text(folder / f"{n}.txt", texts) for n, texts in enumerate(fields[1:])]
    with tempfile.TemporaryDirectory() as cache:
        first, second = (
            run_once([sys.executable, "-c", FIVE_MEASURES, *paths], cache) for _ in "12"
        )
    reading = run([sys.executable, "-c", COUNT_WORDS, *paths])
    show("Five measures, 40 fields, 7 million words", first, "counting words", reading)
    show("The same, second run", second, "the first", first)


def ten_times_the_input(fields: list[list[str]], folder: Path) -> None:
    large, small = list(chain(*fields)), list(chain(*fields[::10]))
    words = " ".join(large).split()
    rows = [" ".join(words[start : start + 70]) for start in range(0, 7_000_000, 70)]
    for name, write, suffix, texts, tenth in [
        ("as documents", write_rows, "jsonl", large, small),
        ("as one file", write_text, "txt", large, small),
        ("as 100,000 rows", write_rows, "jsonl", rows, rows[::10]),
    ]:
        paths = write(folder / f"large.{suffix}", texts), write(folder / f"small.{suffix}", tenth)
        for measure in "c-value", "learned":
            much, little = (extract(path, "--measure", measure, times=1) for path in paths)
            show(f"`{measure}`, 7 million words {name}", much, "a tenth", little)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jate", type=Path)
    jate = parser.parse_args().jate
    texts = (one.text for one in iter_documents([data_folder() / path for path in ENGLISH]))
    fields = [take(texts, 175_000) for _ in range(40)]
    print("| Work | termlab | Against | Its cost | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        if jate:
            against_jate(jate.absolute(), Path(folder))
        at_the_papers_size(fields, Path(folder))
        ten_times_the_input(fields, Path(folder))
    pandas = run([sys.executable, "-c", "import pandas"])
    show("`termlab --help`", run([*TERMLAB, "--help"]), "`import pandas`", pandas)


if __name__ == "__main__":
    main()
