"""The other fields that contrastive measures set a target against."""

from termlab.references.sequences import SequenceReference
from termlab.references.sources import name_sources
from termlab.references.tagged import TaggedReference

__all__ = ["SequenceReference", "TaggedReference", "name_sources"]
