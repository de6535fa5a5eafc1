"""From shards of text to what adds up across them: mentions, and tallies of phrases."""

from termlab.tallies.keys import SpanKeys
from termlab.tallies.mentions import MAX_WORDS, Mentions
from termlab.tallies.net import cast_net
from termlab.tallies.patterns import TagPattern
from termlab.tallies.shards import Piece, cut_pieces, make_shards, shard_key
from termlab.tallies.tally import Tally, add_tallies, normal_keys, tally_sequences
from termlab.tallies.target import CandidateFinder
from termlab.tallies.workers import map_shards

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
    "make_shards",
    "map_shards",
    "normal_keys",
    "shard_key",
    "tally_sequences",
]
