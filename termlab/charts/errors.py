"""Charts of why systems go wrong."""

import pandas as pd

from termlab.charts.style import Chart, finish, grouped_bars
from termlab.evaluation import Evaluation

EXAMPLES = 4


def causes(evaluation: Evaluation) -> Chart:
    """Draw how many of each system's false positives have each cause."""
    frame = _count(evaluation, evaluation.false_positives(), "cause")
    chart = grouped_bars(frame, "cause", "system", "terms", "Wrong candidates above the cut-off")
    return finish(chart, "Causes of false positives", signature=evaluation.signature)


def stages(evaluation: Evaluation) -> Chart:
    """Draw how many gold terms each system loses at each stage."""
    frame = _count(evaluation, evaluation.missed(), "stage")
    chart = grouped_bars(frame, "stage", "system", "terms", "Missed gold terms")
    return finish(chart, "Where terms are lost", signature=evaluation.signature)


def _count(evaluation: Evaluation, errors: pd.DataFrame, kind: str) -> pd.DataFrame:
    terms = errors.groupby(["system", kind], observed=True)["term"].agg(list).to_dict()
    rows = [
        (system, name, len(some := terms.get((system, name), [])), ", ".join(some[:EXAMPLES]))
        for system in evaluation.runs
        for name in errors[kind].cat.categories
        if errors.empty or any(key[1] == name for key in terms)
    ]
    return pd.DataFrame(rows, columns=["system", kind, "terms", "such as"])
