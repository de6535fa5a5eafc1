"""The kind of each candidate, by its spelling and its tags, and by a model."""

from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np
import regex

from termlab.arrays import Array, column, ranges, starts_of
from termlab.candidates import Counts
from termlab.errors import TermlabError, choose
from termlab.tokens import TAG
from termlab.words import dictionary

KINDS = ("term", "abbreviation", "name", "identifier")
TERM, ABBREVIATION, NAME, IDENTIFIER = range(4)

CODE = regex.compile(
    r"""\w_ | _\w | \\ | :: | \(\)                   # max_speed, C:\tmp
    | ^\p{Ll}{2,}\p{Lu}\p{Ll}{2}                     # getValue, but not siRNA
    | ^[/~.]+\w | \w{2}\.\p{Ll}{2,5}$ | ^--?\p{L}    # /etc, setup.py, --help
    | ^0x\p{Hex}+$""",
    regex.VERBOSE,
)
CODE_SIGNS = frozenset("={}#$|")
NUMBERED = regex.compile(r"\p{Latin}-?\d[\d.]*")
LONG_SERIES = 6  # G0, G1, G17 and so on are codes, but T3 and T4 are hormones
SURE_ENOUGH = 0.15
OUTWEIGHS_RULE = 0.6  # "CD4" and "B12" only look like codes
ACRONYM = regex.compile(r"(?=(?:.*\p{Lu}){2})(?!.*\p{Ll}{3}).{2,10}|\p{L}{2,}\.|\p{Ll}\p{Lu}")


def looks_like_code(word: str) -> bool:
    is_plain = word.isalpha() and word[1:].islower()
    return not is_plain and bool(CODE.search(word))


def check_kinds(kind: str | Iterable[str]) -> tuple[str, ...]:
    """Return one kind or several as a tuple in the order of KINDS.

    >>> check_kinds(["name", "term"])
    ('term', 'name')
    """
    if not isinstance(kind, Iterable):
        raise TermlabError(f"kind must be one or more of {', '.join(KINDS)}, not {kind!r}")
    named = [kind] if isinstance(kind, str) else list(kind)
    for one in named:
        choose(dict.fromkeys(KINDS), str(one), "kind")
    return tuple(one for one in KINDS if one in named)


class _Words:
    """Tests on the words of some rows, each run once per distinct word."""

    def __init__(self, counts: Counts, rows: Array) -> None:
        lexicon, length = counts.lexicon, counts.length[rows]
        entries = lexicon.entry[ranges(counts.start[rows], length)]
        is_used = np.bincount(entries, minlength=len(lexicon.words)) > 0
        self._words = [lexicon.words[entry] for entry in np.flatnonzero(is_used).tolist()]
        self._word = (np.cumsum(is_used, dtype=np.int32) - 1)[entries]
        self.tags, self.first = lexicon.tags[entries], starts_of(length)
        self.last = self.first + length - 1

    def passing(self, test: Callable[[str], object]) -> Array:
        return column(test, self._words).take(self._word)

    def all(self, marked: Array) -> Array:
        return np.logical_and.reduceat(marked, self.first)


def kinds_by_rule(counts: Counts, rows: Array) -> Array:
    """Return each row's kind, as an index into KINDS."""
    words, language = _Words(counts, rows), counts.language
    first, last, is_single = words.first, words.last, counts.length[rows] == 1
    numbered = {word.lower() for word in filter(NUMBERED.fullmatch, counts.tokens.vocabulary)}
    series = Counter(word[0] for word in numbered)
    marked = {text.removesuffix("()") for text in counts.corpus.code}

    def is_code(word: str) -> object:
        in_series = word.lower() in numbered and series[word[0].lower()] >= LONG_SERIES
        is_marked = word in marked and not dictionary(language)(word.lower())
        return in_series or is_marked or looks_like_code(word)

    is_identifier = words.all(words.passing(is_code))
    is_identifier |= ~is_single & words.all(words.passing(lambda word: word.lower() in numbered))

    short = counts.lexicon.abbreviations.short
    is_abbreviation = np.isin(rows, counts.rows_at(short, short + 1), kind="table")
    is_abbreviation |= is_single & words.passing(ACRONYM.fullmatch)[first]

    capital = words.passing(lambda word: word[0].isupper() and word.lower() not in numbered)
    is_adjective = words.tags == TAG["ADJ"]
    is_proper = words.tags == TAG["PROPN"] if language.capitalises_nouns else ~is_adjective
    is_name = ~words.all(~(capital & is_proper)) | (is_adjective[first] & ~is_single)
    tests = [is_identifier, is_abbreviation, is_name & capital[first] & capital[last]]
    return np.select(tests, [IDENTIFIER, ABBREVIATION, NAME], TERM).astype(np.int8)


def predicted_kinds(counts: Counts, chances: Array) -> Array:
    """Correct the rules by a model's chances of a term, a term or a name, and an identifier."""
    kinds = kinds_by_rule(counts, np.arange(len(counts)))
    if chances.shape[1] < 3:
        return kinds
    by_kind = np.c_[chances[:, 0], chances[:, 1] - chances[:, 0], chances[:, 2]]
    rows = np.flatnonzero(by_kind.max(axis=1) > SURE_ENOUGH)
    words, ruled = _Words(counts, rows), kinds[rows]
    predicted = np.array([TERM, NAME, IDENTIFIER])[by_kind[rows].argmax(axis=1)]
    predicted[(predicted == TERM) & (ruled == ABBREVIATION)] = ABBREVIATION
    is_code = words.all(words.passing(looks_like_code))
    predicted[is_code | ((ruled == IDENTIFIER) & (by_kind[rows, 0] < OUTWEIGHS_RULE))] = IDENTIFIER
    kinds[rows] = predicted
    kinds[_keywords(counts, kinds)] = IDENTIFIER
    return kinds


def _keywords(counts: Counts, kinds: Array) -> Array:
    """Return the rows of words such as "endif": in no dictionary, and mostly beside code."""
    tokens, single = counts.tokens, np.flatnonzero(counts.mentions.length == 1)
    row, token = counts.term[single], counts.mentions.start[single]
    is_code = tokens.marks(CODE_SIGNS.__contains__)
    is_code[token[kinds[row] == IDENTIFIER]] = True
    beside_code = tokens.beside(is_code, -1) | tokens.beside(is_code, 1)
    times = np.bincount(row[beside_code[token]], minlength=len(counts))
    rows = np.flatnonzero((times >= 3) & (2 * times >= counts.frequency) & (counts.length == 1))
    words, look_up = _Words(counts, rows), dictionary(counts.language)
    return rows[words.passing(lambda word: word.islower() and not look_up(word))]
