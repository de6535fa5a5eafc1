"""Print the figures of docs/studies.md, from the parameter files in reports/.

python -m benchmarks.studies [prepare]    # prepare only writes the input of brkic-bakaric.yaml
"""

import json
import sys
from pathlib import Path

import pandas as pd

from benchmarks.common import data_folder
from termlab.projects import Project
from termlab.reports import by_length, overlap, read_batch

REPORTS = Path(__file__).parent.parent / "reports"
ACL_SUBSET = REPORTS / "acl-subset"
ANNOTATORS = ("annotator1", "annotator2")


def write_acl_subset() -> None:
    """Write the ACL RD-TEC abstracts that both annotators did, and each one's terms in them."""
    with (data_folder() / "gold/acl-rd-tec-2/docs.jsonl").open(encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    both = [row for row in rows if all(f"terms_{name}" in row for name in ANNOTATORS)]
    files = {"abstracts.jsonl": [json.dumps({"id": r["id"], "text": r["text"]}) for r in both]}
    for name in ANNOTATORS:
        files[f"{name}.tsv"] = sorted({term.lower() for r in both for term in r[f"terms_{name}"]})
    ACL_SUBSET.mkdir(exist_ok=True)
    for name, lines in files.items():
        (ACL_SUBSET / name).write_text("\n".join(lines) + "\n", "utf-8")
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


if __name__ == "__main__":
    write_acl_subset()
    if sys.argv[1:] != ["prepare"]:
        kubo()
        brkic_bakaric()
        brexit()
