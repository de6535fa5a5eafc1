"""Training the ranker on corpora with gold lists."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from termlab.arrays import Array, column, find
from termlab.candidates import count_candidates, cut_pieces
from termlab.corpus import Corpus, Document, Source, read_corpus
from termlab.errors import TermlabError
from termlab.files import recording_reads
from termlab.progress import progress
from termlab.ranker.context import (
    MOST_TOKENS,
    READ,
    ContextModel,
    choose_passages,
    context_features,
    shipped_context_model,
)
from termlab.ranker.fitting import LabelledTable, fit_network
from termlab.ranker.model import Model
from termlab.ranker.network import Network, Table
from termlab.ranker.prediction import (
    as_table,
    first_pass_table,
    run_pass,
    screened,
    second_pass_table,
)
from termlab.ranker.screen import screen_features
from termlab.ranker.structure import Structure
from termlab.references import ContrastiveCounts, SequenceReference
from termlab.termbase import TermList, read_terms

FEWEST_TERMS = 20
# So that the ranker holds up at any size: the words of an excerpt, and how many to draw.
EXCERPTS = {60: 4, 400: 8, 2_000: 3, 10_000: 1, 50_000: 1}
PIECE_CHARACTERS = 300
# A large text weighs less, or it would drown the others.
MOST_ROWS = 30_000
MOST_WORDS = 60_000
FREQUENCY_WEIGHT = 0.3  # users notice a mistake more the commoner the phrase is
SHIPPED_FILES = ("fields:", "its words in other fields:", "topic:")  # most languages have none
BARE_WEIGHT = 0.15  # of each text once more, without the features that need those files
SHAPES = {"screen": (2, 16), "first": (6, 24), "second": (10, 32)}  # members, and their units
CONFIDENCE, OFFSET = 0.9, -0.07  # they calibrate the log-odds on held-out subjects


class TrainingExample(NamedTuple):
    counts: ContrastiveCounts
    labels: Array
    """A row per candidate: whether it is a term, a term or a name, and an identifier."""
    weight: Array
    """Of each candidate; 0 where its label is not known."""
    context: ContextModel
    """One that was not trained on this text."""
    most_tokens: int = MOST_TOKENS


def train(
    examples: Iterable[tuple[Source, ...]], *, weights: Sequence[float] | None = None, seed: int = 0
) -> Model:
    """Train a ranker, for `extract(..., model=...)`.

    Each example is a corpus and the list of all terms in it, as `read_corpus` and `read_terms`
    take them. A third item may give more text on the subject that nobody has annotated.
    `weights` say how much each example counts.
    """
    examples = list(examples)
    are_pairs = (isinstance(one, tuple | list) and len(one) in (2, 3) for one in examples)
    if not examples or not all(are_pairs):
        raise TermlabError("train takes a list of pairs, such as [('texts/', 'gold.tsv')]")
    weights = [1] * len(examples) if weights is None else weights
    if len(weights) != len(examples) or not all(0 < weight < np.inf for weight in weights):
        raise TermlabError(f"weights must be a positive number for each example, not {weights!r}")
    labelled: list[TrainingExample] = []
    with recording_reads() as files:
        for (texts, gold, *more), weight in zip(examples, weights, strict=True):
            corpus = read_corpus(texts)
            others = [read_corpus(one, lang=corpus.lang) for one in more if one is not None]
            terms = read_terms(gold, lang=corpus.lang, numbers="score")
            for one in make_examples(corpus, terms, others, shipped_context_model(), seed=seed):
                labelled.append(one._replace(weight=one.weight * weight / min(weights)))
    return replace(fit(labelled, seed), files=frozenset(files))


def make_examples(
    corpus: Corpus,
    gold: TermList,
    more: Sequence[Corpus],
    context: ContextModel,
    *,
    excerpts: Mapping[int, int] = EXCERPTS,
    seed: int = 0,
) -> Iterator[TrainingExample]:
    """Label the candidates of a corpus: as a whole, in excerpts, and amid more text."""
    whole = _count(corpus.documents, corpus.lang)
    labels = label(whole, gold)
    if (found := labels[:, 0].sum()) < FEWEST_TERMS:
        raise TermlabError(
            f"only {found} of the gold terms are candidates in their corpus; "
            f"training needs {FEWEST_TERMS} or more"
        )
    larger = [_count([*corpus.documents, *one.documents], corpus.lang) for one in more]
    for counts in whole, *_excerpts(corpus, excerpts, np.random.default_rng(seed)), *larger:
        rows = find(whole.keys, counts.keys)
        known, own = rows >= 0, labels[rows]
        share = min(1, MOST_ROWS / max(known.sum(), 1)) * min(1, MOST_WORDS / counts.size)
        weight = known * share * (1 + FREQUENCY_WEIGHT * np.log(counts.frequency))
        yield TrainingExample(counts, own, weight, context)


def label(counts: ContrastiveCounts, gold: TermList) -> Array:
    """Mark the terms, the terms and names, and the identifiers."""
    rows = counts.find(gold)
    is_name = column(lambda entry: entry.is_name or entry.kind == "name", gold.rows)
    is_identifier = column(lambda entry: entry.kind == "identifier", gold.rows)
    labels = np.zeros((len(counts) + 1, 3), bool)
    for output, listed in enumerate([~is_name & ~is_identifier, ~is_identifier, is_identifier]):
        labels[rows[listed], output] = True
    return labels[:-1]


def fit(examples: Sequence[TrainingExample], seed: int = 0) -> Model:
    """Fit the screen, and then both passes to the candidates that pass it."""
    random = np.random.default_rng(seed)
    if not any(one.labels[:, 2].any() for one in examples):
        examples = [one._replace(labels=one.labels[:, :2]) for one in examples]
    rare = [_labelled(one, *screen_features(one.counts)) for one in examples]
    has_rare = any(one.weight.any() for one in rare)
    screen = fit_network(rare, *SHAPES["screen"], random) if has_rare else None
    structures, tables = [], []
    for one in progress(examples, "Reading", unit="texts"):
        structures.append(screened(one.counts, screen, one.labels.shape[1])[0])
        tables.append(_labelled(one, structures[-1].rows, _features(structures[-1], one)))
    plain = [one.without(("context:",)) for one in tables]
    first, second = _fit_passes(structures, plain, None, random)
    read = [one._replace(weight=one.weight * one.table[READ]) for one in tables]
    return Model(first, second, screen, *_fit_passes(structures, read, first, random))


def _fit_passes(
    structures: list[Structure],
    tables: list[LabelledTable],
    plain: Network | None,
    random: np.random.Generator,
) -> tuple[Network, Network]:
    """Fit a first and a second pass. `plain` is the first pass for rows that were not read."""
    bare = [one.without(SHIPPED_FILES, BARE_WEIGHT) for one in tables]
    first = fit_network([*tables, *bare], *SHAPES["first"], random)

    def after_first() -> Iterator[LabelledTable]:
        for some, omitted in (tables, ()), (bare, SHIPPED_FILES):
            for structure, one in zip(structures, some, strict=True):
                more = second_pass_table(structure, run_pass(one.table, plain or first, first))
                yield one._replace(table={**one.table, **more}).without(omitted)

    second = fit_network(after_first(), *SHAPES["second"], random)
    weights, bias = second.output_weights * CONFIDENCE, second.output_bias * CONFIDENCE + OFFSET
    return first, replace(second, output_weights=weights, output_bias=bias)


def _labelled(example: TrainingExample, rows: Array, table: Table) -> LabelledTable:
    return LabelledTable(table, example.labels[rows], example.weight[rows])


def _features(structure: Structure, example: TrainingExample) -> dict[str, Array]:
    """Where not all can be read, read the passages of the rows whose labels are known."""
    passages = choose_passages(structure, example.weight[structure.rows] > 0, example.most_tokens)
    read = example.context.read(structure, passages)
    return first_pass_table(structure) | as_table(context_features(structure, read))


def _excerpts(
    corpus: Corpus, sizes: Mapping[int, int], random: np.random.Generator
) -> Iterator[ContrastiveCounts]:
    pieces = [piece.document for piece in cut_pieces(corpus.documents, PIECE_CHARACTERS)]
    before = np.cumsum([0, *(piece.words for piece in pieces)])
    for words, times in sizes.items():
        for start in (
            random.integers(before[-1] - words, size=times) if 2 * words < before[-1] else ()
        ):
            first, last = np.searchsorted(before, [start, start + words], side="right") - 1
            try:
                yield _count(pieces[first : last + 1], corpus.lang)
            except TermlabError:  # such as a table of numbers, which has no candidate
                continue


def _count(documents: Iterable[Document], lang: str) -> ContrastiveCounts:
    counts = count_candidates(Corpus(list(documents), lang))
    return ContrastiveCounts.of(counts, SequenceReference({})).wide
