"""The tables and sentences that sum up rankings."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from IPython.display import HTML

import termlab as tl
from termlab.display import escape
from termlab.projects import Project
from termlab.ranking import Ranking
from termlab.widgets.paging import Table, table

LEADING_TERMS = 10


def side_by_side(systems: Mapping[str, Any], top: int = 20) -> Table:
    """Show the best terms of each named ranking or term list in a column."""
    columns = {name: pd.Series(_best(one, top), dtype=str) for name, one in systems.items()}
    frame = pd.DataFrame(columns)
    frame.insert(0, "rank", frame.index + 1, allow_duplicates=True)
    return table(frame, rows=top)


def overlap(systems: Mapping[str, Any], lang: str, top: int = 500) -> pd.DataFrame:
    """Count the candidates that exactly these systems share, in all and in each one's `top`."""
    # An evaluation matches the lists' terms with each other whatever its gold list is.
    found = tl.evaluate(systems, ["term"], lang=lang)
    columns = {"all candidates": found.overlap(), f"top {top}": found.overlap(top)}
    whole, best = (
        one.set_index("systems")["candidates"].rename(name) for name, one in columns.items()
    )
    frame = whole.to_frame().join(best, how="outer").fillna(0).astype(int)
    return frame.sort_values("all candidates", ascending=False).rename_axis("found by exactly")


def findings(project: Project) -> HTML:
    """Say what was read, which terms lead, and what they were set against."""
    terms = project.terms
    facts = {
        "Corpus": project.summary(),
        "Best terms": ", ".join(_best(terms, LEADING_TERMS)),
        "Ranking": f"{terms.label} selects {terms.selected.sum():,} of {len(terms):,} candidates",
    }
    if terms.measure.contrasts(terms.counts):
        contrast = terms.counts.contrast
        facts["Reference"] = ", ".join(contrast.field_names)
        if contrast.left_out:
            facts["Fields left out"] = ", ".join(contrast.left_out) + " (too near the corpus)"
    facts["Signature"] = terms.signature
    listed = "".join(f"<dt>{name}</dt><dd>{escape(fact)}</dd>" for name, fact in facts.items())
    return HTML(f"<dl>{listed}</dl>")


def scores(project: Project) -> Table:
    """Show the main columns of the evaluation, with the best system first."""
    rows = project.evaluation.summary()
    return table(rows, rows=len(rows))


def by_length(project: Project) -> pd.DataFrame:
    """Give each system's AP on single words and on phrases, as far as the gold list has them."""
    lengths = {"all": "all terms", "single": "single words", "multi": "phrases"}
    wanted = (length for length in lengths if project.has_gold_terms(length=length))
    whole = {lengths[one]: project.evaluate(length=one).cutoffs(()) for one in wanted}
    return pd.DataFrame({name: one.set_index("system")["AP"] for name, one in whole.items()})


def _best(system: Any, top: int) -> list[str]:
    if isinstance(system, Ranking):
        return system.where(top=min(top, len(system))).terms
    return list(system)[:top]
