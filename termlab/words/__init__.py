"""What is known of single words: their lemmas, their usual letter case and their citation forms."""

from termlab.words.abbreviations import Definitions, find_definitions
from termlab.words.citation import Form, citation_forms, find_head
from termlab.words.compounds import compound_splitter, modifier_lemma, split_compound
from termlab.words.dictionary import dictionary, general_frequencies, lemmas_by_form
from termlab.words.lexicon import Lexicon, build_lexicon
from termlab.words.normal import NORMALISATION, is_acronym, is_shouted, keeps_case, normal_forms

__all__ = [
    "NORMALISATION",
    "Definitions",
    "Form",
    "Lexicon",
    "build_lexicon",
    "citation_forms",
    "compound_splitter",
    "dictionary",
    "find_definitions",
    "find_head",
    "general_frequencies",
    "is_acronym",
    "is_shouted",
    "keeps_case",
    "lemmas_by_form",
    "modifier_lemma",
    "normal_forms",
    "split_compound",
]
