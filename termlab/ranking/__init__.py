"""From a corpus to ranked terms."""

from termlab.measures import MEASURES, measure
from termlab.ranking.contexts import best_examples, concordance_lines, example_sentences
from termlab.ranking.definitions import definitions_of, definitions_of_phrases
from termlab.ranking.entries import make_entries
from termlab.ranking.extraction import extract
from termlab.ranking.presets import PRESETS, rainbow_pattern
from termlab.ranking.ranking import Ranking
from termlab.ranking.settings import LIMITS, Settings
from termlab.ranking.variants import find_variants, long_forms

__all__ = [
    "LIMITS",
    "MEASURES",
    "PRESETS",
    "Ranking",
    "Settings",
    "best_examples",
    "concordance_lines",
    "definitions_of",
    "definitions_of_phrases",
    "example_sentences",
    "extract",
    "find_variants",
    "long_forms",
    "make_entries",
    "measure",
    "rainbow_pattern",
]
