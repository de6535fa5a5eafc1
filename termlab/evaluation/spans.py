"""Scores by span: each occurrence counts, where a list counts each term once.

A span's place is counted in the text without its spaces, so two files need not split it alike.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from termlab.arrays import column, starts_of
from termlab.candidates import find_in_text
from termlab.corpus import Corpus, Span
from termlab.errors import TermlabError
from termlab.evaluation.gold import GoldStandard
from termlab.evaluation.metrics import ratio
from termlab.termbase import Entry
from termlab.tokens import tokenise


def span_scores(name: str, system: Corpus | Sequence[str], gold: GoldStandard) -> dict[str, object]:
    """Score a tagger's own spans, or those at which some terms stand in the gold list's text."""
    text, *others = gold.annotated.values()
    join = set.union if gold.combine == "union" else set.intersection
    true = join(*(_spans(one, text, gold, "a gold list") for one in [text, *others]))
    marked = system if isinstance(system, Corpus) else _mark(system, text, gold)
    found = _spans(marked, text, gold, name)
    row: dict[str, object] = {"system": name, "spans": len(found), "gold spans": len(true)}
    right = {"": (len(found & true),) * 2, " partial": (_touch(found, true), _touch(true, found))}
    for kind, (correct, recalled) in right.items():
        p, r = ratio(correct, len(found)), ratio(recalled, len(true))
        row |= {f"P{kind}": p, f"R{kind}": r, f"F1{kind}": ratio(2 * p * r, p + r)}
    return row


def _spans(marked: Corpus, text: Corpus, gold: GoldStandard, name: str) -> set[tuple[int, int]]:
    """Return the wanted spans at their places in `text`, however the files are cut or ordered."""
    own = ["".join(document.text.split()) for document in marked.documents]
    whole, place = "".join(own), np.full(sum(map(len, own)), -1)
    at = done = 0
    for document in text.documents:
        letters = "".join(document.text.split())
        at = at if whole.startswith(letters, at) else whole.find(letters)
        if at < 0:
            raise TermlabError(f"spans need one text, and {name} lacks or alters {document.source}")
        place[at : at + len(letters)] = done + np.arange(len(letters))
        at, done = at + len(letters), done + len(letters)
    spans = set()
    for first, document in zip(starts_of(column(len, own, int)), marked.documents, strict=True):
        before = first + np.append([0], np.cumsum(~column(str.isspace, document.text)))
        for start, end, term, label in document.spans or ():
            fits = gold.length != ("single" if " " in term else "multi")
            if fits and (gold.names or not Entry(term, label=label).is_name):
                spans.add((int(place[before[start]]), int(place[before[end] - 1]) + 1))
    return {span for span in spans if span[0] >= 0}


def _mark(terms: Sequence[str], text: Corpus, gold: GoldStandard) -> Corpus:
    """Mark a list's terms in the text from left to right, the longest first, without overlap."""
    tokens = tokenise([document.text for document in text.documents], gold.language)
    found, reached = find_in_text(terms, tokens, gold.language), 0
    spans: list[list[Span]] = [[] for _ in text.documents]
    for phrase, first, stop in np.c_[found.phrase, found.start, found.end].tolist():
        number, start, end = tokens.document[first], tokens.offset[first], tokens.end[stop - 1]
        term = text.documents[number].text[start:end]
        if first >= reached and (gold.match == "lemma" or term.lower() == terms[phrase].lower()):
            spans[number].append(Span(start, end, term))
            reached = stop
    pairs = zip(text.documents, spans, strict=True)
    return replace(text, documents=[one._replace(spans=tuple(some)) for one, some in pairs])


def _touch(spans: set[tuple[int, int]], others: set[tuple[int, int]]) -> int:
    """Count the spans that share a character with one of the others."""
    covered = {at for start, end in others for at in range(start, end)}
    return sum(not covered.isdisjoint(range(*span)) for span in spans)
