"""From a corpus to its counted candidates: shards are tagged, matched and joined."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from termlab.arrays import Array
from termlab.cache import remember_one
from termlab.candidates.counts import Counts
from termlab.candidates.mentions import Mentions
from termlab.candidates.patterns import TagPattern
from termlab.candidates.shards import Piece, make_shards, map_shards, shard_key
from termlab.corpus import Corpus, Document
from termlab.errors import TermlabError
from termlab.languages import BUILT_IN, Language, get_language
from termlab.tokens import Tagger, Tokens, get_tagger, join_tokens, tag_documents
from termlab.words import Lexicon, build_lexicon


@dataclass(frozen=True)
class Tags:
    values: Array


class CachedTagger:
    """Keeps a shard's tags, and none of its words."""

    def __init__(self, tagger: Tagger, key: list[object]) -> None:
        self.tagger, self.key, self.name = tagger, key, tagger.name

    def __call__(self, tokens: Tokens) -> Array:
        key = [*self.key, tokens.word]
        return remember_one(Tags, key, lambda: Tags(self.tagger(tokens))).values


@dataclass(frozen=True)
class CandidateFinder:
    """All that decides which spans of a text are candidates."""

    language: Language
    pattern: TagPattern
    tagger: Any = None
    cache: bool = True
    lexicon: Callable[[Tokens, Language], Lexicon] = build_lexicon

    @property
    def key(self) -> list[object] | None:
        """These settings, for the cache. Only the built-in taggers are sure not to change."""
        if self.cache and self.tagger is None and self.language.code in BUILT_IN:
            return [self.language.code, self.pattern.text]
        return None

    def find(self, documents: Iterable[Document]) -> tuple[Tokens, Mentions]:
        """Return the documents' tokens, and the mentions of candidates among them."""
        shards = map_shards(self._find_in_shard, make_shards(documents), "Tagging")
        tokens, mentions = zip(*shards, strict=True)
        before = np.cumsum([0, *map(len, tokens[:-1])]).tolist()
        return join_tokens(tokens), Mentions(
            np.concatenate([part.start + n for part, n in zip(mentions, before, strict=True)]),
            np.concatenate([part.length for part in mentions]),
            np.concatenate([part.matched for part in mentions]),
            np.concatenate([part.independent for part in mentions]),
        )

    def _find_in_shard(self, shard: list[Piece]) -> tuple[Tokens, Mentions]:
        documents, numbers, offsets = zip(*shard, strict=True)
        key = self.key and shard_key(shard, self.language.code)  # any pattern has the same tags
        tagger = CachedTagger(get_tagger(self.language), key) if key else self.tagger
        tokens = tag_documents(documents, self.language, tagger)
        placed = replace(
            tokens,
            document=np.array(numbers, np.int32)[tokens.document],
            offset=np.array(offsets, np.int32)[tokens.document] + tokens.offset,
        )
        return placed, Mentions.from_grid(self.pattern.match(tokens))


def count_candidates(corpus: Corpus, finder: CandidateFinder | None = None) -> Counts:
    """Find and count a corpus's candidates, by default with its language's pattern and tagger.

    >>> counts = count_candidates(Corpus([Document("A rotor blade, and rotor blades.")], "en"))
    >>> counts.frequency[counts.find(["rotor blade"])]
    array([2])
    """
    language = get_language(corpus.lang)
    finder = finder or CandidateFinder(language, TagPattern(language.pattern))
    tokens, mentions = finder.find(corpus.documents)
    if not len(mentions):
        raise TermlabError(
            "nothing in the corpus matches the tag pattern; give more text, or another pattern"
        )
    return Counts(corpus, tokens, finder.lexicon(tokens, language), mentions, cache=finder.cache)
