"""From files, strings and tables to a corpus of clean documents."""

from termlab.corpus.cleaning import clean, clean_line
from termlab.corpus.corpus import Corpus, iter_documents, read_corpus
from termlab.corpus.decoding import decode, local_name, parse_xml
from termlab.corpus.detection import find_language_code, language_code, language_of
from termlab.corpus.document import Document, Skipped, TaggedWord
from termlab.corpus.readers import list_files
from termlab.corpus.rows import read_rows
from termlab.corpus.segments import Segment, read_segments
from termlab.corpus.sources import read_text, reading, suffix_of

__all__ = [
    "Corpus",
    "Document",
    "Segment",
    "Skipped",
    "TaggedWord",
    "clean",
    "clean_line",
    "decode",
    "find_language_code",
    "iter_documents",
    "language_code",
    "language_of",
    "list_files",
    "local_name",
    "parse_xml",
    "read_corpus",
    "read_rows",
    "read_segments",
    "read_text",
    "reading",
    "suffix_of",
]
