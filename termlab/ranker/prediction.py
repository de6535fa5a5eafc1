"""The default measure: a trained ranker of the wide set of candidates. See docs/model-card.md."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np

from termlab.arrays import Array, find
from termlab.measures import Details, Scores, measure
from termlab.ranker import features, specificity
from termlab.ranker.context import (
    MOST_TOKENS,
    ContextModel,
    MentionScores,
    choose_passages,
    context_features,
    shipped_context_model,
)
from termlab.ranker.evidence import explain_score
from termlab.ranker.kinds import IDENTIFIER, KINDS, NAME, predicted_kinds
from termlab.ranker.model import GENEROSITY, Model, get_model
from termlab.ranker.network import Network, Table, probability
from termlab.ranker.screen import screen_features
from termlab.ranker.second_pass import second_pass_features
from termlab.ranker.structure import Columns, Structure
from termlab.references import ContrastiveCounts

DEFAULT_MEASURE = "learned"
FAMILIES = (
    features.grammar,
    features.spelling,
    features.capitals,
    features.frequency,
    features.unithood,
    features.neighbours,
    specificity.against_language,
    specificity.against_fields,
)
PASSES_SCREEN = 0.02  # probability of being a term or a name
PROMINENT_FROM = 20  # occurrences
LEAST_SELECTED = 0.1


@dataclass(frozen=True, eq=False, kw_only=True)
class Prediction(Scores):
    """What a model made of a corpus. Other kinds can be asked for without running it again."""

    counts: ContrastiveCounts
    model: Model
    log_odds: Array
    """The networks' outputs for each row of the counts."""
    kinds: Array
    """Of each row, as an index into KINDS."""
    rows: Array
    """Those that passed the screen."""
    features: Table
    """Of those rows."""
    read: MentionScores | None

    def wanting(self, names: bool = False, kind: Sequence[str] = ()) -> Self:
        """Score the rows by the chance that they are of these kinds, or terms and abbreviations."""
        counts, outputs = self.counts, self.log_odds.shape[1]
        wanted = np.isin(KINDS, [*(kind or KINDS[:NAME]), *["name"] * names])
        output = np.full(len(counts), int(wanted[NAME]))
        if wanted[IDENTIFIER] and outputs > 2:
            output[self.kinds == IDENTIFIER] = 2
        log_odds = self.log_odds[np.arange(len(counts)), output].astype(float)
        prominence = probability(log_odds) * np.log1p(counts.frequency / PROMINENT_FROM)
        adjustments = {
            "being both likely and frequent": self.model.prominence * prominence,
            "its use in your reference": -specificity.discount(counts),
        }
        score = log_odds + sum(adjustments.values())
        if outputs > 2:  # a user's model that was taught no kinds ranks as its gold lists do
            lifted = np.where(output == 2, np.maximum(-log_odds, 0), 0)
            sunk = -np.log1p(np.exp(score) / LEAST_SELECTED)  # to odds below LEAST_SELECTED
            adjustments["its kind"] = np.where(wanted[self.kinds], lifted, sunk)
            score += adjustments["its kind"]
        details = partial(self._explain, output, adjustments)
        return replace(self, values=probability(score), details=details)

    def inputs(self, rows: Array) -> Array:
        """Return these rows' features in standard units, or 0 for one that the screen held back."""
        place = find(self.rows, rows)
        return self.model.second.inputs(self.features, place) * (place >= 0)[:, None]

    def _explain(self, output: Array, adjustments: dict[str, Array], row: int) -> Details:
        network, rows, table = self.model.second, self.rows, self.features
        if self.model.screen and row not in rows:
            network, (rows, table) = self.model.screen, screen_features(self.counts)
        place = int(find(rows, np.array([row]))[0])
        further = {name: float(values[row]) for name, values in adjustments.items()}
        return explain_score(network, table, place, int(output[row]), further)


def best_expected_f1(probabilities: Array) -> int:
    """Return the cut-off with the highest expected F1, given probabilities from the best down.

    >>> best_expected_f1(np.array([0.9, 0.8, 0.2, 0.1]))
    2
    """
    found = np.cumsum(probabilities[probabilities >= LEAST_SELECTED])
    if not len(found):
        return 0
    return int(np.argmax(found / (np.arange(1, len(found) + 1) + probabilities.sum()))) + 1


@measure(
    DEFAULT_MEASURE,
    "1 / (1 + exp(-({average candidate} + {raised} - {lowered})))",
    cut_off=best_expected_f1,
    wide=True,
    contrastive=True,
)
def learned(
    counts: ContrastiveCounts,
    *,
    context: bool = True,
    names: bool = False,
    kind: Sequence[str] = (),
    model: Model | str | Path | None = None,
) -> Prediction:
    """The probability of being a term, by a trained ranker that also reads each term's sentences.

    Without `context` it is faster, and reads only counts. `names` and `kind` say what is wanted
    besides or instead of terms and abbreviations. `model` is from `train`, or its file.
    """
    model = get_model(model)
    reader = shipped_context_model() if context and model.reads_context else None
    return predict(counts, model, reader).wanting(names, kind)


def predict(counts: ContrastiveCounts, model: Model, context: ContextModel | None) -> Prediction:
    """Run the screen, the context model if there is one, and both passes."""
    structure, log_odds = screened(counts, model.screen, len(model.second.output_bias))
    table, read = first_pass_table(structure), None
    if model.generosity:
        table[GENEROSITY] = np.full(len(structure), model.generosity_of(counts), np.float16)
    if context:
        chance = np.ones(len(structure))
        if len(counts.tokens) > MOST_TOKENS:
            chance = probability(model.first.log_odds(table)[:, 0])
        read = context.read(structure, choose_passages(structure, chance, MOST_TOKENS))
        table |= as_table(context_features(structure, read))
    table = second_pass_table(structure, table, model.first)
    log_odds[structure.rows] = model.second.log_odds(table)
    return Prediction(
        values=probability(log_odds[:, 0]),
        counts=counts,
        model=model,
        log_odds=log_odds,
        kinds=predicted_kinds(counts, probability(log_odds)),
        rows=structure.rows,
        features=table,
        read=read,
    )


def screened(
    counts: ContrastiveCounts, screen: Network | None, outputs: int
) -> tuple[Structure, Array]:
    """Return the rows that pass the screen, and its log-odds: 0 for the rows that it leaves be."""
    log_odds = np.zeros((len(counts), outputs), np.float32)
    if not screen:
        return Structure(counts, np.arange(len(counts)), most_mentions=np.inf), log_odds
    rows, table = screen_features(counts)
    log_odds[rows] = screen.log_odds(table)
    passed = np.flatnonzero(probability(log_odds[:, 1]) >= PASSES_SCREEN)
    return Structure(counts, passed), log_odds


def first_pass_table(structure: Structure) -> dict[str, Array]:
    return as_table(column for family in FAMILIES for column in family(structure))


def second_pass_table(structure: Structure, table: Table, first: Network) -> dict[str, Array]:
    chance = probability(first.log_odds(table)[:, 0])
    return {**table, **as_table(second_pass_features(structure, chance))}


def as_table(columns: Columns) -> dict[str, Array]:
    return {name: one if one.itemsize == 1 else one.astype(np.float16) for name, one in columns}
