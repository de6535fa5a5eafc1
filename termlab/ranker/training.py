"""Training the learned ranker on corpora with gold lists."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from termlab.arrays import Array, column
from termlab.candidates import count_candidates, cut_pieces
from termlab.corpus import Corpus, Document, read_corpus
from termlab.errors import TermlabError
from termlab.progress import progress
from termlab.ranker import Lesson, Model, fit, label_views
from termlab.references import ContrastiveCounts, SequenceReference
from termlab.termbase import TermList, read_terms

FEWEST_TERMS = 20
# So that the ranker holds up at any size: the words of an excerpt, and how many to draw.
EXCERPTS = {60: 4, 400: 8, 2_000: 3, 10_000: 1, 50_000: 1}
PIECE_CHARACTERS = 300


def train(
    examples: Iterable[tuple[Any, ...]], *, weights: Sequence[float] | None = None, seed: int = 0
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
    lessons: list[Lesson] = []
    for example, weight in zip(progress(examples, "Reading", unit="corpora"), weights, strict=True):
        lessons += make_lessons(*example, weight=weight / min(weights), seed=seed)
    return fit(lessons, seed)


def make_lessons(
    corpus: Any, gold: Any, more: Any = None, *, weight: float, seed: int
) -> list[Lesson]:
    """Label the candidates of a corpus: as a whole, in excerpts, and amid more text."""
    corpus = read_corpus(corpus)
    counts = _count(corpus.documents, corpus.lang)
    labels = label(counts, read_terms(gold, lang=corpus.lang))
    if (found := labels[:, 0].sum()) < FEWEST_TERMS:
        raise TermlabError(
            f"only {found} of the gold terms are candidates in their corpus; "
            f"training needs {FEWEST_TERMS} or more"
        )
    views = [counts, *_excerpts(corpus, np.random.default_rng(seed))]
    if more is not None:
        documents = [*corpus.documents, *read_corpus(more, lang=corpus.lang).documents]
        views.append(_count(documents, corpus.lang))
    return label_views(views, labels, weight)


def label(counts: ContrastiveCounts, gold: TermList) -> Array:
    """Mark the terms, and the terms and names."""
    rows = counts.find(gold)
    is_name = column(lambda listed: listed.is_name, gold.rows)
    labels = np.zeros((len(counts), 2), bool)
    labels[rows[(rows >= 0) & ~is_name], 0] = labels[rows[rows >= 0], 1] = True
    return labels


def _excerpts(corpus: Corpus, random: np.random.Generator) -> Iterator[ContrastiveCounts]:
    pieces = [piece.document for piece in cut_pieces(corpus.documents, PIECE_CHARACTERS)]
    before = np.cumsum([0, *(piece.words for piece in pieces)])
    for words, times in EXCERPTS.items():
        for start in random.integers(
            0, max(before[-1] - words, 1), times * (2 * words < before[-1])
        ):
            first, last = np.searchsorted(before, [start, start + words], side="right") - 1
            try:
                yield _count(pieces[first : last + 1], corpus.lang)
            except TermlabError:  # such as a table of numbers, which has no candidate
                continue


def _count(documents: Iterable[Document], lang: str) -> ContrastiveCounts:
    counts = count_candidates(Corpus(list(documents), lang))
    return ContrastiveCounts.of(counts, SequenceReference({})).wide
