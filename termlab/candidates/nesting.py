"""How candidates lie inside one another, what they are made of, and what stands beside them."""

import numpy as np

from termlab.arrays import Array, count_pairs, find, ranges, shifted
from termlab.candidates.candidates import Candidates
from termlab.candidates.keys import SpanKeys
from termlab.candidates.mentions import MAX_WORDS
from termlab.candidates.tally import tally_sequences
from termlab.tokens import has_tag


def count_containers(terms: Candidates) -> tuple[Array, Array, Array]:
    """Return each term, a longer one that holds it, and how often that one does so on its own."""
    mentions = terms.mentions
    outer = np.flatnonzero(mentions.independent & (mentions.length > 1))
    inner, span = mentions.inside(mentions.start[outer], mentions.end[outer])
    outer = outer[span]
    shorter = inner != outer
    # A term that stands twice in one longer mention is held by it once.
    inner_term, outer, _ = count_pairs(terms.term[inner[shorter]], outer[shorter])
    return count_pairs(inner_term, terms.term[outer])


def count_neighbours(terms: Candidates) -> tuple[Array, Array]:
    """Return for each token how often its lemma has a word before it, and after it, in a match."""
    mentions = terms.mentions
    start, length = mentions.start[mentions.independent], mentions.length[mentions.independent]
    joins_next = np.zeros(len(terms.tokens), bool)
    joins_next[ranges(start, length - 1)] = True
    left_of_pair = np.flatnonzero(joins_next)
    lemmas, lemma = terms.lemma_ids
    left = np.bincount(lemma[left_of_pair + 1], minlength=len(lemmas))
    right = np.bincount(lemma[left_of_pair], minlength=len(lemmas))
    return left[lemma], right[lemma]


def count_parts(terms: Candidates) -> tuple[Array, Array]:
    """Return each term and each shorter one inside its commonest form, as two columns of rows."""
    inner, outer = terms.mentions.inside(terms.start, terms.start + terms.length)
    part = terms.term[inner]
    return count_pairs(outer[part != outer], part[part != outer])[:2]


def count_halves(terms: Candidates) -> tuple[Array, Array]:
    """Cut each term in two where chance explains it best, and count each half in the text.

    A single word is followed by "any word", of which it is independent.
    """
    keys = SpanKeys.of_words(terms.lexicon.lemmas, terms.lexicon.entry)
    sequences = tally_sequences(terms.tokens, keys)
    left, right = terms.frequency.copy(), np.where(terms.length > 1, 0, sequences.size)
    for cut in range(1, MAX_WORDS):
        rows = np.flatnonzero(terms.length > cut)
        start, length = terms.start[rows], terms.length[rows]
        # A half is at least as frequent as the whole, even where that is also written solid.
        before, after = (
            np.maximum(sequences.counts[find(sequences.keys, half)], terms.frequency[rows])
            for half in (keys(start, cut), keys(start + cut, length - cut))
        )
        likelier = before * after > left[rows] * right[rows]
        left[rows[likelier]], right[rows[likelier]] = before[likelier], after[likelier]
    return left, right


def count_degrees(terms: Candidates) -> tuple[Array, Array]:
    """Return for each token its lemma's occurrences in independent candidates, and the words of
    those candidates added up. Stop words count for nothing."""
    mentions, lemma = terms.mentions, terms.lemma_ids[1]
    start, length = mentions.start[mentions.independent], mentions.length[mentions.independent]
    counted = terms.tokens.marks(lambda word: word.lower() not in terms.language.stop_words)
    token, phrase = ranges(start, length), np.repeat(np.arange(len(start)), length)
    token, phrase = token[counted[token]], phrase[counted[token]]
    occurrences = np.bincount(lemma[token], minlength=lemma.max() + 1)
    degree = np.bincount(lemma[token], np.bincount(phrase)[phrase], len(occurrences))
    return occurrences[lemma], degree.astype(np.int64)[lemma]


def count_contexts(terms: Candidates) -> tuple[Array, Array, Array]:
    """Return each term, a noun, verb or adjective right beside it, and how often it is there."""
    tokens, mentions, lemma = terms.tokens, terms.mentions, terms.lemma_ids[1]
    telling = has_tag(tokens.tag, "ADJ NOUN PROPN VERB") & tokens.is_word
    rows, words = [], []
    for step, edge in ((-1, mentions.start), (1, mentions.end - 1)):
        same_sentence = shifted(tokens.sentence, step, -1) == tokens.sentence
        has_context = (shifted(telling, step, False) & same_sentence)[edge]
        rows.append(terms.term[has_context])
        words.append(lemma[edge[has_context] + step])
    return count_pairs(np.concatenate(rows), np.concatenate(words))
