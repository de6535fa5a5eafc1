"""What the text itself says of each candidate. No feature names a word of any language.

A feature's name starts with the kind of evidence that it is, as explanations show it. Models store
their weights under these names. No feature reads past the end of a sentence.
"""

import numpy as np
import regex

from termlab.arrays import Array, run_starts, shifted
from termlab.ranker.structure import Columns, Structure, highest
from termlab.tokens import TAG, TAGS, has_tag

LARGEST_CORPUS = 500_000  # words: a term's rate in a larger one counts as in one of this size
FORMULA = regex.compile(r"[\p{Sm}_^{}]|^\p{Greek}$|\p{Greek}\p{Latin}")
EDGE_TAGS = ("NOUN", "PROPN", "ADJ", "VERB", "ADV")
NEIGHBOUR_TAGS = ("DET", "ADP", "ADJ", "NOUN", "PROPN", "VERB", "AUX", "NUM", "CCONJ", "PUNCT")
SIGNS = {"(": "(", ")": ")", "comma": ",;", "quote": "\"'“”„‘’«»"}
WINDOW = 8  # tokens on either side


def shares(structure: Structure, kind: Array, names: list[str]) -> Columns:
    """Yield the share of each row's mentions that are of each kind. Kind 0 has no name."""
    size = len(structure)
    table = np.bincount(kind * size + structure.term, minlength=(len(names) + 1) * size)
    for name, times in zip(names, table.reshape(-1, size)[1:], strict=True):
        yield name, times / structure.sampled


def tag_shares(structure: Structure, name: str, tags: Array, names: tuple[str, ...]) -> Columns:
    kind = np.array([names.index(tag) + 1 if tag in names else 0 for tag in TAGS])
    return shares(structure, kind[tags], [f"{name} {tag}" for tag in names])


def grammar(structure: Structure) -> Columns:
    lexicon, mentions, tag = structure.counts.lexicon, structure.mentions, structure.tags
    yield "grammar: words", structure.length
    yield "grammar: one word", structure.length == 1
    yield "grammar: two words", structure.length == 2
    yield "grammar: noun phrase", structure.mean(mentions.matched)
    yield from tag_shares(structure, "grammar: starts with", tag[mentions.start], EDGE_TAGS)
    yield from tag_shares(structure, "grammar: ends with", tag[mentions.end - 1], EDGE_TAGS)
    for names in "ADP", "DET", "ADJ", "VERB", "NUM", "X SYM":
        yield f"grammar: holds {names}", structure.inside(has_tag(lexicon.tags, names))
    for name in "noun", "verb":
        used = structure.inside(has_tag(lexicon.tags, name.upper()))
        yield from structure.pooled(f"grammar: used as a {name}", used)
    pairs = zip(lexicon.words, lexicon.lemmas, strict=True)
    inflected = np.array([word.lower() != lemma.lower() for word, lemma in pairs])
    yield "grammar: inflected", structure.inside(inflected)


def spelling(structure: Structure) -> Columns:
    inside, written = structure.inside, structure.written
    sizes = written(len, int)
    letters = inside(sizes)
    yield "spelling: letters", np.log(letters * structure.length)
    yield from structure.pooled("spelling: letters", np.log(letters))
    yield "spelling: hyphens", inside(written(lambda word: "-" in word))
    yield (
        "spelling: digits",
        inside(written(lambda w: not w.isalpha() and any(map(str.isdigit, w)))),
    )
    yield "spelling: signs", inside(written(lambda word: not word.replace("-", "").isalnum()))
    is_content = np.bincount(structure.word_entries[1], minlength=len(sizes)) > 0
    yield "spelling: very short", inside((sizes <= 2) & is_content)
    yield "spelling: as in a formula", inside(written(FORMULA.search))
    yield "spelling: acronym", inside(written(lambda word: word[1:] != word[1:].lower()))


