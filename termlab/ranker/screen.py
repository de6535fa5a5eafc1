"""A quick look at the phrases that occur once. They are most candidates, and few are terms."""

import numpy as np

from termlab.arrays import Array, run_starts
from termlab.candidates import MAX_WORDS, Counts
from termlab.ranker.features import EDGE_TAGS, NEIGHBOUR_TAGS
from termlab.ranker.network import Table
from termlab.ranker.specificity import RAREST, general_rates
from termlab.tokens import TAG


def screen_features(counts: Counts) -> tuple[Array, Table]:
    """Return the rows of the phrases that occur once, and what their one mention shows."""
    mentions, lexicon = counts.mentions, counts.lexicon
    at = np.flatnonzero(((counts.frequency == 1) & (counts.length > 1))[counts.term])
    at = at[np.argsort(counts.term[at])]
    start, end, length = mentions.start[at], mentions.end[at], mentions.length[at]
    tags = np.append(lexicon.token_tags, np.uint8(0))
    opens = np.append(run_starts(counts.tokens.sentence), [True])
    before = np.where(opens[start], TAG["PUNCT"], tags[start - 1])
    after = np.where(opens[end], TAG["PUNCT"], tags[end])
    table = {
        "grammar: words": length,
        "grammar: two words": length == 2,
        "grammar: noun phrase": mentions.matched[at],
        "wholeness: on its own": mentions.independent[at],
    }
    for name, tag, names in [
        ("grammar: starts with", tags[start], EDGE_TAGS),
        ("grammar: ends with", tags[end - 1], EDGE_TAGS),
        ("neighbours: before", before, NEIGHBOUR_TAGS[:6]),
        ("neighbours: after", after, NEIGHBOUR_TAGS[:6]),
    ]:
        table |= {f"{name} {one}": tag == TAG[one] for one in names}
    inner = np.array([tags[np.minimum(start + n, end - 1)] for n in range(1, MAX_WORDS - 1)])
    for one in "ADP", "DET", "VERB", "NUM":
        table[f"grammar: holds {one}"] = (inner == TAG[one]).any(axis=0)
    general = general_rates(lexicon.words, counts.language.code) + RAREST
    for name, per_entry in {
        "rarity: general rate": np.log(general),
        "keyness: sure": np.log1p(lexicon.frequency / (general * counts.size + 1)),
        "names: capital": np.array([word[0].isupper() for word in lexicon.words]),
    }.items():
        values = per_entry.astype(np.float16)
        table[f"{name}, first word"] = values[lexicon.entry[start]]
        table[f"{name}, last word"] = values[lexicon.entry[end - 1]]
    return counts.term[at], table
