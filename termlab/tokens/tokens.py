"""Tokens as columns."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import regex

from termlab.arrays import Array, column, number, run_starts, shifted
from termlab.corpus import TaggedWord

# The part-of-speech tags of Universal Dependencies. A token's tag is an index into these.
TAGS = (
    "X", "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON",
    "PROPN", "PUNCT", "SCONJ", "SYM", "VERB",
)  # fmt: skip
TAG = {name: index for index, name in enumerate(TAGS)}
FUNCTION_TAGS = "ADP CCONJ DET PART SCONJ"

LONGEST_WORD = 80
ADDRESS = r"(?:(?:https?|ftp)://|www\.)\S*[\w/]|\w[\w.+-]{0,63}@\w[\w-]*(?:\.[\w-]+)+"
_is_address = regex.compile(ADDRESS, regex.IGNORECASE).fullmatch


def has_tag(tags: Array, names: str) -> Array:
    """Mark the tags that are among these.

    >>> has_tag(np.array([TAG["NOUN"], TAG["VERB"]]), "NOUN PROPN")
    array([ True, False])
    """
    return np.logical_or.reduce([tags == TAG[name] for name in names.split()])


def is_word(token: str) -> bool:
    """Tell whether a token can be part of a term: punctuation, addresses and "pre-" cannot."""
    if len(token) > LONGEST_WORD or token[-1:] == "-":
        return False
    is_plain = token.isalnum() or token.replace("-", "").isalnum()
    return is_plain or (any(map(str.isalnum, token)) and not _is_address(token))


@dataclass(frozen=True, eq=False)
class Tokens:
    """One array entry per token, in the order of the text."""

    vocabulary: list[str]
    word: Array
    """Index into the vocabulary."""
    tag: Array
    offset: Array
    """Where the token starts in its document's text, in characters."""
    sentence: Array
    """Counts up through all documents. A heading is a sentence."""
    document: Array
    lemma: Array | None = None
    """If the tagger gave lemmas: index into the vocabulary, or -1."""

    def __len__(self) -> int:
        return len(self.word)

    def marks(self, test: Callable[[str], object]) -> Array:
        """Mark the tokens whose word passes a test, which runs once for each distinct word."""
        return column(test, self.vocabulary).take(self.word)

    def beside(self, marks: Array, by: int) -> Array:
        """Mark the tokens whose neighbour, `by` places further on in the sentence, is marked."""
        return shifted(marks, by) & (shifted(self.sentence, by, -1) == self.sentence)

    @cached_property
    def is_word(self) -> Array:
        """Mark what can be part of a term: words, and the apostrophe of "workers' rights"."""
        marked = self.marks(is_word)
        marked[self.possessive_marks] = True
        return marked

    @cached_property
    def possessive_marks(self) -> Array:
        """Where an apostrophe stands between an "s" and the next word, and closes no quotation."""
        if "'" not in self.vocabulary:
            return np.empty(0, np.intp)
        marks = np.flatnonzero(self.word == self.vocabulary.index("'"))
        sentence, before = self.sentence[marks], marks - 1
        letters = column(lambda word: len(self.vocabulary[word]), self.word[before].tolist(), int)
        attached = self.offset[before] + letters == self.offset[marks]
        attached &= self.sentence[before] == sentence
        in_quotation = ~run_starts(sentence) & ~shifted(attached, -1)
        marks = marks[attached & ~in_quotation & (marks + 1 < len(self))]
        return marks[
            column(lambda word: self.vocabulary[word][-1] in "sS", self.word[marks - 1].tolist())
            & column(lambda word: is_word(self.vocabulary[word]), self.word[marks + 1].tolist())
            & (self.sentence[marks + 1] == self.sentence[marks])
        ]

    @cached_property
    def end(self) -> Array:
        return self.offset + column(len, self.vocabulary, np.int32).take(self.word)

    @property
    def follows_space(self) -> Array:
        return self.offset > shifted(self.end, -1)


def tokens_as_tagged(documents: Iterable[Iterable[TaggedWord]]) -> Tokens:
    """Turn words that someone else has analysed into columns. An unknown tag becomes X."""
    ids: dict[str, int] = {}
    rows = (
        (
            ids.setdefault(word, len(ids)),
            ids.setdefault(lemma, len(ids)) if lemma else -1,
            TAG.get(tag, 0),
            offset,
            starts_sentence or place == 0,
            document,
        )
        for document, words in enumerate(documents)
        for place, (word, offset, tag, lemma, starts_sentence) in enumerate(words)
    )
    word, lemma, tag, offset, starts, document = np.fromiter(rows, (np.int32, 6)).T.copy()
    sentence = np.cumsum(starts, dtype=np.int32) - 1
    return Tokens(list(ids), word, tag.astype(np.uint8), offset, sentence, document, lemma)


def join_tokens(parts: Sequence[Tokens]) -> Tokens:
    """Join the tokens of consecutive shards, whose documents are already numbered as a whole."""
    if len(parts) == 1:
        return parts[0]
    vocabulary, ids = number(word for part in parts for word in part.vocabulary)
    new_ids = np.split(ids, np.cumsum([len(part.vocabulary) for part in parts]))
    has_lemmas = any(part.lemma is not None for part in parts)
    words, lemmas, sentences = [], [], []
    sentences_before = 0
    for part, new_id in zip(parts, new_ids, strict=False):
        words.append(new_id.take(part.word))
        if has_lemmas:
            lemma = np.full(len(part), -1) if part.lemma is None else part.lemma
            lemmas.append(np.append(new_id, np.int32(-1))[lemma])
        sentences.append(part.sentence + sentences_before)
        sentences_before += int(part.sentence.max(initial=-1)) + 1
    return Tokens(
        vocabulary,
        word=np.concatenate(words),
        tag=np.concatenate([part.tag for part in parts]),
        offset=np.concatenate([part.offset for part in parts]),
        sentence=np.concatenate(sentences),
        document=np.concatenate([part.document for part in parts]),
        lemma=np.concatenate(lemmas) if has_lemmas else None,
    )
