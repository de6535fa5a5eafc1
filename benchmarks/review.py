"""Time 5,000 decisions on the card, by a simulated user who follows GENIA's gold list."""

import tempfile
import time
from pathlib import Path

import numpy as np

import termlab as tl
from benchmarks.common import data_folder
from termlab.display import text_table


def time_decisions(ranking, gold, count):
    """Yield the milliseconds that each decision keeps the kernel: on the clock, and of CPU."""
    wanted = set(ranking.counts.find(gold).tolist())
    with tempfile.TemporaryDirectory() as folder:
        review = tl.Review(ranking, Path(folder) / "review.db")
        card, replies = tl.widgets.Reviewer(review).card, []
        card.send = replies.append
        card.answer({"window": "one", "action": "touch"})
        for _ in range(count):
            term = replies[-1]["card"]["term"]
            fields = {"accepted": review.find(term)[1] in wanted}
            start, cpu = time.perf_counter(), time.thread_time()
            card.answer({"window": "one", "action": "change", "term": term, "fields": fields})
            yield 1000 * (time.perf_counter() - start), 1000 * (time.thread_time() - cpu)


def main():
    genia = data_folder() / "gold/genia"
    ranking = tl.extract(genia / "docs.jsonl.gz", lang="en", context=False)
    print(f"{ranking.counts.corpus.summary()}; {len(ranking):,} candidates")
    times = np.array(list(time_decisions(ranking, tl.read_terms(genia / "terms.tsv"), 5000)))
    rows = []
    for end in 200, 1000, 5000:
        clock, cpu = times[end - 200 : end].T
        row = {"decisions": f"{end - 199}-{end}", "median ms": round(np.median(clock))}
        rows.append(row | {"median CPU ms": round(np.median(cpu)), "most CPU ms": round(cpu.max())})
    print(text_table(rows))


if __name__ == "__main__":
    main()
