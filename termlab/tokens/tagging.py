"""From documents to tagged tokens."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np

from termlab.arrays import Array, column
from termlab.corpus import Document
from termlab.languages import Language
from termlab.tokens.tokeniser import tokenise
from termlab.tokens.tokens import TAG, Tokens


class Tagger(Protocol):
    def __call__(self, tokens: Tokens) -> Array:
        """Return each token's tag, as an index into `TAGS`."""


def tag_documents(
    documents: Sequence[Document], language: Language, tagger: Tagger | None = None
) -> Tokens:
    tokens = tokenise([document.text for document in documents], language)
    if tagger:
        return replace(tokens, tag=tagger(tokens))
    stop = column(lambda word: word.lower() in language.stop_words, tokens.vocabulary)
    tags = np.where(stop[tokens.word] | ~tokens.is_word, TAG["X"], TAG["NOUN"])
    return replace(tokens, tag=tags.astype(np.uint8))
