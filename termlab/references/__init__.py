"""The other fields that contrastive measures set a target against."""

from termlab.references.building import build_reference
from termlab.references.sequences import SequenceReference
from termlab.references.shipped import shipped_reference
from termlab.references.sources import name_sources
from termlab.references.table import ReferenceTable, check_destination
from termlab.references.tagged import TaggedReference

__all__ = [
    "ReferenceTable",
    "SequenceReference",
    "TaggedReference",
    "build_reference",
    "check_destination",
    "name_sources",
    "shipped_reference",
]
