"""What is known of single words: their lemmas, their usual letter case and their citation forms."""

from termlab.words.citation import Form, citation_forms
from termlab.words.lexicon import Lexicon, build_lexicon
from termlab.words.normal import NORMALISATION, normal_forms

__all__ = ["NORMALISATION", "Form", "Lexicon", "build_lexicon", "citation_forms", "normal_forms"]
