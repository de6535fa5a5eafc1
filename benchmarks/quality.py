"""The model card's figures: python -m benchmarks.quality [--models FOLDER] [--as-shipped]

Each domain is ranked by a model trained on the four others, so it has seen that domain in no
language, with settings chosen among those four. `tools/score.py` scores the exported lists.
"""

import argparse
import logging
from functools import partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import termlab as tl
from benchmarks.common import score_file
from benchmarks.inner_folds import DOMAINS, SHIPPED, Settings, choose_settings
from benchmarks.review import review_gain
from termlab.candidates import map_shards
from training.ranker import Example, examples, train

PAGES, PAGE_WORDS = 10, 400
Figures = dict[str, float]


def score(ranking: tl.Ranking, gold: Path, scratch: Path) -> Figures:
    ranking.export(scratch / "ranking.jsonl")
    return score_file(scratch / "ranking.jsonl", gold)


def expected_over_found(ranking: tl.Ranking, gold: Path) -> float:
    """The sum of the probabilities over the number of rows that are terms: 1 if calibrated."""
    terms = {term.lower() for term in tl.read_terms(gold)}
    found = sum(not terms.isdisjoint(map(str.lower, forms)) for forms in ranking.forms)
    return ranking.scores.sum() / found


def measure_pages(example: Example, model: Path) -> Figures:
    """Rank single pages alone, against the gold terms that occur on them."""
    words = "\n".join(document.text for document in example.corpus).split(" ")
    gold, tables = tl.read_terms(example.terms), []
    for start in range(0, len(words) - PAGE_WORDS, len(words) // PAGES):
        page = tl.read_corpus(
            [" ".join(words[start : start + PAGE_WORDS])], lang=example.corpus.lang
        )
        ranking = tl.extract(page, model=model)
        systems = [ranking, ranking.rescore("vote")]
        tables.append(tl.evaluate(systems, gold, match="strict", recall_base="corpus").table)
    return {
        "page AP": mean(table["AP"]["learned"] for table in tables),
        "page vote": mean(table["AP"]["vote"] for table in tables),
    }


def measure_corpus(example: Example, model: Path, scratch: Path) -> Figures:
    ranking = tl.extract(example.corpus, model=model, top="all")
    learned = score(ranking, example.terms, scratch)
    with_names = ranking.rescore("learned", model=model, names=True)
    vote = score(ranking.rescore("vote"), example.terms, scratch)
    singles = tl.MEASURES.keys() - {"learned", "vote"}
    return {
        "AP": learned["ap"],
        "F1": learned["f1"],
        "best F1": learned["best_f1"],
        "P@100": learned["p@100"],
        "expected": expected_over_found(ranking, example.terms),
        "names F1": score(with_names, example.terms_and_names, scratch)["f1"],
        "review": review_gain(ranking, example.terms),
        "vote AP": vote["ap"],
        "vote F1": vote["f1"],
        "single AP": max(
            score(ranking.rescore(one), example.terms, scratch)["ap"] for one in singles
        ),
    }


def show(name: str, rows: list[Figures]) -> None:
    print(
        f"{name:16}" + "".join(f"{mean(row[key] for row in rows):10.3f}" for key in rows[0]),
        flush=True,
    )


def measure_domain(models: Path, fold: tuple[str, Settings]) -> dict[str, Figures]:
    logging.disable(logging.WARNING)
    domain, settings = fold
    model, corpora = models / f"{domain}.npz", list(examples())
    settings.apply(train([one for one in corpora if one.domain != domain])).save(model)
    with TemporaryDirectory() as scratch:
        return {
            f"{domain} {one.corpus.lang}": measure_corpus(one, model, Path(scratch))
            | measure_pages(one, model)
            for one in corpora
            if one.domain == domain
        }


def main(models: Path, as_shipped: bool) -> None:
    chosen = dict.fromkeys(DOMAINS, SHIPPED) if as_shipped else choose_settings()
    print(*(f"{domain}: {settings}" for domain, settings in chosen.items()), sep="\n")
    results: dict[str, Figures] = {}
    for found in map_shards(partial(measure_domain, models), chosen.items(), "Outer folds"):
        results |= found
    print(" " * 16 + "".join(f"{key:>10}" for key in results["acl en"]))
    for name, row in results.items():
        show(name, [row])
    acter = {name: row for name, row in results.items() if not name.startswith(("acl", "genia"))}
    show("ACTER, English", [row for name, row in acter.items() if name.endswith("en")])
    show("ACTER, all nine", list(acter.values()))
    beaten = sum(row["AP"] > max(row["single AP"], row["vote AP"]) for row in results.values())
    print(f"learned beats every other measure on {beaten} of {len(results)} corpora")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=Path, help="keep the models here, as DOMAIN.npz")
    parser.add_argument("--as-shipped", action="store_true", help="skip the inner folds")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as folder:
        main(arguments.models or Path(folder), arguments.as_shipped)
