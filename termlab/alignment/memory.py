"""A translation memory with the links between its tokens, and all that a term may translate to."""

import logging

import numpy as np
from scipy import sparse

from termlab.alignment.links import Pieces, cut_words, link_words
from termlab.alignment.sentences import NEIGHBOURS, Likeness, neighbourhoods, shifted_pairs
from termlab.arrays import Array, shifted
from termlab.candidates import MAX_WORDS, Counts
from termlab.corpus import Segment
from termlab.errors import TermlabError
from termlab.tokens import TAG, has_tag
from termlab.words import dictionary

log = logging.getLogger(__name__)

FUNCTION_WORD_WEIGHT = 0.3
FUNCTION_TAGS = "ADP AUX CCONJ DET PART PRON SCONJ"
LARGE_MEMORY = 150_000
"""Past so many words, function words are not linked. They help a little with rare terms, but
without them a model learns from three times as many segments, in the same time and space."""
WELL_KNOWN = 5
"""So many occurrences show what a word's translation is."""
UNRELATED_ODDS = -15
UNLINKED, LEAST_ODDS = 8, -3.5
"""A pair's log odds fall by the first if no word is linked, and must stay above the second."""


class Memory:
    """Two corpora in which the documents of the same number translate each other."""

    def __init__(self, segments: list[Segment], source: Counts, target: Counts) -> None:
        self.segments, self.source, self.target = segments, source, target
        tokens = source.tokens, target.tokens
        odds, shift = shifted_pairs(Likeness(tokens, (tokens[0].document, tokens[1].document)))
        self._refuse_misaligned(odds, shift)
        usual_odds = np.median(neighbourhoods(odds, "symmetric"), axis=1)
        in_bad_run = (usual_odds < LEAST_ODDS / 2) & (odds < -LEAST_ODDS)
        is_wanted = (shift == 0) & ~in_bad_run
        left_out = "PUNCT" if source.size <= LARGE_MEMORY else f"PUNCT {FUNCTION_TAGS}"
        left, right = cut_words(source, left_out), cut_words(target, left_out)
        forward, backward = link_words(left, right, is_wanted)
        linked = _share_linked(source, left, forward.multiply(backward).sum(1))
        self.is_aligned = is_wanted & (odds - UNLINKED * (1 - linked) > LEAST_ODDS)
        """For each segment, whether its sides seem to translate each other."""
        if len(others := np.flatnonzero(~self.is_aligned)):
            run = max(np.split(others, np.flatnonzero(np.diff(others) > 2) + 1), key=len)
            where = " to ".join(dict.fromkeys(segments[at].origin for at in run[[0, -1]]))
            level = logging.WARNING if len(run) >= NEIGHBOURS else logging.INFO
            message = "passed over %d pairs that seem misaligned, such as %s"
            log.log(level, message, len(others), where)

        shares = (forward + backward).multiply(1 / (1 + backward.sum(0)))
        left_sum, left_mean = _to_tokens(left, source)
        right_sum, right_mean = _to_tokens(right, target)
        self.piece_shares = (left_sum @ shares).tocsr()
        """Each source token's share of each target piece."""
        self.shares = (self.piece_shares @ right_mean.T).tocsr()
        """Each source token's share of each target token."""
        self.claimed = self.shares.sum(0)
        self.lands = (left_mean @ backward @ right_sum.T).tocsr()
        """The share of each source token that lands on each target token."""
        self.source_weights, self.target_weights = _word_weights(source), _word_weights(target)
        self.translations = Translations(target, right)

    def _refuse_misaligned(self, odds: Array, shift: Array) -> None:
        off = np.flatnonzero(shift)
        if len(off) > len(shift) / 2:
            rows = int(np.bincount(abs(shift[off])).argmax())
            raise TermlabError(
                f"the translations are {rows} row{'s' * (rows > 1)} off from about "
                f"{self.segments[off[0]].origin} on; put each beside its source"
            )
        if np.median(odds) < 0 and odds.clip(-4, 4).sum() < UNRELATED_ODDS:
            raise TermlabError("most source and target segments do not translate each other")


