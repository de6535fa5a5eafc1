"""What the text itself says of each candidate. No feature names a word of any language.

A feature's name starts with the kind of evidence that it is, as explanations show it.
"""

from collections.abc import Callable

import numpy as np
import regex

from termlab.arrays import Array, column, run_starts, shifted
from termlab.candidates import TagPattern
from termlab.ranker.anatomy import Anatomy, Columns, has_tag, highest
from termlab.tokens import TAGS

LARGEST_SEEN = 500_000  # words, in training
FORMULA = regex.compile(r"[\p{Sm}_^{}]|^\p{Greek}$|\p{Greek}\p{Latin}")
EDGE_TAGS = ("NOUN", "PROPN", "ADJ", "VERB", "ADV")
NEIGHBOUR_TAGS = ("DET", "ADP", "ADJ", "NOUN", "PROPN", "VERB", "AUX", "NUM", "CCONJ", "PUNCT")


def tag_shares(anatomy: Anatomy, name: str, tags: Array, names: tuple[str, ...]) -> Columns:
    """Yield the share of a candidate's occurrences at which each of these tags stands."""
    counts, width = anatomy.counts, len(names) + 1
    kind = np.array([names.index(tag) if tag in names else len(names) for tag in TAGS])
    table = np.bincount(kind[tags] * len(counts) + counts.term, minlength=width * len(counts))
    for tag, row in zip(names, table.reshape(width, -1), strict=False):
        yield f"{name} {tag}", row / counts.frequency


def grammar(anatomy: Anatomy) -> Columns:
    counts, mentions, tag = anatomy.counts, anatomy.counts.mentions, anatomy.tags
    yield "grammar: words", counts.length
    yield "grammar: one word", counts.length == 1
    yield "grammar: two words", counts.length == 2
    phrases = TagPattern(counts.language.pattern).match(counts.tokens)
    yield "grammar: noun phrase", anatomy.mean(phrases[mentions.start, mentions.length - 1])
    yield from tag_shares(anatomy, "grammar: starts with", tag[mentions.start], EDGE_TAGS)
    yield from tag_shares(anatomy, "grammar: ends with", tag[mentions.end - 1], EDGE_TAGS)
    for names in "ADP", "DET", "ADJ", "VERB", "NUM", "X SYM":
        yield f"grammar: holds {names}", anatomy.inside(has_tag(tag, names))
    is_noun = anatomy.inside(has_tag(tag, "NOUN"))
    yield from anatomy.pooled("grammar: used as a noun", is_noun)
    yield from anatomy.pooled("grammar: used as a verb", anatomy.inside(has_tag(tag, "VERB")))
    lexicon = counts.lexicon
    pairs = zip(lexicon.words, lexicon.lemmas, strict=True)
    inflected = np.array([word.lower() != lemma.lower() for word, lemma in pairs])
    yield "grammar: inflected", anatomy.inside(inflected[lexicon.entry])


def spelling(anatomy: Anatomy) -> Columns:
    counts, tokens = anatomy.counts, anatomy.counts.tokens

    def written(test: Callable[[str], object], dtype: type = bool) -> Array:
        return column(test, tokens.vocabulary, dtype)[tokens.word]

    letters = anatomy.inside(written(len, int))
    yield "spelling: letters", np.log(letters * counts.length)
    yield from anatomy.pooled("spelling: letters", np.log(letters))
    yield "spelling: hyphens", anatomy.inside(written(lambda word: "-" in word))
    yield "spelling: digits", anatomy.inside(written(lambda word: any(map(str.isdigit, word))))
    yield "spelling: signs", anatomy.inside(written(lambda w: not w.replace("-", "").isalnum()))

    content = anatomy.token_row >= 0
    short, formula = written(lambda word: len(word) <= 2) & content, written(FORMULA.search)
    yield "spelling: very short", anatomy.inside(short)
    yield "spelling: as in a formula", anatomy.inside(formula)

    capital = written(lambda word: word[:1].isupper())
    opens = run_starts(tokens.sentence)
    if counts.language.capitalises_nouns:  # so a noun's capital tells only as in "Rotes Kreuz"
        after_capital = shifted(capital & ~opens & has_tag(anatomy.tags, "ADJ"), -1)
        capital &= after_capital | ~has_tag(anatomy.tags, "NOUN")
    telling = capital & ~opens
    yield "names: capitals", anatomy.inside(telling)
    yield from anatomy.pooled("names: in lower case", anatomy.inside(~capital))
    yield "names: capital before", anatomy.mean(shifted(telling, -1)[counts.mentions.start])
    yield "names: capital after", anatomy.mean(np.append(telling, [False])[counts.mentions.end])
    yield "names: capitals around", anatomy.around(telling, 8)
    yield "names: proper nouns", anatomy.inside(has_tag(anatomy.tags, "PROPN"))
    yield "spelling: acronym", anatomy.inside(written(lambda word: word[1:] != word[1:].lower()))


