"""Tokens as columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import regex

from termlab.arrays import Array, column, number

# The part-of-speech tags of Universal Dependencies. A token's tag is an index into these.
TAGS = (
    "X", "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON",
    "PROPN", "PUNCT", "SCONJ", "SYM", "VERB",
)  # fmt: skip
TAG = {name: index for index, name in enumerate(TAGS)}

LONGEST_WORD = 80
ADDRESS = r"(?:(?:https?|ftp)://|www\.)\S*[\w/]|\w[\w.+-]{0,63}@\w[\w-]*(?:\.[\w-]+)+"
_is_address = regex.compile(ADDRESS, regex.IGNORECASE).fullmatch


def is_word(token: str) -> bool:
    """Tell whether a token can be part of a term: punctuation and addresses cannot."""
    return len(token) <= LONGEST_WORD and (
        token.isalnum() or (any(map(str.isalnum, token)) and not _is_address(token))
    )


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
    lemma: Array
    """Index into the vocabulary where the tagger gave a lemma, else -1."""

    def __len__(self) -> int:
        return len(self.word)

    @cached_property
    def is_word(self) -> Array:
        return column(is_word, self.vocabulary)[self.word]

    @cached_property
    def end(self) -> Array:
        return self.offset + column(len, self.vocabulary, np.int32)[self.word]


def join_tokens(parts: Sequence[Tokens]) -> Tokens:
    """Join the tokens of consecutive shards, whose documents are already numbered as a whole."""
    vocabulary, ids = number(word for part in parts for word in part.vocabulary)
    words, lemmas, sentences = [], [], []
    sentences_before = 0
    for part in parts:
        new_id, ids = np.append(ids[: len(part.vocabulary)], -1), ids[len(part.vocabulary) :]
        words.append(new_id[part.word])
        lemmas.append(new_id[part.lemma])
        sentences.append(part.sentence + sentences_before)
        sentences_before += int(part.sentence.max(initial=-1)) + 1
    return Tokens(
        vocabulary,
        word=np.concatenate(words, dtype=np.int32),
        tag=np.concatenate([part.tag for part in parts]),
        offset=np.concatenate([part.offset for part in parts]),
        sentence=np.concatenate(sentences),
        document=np.concatenate([part.document for part in parts]),
        lemma=np.concatenate(lemmas, dtype=np.int32),
    )
