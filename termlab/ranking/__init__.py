"""From a corpus to ranked terms."""

from termlab.ranking.contexts import concordance_lines, example_sentences
from termlab.ranking.entries import make_entries
from termlab.ranking.extraction import extract
from termlab.ranking.limits import LIMIT_NAMES, Limits
from termlab.ranking.presets import PRESETS
from termlab.ranking.rainbow import rainbow_pattern
from termlab.ranking.ranking import Ranking
from termlab.ranking.variants import find_variants

__all__ = [
    "LIMIT_NAMES",
    "PRESETS",
    "Limits",
    "Ranking",
    "concordance_lines",
    "example_sentences",
    "extract",
    "find_variants",
    "make_entries",
    "rainbow_pattern",
]
