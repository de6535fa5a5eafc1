"""The model card's figures: python -m benchmarks.quality gold | fields | labels FOLDER

`gold` scores the shipped ranker on public gold lists, and `fields` MDP with and without the near
fields. `labels` reports on the model-labelled texts, with the folder of training.context_model.
"""

import logging
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import termlab as tl
from benchmarks.common import (
    ACTER_DOMAINS,
    ACTER_LANGUAGES,
    acter_gold,
    acter_texts,
    data_folder,
    read_gold,
    score,
)
from termlab.candidates import term_keys
from termlab.ranker.prediction import predict
from termlab.ranker.training import fit
from termlab.ranking.ranking import sort_scores
from training.labelled import LABELS, labelled_texts, subjects
from training.ranker import examples, held_out_models

DECISIONS, BATCH = 500, 20


def gold_sets() -> Iterator[tuple[str, tl.Corpus, set[str]]]:
    for lang in ACTER_LANGUAGES:
        for domain in ACTER_DOMAINS:
            corpus = tl.read_corpus(acter_texts(lang, domain), lang=lang)
            yield f"ACTER {lang} {domain}", corpus, read_gold(acter_gold(lang, domain))
    for name, texts, terms in [
        ("acl-rd-tec-2", "docs.jsonl", "terms.tsv"),
        ("genia", "docs.jsonl.gz", "terms-attested.tsv"),
    ]:
        folder = data_folder() / "gold" / name
        yield name, tl.read_corpus(folder / texts, lang="en"), read_gold(folder / terms)


def review_gain(ranking: tl.Ranking, gold: set[str]) -> float:
    """Return the terms that a simulated review finds, over those in as many rows from the top."""

    def are_terms(rows: np.ndarray) -> list[bool]:
        return [not gold.isdisjoint(map(str.lower, one)) for one in ranking.counts.spellings(rows)]

    with TemporaryDirectory() as folder:
        review = tl.Review(ranking, Path(folder) / "review.db")
        for _ in range(DECISIONS // BATCH):
            rows = review.upcoming(BATCH)
            for row, is_term in zip(rows, are_terms(rows), strict=True):
                review.decide(row, accept=is_term)
        return len(review.accepted) / sum(are_terms(ranking.rows[:DECISIONS]))


def on_gold_lists() -> pd.DataFrame:
    rows = {}
    for name, corpus, gold in gold_sets():
        ranking = tl.extract(corpus)
        fast = score(ranking.rescore("learned", context=False), gold)
        rows[name] = score(ranking, gold) | {"review": review_gain(ranking, gold)}
        rows[name] |= {"fast AP": fast["AP"], "fast F1": fast["F1"]}
        rows[name]["vote AP"] = score(ranking.rescore("vote"), gold)["AP"]
    table = pd.DataFrame(rows).T
    for name in "ACTER en", "ACTER":
        table.loc[f"mean of {name}"] = table[table.index.str.startswith(name)].mean()
    return table


def near_fields() -> pd.DataFrame:
    rows = {}
    for name, corpus, gold in gold_sets():
        if corpus.lang == "en":
            default = tl.extract(corpus, measure="mdp")
            every = tl.extract(corpus, measure="mdp", reference=tl.shipped_reference("en"))
            rows[name] = {
                "left out": len(default.counts.contrast.left_out),
                "AP, all fields": score(every, gold)["AP"],
                "AP, default": score(default, gold)["AP"],
                "first terms": ", ".join(default.where(top=5)),
            }
    return pd.DataFrame.from_dict(rows, orient="index")


def agreement() -> pd.DataFrame:
    """Compare the two labellings of the texts that have both, in any inflection."""
    rows = {}
    for path in sorted(LABELS.glob("*.jsonl")):
        for text in (one for one in labelled_texts(path.stem) if "second" in one):
            lists = ([text[key].get(letter, "") for letter in "SCO"] for key in ("terms", "second"))
            terms = (" | ".join(filter(None, some)).split(" | ") for some in lists)
            first, second = (set(term_keys(some, path.stem).tolist()) for some in terms)
            rows[text["id"]] = {"first": len(first), "second": len(second)}
            rows[text["id"]]["both"] = len(first & second)
    table = pd.DataFrame(rows).T
    table.loc["all"] = table.sum()
    return table.assign(F1=2 * table["both"] / (table["first"] + table["second"]))


def on_held_out_subjects(folder: Path) -> pd.DataFrame:
    """Rank each subject by networks and a context model that learned only the other fold."""
    contexts, every, rows = held_out_models(folder), subjects(), []
    for fold in 0, 1:
        others = (one for one in every if one.fold != fold)
        model = fit([one for s in others for one in examples(s, contexts[s.fold])])
        for subject in (one for one in every if one.fold == fold):
            fast = tl.extract(subject.corpus, model=model, context=False)
            result = predict(fast.counts, model, contexts[fold]).wanting()
            listed = [entry.term for entry in subject.gold.rows if entry.kind == "term"]
            found = fast.counts.find(listed)  # a list has one form of a term, and a row has all
            forms = fast.counts.spellings(found[found >= 0])
            gold = {form.lower() for some in (listed, *forms) for form in some}
            figures = score(sort_scores(fast.pattern_counts, fast.settings, result), gold)
            rows.append(
                {"lang": subject.corpus.lang, **figures, "fast AP": score(fast, gold)["AP"]}
            )
    return pd.DataFrame(rows).groupby("lang").mean()


def as_labels_grow(folder: Path) -> pd.DataFrame:
    """Score the networks without context on ACTER, after training on some of the subjects."""
    contexts, rows = held_out_models(folder), {}
    acter = [(tl.extract(c, measure="vote"), g) for name, c, g in gold_sets() if "ACTER" in name]
    for step in 8, 4, 2, 1:
        some = subjects()[::step]
        model = fit([one for s in some for one in examples(s, contexts[s.fold])])
        ranked = ((one.rescore("learned", model=model, context=False), g) for one, g in acter)
        words = sum(subject.corpus.words for subject in some)
        rows[words] = pd.DataFrame([score(*pair) for pair in ranked]).mean()
    return pd.DataFrame(rows).T


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    match sys.argv[1:]:
        case ["gold"]:
            tables = [on_gold_lists()]
        case ["fields"]:
            tables = [near_fields()]
        case ["labels", name]:
            tables = [agreement(), on_held_out_subjects(Path(name)), as_labels_grow(Path(name))]
        case _:
            sys.exit(__doc__)
    print(*(table.round(3).to_string() for table in tables), sep="\n\n")
