"""Bilingual glossaries: the terms of a translation memory, each with its translation."""

from termlab.alignment.alignment import Alignment, align

__all__ = ["Alignment", "align"]
