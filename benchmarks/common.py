"""Where the benchmarks find their data, and the independent scorer beside it."""

import os
import runpy
import sys
from functools import cache
from pathlib import Path

ACTER_LANGUAGES = ("en", "fr", "nl")
ACTER_DOMAINS = ("corp", "equi", "wind")


def data_folder() -> Path:
    return Path(os.environ.get("TERMLAB_DATA") or sys.exit("set TERMLAB_DATA to the data folder"))


def acter_texts(lang: str, domain: str) -> Path:
    return data_folder() / "gold/acter" / lang / domain / "annotated/texts"


def acter_gold(lang: str, domain: str) -> Path:
    lists = acter_texts(lang, domain).parent / "annotations/unique_annotation_lists"
    return lists / f"{domain}_{lang}_terms.tsv"


def score_file(ranked: Path, gold: Path) -> dict[str, float]:
    """Score a `.jsonl` ranking with `tools/score.py`, which shares no code with termlab."""
    scorer = _scorer()
    forms, selected = scorer["read_ranked"](ranked)
    return scorer["score"](forms, scorer["read_gold"](gold), selected)


@cache
def _scorer() -> dict:
    return runpy.run_path(str(data_folder().parent / "tools/score.py"))
