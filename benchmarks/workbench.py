"""How fast the widgets answer with over 100,000 candidates, and how large charts and reports get.

Times are the kernel's CPU time from request to JSON, with the ratio to extracting again. "First"
includes work that is done once, such as the counts that a measure is the first to ask for.
"""

import json
import statistics
import tempfile
import time
from pathlib import Path

import termlab as tl
from benchmarks.common import ACTER_DOMAINS, acter_gold, data_folder
from termlab import charts, widgets
from termlab.display import text_table
from termlab.reports import Report, write_reports

CANDIDATES = 100_000
ALTAIR_ROW_LIMIT = 5000
REPORT_BYTES = 5_000_000
MEASURES = ["mdp", "c-value", "flr"]
REPEATS = 7
DECISIONS = 500


def answer_time(widget, action, values):
    start = time.process_time()
    view = widget.answer({"id": 0, "actions": [(action, values)]})
    json.dumps(view)
    assert not view["error"], view["error"]
    return time.process_time() - start


def time_controls(terms, gold):
    scoring = widgets.ScoringExplorer(terms)
    scoring.blocks()

    def moves(widget, name, values):
        return [answer_time(widget, "set", {name: value}) for value in values]

    def browsing(name, values):
        return [answer_time(scoring, "browse", {"name": "terms", name: one}) for one in values]

    yield "least frequency", moves(scoring, "min_freq", range(REPEATS, 0, -1))
    yield "most words", moves(scoring, "max_length", range(1, 7))
    yield "cut-off", moves(scoring, "cut_off", range(100, 100 + REPEATS))
    yield "search", browsing("query", ["wind turbine"[:n] for n in range(1, 13)])
    yield "sort", browsing("sort", [1, 2, 3, 4, 0])
    yield "pick a term", browsing("picked", map(str, terms.counts.keys[terms.rows[1:REPEATS]]))
    yield "a new measure", moves(scoring, "measure", [*MEASURES, "uc", "tf-idf", "weirdness"])
    yield "a measure again", moves(scoring, "measure", [*MEASURES, terms.measure.name])
    scoring.set(measure="mdp-alpha")
    yield "alpha", moves(scoring, "alpha", range(10, 10 + REPEATS))
    patterns = [f"<ADJ>{{0,{n}}}<NOUN>+" for n in range(REPEATS)]
    yield "pattern", moves(widgets.PatternEditor(terms.counts.corpus), "pattern", patterns)
    causes = ["common word", "name", "other", "pattern", "ranked too low"]
    yield "cause of errors", moves(widgets.ErrorExplorer(terms, gold), "cause", causes)


def time_decisions(terms, gold, folder):
    review = tl.Review(terms, folder / "glossary.db")
    reviewer, correct = widgets.Reviewer(review), set(terms.counts.find(gold).tolist())
    card, times = reviewer.blocks()[0][1]["cards"][0], []
    for _ in range(DECISIONS):
        decision = {"id": card["id"], "accept": card["id"] in correct}
        times.append(answer_time(reviewer, "decide", decision))
        card = reviewer.blocks()[0][1]["cards"][0]
    return times


def chart_rows(terms, gold):
    found = tl.evaluate({name: terms.rescore(name) for name in MEASURES}, gold)
    of_evaluations = ["scores", "precision_recall", "cutoffs", "overlap", "causes", "stages"]
    for name, chart in {
        "document_sizes": charts.document_sizes(terms.counts.corpus),
        "target_against_reference": charts.target_against_reference(terms),
        "rank_movement": charts.rank_movement(terms, MEASURES),
        **{name: getattr(charts, name)(found) for name in of_evaluations},
    }.items():
        rows = max(map(len, chart.to_dict()["datasets"].values()))
        assert rows < ALTAIR_ROW_LIMIT
        yield {"chart": name, "rows": rows}


def report_sizes(files, gold, folder):
    (folder / "gold.txt").write_text("\n".join(gold), "utf-8")
    parameters = {"corpus": list(map(str, files)), "lang": "en", "gold": str(folder / "gold.txt")}
    write_reports([Report(parameters)], folder / "report")
    for page in sorted((folder / "report").glob("*.html")):
        assert page.stat().st_size < REPORT_BYTES
        yield {"report page": page.name, "kB": page.stat().st_size // 1000}


def main():
    texts = sorted((data_folder() / "gold/acter/en").glob("*/**/*texts/*.txt"))
    files = [*texts, data_folder() / "gold/genia/docs.jsonl.gz"]
    corpus = tl.read_corpus(files, lang="en")
    gold = [term for domain in ACTER_DOMAINS for term in tl.read_terms(acter_gold("en", domain))]
    start = time.process_time()
    terms = tl.extract(corpus, cache=False)
    extracting = time.process_time() - start
    pattern_matches = len(terms.pattern_counts)
    print(f"{corpus.summary()}; extracting takes {extracting:.1f} s")
    print(f"{len(terms):,} candidates for {terms.measure.name}, {pattern_matches:,} for the others")
    assert pattern_matches >= CANDIDATES

    with tempfile.TemporaryDirectory() as folder:
        timings = dict(time_controls(terms, gold))
        timings["decision"] = time_decisions(terms, gold, Path(folder))
        rows = [
            {
                "action": action,
                "median ms": round(1000 * statistics.median(times)),
                "first ms": round(1000 * times[0]),
                "slowest ms": round(1000 * max(times)),
                "times faster than extracting": round(extracting / statistics.median(times)),
            }
            for action, times in timings.items()
        ]
        for table in (rows, chart_rows(terms, gold), report_sizes(files, gold, Path(folder))):
            print(f"\n{text_table(list(table))}", flush=True)


if __name__ == "__main__":
    main()
