"""From mentions and tallies to terms, and the counts that measures read."""

from termlab.counts.contrast import Contrast, Field, Reference
from termlab.counts.counts import Counts
from termlab.counts.terms import Terms, phrase_keys

__all__ = ["Contrast", "Counts", "Field", "Reference", "Terms", "phrase_keys"]
