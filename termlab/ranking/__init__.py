"""From a corpus to ranked terms."""

from termlab.ranking.contexts import concordance_lines, example_sentences
from termlab.ranking.entries import make_entries
from termlab.ranking.extraction import extract
from termlab.ranking.presets import PRESETS
from termlab.ranking.rainbow import rainbow_pattern
from termlab.ranking.ranking import Ranking

__all__ = [
    "PRESETS",
    "Ranking",
    "concordance_lines",
    "example_sentences",
    "extract",
    "make_entries",
    "rainbow_pattern",
]
