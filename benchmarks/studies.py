"""The figures of docs/studies.md and docs/evaluation.md: `python -m benchmarks.studies [PART...]`.

The parts are `acl_subset`, which writes the input of reports/brkic-bakaric.yaml, `kubo`,
`brkic_bakaric`, `brexit` and `evaluation`.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import termlab as tl
from benchmarks.common import ACTER_DOMAINS, data_folder
from termlab.evaluation.metrics import average_precision
from termlab.evaluation.uncertainty import LEVEL, ap_interval, ap_shares, sign_flip_test
from termlab.projects import Project
from termlab.reports import by_length, overlap, read_batch

REPORTS = Path(__file__).parent.parent / "reports"
SUBSET = REPORTS / "acl-subset"
ANNOTATORS = ("annotator1", "annotator2")
TRIALS = 2000


def acl_subset() -> None:
    """Write the ACL RD-TEC abstracts that both annotators did, and each one's terms in them."""
    with (data_folder() / "gold/acl-rd-tec-2/docs.jsonl").open(encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    both = [row for row in rows if all(f"terms_{name}" in row for name in ANNOTATORS)]
    files = {"abstracts.jsonl": [json.dumps({"id": r["id"], "text": r["text"]}) for r in both]}
    for name in ANNOTATORS:
        files[f"{name}.tsv"] = sorted({term.lower() for r in both for term in r[f"terms_{name}"]})
    SUBSET.mkdir(exist_ok=True)
    for name, lines in files.items():
        (SUBSET / name).write_text("\n".join(lines) + "\n", "utf-8")
        print(f"{name}: {len(lines):,} lines")


def projects(name: str) -> dict[str, Project]:
    _, reports = read_batch(REPORTS / f"{name}.yaml", {})
    return {report.name: Project(**report.parameters) for report in reports}


def show(title: str, table: pd.DataFrame) -> None:
    print(f"\n{title}\n{table.round(3).to_string()}")


def with_cutoffs(found, columns: list[str]) -> pd.DataFrame:
    at = found.cutoffs().pivot(index="system", columns="cut-off", values="P")
    return found.table[columns].join(at[["50", "100", "200", "500", "1000"]].add_prefix("P@"))


def kubo() -> None:
    for name, project in projects("kubo").items():
        found, alphas = project.evaluation, project.by("mdp") | project.by_alpha()
        show(f"{name}: {project.summary()}", with_cutoffs(found, ["AP", "R all", "beats"]))
        show("By alpha", with_cutoffs(project.evaluate(alphas), ["AP", "beats"]))
        errors = found.false_positives()
        show("False positives in the top 500", pd.crosstab(errors["system"], errors["cause"]))
        for system in ("mdp", "mdp-5"):
            print(f"{system}: {', '.join(project.compared[system].where(top=8))}")
        print(found.signature)


def brkic_bakaric() -> None:
    studies = projects("brkic-bakaric")
    for name, project in studies.items():
        found = project.evaluation
        table = with_cutoffs(found, ["candidates", "P all", "R all", "AP", "beats"])
        table["strict AP"] = project.evaluate(match="strict").table["AP"]
        table["AP ranks@500"] = found.cutoffs([500]).groupby("system")["AP ranks"].first()
        show(f"{name}: {found.signature}", table)
    union = studies["union"]
    show("Agreement", union.evaluation.agreement())
    show("Patterns", union.evaluation.patterns().head(10))
    show("AP by length", by_length(union))
    singles = len(union.evaluate(["term"], length="single").gold.keys)
    print(f"{singles} of {len(union.evaluation.gold.keys)} gold terms are single words")
    show("Overlap in the top 500", union.evaluate(union.tools).overlap(500))


def brexit() -> None:
    for name, project in projects("brexit-overlap").items():
        show(f"{name}: {project.summary()}", overlap(project.tools, project.text.lang))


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


def evaluation() -> None:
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
    for part in acl_subset, kubo, brkic_bakaric, brexit, evaluation:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
