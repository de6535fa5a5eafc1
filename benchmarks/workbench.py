"""How fast the widgets answer with over 100,000 candidates.

Times are the kernel's CPU time, with the ratio to extracting again. "First" includes work that is
done once, such as the counts that a measure is the first to ask for.
"""

import statistics
import time
from functools import partial

import termlab as tl
from benchmarks.common import data_folder
from termlab import widgets
from termlab.display import text_table

MEASURES = ["mdp", "c-value", "flr"]


def timed(action, values):
    times = []
    for value in values:
        start = time.process_time()
        action(value)
        times.append(time.process_time() - start)
    return times


def time_controls(terms):
    explorer, editor = widgets.ScoringExplorer(terms), widgets.PatternEditor(terms.counts.corpus)

    def moves(control, values):
        times = timed(partial(setattr, control, "value"), values)
        assert not any("tl-error" in one.status.value for one in (explorer, explorer.table, editor))
        return times

    yield "least frequency", moves(explorer.min_freq, range(7, 0, -1))
    yield "cut-off", moves(explorer.cut_off, range(5000, 5007))
    yield "search", moves(explorer.table.search, ["wind turbine"[:n] for n in range(12, -1, -1)])
    yield "sort", timed(explorer.table.sort, [1, 2, 3, 4, 0])
    yield "pick a term", timed(explorer.table.go_to, range(7))
    yield "a new measure", moves(explorer.measure, [*MEASURES, "uc", "tf-idf", "weirdness"])
    yield "a measure again", moves(explorer.measure, [terms.measure.name, *MEASURES])
    yield "pattern", moves(editor.box, [f"<ADJ>{{0,{n}}}<NOUN>+" for n in range(7)])


def main():
    texts = sorted((data_folder() / "gold/acter/en").glob("*/**/*texts/*.txt"))
    corpus = tl.read_corpus([*texts, data_folder() / "gold/genia/docs.jsonl.gz"], lang="en")
    start = time.process_time()
    terms = tl.extract(corpus, cache=False)
    extracting = time.process_time() - start
    print(f"{corpus.summary()}; {len(terms):,} candidates; extracting takes {extracting:.1f} s")
    rows = [
        {
            "action": action,
            "median ms": round(1000 * statistics.median(times)),
            "first ms": round(1000 * times[0]),
            "slowest ms": round(1000 * max(times)),
            "times faster than extracting": round(extracting / statistics.median(times)),
        }
        for action, times in time_controls(terms)
    ]
    print(text_table(rows))


if __name__ == "__main__":
    main()
