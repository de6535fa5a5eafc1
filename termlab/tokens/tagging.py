"""From documents to tagged tokens."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, Protocol

import numpy as np

from termlab.arrays import Array, column
from termlab.corpus import Document
from termlab.errors import TermlabError
from termlab.languages import BUILT_IN, Language
from termlab.tokens.adapters import NltkTagger, SpacyTagger, spacy_model_for
from termlab.tokens.linear import built_in_tagger
from termlab.tokens.symbols import is_technical, without_gender_marks
from termlab.tokens.tokeniser import tokenise
from termlab.tokens.tokens import TAG, TAGS, Tokens, has_tag, join_tokens, tokens_as_tagged


class Tagger(Protocol):
    name: str
    """Stands in signatures and cache keys, so it must differ where the tags do."""

    def __call__(self, tokens: Tokens) -> Array:
        """Return each token's tag, as an index into `TAGS`."""


def get_tagger(language: Language, tagger: Any = None) -> Tagger:
    """Return the language's default tagger, or the given `Tagger`, NLTK tagger or spaCy model."""
    if tagger is None:
        if language.code in BUILT_IN:
            return built_in_tagger(language)
        return SpacyTagger(spacy_model_for(language.code))
    if isinstance(tagger, str):
        return SpacyTagger(tagger)
    if hasattr(tagger, "tag_sents"):
        return NltkTagger(tagger)
    if callable(tagger) and hasattr(tagger, "name"):
        return tagger
    raise TermlabError(
        f"a {type(tagger).__name__} is not a tagger; pass an NLTK tagger, the name of a spaCy "
        "model, or a callable with a `name` that returns a tag for each token"
    )


def tagger_name(documents: Sequence[Document], language: Language, tagger: Any = None) -> str:
    """Name what tags these documents. Text that came tagged needs no tagger to be installed."""
    if all(document.tagged for document in documents):
        return "as-given"
    return get_tagger(language, tagger).name


def tag_documents(documents: Sequence[Document], language: Language, tagger: Any = None) -> Tokens:
    """Split and tag the documents. Those that came tagged keep their tokens, tags and lemmas.

    >>> tokens = tag_documents([Document("Bearings bear heavy loads.")], BUILT_IN["en"])
    >>> [TAGS[tag] for tag in tokens.tag]
    ['NOUN', 'VERB', 'ADJ', 'NOUN', 'PUNCT']
    """
    parts, first = [], 0
    for came_tagged, same_kind in groupby(documents, lambda document: bool(document.tagged)):
        run = list(same_kind)
        if came_tagged:
            part = tokens_as_tagged(document.tagged for document in run)
        else:
            part = _tag_texts([d.prose for d in run], language, get_tagger(language, tagger))
        parts.append(replace(part, document=part.document + first))
        first += len(run)
    return join_tokens(parts or [tokens_as_tagged([])])


def _tag_texts(texts: list[str], language: Language, tagger: Tagger) -> Tokens:
    if isinstance(tagger, SpacyTagger) and language.code not in BUILT_IN:
        return tokens_as_tagged(map(tagger.analyse, texts))
    tokens = tokenise(texts, language)
    plain = without_gender_marks(tokens.vocabulary, language)
    tags = np.asarray(tagger(replace(tokens, vocabulary=plain)))
    if tags.shape != tokens.word.shape or not has_tag(tags, " ".join(TAGS)).all():
        raise TermlabError(f"tagger {tagger.name} must return an index into TAGS for each token")
    return _with_technical_nouns(replace(tokens, tag=tags.astype(np.uint8)), plain)


def _with_technical_nouns(tokens: Tokens, words: list[str]) -> Tokens:
    """Make nouns of words such as "I/O", but for "X.509-based" and quantities such as "5mg/kg"."""
    at = np.flatnonzero(column(is_technical, words).take(tokens.word))
    tags = tokens.tag.copy()
    for place, index in zip(at.tolist(), tokens.word[at].tolist(), strict=True):
        word, tag = words[index], TAGS[tags[place]]
        if tag != "PROPN" and not (tag == "ADJ" and "-" in word):
            tags[place] = TAG["NUM" if word[0].isdigit() and "/" in word else "NOUN"]
    return replace(tokens, tag=tags)
