"""The array counts, held to a naive counter."""

import re
from collections import Counter, defaultdict

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import termlab as tl
from termlab.candidates import MAX_WORDS

LETTER = {"wind": "N", "rotor": "N", "blade": "N", "large/ADJ": "A", "of/ADP": "P", "is/AUX": "V"}
sentences = st.lists(st.sampled_from(list(LETTER)), min_size=1, max_size=10)
corpora = st.lists(st.lists(sentences, min_size=1, max_size=5), max_size=4).map(
    lambda documents: [*documents, [["wind"]]]
)


def spans(size):
    return [(a, b) for a in range(size) for b in range(a + 1, min(size, a + MAX_WORDS) + 1)]


def naive_counts(documents):
    frequency, independent, left, right = Counter(), Counter(), Counter(), Counter()
    found_in, held_by = defaultdict(set), defaultdict(Counter)
    for number, document in enumerate(documents):
        for sentence in document:
            tags = "".join(LETTER[word] for word in sentence)
            words = tuple(word.partition("/")[0] for word in sentence)
            matches = [
                (a, b) for a, b in spans(len(tags)) if re.fullmatch("[AN]*N+|A*N+P*N+", tags[a:b])
            ]
            inside = {
                (a, b): [(c, d) for c, d in matches if a <= c and d <= b and (c, d) != (a, b)]
                for a, b in matches
            }
            for a, b in matches:
                frequency[words[a:b]] += 1
                found_in[words[a:b]].add(number)
            for a, b in set(matches).difference(*inside.values()):
                independent[words[a:b]] += 1
                for inner in {words[c:d] for c, d in inside[a, b]}:
                    held_by[inner][words[a:b]] += 1
            for i in {i for a, b in matches for i in range(a, b - 1)}:
                right[words[i]] += 1
                left[words[i + 1]] += 1
    return {
        " ".join(term): (
            frequency[term],
            independent[term],
            len(found_in[term]),
            len(held_by[term]),
            held_by[term].total(),
            [left[word] for word in term],
            [right[word] for word in term],
        )
        for term in frequency
    }


@given(corpora)
def test_counts_equal_a_naive_counters(tagged, documents):
    corpus = tagged(*("\n".join(map(" ".join, document)) for document in documents))
    counts = tl.extract(corpus, preset="mdp-paper", measure="c-value").counts
    found = {
        forms[0]: (
            counts.frequency[row],
            counts.independent[row],
            counts.documents[row],
            counts.containers[row],
            counts.container_frequency[row],
            counts.left_neighbours[row, : counts.length[row]].tolist(),
            counts.right_neighbours[row, : counts.length[row]].tolist(),
        )
        for row, forms in enumerate(counts.spellings(np.arange(len(counts))))
    }
    assert found == naive_counts(documents)


def test_longest_matches_may_overlap(tagged):
    counts = tl.extract(tagged("role of/ADP woman in/ADP society"), measure="flr").counts
    rows = counts.find(["role of woman", "woman in society", "woman"])
    assert counts.independent[rows].tolist() == [1, 1, 0]


def test_the_wide_net_adds_rows_and_changes_no_nesting(abstracts):
    counts = tl.extract(abstracts, measure="c-value").counts
    rows = np.searchsorted(counts.wide.keys, counts.keys)
    assert len(counts.wide) > len(counts)
    assert (counts.wide.keys[rows] == counts.keys).all()
    assert (counts.wide.independent[rows] == counts.independent).all()
    assert counts.wide.independent.sum() == counts.independent.sum()


def test_spelling_variants_and_inflections_are_one_row():
    texts = ["The wind turbine is here.", "Two wind turbines and a wind-turbine are there."]
    ranking = tl.extract([*texts, "The windturbine and the wind turbine stop."], measure="c-value")
    assert ranking.terms[0] == "wind turbine"
    assert set(ranking.forms[0]) == {"wind turbine", "wind turbines", "wind-turbine", "windturbine"}


def test_no_candidate_crosses_a_sentence_heading_or_document():
    ranking = tl.extract(
        ["Wind energy\n\nRotor blades are on the tower", "Gear oil"], measure="flr"
    )
    assert not [term for term in ranking if re.search("energy rotor|tower gear", term, re.I)]
    assert "rotor blade" in ranking.terms
