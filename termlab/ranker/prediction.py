"""The default measure: a trained ranker of the wide set of candidates. See docs/model-card.md."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np

from termlab.arrays import Array, find, release_memory
from termlab.measures import Details, Scores, measure
from termlab.ranker import features, specificity
from termlab.ranker.context import (
    FEWEST_VECTORS,
    MOST_TOKENS,
    READ,
    ContextModel,
    MentionScores,
    choose_passages,
    context_features,
    shipped_context_model,
)
from termlab.ranker.evidence import effects_on, explain_score, traced_back
from termlab.ranker.kinds import IDENTIFIER, KINDS, NAME, predicted_kinds
from termlab.ranker.model import GENEROSITY, Model, get_model
from termlab.ranker.network import Network, Table, probability
from termlab.ranker.screen import screen_features
from termlab.ranker.second_pass import second_pass_features
from termlab.ranker.structure import Columns, Structure
from termlab.ranker.vectors import nearness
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
MOST_PASSING = 12_000
LONG_TABLE = 100_000  # rows
PROMINENT_FROM = 20  # occurrences
FRAGMENT_PENALTY = 3
SUBJECT_WEIGHT = 0.8  # log-odds for each standard deviation of nearness
SUBJECT_HALF_KNOWN = 300  # expected terms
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
        if outputs > 2:  # a user's model that was taught no kinds ranks as its gold lists do
            adjustments["being mostly a part of one longer term"] = -self._fragments()
            adjustments["how near it is in meaning to the likely terms"] = self._on_subject()
            score = log_odds + sum(adjustments.values())
            lifted = np.where(output == 2, np.maximum(-log_odds, 0), 0)
            sunk = -np.log1p(np.exp(score) / LEAST_SELECTED)  # to odds below LEAST_SELECTED
            adjustments["its kind"] = np.where(wanted[self.kinds], lifted, sunk)
        details = partial(self._explain, output, adjustments)
        return replace(
            self, values=probability(log_odds + sum(adjustments.values())), details=details
        )

    def inputs(self, rows: Array) -> Array:
        """Return these rows' features in standard units, or 0 for one that the screen held back."""
        place = find(self.rows, rows)
        network = self.model.second_in_context or self.model.second
        return network.inputs(self.features, place) * (place >= 0)[:, None]

    def meanings(self, rows: Array) -> Array:
        """Return the context model's unit vector for each of these rows, or 0 if it has none."""
        if not self.read or not len(self.read.rows):
            return np.zeros((len(rows), 1), np.float32)
        place = find(self.rows[self.read.rows], rows)
        return self.read.vectors[place] * (place >= 0)[:, None]

    def _fragments(self) -> Array:
        """Return the log-odds that a frequent row loses if it seldom stands without one term."""
        table, lost = self.features, np.zeros(len(self.counts))
        held = (
            table[f"wholeness: as the {side}"] * table[f"longer terms: best with this {side}"]
            for side in ("opening", "closing")
        )
        f = self.counts.frequency[self.rows]
        evidence = (f - 1) / (f + 9)
        lost[self.rows] = FRAGMENT_PENALTY * np.maximum(*held).astype(float) ** 4 * evidence
        return lost

    def _on_subject(self) -> Array:
        """Return the log-odds that a row gains by its nearness in meaning to the likely terms."""
        gained = np.zeros(len(self.counts))
        if self.read and len(self.read.rows) >= FEWEST_VECTORS:
            rows = self.rows[self.read.rows]
            is_term = self.kinds[rows] < NAME
            chance = probability(self.log_odds[rows, 0]) * is_term + 1e-9
            near = nearness(self.read.vectors, chance)["share of neighbours"]
            usual = np.average(near, weights=chance)  # so the likely terms gain 0 on average
            gained[self.kinds < NAME] = -usual  # an unread row is as near as the average candidate
            gained[rows] += near * is_term
            gained *= SUBJECT_WEIGHT * chance.sum() / (chance.sum() + SUBJECT_HALF_KNOWN)
        return gained

    def _explain(self, output: Array, adjustments: dict[str, Array], row: int) -> Details:
        model, table, place = self.model, self.features, find(self.rows, np.array([row]))[0]
        first, second = model.first, model.second
        if place < 0 and model.screen:
            rows, table = screen_features(self.counts)
            second, place = model.screen, find(rows, np.array([row]))[0]
        elif self.read and table[READ][place]:
            first, second = model.first_in_context or first, model.second_in_context or second
        average, effects = effects_on(second, table, place, output[row])
        if self.counts.length[row] == 1:
            effects = traced_back(effects, effects_on(first, table, place, 0)[1])
        further = {name: float(values[row]) for name, values in adjustments.items()}
        return explain_score(average, effects, further)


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
    reader = shipped_context_model() if context and model.second_in_context else None
    return predict(counts, model, reader).wanting(names, kind)


def predict(counts: ContrastiveCounts, model: Model, context: ContextModel | None) -> Prediction:
    """Run the screen, the context model if there is one, and both passes."""
    structure, log_odds = screened(counts, model.screen, len(model.second.output_bias))
    table, read = first_pass_table(structure), None
    release_memory(len(counts.tokens))
    if model.generosity:
        table[GENEROSITY] = np.full(len(structure), model.generosity_of(counts), np.float16)
    if context:
        chance = np.ones(len(structure))
        if len(counts.tokens) > MOST_TOKENS:
            chance = probability(model.first.log_odds(table)[:, 0])
        read = context.read(structure, choose_passages(structure, chance, MOST_TOKENS))
        table |= as_table(context_features(structure, read))
        release_memory(len(counts.tokens))
    table |= second_pass_table(structure, run_pass(table, model.first, model.first_in_context))
    rows = structure.rows
    del structure  # it is large
    release_memory(len(counts.tokens))
    log_odds[rows] = run_pass(table, model.second, model.second_in_context)
    return Prediction(
        values=probability(log_odds[:, 0]),
        counts=counts,
        model=model,
        log_odds=log_odds,
        kinds=predicted_kinds(counts, probability(log_odds)),
        rows=rows,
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
    chance = probability(log_odds[rows, 1])
    last = np.sort(chance)[-MOST_PASSING] if len(rows) > MOST_PASSING else 0
    passes = np.ones(len(counts), bool)
    passes[rows] = chance >= max(PASSES_SCREEN, last)
    return Structure(counts, np.flatnonzero(passes)), log_odds


def first_pass_table(structure: Structure) -> dict[str, Array]:
    return as_table(column for family in FAMILIES for column in family(structure))


def run_pass(table: Table, plain: Network, in_context: Network | None) -> Array:
    """Return the log-odds of all rows, each by the network that suits what is known of it."""
    if not in_context or READ not in table:
        return plain.log_odds(table)
    log_odds = np.empty((len(table[READ]), len(plain.output_bias)), np.float32)
    for network, is_own in (in_context, table[READ]), (plain, ~table[READ]):
        log_odds[is_own] = network.log_odds(table, np.flatnonzero(is_own))
    return log_odds


def second_pass_table(structure: Structure, first_log_odds: Array) -> dict[str, Array]:
    return as_table(second_pass_features(structure, probability(first_log_odds[:, 0])))


def as_table(columns: Columns) -> dict[str, Array]:
    """Half precision is slow to convert, so only a long table has it."""
    return {
        name: one if one.itemsize == 1 else one.astype("f2" if len(one) > LONG_TABLE else "f4")
        for name, one in columns
    }
