"""From files, strings and tables to a corpus of clean documents."""

from termlab.corpus.cleaning import clean, clean_line
from termlab.corpus.corpus import Corpus, Source, iter_documents, read_corpus
from termlab.corpus.decoding import XML_LANG, Element, decode, local_name, parse_xml
from termlab.corpus.delimited import Row
from termlab.corpus.detection import guess_language, language_of
from termlab.corpus.document import Document, Foreign, Skipped, Span, TaggedWord
from termlab.corpus.language_tags import (
    find_language_code,
    find_language_tag,
    language_code,
    language_name,
    language_tag,
)
from termlab.corpus.memories import Segment, languages_of, read_segments, read_translations
from termlab.corpus.readers import is_annotated, list_files, paths_in
from termlab.corpus.sources import read_text, reading, suffix_of
from termlab.corpus.tables import Table, cell, table_of_frame, table_of_records, tables_of

__all__ = [
    "XML_LANG", "Corpus", "Document", "Element", "Foreign",
    "Row", "Segment", "Skipped", "Source", "Span",
    "Table", "TaggedWord", "cell", "clean", "clean_line", "decode", "find_language_code",
    "find_language_tag", "guess_language", "is_annotated", "iter_documents", "language_code",
    "language_name", "language_of", "language_tag", "languages_of", "list_files", "local_name",
    "parse_xml", "paths_in", "read_corpus", "read_segments", "read_text", "read_translations",
    "reading", "suffix_of", "table_of_frame", "table_of_records", "tables_of",
]  # fmt: skip
