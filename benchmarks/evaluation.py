"""The figures of docs/evaluation.md: calibration, the two ways of matching, errors, data size."""

import numpy as np
import pandas as pd

import termlab as tl
from benchmarks.common import ACTER_DOMAINS, data_folder
from termlab.evaluation import average_precision
from termlab.evaluation.uncertainty import LEVEL, ap_interval, ap_shares, sign_flip_test

TRIALS = 2000


def simulate(size: int, rng: np.random.Generator) -> tuple[np.ndarray, int, list[np.ndarray]]:
    """Return which candidates are terms, the gold size, and two equally good, related orders."""
    truth = rng.random(size) < 0.15
    shared = truth + rng.normal(0, 0.7, size)
    orders = [np.argsort(rng.normal(0, 0.7, size) - shared) for _ in range(2)]
    return truth, truth.sum() + rng.binomial(size, 0.03), orders


def calibration(size: int) -> dict[str, float]:
    rng = np.random.default_rng(0)
    truth, gold_size, orders = simulate(1_000_000, rng)
    true_ap = average_precision(truth[orders[0]], gold_size)
    covered = alarms = 0
    for _ in range(TRIALS):
        truth, gold_size, orders = simulate(size, rng)
        low, high = ap_interval(truth[orders[0]], gold_size)
        one, other = (ap_shares(truth[order], gold_size)[order.argsort()] for order in orders)
        covered += low <= true_ap <= high
        alarms += sign_flip_test(one - other) < LEVEL
    return {"candidates": size, "coverage": covered / TRIALS, "false alarms": alarms / TRIALS}


def main() -> None:
    print(pd.DataFrame(map(calibration, (100, 1000, 10_000))).round(3))
    evaluations, studies = [], []
    for domain in ACTER_DOMAINS:
        corpus, gold = tl.load_acter(data_folder() / "gold/acter", "en", domain)
        mdp = tl.extract(corpus, measure="mdp")
        systems = [mdp, mdp.rescore("c-value"), mdp.rescore("flr")]
        evaluations.append(tl.evaluate(systems, gold, match="strict"))
        studies.append(tl.study_data_size(mdp, gold, match="strict").assign(domain=domain))
        by_lemma = tl.evaluate(mdp, gold).table["AP"]["mdp"]
        print(f"{domain}: AP {evaluations[-1].table['AP']['mdp']:.3f} strict, {by_lemma:.3f} lemma")
    wrong = pd.concat([one.false_positives() for one in evaluations], ignore_index=True)
    missed = pd.concat([one.missed() for one in evaluations], ignore_index=True)
    print(pd.crosstab(wrong["system"], wrong["cause"], normalize="index").round(2).to_string())
    print(pd.crosstab(missed["system"], missed["stage"], normalize="index").round(3).to_string())
    means = pd.concat(studies).groupby(["domain", "varied", "size"])[["AP", "P@100"]].mean()
    print(means.round(3).to_string())


if __name__ == "__main__":
    main()
