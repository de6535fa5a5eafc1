"""From shards of text to what adds up across them: mentions, and tallies of phrases."""

from termlab.tallies.keys import SpanKeys
from termlab.tallies.mentions import MAX_WORDS, Mentions
from termlab.tallies.net import cast_net
from termlab.tallies.patterns import TagPattern
from termlab.tallies.shards import Piece, cut_pieces, map_shards
from termlab.tallies.tally import Tally, add_tallies, normal_keys, tally_sequences
from termlab.tallies.target import CandidateFinder

__all__ = [
    "MAX_WORDS",
    "CandidateFinder",
    "Mentions",
    "Piece",
    "SpanKeys",
    "TagPattern",
    "Tally",
    "add_tallies",
    "cast_net",
    "cut_pieces",
    "map_shards",
    "normal_keys",
    "tally_sequences",
]
