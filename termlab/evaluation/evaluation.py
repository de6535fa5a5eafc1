"""An evaluation: any number of systems against one gold standard, and the tables about them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from termlab.arrays import Array, group, is_among
from termlab.corpus import Corpus, Document
from termlab.display import escape, html_table, text_table
from termlab.errors import TermlabError, check_number, choose
from termlab.evaluation.consensus import Agreement
from termlab.evaluation.false_positives import CAUSES, find_causes
from termlab.evaluation.gold import GoldStandard
from termlab.evaluation.metrics import curve_ranks, f1_at_ranks, metrics_at, ratio
from termlab.evaluation.missed import NOT_IN_TEXT, STAGES, find_missed
from termlab.evaluation.occurrences import Text, name_tags
from termlab.evaluation.runs import Run
from termlab.evaluation.spans import span_scores
from termlab.evaluation.uncertainty import LEVEL, ap_shares, holm, intervals, sign_flip_test
from termlab.files import PathLike
from termlab.ranking import Ranking
from termlab.termbase import write_table
from termlab.tokens import tag_documents
from termlab.version import __version__

RecallBase = Literal["actual", "corpus", "recoverable", "relative"]

CUT_OFFS = (50, 100, 200, 500, 1000)
SHOWN = ["selected", "P", "R", "F1", "candidates", "P all", "R all", "F1 all"]
SHOWN += ["AP", "AP ranks", "AP hits"]
TABLES = ("scores", "summary", "cutoffs", "curves", "overlap", "significance", "spans",
          "agreement", "disagreements", "patterns", "false-positives", "missed")  # fmt: skip


def check_top(top: int | None) -> None:
    if top is not None:
        check_number("top", top, 1, whole=True)


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """What `evaluate` returns. Each table is a DataFrame with the signature in its `attrs`."""

    runs: dict[str, Run]
    gold: GoldStandard
    recall_base: RecallBase
    top: int | None
    text: Text | None
    """The text behind the lists that come without one."""
    annotated: dict[str, Corpus]
    """The texts of the systems that mark spans."""
    files: Sequence[object]

    @property
    def signature(self) -> str:
        """Every choice that the figures depend on, on one line."""
        gold = self.gold
        parts = {
            "termlab": __version__,
            "match": f"lemma-{gold.language.code}" if gold.match == "lemma" else gold.match,
            "gold": gold.signature,
            "combine": f"{gold.combine}-of-{len(gold.lists)}" if len(gold.lists) > 1 else None,
            "names": "as-listed" if gold.names else "dropped",
            "length": gold.length,
            "recall": self.recall_base,
            "cut-off": "own" if self.top is None else self.top,
            "ap": "recall-weighted",
            "interval": f"wilson-{1 - LEVEL:.0%}",
            "test": f"sign-flip-equal-length-holm-{LEVEL}" if len(self.runs) > 1 else None,
        }
        return "|".join(f"{name}:{value}" for name, value in parts.items() if value is not None)

    @cached_property
    def gold_sizes(self) -> dict[str, int]:
        """For each system, the number of gold terms that its recall is a share of."""

        def size(name: str, run: Run) -> int:
            if self.recall_base == "corpus":
                in_text = self._texts[name].terms.in_text
                return int((in_text | is_among(self.gold.keys, run.keys[run.hits])).sum())
            sizes = {"recoverable": run.hits.sum(), "relative": self._pooled}
            return int(sizes.get(self.recall_base, len(self.gold.keys)))

        return {name: size(name, run) for name, run in self.runs.items()}

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row per system: its figures at its cut-off and for its whole list, and `beats`."""
        rows = []
        for name, run in self.runs.items():
            hits, size, found = run.hits, self.gold_sizes[name], run.hits[: run.cut_off].sum()
            own, whole = metrics_at(hits, size, run.cut_off), metrics_at(hits, size, len(hits))
            rows.append(
                {"system": name, "selected": run.cut_off}
                | {one: own[one] for one in ("P", "R", "F1")}
                | {"candidates": len(hits)}
                | {f"{one} all": whole[one] for one in ("P", "R", "F1")}
                | {"best F1": f1_at_ranks(hits, size).max(initial=0)}
                | {"relative R": ratio(found, self._pooled)}
                | {one: whole[one] for one in ("AP", "AP ranks", "AP hits")}
                | intervals(hits, run.cut_off, size)
                | {"beats": self.beats(name)}
            )
        return self._frame(rows).set_index("system")

    def beats(self, system: str) -> str:
        """Name the systems that `significance` finds worse, each with its p and any length."""
        own, said = len(choose(self.runs, system, "system").hits), []
        for better, other, _, p, length in self._tests.itertuples(index=False):
            if better == system and p < LEVEL:
                cut = f", top {length:,}" * (own != len(self.runs[other].hits))
                said.append(f"{other} (p {'< 0.001' if p < 0.001 else f'= {p:.3f}'}{cut})")
        return "; ".join(said)

    def summary(self) -> pd.DataFrame:
        """Return the main columns of `table`, the best system first."""
        table = self.table.sort_values("AP", ascending=False, kind="stable").reset_index()
        return table[["system", "selected", "P", "R", "F1", "AP", "beats"][: 6 + (len(table) > 1)]]

    def cutoffs(self, at: Sequence[int] = CUT_OFFS) -> pd.DataFrame:
        """Return the metrics at these cut-offs, and for the whole of each list."""
        if not all(k >= 1 for k in at):
            raise TermlabError(f"cut-offs must be 1 or more, not {list(at)}")
        return self._frame(
            {"system": name, "cut-off": label} | metrics_at(run.hits, self.gold_sizes[name], k)
            for name, run in self.runs.items()
            for label, k in [*((str(k), k) for k in at), ("all", len(run.hits))]
        )

    def curves(self, points: int = 200) -> pd.DataFrame:
        """Return the precision-recall curves, each thinned to at most so many points."""
        rows = []
        for name, run in self.runs.items():
            ranks, size = curve_ranks(run.hits, max(points, 1)), self.gold_sizes[name]
            for k, found in zip(ranks, np.cumsum(run.hits)[ranks - 1], strict=True):
                rows.append((name, k, found / k, ratio(found, size), 2 * found / (k + size)))
        return self._frame(rows, ["system", "rank", "P", "R", "F1"])

    def overlap(self, top: int | None = None) -> pd.DataFrame:
        """Count the candidates, and the correct ones, that exactly these systems have."""
        keys, places = self._aligned(top)
        holds = np.zeros((len(keys), len(places)), bool)
        for system, place in enumerate(places.values()):
            holds[place, system] = True
        packed = np.packbits(holds, axis=1)
        as_bytes = packed.view(f"V{packed.shape[1]}").ravel()
        _, first, region = np.unique(as_bytes, return_index=True, return_inverse=True)
        sizes, correct = np.bincount(region), np.bincount(region, is_among(keys, self.gold.keys))
        names = np.array(list(places), object)
        rows = (
            (" & ".join(names[holds[first[at]]]), sizes[at], int(correct[at]))
            for at in np.argsort(-sizes, kind="stable")
        )
        return self._frame(rows, ["systems", "candidates", "correct"])

    def significance(self, top: int | None = None) -> pd.DataFrame:
        """Test each pair of systems for a difference in AP. The better one stands first.

        AP favours long lists, so both are cut to the shorter one's `length`, or to `top`.
        """
        keys, places = self._aligned(top)
        rows = []
        for one, other in combinations(self.runs, 2):
            length, difference = min(len(places[one]), len(places[other])), np.zeros(len(keys))
            for name, sign in (one, 1), (other, -1):
                shares = ap_shares(self.runs[name].hits[:length], self.gold_sizes[name])
                difference[places[name][:length]] += sign * shares
            total = difference.sum().round(12)
            pair = (one, other) if total >= 0 else (other, one)
            rows.append((*pair, abs(total), sign_flip_test(difference), length))
        frame = self._frame(rows, ["system", "other", "AP difference", "p", "length"])
        return frame.assign(p=holm(frame["p"].to_numpy(float)))

    def spans(self) -> pd.DataFrame:
        """Score each system by span. A list marks its selected terms in the gold list's text."""
        if len(self.gold.annotated) < len(self.gold.lists):
            raise TermlabError("scores by span need gold lists that are IOB or brat files")
        marked = {name: self.annotated.get(name) or run.selected for name, run in self.runs.items()}
        return self._frame(span_scores(name, one, self.gold) for name, one in marked.items())

    def agreement(self) -> pd.DataFrame:
        """Say how far each pair of gold lists or reviews agrees. See `Agreement`."""
        return self._frame(self._agreement.table.to_dict("records"))

    def disagreements(self) -> pd.DataFrame:
        return self._agreement.disagreements()

    def patterns(self) -> pd.DataFrame:
        """Count the gold terms' tag patterns: as tagged in the text, or else on their own."""
        terms, found = self.gold.terms, self.text and self.text.terms
        tags = list(found.tags) if found else [""] * len(terms)
        absent = [at for at, known in enumerate(tags) if not known]
        alone = tag_documents([Document(terms[at]) for at in absent], self.gold.language)
        starts = np.searchsorted(alone.document, np.arange(len(absent)))
        for at, part in zip(absent, np.split(alone.tag, starts)[1:], strict=True):
            tags[at] = name_tags(part)
        order = np.argsort(-found.frequency, kind="stable") if found else range(len(terms))
        example = {tags[at]: terms[at] for at in order[::-1]}
        rows = ((one, n, n / len(terms), example[one]) for one, n in Counter(tags).most_common())
        return self._frame(rows, ["pattern", "terms", "share", "example"])

    def false_positives(self, system: str | None = None) -> pd.DataFrame:
        """List the wrong candidates above the cut-off, each with its cause and a context."""
        return self._of(system, self._false_positives)

    def missed(self, system: str | None = None) -> pd.DataFrame:
        """List the gold terms that are not above the cut-off, each with the stage that lost it.

        The commonest come first. `recall_base="corpus"` leaves out those that the text lacks.
        """
        return self._of(system, self._missed)

    def to_frame(self, table: str = "scores") -> pd.DataFrame:
        """Return one of `TABLES` by its name. "scores" is `table`, with the system as a column."""
        choose(dict.fromkeys(TABLES), table := table.replace("_", "-"), "table")
        cut = {"top": self.top} if table in ("overlap", "significance") else {}
        if table == "scores":
            return self.table.reset_index()
        return getattr(self, table.replace("-", "_"))(**cut)

    def export(self, path: PathLike, table: str | None = None) -> None:
        """Write a table as .csv, .tsv, .xlsx, .jsonl or .tex: by default "scores", or "summary" for
        LaTeX, which has to fit a page."""
        table = table or ("summary" if Path(path).suffix.lower() == ".tex" else "scores")
        write_table(self.to_frame(table), path, signature=self.signature, inputs=self)

    def __repr__(self) -> str:
        return "\n\n".join(map(text_table, self._shown)) + f"\n{self.signature}"

    def _repr_html_(self) -> str:
        tables = "".join(map(html_table, self._shown))
        return f"{tables}<p><small>{escape(self.signature)}</small></p>"

    @property
    def _shown(self) -> list[list[dict[str, Any]]]:
        """The scores, who beats whom, and the scores by span, as far as there are any."""
        table = self.to_frame()
        scores = rounded(table[["system", *SHOWN]])
        for shown, row in zip(scores, rounded(table), strict=True):
            for name in "F1", "AP":
                shown[name] += f" [{row[f'{name} low']}, {row[f'{name} high']}]"
        tables = [scores, rounded(table.loc[table["beats"] != "", ["system", "beats"]])]
        if self.annotated and len(self.gold.annotated) == len(self.gold.lists):
            try:
                tables.append(rounded(self.spans()))
            except TermlabError as error:
                tables.append([{"no scores by span": str(error)}])
        return list(filter(None, tables))

    @cached_property
    def _pooled(self) -> int:
        """The number of gold terms that any system has."""
        return len(np.unique(np.concatenate([run.keys[run.hits] for run in self.runs.values()])))

    @cached_property
    def _tests(self) -> pd.DataFrame:
        return self.significance()

    @cached_property
    def _agreement(self) -> Agreement:
        return Agreement(self.gold, seen=chain(*(run.selected for run in self.runs.values())))

    @cached_property
    def _false_positives(self) -> pd.DataFrame:
        """The wrong candidates of all systems. Each phrase's cause is found once for each text."""
        wrong: dict[Text, list[tuple[Any, ...]]] = {}
        for name, run in self.runs.items():
            places = np.flatnonzero(~run.hits[: run.cut_off])
            columns = places + 1, run.spell(places), run.spell(places, as_written=True)
            found = ((name, *row) for row in zip(*columns, strict=True))
            wrong.setdefault(self._texts[name], []).extend(found)
        rows = []
        for text, some in wrong.items():
            causes = find_causes(sorted({row[-1] for row in some}), text)
            rows += [(*row, *causes[form]) for *row, form in some]
        frame = self._frame(rows, ["system", "rank", "term", "cause", "detail", "context"])
        return frame.astype({"cause": pd.CategoricalDtype(CAUSES, ordered=True)})

    @cached_property
    def _missed(self) -> pd.DataFrame:
        rows = (
            (name, *row)
            for name, run in self.runs.items()
            for row in find_missed(run, self._texts[name])
            if self.recall_base != "corpus" or row[1] != NOT_IN_TEXT
        )
        columns = ["system", "term", "stage", "tags", "frequency", "detail", "context"]
        stages = pd.CategoricalDtype(STAGES, ordered=True)
        return self._frame(rows, columns).astype({"stage": stages})

    def _of(self, system: str | None, errors: pd.DataFrame) -> pd.DataFrame:
        if system is not None:
            choose(self.runs, system, "system")
        return errors[(errors["system"] == system) | (system is None)].reset_index(drop=True)

    @cached_property
    def _texts(self) -> dict[str, Text]:
        """Each system's text: a ranking's own. Systems with equal texts share one."""
        if self.text is None:
            raise TermlabError("this needs the text behind the lists: pass corpus= or --corpus")
        texts, by_key = dict.fromkeys(self.runs, self.text), {self.text.key: self.text}
        for name, run in self.runs.items():
            if isinstance(run.system, Ranking):
                text = Text(run.system, self.gold)
                texts[name] = by_key.setdefault(text.key, text)
        return texts

    def _aligned(self, top: int | None) -> tuple[Array, dict[str, Array]]:
        """Return the distinct keys of all systems, and where each one's keys stand among them."""
        check_top(top)
        lists = [run.keys[: top and int(top)] for run in self.runs.values()]
        first, place = group(keys := np.concatenate(lists))
        parts = np.split(place, np.cumsum(list(map(len, lists)))[:-1])
        return keys[first], dict(zip(self.runs, parts, strict=True))

    def _frame(self, rows: Iterable[Any], columns: list[str] | None = None) -> pd.DataFrame:
        frame = pd.DataFrame(list(rows), columns=columns)
        frame.attrs["signature"] = self.signature
        return frame


def rounded(frame: pd.DataFrame) -> list[dict[Any, Any]]:
    """Return the rows for display, with three decimals, and p with two digits."""
    formats = {name: "{:.2g}" if name == "p" else "{:.3f}" for name in frame.select_dtypes(float)}
    texts = {str(name): frame[name].map(one.format) for name, one in formats.items()}
    return frame.assign(**texts).to_dict("records")


def by_corpus(
    evaluations: Mapping[str, Evaluation | pd.DataFrame], metric: str = "AP"
) -> pd.DataFrame:
    """Return a row per system and a column per corpus, from evaluations or their `table`s.

    `mean` weighs the corpora equally, and is empty for a system that some corpus lacks.
    """
    columns = {}
    for name, one in evaluations.items():
        figures = (one.table if isinstance(one, Evaluation) else one).select_dtypes("number")
        columns[name] = choose(dict(figures.items()), metric, "metric")
    frame = pd.DataFrame(columns).rename_axis("system")
    means = frame.mean(axis=1, skipna=False).sort_values(ascending=False, kind="stable")
    return pd.concat([frame.loc[means.index], means.rename("mean")], axis=1).reset_index()
