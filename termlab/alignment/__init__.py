"""Bilingual glossaries: terms with the translations that a memory gives them."""

from termlab.alignment.alignment import Alignment, align, extract_with_memory
from termlab.alignment.pairs import Pairs

__all__ = ["Alignment", "Pairs", "align", "extract_with_memory"]