def frequency(anatomy: Anatomy) -> Columns:
    counts, f = anatomy.counts, anatomy.counts.frequency
    yield "frequency: count", np.log(f)
    yield "frequency: once", f == 1
    yield "frequency: rate", np.log(f / min(counts.size, LARGEST_SEEN))
    yield "frequency: forms", np.log(anatomy.distinct(counts.tokens.word[counts.mentions.end - 1]))
    yield from anatomy.pooled("its words' frequency: count", np.log(f))


def unity(anatomy: Anatomy) -> Columns:
    """Whether the words belong together, and are whole without their neighbours."""
    counts, f = anatomy.counts, anatomy.counts.frequency
    alone = counts.independent
    yield "wholeness: share on its own", alone / f
    yield "wholeness: count on its own", np.log1p(alone)
    yield "wholeness: containers", np.log1p(counts.containers)
    yield "wholeness: in containers", np.minimum(counts.container_frequency / f, 1)
    yield from anatomy.pooled(
        "its words' frequency: containers", np.log((counts.containers + 1) / f)
    )
    yield from anatomy.pooled("its words' frequency: on their own", (alone + 0.3) / (f + 1))
    for side, part in zip(("opening", "closing"), anatomy.parts, strict=True):
        rows = np.flatnonzero(part >= 0)
        yield f"cohesion: share of its {side}", np.log(f / np.where(part < 0, f, f[part]))
        yield f"cohesion: count of its {side}", np.log(np.where(part < 0, 1, f[part]))
        longer = highest(part[rows], f[rows], len(f))
        yield f"wholeness: as the {side}", np.minimum(longer / f, 1)
        yield f"wholeness: kinds as the {side}", np.log1p(np.bincount(part[rows], minlength=len(f)))
    for name, rows in zip(("abbreviation", "long form"), anatomy.definitions, strict=True):
        yield f"definitions: {name}", np.bincount(rows[rows >= 0], minlength=len(f)) > 0
    chance = anatomy.word_sum(np.log(f / counts.size)[anatomy.words[1]])
    yield "cohesion: mutual information", (np.log(f / counts.size) - chance) / counts.length


def contexts(anatomy: Anatomy) -> Columns:
    counts, tokens, mentions = anatomy.counts, anatomy.counts.tokens, anatomy.counts.mentions
    opens = run_starts(tokens.sentence)
    closes = shifted(opens, 1, True)
    sides = ("before", mentions.start, -1, opens), ("after", mentions.end - 1, 1, closes)
    for side, edge, step, outermost in sides:
        tag = np.where(outermost, TAGS.index("PUNCT"), shifted(anatomy.tags, step))
        yield from tag_shares(anatomy, f"neighbours: {side}", tag[edge], NEIGHBOUR_TAGS)
        word = shifted(tokens.word, step)[edge]
        yield f"neighbours: variety {side}", anatomy.distinct(word) / counts.frequency
        yield f"neighbours: no sentence {side}", anatomy.mean(outermost[edge])
        for name, signs in ("(", "("), (")", ")"), ("comma", ",;"), ("quote", "\"'“”„‘’«»"):
            is_sign = column(set(signs).__contains__, tokens.vocabulary)
            yield f"neighbours: {name} {side}", anatomy.mean(is_sign[word])