class Translations:
    """All that a term may translate to: the target's candidates, and after their rows the German
    and Dutch words that the text has only inside compounds, or only with a detached particle."""

    def __init__(self, counts: Counts, pieces: Pieces) -> None:
        self.counts, self._is_noun = counts, has_noun(counts).tolist()
        self.grid = np.full((len(counts.tokens), MAX_WORDS), -1, np.int32)
        """The row at each token and length, or -1."""
        self.grid[counts.mentions.start, counts.mentions.length - 1] = counts.term
        self.first_piece = np.searchsorted(pieces.token, np.arange(len(counts.tokens) + 1))
        """Of each token, and one past the last."""
        self.parts = np.full((len(pieces.word), 2), -1, np.int32)
        """Inside a compound, the row of each piece, and of it with the next piece, or -1."""
        self.hidden: dict[int, str] = {}
        """The rows that stand in such ways, with their spelling."""
        single = np.flatnonzero(counts.length == 1)
        single = single[np.argsort(counts.frequency[single], kind="stable")]
        lemmas = (counts.lexicon.lemmas[at] for at in counts.lexicon.entry[counts.start[single]])
        self._rows = dict(zip(map(str.lower, lemmas), single.tolist(), strict=True))
        self._find_parts(pieces, single)
        verbs = self._join_particles() if counts.language.linking_elements else []
        size = len(self._is_noun)
        self.is_noun = np.array(self._is_noun)
        self.in_compounds = np.bincount(self.parts[self.parts >= 0], minlength=size)
        self.segments = np.bincount(np.r_[counts.postings[0], verbs].astype(int), minlength=size)
        """In how many segments each row stands on its own."""

    def describe(self, rows: Array) -> dict[int, tuple[str, list[str]]]:
        """Return each row's citation form and spellings, and last its hidden spelling."""
        own = np.unique(rows[rows < len(self.counts)])
        texts = zip(*self.counts.names(own), strict=True)
        found = dict(zip(own.tolist(), texts, strict=True))
        for row in self.hidden.keys() & rows.tolist():
            text, forms = found.get(row, (self.hidden[row], []))
            found[row] = text, list(dict.fromkeys([*forms, self.hidden[row]]))
        return found

    def _find_parts(self, pieces: Pieces, single: Array) -> None:
        size, first = np.diff(self.first_piece), self.first_piece[self.counts.start[single]]
        at = np.flatnonzero(size[pieces.token] > 1)
        words, word = np.unique(pieces.word[at], return_inverse=True)
        rows = [self._row(pieces.vocabulary[one], is_noun=True) for one in words.tolist()]
        self.parts[at, 0] = np.array(rows, int)[word]
        # Two pieces are a part if they are also a word of the text or the dictionary: "Zeitraum".
        pair = pieces.word.astype(np.int64) << 32 | shifted(pieces.word, 1)
        is_pair = size[self.counts.start[single]] == 2
        row_of = dict(zip(pair[first[is_pair]].tolist(), single[is_pair].tolist(), strict=True))
        at = at[(size[pieces.token] > 2)[at] & (shifted(pieces.token, 1) == pieces.token)[at]]
        for key in np.unique(pair[at]).tolist():
            if key not in row_of:
                solid = pieces.vocabulary[key >> 32] + pieces.vocabulary[key & 0xFFFFFFFF]
                row_of[key] = self._row(solid, is_noun=True)
        self.parts[at, 1] = [row_of[key] for key in pair[at].tolist()]

    def _join_particles(self) -> list[int]:
        """Read "Wählen Sie es aus" as "auswählen". Return the row of each such verb."""
        tokens, lexicon, rows = self.counts.tokens, self.counts.lexicon, []
        verbs = np.flatnonzero(tokens.tag == TAG["VERB"])
        ends_clause = ~shifted(tokens.is_word, 1) | (shifted(tokens.tag, 1) == TAG["CCONJ"])
        for at in np.flatnonzero(ends_clause & has_tag(tokens.tag, "ADP ADV PART ADJ")).tolist():
            verb = verbs[verbs.searchsorted(at) - 1] if len(verbs) else at
            if verb < at and tokens.sentence[verb] == tokens.sentence[at]:
                joined = tokens.vocabulary[tokens.word[at]] + lexicon.lemmas[lexicon.entry[verb]]
                if (row := self._row(joined.lower(), is_noun=False)) >= 0:
                    self.grid[verb, 0] = row
                    rows.append(row)
        return rows

    def _row(self, lemma: str, *, is_noun: bool) -> int:
        """Return a word's row, or -1. A dictionary word of a compounding language gets one."""
        language = self.counts.language
        text = lemma.capitalize() if is_noun and language.capitalises_nouns else lemma
        if language.linking_elements and dictionary(language)(text) == text:
            if self._rows.setdefault(lemma, len(self._is_noun)) == len(self._is_noun):
                self._is_noun.append(is_noun)
            self.hidden.setdefault(self._rows[lemma], text)
        return self._rows.get(lemma, -1)


def has_noun(counts: Counts) -> Array:
    return counts.by_word(has_tag(counts.lexicon.token_tags, "NOUN PROPN")).sum(axis=1) > 0


def _share_linked(source: Counts, pieces: Pieces, linked: Array) -> Array:
    """Return the share of each segment's well-known nouns and adjectives that find a partner."""
    segment = source.tokens.document[pieces.token]
    known = pieces.is_nominal & (np.bincount(pieces.word)[pieces.word] >= WELL_KNOWN)
    found, sought = (np.bincount(segment, n, len(pieces.start)) for n in (linked * known, known))
    return (found + 1) / (sought + 1)


def _to_tokens(pieces: Pieces, counts: Counts) -> tuple[sparse.csr_array, ...]:
    """Return the matrices that sum and that average over each token's pieces."""
    cells = pieces.token, np.arange(len(pieces.token))
    size = np.bincount(pieces.token)[pieces.token].astype(np.float32)
    shape = len(counts.tokens), len(size)
    return tuple(sparse.csr_array((values, cells), shape) for values in (size / size, 1 / size))


def _word_weights(counts: Counts) -> Array:
    """Function words count for little: their links are guesses."""
    stop_words, tokens = counts.language.stop_words, counts.tokens
    is_function = tokens.marks(lambda word: word.lower() in stop_words)
    return np.where(is_function | ~tokens.is_word, FUNCTION_WORD_WEIGHT, 1)
