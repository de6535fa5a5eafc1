"""From documents to columns of tagged tokens."""

from termlab.tokens.tagging import Tagger, tag_documents
from termlab.tokens.tokeniser import tokenise
from termlab.tokens.tokens import TAG, TAGS, Tokens, join_tokens

__all__ = ["TAG", "TAGS", "Tagger", "Tokens", "join_tokens", "tag_documents", "tokenise"]
