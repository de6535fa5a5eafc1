"""What raised and what lowered a term, in plain words."""

from collections import defaultdict

import numpy as np

from termlab.arrays import Array
from termlab.measures.explanation import Details
from termlab.ranker.model import GENEROSITY
from termlab.ranker.network import Network, Table

EVIDENCE = {
    "context": "how the context model reads it in its sentences",
    "grammar": "its length and parts of speech",
    "spelling": "its spelling",
    "names": "how much it looks like a name",
    "frequency": "how often it occurs",
    "its words' frequency": "how often its words occur and combine",
    "wholeness": "whether it stands alone or inside longer phrases",
    "definitions": "whether the text defines it or its abbreviation",
    "cohesion": "how firmly its words hold together",
    "neighbours": "the words next to it",
    "rarity": "how rare its words are in the language",
    "keyness": "how much commoner its words are here than in the language",
    "kinship": "its likeness in spelling to key words and terms",
    "topic": "how near its words are in meaning to the corpus's subject",
    "fields": "its use in other fields",
    "its words in other fields": "its words' use in other fields",
    "its parts": "whether its parts are terms",
    "longer terms": "whether longer terms hold it",
    "relatives": "whether phrases with the same words are terms",
}
Effects = dict[str, float]

NAMED = 3
NOTABLE = 0.1


def contributions(network: Network, inputs: Array, baseline: Array, output: int) -> Array:
    """Share the change in log-odds among the inputs, by integrated gradients.

    A hidden unit passes on its input for the part of the straight path on which it is active, so
    the integral is exact, and the shares add up (Sundararajan, Taly and Yan 2017).
    """
    change = (inputs - baseline) @ network.weights
    passed = network.hidden(inputs) - network.hidden(baseline)
    active = np.divide(passed, change, out=np.zeros_like(change), where=change != 0).clip(0, 1)
    return (inputs - baseline) * (network.weights @ (active * network.output_weights[:, output]))


def effects_on(network: Network, table: Table, row: int, output: int) -> tuple[float, Effects]:
    """Return the log-odds of the table's average row, and what each feature adds for this row."""
    rows = len(next(iter(table.values())))
    baseline = network.inputs(table, slice(0, rows, rows // 2000 + 1)).mean(axis=0)
    inputs = network.inputs(table, slice(row, row + 1))[0]
    shares = contributions(network, inputs, baseline, output).tolist()
    named = zip(network.names.tolist(), shares, strict=True)
    varying = {name: share for name, share in named if name in table and name != GENEROSITY}
    return float(network.output(baseline)[output]), varying


def traced_back(second: Effects, first: Effects) -> Effects:
    """A single word is its own part, so share that effect among what the first pass went by."""
    if abs(total := sum(first.values())) < sum(map(abs, first.values())) / 10 or not total:
        return second
    own = [name for name in second if name.startswith("its parts: as terms")]
    scale = sum(second[name] for name in own) / total
    return {name: second[name] + scale * first.get(name, 0) for name in second if name not in own}


def explain_score(average: float, by_feature: Effects, adjustments: Effects) -> Details:
    """Add up the features' effects by kind of evidence. The adjustments follow the network."""
    effects: Effects = defaultdict(float)
    for name, share in by_feature.items():
        effects[EVIDENCE[name.partition(":")[0]]] += share
    effects |= {name: effect for name, effect in adjustments.items() if effect}
    order = sorted(effects, key=effects.__getitem__, reverse=True)
    raised = [name for name in order[:NAMED] if effects[name] > NOTABLE]
    lowered = [name for name in order[::-1][:NAMED] if effects[name] < -NOTABLE]
    sides = ("Raised", raised), ("Lowered", lowered)
    return Details(
        values={
            "average candidate": average,
            "raised": sum(effect for effect in effects.values() if effect > 0),
            "lowered": -sum(effect for effect in effects.values() if effect < 0),
        },
        table=[{"evidence": name, "log-odds": round(effects[name], 2) + 0.0} for name in order],
        note=" ".join(f"{verb} by {'; '.join(names)}." for verb, names in sides if names),
    )
