"""An evaluation: any number of systems against one gold standard, and the tables about them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from termlab.arrays import Array
from termlab.display import escape, html_table, text_table
from termlab.errors import TermlabError, choose
from termlab.evaluation import tables
from termlab.evaluation.false_positives import CAUSES, find_false_positives
from termlab.evaluation.gold import GoldStandard
from termlab.evaluation.missed import NOT_IN_TEXT, STAGES, find_missed
from termlab.evaluation.occurrences import Occurrences, locate, tag_alone, with_tags
from termlab.evaluation.runs import Run, check_top
from termlab.evaluation.tables import Row
from termlab.evaluation.uncertainty import LEVEL
from termlab.ranking import Ranking
from termlab.references import ContrastiveCounts
from termlab.version import __version__

RecallBase = Literal["actual", "corpus", "recoverable", "relative"]

CUT_OFFS = (50, 100, 200, 500, 1000)
SHOWN = ["selected", "P", "R", "F1", "candidates", "P all", "R all", "F1 all"]
SHOWN += ["AP", "AP ranks", "AP hits"]


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """What `evaluate` returns. Each table is a DataFrame with the signature in its `attrs`."""

    runs: dict[str, Run]
    gold: GoldStandard
    recall_base: RecallBase
    top: int | None
    counts: ContrastiveCounts | None
    """The text behind the lists that come without one."""
    _located: dict[ContrastiveCounts, Occurrences] = field(default_factory=dict, init=False)

    @property
    def signature(self) -> str:
        """Every choice that the figures depend on, on one line."""
        gold = self.gold
        parts = {
            "termlab": __version__,
            "match": f"lemma-{gold.lang}" if gold.match == "lemma" else gold.match,
            "gold": gold.signature,
            "combine": f"{gold.combine}-of-{len(gold.lists)}" if len(gold.lists) > 1 else None,
            "names": "as-listed" if gold.names else "dropped",
            "length": gold.length,
            "recall": self.recall_base,
            "cut-off": "own" if self.top is None else self.top,
            "ap": "recall-weighted",
            "interval": f"wilson-{1 - LEVEL:.0%}",
            "test": f"sign-flip-holm-{LEVEL}" if len(self.runs) > 1 else None,
        }
        return "|".join(f"{name}:{value}" for name, value in parts.items() if value is not None)

    @cached_property
    def gold_sizes(self) -> dict[str, int]:
        """For each system, the number of gold terms that its recall is a share of."""

        def size(run: Run) -> int:
            if self.recall_base == "corpus":
                in_text = self._gold_in_text(run).in_text
                return int((in_text | np.isin(self.gold.keys, run.keys[run.hits])).sum())
            sizes = {"recoverable": run.hits.sum(), "relative": len(self._pooled)}
            return int(sizes.get(self.recall_base, len(self.gold.keys)))

        return {name: size(run) for name, run in self.runs.items()}

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row per system. `beats` names the systems whose AP is significantly lower."""
        rows = [
            {"system": name}
            | tables.summary_row(run, self.gold_sizes[name], len(self._pooled))
            | {"beats": ", ".join(self._beaten_by(name))}
            for name, run in self.runs.items()
        ]
        return self._frame(rows).set_index("system")

    def cutoffs(self, at: Sequence[int] = CUT_OFFS) -> pd.DataFrame:
        """Return the metrics at these cut-offs, and for the whole of each list."""
        if not all(k >= 1 for k in at):
            raise TermlabError(f"cut-offs must be 1 or more, not {list(at)}")
        return self._by_system(lambda name, run: tables.cutoff_rows(run, self.gold_sizes[name], at))

    def curves(self, points: int = 200) -> pd.DataFrame:
        """Return the precision-recall curves, each thinned to at most so many points."""
        return self._by_system(
            lambda name, run: tables.curve_rows(run, self.gold_sizes[name], max(points, 1)),
            ["rank", "P", "R", "F1"],
        )

    def overlap(self, top: int | None = None) -> pd.DataFrame:
        """Count the candidates, and the correct ones, that exactly these systems have."""
        rows = tables.overlap_rows(self.runs, self.gold.keys, check_top(top))
        return self._frame(rows, ["systems", "candidates", "correct"])

    def significance(self, top: int | None = None) -> pd.DataFrame:
        """Test each pair of systems for a difference in AP, of whole lists or of their first `top`.

        The better one stands first.
        """
        rows = tables.significance_rows(self.runs, self.gold_sizes, check_top(top))
        return self._frame(rows, ["system", "other", "AP difference", "p"])

    def agreement(self) -> pd.DataFrame:
        """Say how far each pair of gold lists agrees."""
        if len(self.gold.lists) < 2:
            raise TermlabError("agreement is between gold lists; give two or more")
        candidates = np.concatenate([run.keys for run in self.runs.values()])
        return self._frame(self.gold.agreement(candidates))

    def patterns(self) -> pd.DataFrame:
        """Count the gold terms' tag patterns: as tagged in the text, or else on their own."""
        terms = self.gold.terms
        tags, frequency = [""] * len(terms), np.zeros(len(terms))
        if self.counts is not None:
            found = self._locate_gold(self.counts)
            tags, frequency = found.tags, found.frequency
        absent = [term for term, known in zip(terms, tags, strict=True) if not known]
        alone = iter(tag_alone(absent, self.gold.lang))
        tags = [known or next(alone) for known in tags]
        return self._frame(tables.pattern_rows(terms, tags, frequency))

    def false_positives(self, system: str | None = None) -> pd.DataFrame:
        """List the wrong candidates above the cut-off, each with its cause."""
        return self._by_system(
            lambda _, run: find_false_positives(run, self.gold, self._gold_in_text(run)),
            ["rank", "term", "cause", "detail"],
            system,
        ).astype({"cause": pd.CategoricalDtype(CAUSES, ordered=True)})

    def missed(self, system: str | None = None) -> pd.DataFrame:
        """List the gold terms that are not above the cut-off, each with the stage that lost it.

        The commonest come first. `recall_base="corpus"` leaves out those that the text lacks.
        """

        def describe(_: str, run: Run) -> Iterable[Row]:
            rows = find_missed(run, self.gold, self._gold_in_text(run))
            skipped = NOT_IN_TEXT if self.recall_base == "corpus" else None
            return (row for row in rows if row["stage"] != skipped)

        frame = self._by_system(describe, ["term", "stage", "tags", "frequency", "detail"], system)
        return frame.astype({"stage": pd.CategoricalDtype(STAGES, ordered=True)})

    def __repr__(self) -> str:
        return f"{text_table(self._shown)}\n{self.signature}"

    def _repr_html_(self) -> str:
        return f"{html_table(self._shown)}<p><small>{escape(self.signature)}</small></p>"

    @property
    def _shown(self) -> list[Row]:
        marks = {name: str(number) for number, name in enumerate(self.runs, 1)}
        shown = []
        for name, row in zip(self.runs, self.table.to_dict("records"), strict=True):
            cells = {"#": marks[name], "system": name}
            for column in SHOWN:
                value = row[column]
                cells[column] = f"{value:.3f}" if isinstance(value, float) else value
            for column in ("F1", "AP"):
                cells[column] += f" [{row[f'{column} low']:.3f}, {row[f'{column} high']:.3f}]"
            cells["beats"] = " ".join(marks[other] for other in self._beaten_by(name))
            if len(marks) == 1:
                del cells["#"], cells["beats"]
            shown.append(cells)
        return shown

    @cached_property
    def _pooled(self) -> Array:
        return np.unique(np.concatenate([run.keys[run.hits] for run in self.runs.values()]))

    @cached_property
    def _tests(self) -> list[Row]:
        return tables.significance_rows(self.runs, self.gold_sizes)

    def _beaten_by(self, name: str) -> list[str]:
        beaten = {row["other"] for row in self._tests if row["system"] == name and row["p"] < LEVEL}
        return [other for other in self.runs if other in beaten]

    def _gold_in_text(self, run: Run) -> Occurrences:
        counts = run.system.counts if isinstance(run.system, Ranking) else self.counts
        if counts is None:
            raise TermlabError("this needs the text behind the lists: pass corpus= or --corpus")
        return self._locate_gold(counts)

    def _locate_gold(self, counts: ContrastiveCounts) -> Occurrences:
        if counts not in self._located:
            self._located[counts] = locate(self.gold.terms, with_tags(counts), self.gold.match)
        return self._located[counts]

    def _by_system(
        self,
        describe: Callable[[str, Run], Iterable[Row]],
        columns: list[str] | None = None,
        system: str | None = None,
    ) -> pd.DataFrame:
        runs = self.runs if system is None else {system: choose(self.runs, system, "system")}
        rows = ({"system": name} | row for name, run in runs.items() for row in describe(name, run))
        return self._frame(rows, columns and ["system", *columns])

    def _frame(self, rows: Iterable[Row], columns: list[str] | None = None) -> pd.DataFrame:
        frame = pd.DataFrame(list(rows), columns=columns)
        frame.attrs["signature"] = self.signature
        return frame
