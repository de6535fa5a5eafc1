"""From documents to columns of tagged tokens."""

from termlab.tokens.adapters import NltkTagger, SpacyTagger
from termlab.tokens.tagging import Tagger, get_tagger, tag_documents, tagger_name
from termlab.tokens.tokeniser import tokenise
from termlab.tokens.tokens import TAG, TAGS, Tokens, join_tokens

__all__ = [
    "TAG",
    "TAGS",
    "NltkTagger",
    "SpacyTagger",
    "Tagger",
    "Tokens",
    "get_tagger",
    "join_tokens",
    "tag_documents",
    "tagger_name",
    "tokenise",
]
