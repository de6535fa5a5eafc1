"""Measures of how often a candidate occurs, and how it is spread over the documents."""

import numpy as np

from termlab.arrays import Array
from termlab.candidates import Counts
from termlab.measures.explanation import Details
from termlab.measures.registry import measure


@measure("frequency", "{frequency}")
def by_frequency(frequency: Array) -> Array:
    """All occurrences, nested ones included: the baseline."""
    return frequency


@measure("tf-idf", "{frequency} * ln({document_count} / {documents})")
def tf_idf(frequency: Array, documents: Array, document_count: int) -> Array:
    """Frequent, but in few documents (Salton and Buckley 1988).

    >>> print(tf_idf(6, 2, 20).round(2))
    13.82
    """
    return frequency * np.log(document_count / documents)


@measure(
    "residual-idf",
    "log2({document_count} / {documents}) + log2(1 - exp(-{frequency} / {document_count}))",
)
def residual_idf(frequency: Array, documents: Array, document_count: int) -> Array:
    """In fewer documents than chance would scatter it over (Church and Gale 1995).

    >>> print(residual_idf(6, 2, 20).round(2))
    1.37
    """
    return np.log2(document_count / documents) + np.log2(-np.expm1(-frequency / document_count))


@measure("average-term-frequency", "{frequency} / {documents}")
def average_term_frequency(frequency: Array, documents: Array) -> Array:
    """Repeated within the documents that use it."""
    return frequency / documents


def _documents_of_consensus(counts: Counts, row: int) -> Details:
    term, _, frequency = counts.postings
    frequencies, documents = np.unique(frequency[term == row], return_counts=True)
    shares = [f"{one}/{counts.frequency[row]}" for one in frequencies]
    parts = (f"{n} * {p} * ln({p})" for n, p in zip(documents, shares, strict=True))
    return Details(
        {"sum over the documents of p * ln(p)": " + ".join(parts)},
        [{"p": p, "documents": n} for n, p in zip(documents, shares, strict=True)],
        "p is a document's share of the term's occurrences.",
    )


@measure(
    "domain-consensus",
    "-({sum over the documents of p * ln(p)})",
    details=_documents_of_consensus,
)
def domain_consensus(frequency: Array, postings: tuple[Array, Array, Array]) -> Array:
    """Spread evenly over many documents: TermExtractor's entropy (Sclano and Velardi 2007)."""
    term, _, in_document = postings
    share = in_document / frequency[term]
    return -np.bincount(term, share * np.log(share))
