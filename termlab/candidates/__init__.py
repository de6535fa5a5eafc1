"""From tagged tokens to candidate terms: patterns, mentions, counts and the look-up."""

from termlab.candidates.candidates import Candidates
from termlab.candidates.counts import Counts
from termlab.candidates.finder import CandidateFinder, count_candidates
from termlab.candidates.keys import SpanKeys, text_keys
from termlab.candidates.lookup import (
    Matches,
    Phrases,
    Quotations,
    TermIndex,
    find_in_text,
    term_keys,
    uninflected,
)
from termlab.candidates.mentions import MAX_WORDS, Mentions
from termlab.candidates.patterns import TagPattern, wide_spans
from termlab.candidates.search import TermSearch, unaccented
from termlab.candidates.shards import Piece, cut_pieces, make_shards, map_shards, shard_key
from termlab.candidates.tally import Tally, add_tallies, normal_keys, tally_sequences

__all__ = [
    "MAX_WORDS",
    "CandidateFinder",
    "Candidates",
    "Counts",
    "Matches",
    "Mentions",
    "Phrases",
    "Piece",
    "Quotations",
    "SpanKeys",
    "TagPattern",
    "Tally",
    "TermIndex",
    "TermSearch",
    "add_tallies",
    "count_candidates",
    "cut_pieces",
    "find_in_text",
    "make_shards",
    "map_shards",
    "normal_keys",
    "shard_key",
    "tally_sequences",
    "term_keys",
    "text_keys",
    "unaccented",
    "uninflected",
    "wide_spans",
]
