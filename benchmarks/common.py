"""Where the benchmarks find their data, and a scorer that shares no code with termlab's."""

import os
import sys
from pathlib import Path

import numpy as np

import termlab as tl

ACTER_LANGUAGES = ("en", "fr", "nl")
ACTER_DOMAINS = ("corp", "equi", "wind")


def data_folder() -> Path:
    return Path(os.environ.get("TERMLAB_DATA") or sys.exit("set TERMLAB_DATA to the data folder"))


def acter_texts(lang: str, domain: str) -> Path:
    return data_folder() / "gold/acter" / lang / domain / "annotated/texts"


def acter_gold(lang: str, domain: str) -> Path:
    lists = acter_texts(lang, domain).parent / "annotations/unique_annotation_lists"
    return lists / f"{domain}_{lang}_terms.tsv"


def read_gold(path: Path) -> set[str]:
    lines = path.read_text("utf-8").split("\n")
    return {line.split("\t")[0].strip().lower() for line in lines} - {""}


def score(ranking: tl.Ranking, gold: set[str]) -> dict[str, float]:
    """Score as TermEval 2020 does: distinct lower-cased spellings, matched exactly.

    Recall is against the whole gold list, and F1 is at the ranking's own cut-off.
    """
    is_selected: dict[str, bool] = {}
    for forms, selected in zip(ranking.forms, ranking.selected.tolist(), strict=True):
        for form in forms:
            is_selected.setdefault(form.lower(), selected)
    hits = np.array([form in gold for form in is_selected])
    found, ranks = np.cumsum(hits), np.arange(1, len(hits) + 1)
    f1, cut = np.append(0, 2 * found / (ranks + len(gold))), sum(is_selected.values())
    return {
        "AP": (found / ranks)[hits].sum() / len(gold),
        "F1": f1[cut],
        "best F1": f1.max(),
        "P@100": hits[:100].sum() / 100,
        "selected / gold": cut / len(gold),
        "ceiling": found[-1] / len(gold),
    }
