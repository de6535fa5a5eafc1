"""The other fields that contrastive measures set a target against."""

from termlab.references.choosing import choose_fields
from termlab.references.contrast import Contrast, ContrastiveCounts, Field, Reference
from termlab.references.fields import field_documents, name_sources
from termlab.references.nearness import TOO_NEAR
from termlab.references.sequences import SequenceReference
from termlab.references.shipped import shipped_path, shipped_reference
from termlab.references.table import ReferenceTable, check_destination, is_table, open_table
from termlab.references.tabulating import build_reference
from termlab.references.tagged import TaggedReference, sample_fields

__all__ = [
    "TOO_NEAR",
    "Contrast",
    "ContrastiveCounts",
    "Field",
    "Reference",
    "ReferenceTable",
    "SequenceReference",
    "TaggedReference",
    "build_reference",
    "check_destination",
    "choose_fields",
    "field_documents",
    "is_table",
    "name_sources",
    "open_table",
    "sample_fields",
    "shipped_path",
    "shipped_reference",
]
