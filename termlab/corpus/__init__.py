"""From files, strings and tables to a corpus of clean documents."""

from termlab.corpus.corpus import Corpus, iter_documents, read_corpus
from termlab.corpus.document import Document, TaggedWord

__all__ = ["Corpus", "Document", "TaggedWord", "iter_documents", "read_corpus"]