def capitals(structure: Structure) -> Columns:
    counts, tags = structure.counts, structure.tags
    start, end = structure.mentions.start, structure.mentions.end
    capital = structure.written(lambda word: word[:1].isupper())[counts.lexicon.entry]
    sentence = counts.tokens.sentence
    opens = run_starts(sentence)
    if counts.language.capitalises_nouns:  # so a noun's capital tells only as in "Rotes Kreuz"
        after_capital = shifted(capital & ~opens & has_tag(tags, "ADJ"), -1) & ~opens
        capital &= after_capital | ~has_tag(tags, "NOUN")
    in_lower_case = structure.between(~capital, start, end) / (end - start)
    yield from structure.pooled("names: in lower case", structure.mean(in_lower_case))
    telling = capital & ~opens
    own = structure.between(telling, start, end)
    yield "names: capitals", structure.mean(own / (end - start))
    for side in "before", "after":
        yield f"names: capital {side}", structure.mean(structure.beside(telling, side))
    bounds, number = np.append(np.flatnonzero(opens), len(opens)), np.cumsum(opens)[start]
    window = (
        np.maximum(start - WINDOW, bounds[number - 1]),
        np.minimum(end + WINDOW, bounds[number]),
    )
    around = structure.between(telling, *window) - own
    yield "names: capitals around", structure.mean(around) / (2 * WINDOW)
    yield "names: proper nouns", structure.inside(has_tag(counts.lexicon.tags, "PROPN"))


def frequency(structure: Structure) -> Columns:
    counts, f = structure.counts, structure.frequency
    last_word = counts.lexicon.tokens.word[structure.mentions.end - 1]
    yield "frequency: count", np.log(f)
    yield "frequency: once", f == 1
    yield "frequency: rate", np.log(f / min(counts.size, LARGEST_CORPUS))
    yield "frequency: forms", np.log(structure.distinct(last_word))
    yield from structure.pooled("its words' frequency: count", np.log(f))


def unithood(structure: Structure) -> Columns:
    """Whether the words belong together, and are whole without their neighbours."""
    counts, f = structure.counts, structure.frequency
    alone, containers = counts.independent[structure.rows], counts.containers[structure.rows]
    yield "wholeness: share on its own", alone / f
    yield "wholeness: count on its own", np.log1p(alone)
    yield "wholeness: containers", np.log1p(containers)
    yield "wholeness: in containers", np.minimum(counts.container_frequency[structure.rows] / f, 1)
    yield from structure.pooled("its words' frequency: containers", np.log((containers + 1) / f))
    yield from structure.pooled("its words' frequency: on their own", (alone + 0.3) / (f + 1))
    for side, part in zip(("opening", "closing"), structure.parts, strict=True):
        rows = np.flatnonzero(part >= 0)
        yield f"cohesion: share of its {side}", np.log(f / np.where(part < 0, f, f[part]))
        yield f"cohesion: count of its {side}", np.log(np.where(part < 0, 1, f[part]))
        longer = highest(part[rows], f[rows], len(f))
        yield f"wholeness: as the {side}", np.minimum(longer / f, 1)
        yield f"wholeness: kinds as the {side}", np.log1p(np.bincount(part[rows], minlength=len(f)))
    for name, rows in zip(("abbreviation", "long form"), structure.definitions, strict=True):
        yield f"definitions: {name}", np.bincount(rows[rows >= 0], minlength=len(f)) > 0
    rate = np.log(f / counts.size)
    yield "cohesion: mutual information", (rate - structure.word_sum(rate)) / structure.length


def neighbours(structure: Structure) -> Columns:
    tokens = structure.counts.lexicon.tokens
    sign_of = {sign: kind for kind, signs in enumerate(SIGNS.values(), 1) for sign in signs}
    sign = np.array([0, *(sign_of.get(word, 0) for word in tokens.vocabulary)])
    for side in "before", "after":
        tag = structure.beside(structure.tags, side, TAG["PUNCT"])
        yield from tag_shares(structure, f"neighbours: {side}", tag, NEIGHBOUR_TAGS)
        word = structure.beside(tokens.word, side, -1) + 1
        yield f"neighbours: variety {side}", structure.distinct(word) / structure.sampled
        yield f"neighbours: no sentence {side}", structure.mean(word == 0)
        yield from shares(structure, sign[word], [f"neighbours: {name} {side}" for name in SIGNS])
