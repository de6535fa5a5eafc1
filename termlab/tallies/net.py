"""The wide net: spans beyond the noun-phrase pattern that the learned ranker also considers."""

from termlab.arrays import Array
from termlab.languages import Language
from termlab.tallies.patterns import TagPattern
from termlab.tokens import Tokens

CONTENT = "<ADJ|NOUN|PROPN|VERB|X>"
NET = TagPattern(f"{CONTENT}(<ADJ|NOUN|PROPN|VERB|X|ADP|DET|NUM>{{0,2}}{CONTENT})?")


def cast_net(tokens: Tokens, language: Language) -> Array:
    """Return a grid of spans, as `TagPattern.match` does."""
    return NET.match(tokens)
