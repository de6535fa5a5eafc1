"""From documents to columns of tagged tokens."""

from termlab.tokens.adapters import NltkTagger, SpacyTagger
from termlab.tokens.symbols import is_technical, without_gender_marks
from termlab.tokens.tagging import Tagger, get_tagger, tag_documents, tagger_name
from termlab.tokens.tokeniser import tokenise
from termlab.tokens.tokens import (
    FUNCTION_TAGS,
    LONGEST_WORD,
    TAG,
    TAGS,
    Tokens,
    has_tag,
    join_tokens,
)

__all__ = [
    "FUNCTION_TAGS",
    "LONGEST_WORD",
    "TAG",
    "TAGS",
    "NltkTagger",
    "SpacyTagger",
    "Tagger",
    "Tokens",
    "get_tagger",
    "has_tag",
    "is_technical",
    "join_tokens",
    "tag_documents",
    "tagger_name",
    "tokenise",
    "without_gender_marks",
]
