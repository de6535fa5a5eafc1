"""Plain text files."""

import re
from collections.abc import Iterator
from itertools import chain

from termlab.corpus.bibliography import read_tagged, tagged_format
from termlab.corpus.cleaning import clean
from termlab.corpus.columns import GLOSSARY, TEXT, named
from termlab.corpus.document import Document, Options, Skipped
from termlab.corpus.sources import File
from termlab.corpus.tables import read_table
from termlab.errors import TermlabError

PIECE = 4_000_000
OMEGAT_LINE = re.compile(r"[^\t\n]+\t[^\t\n]*\t(pos: |forms: |termlab$)", re.M)


def read_plain(file: File, options: Options) -> Iterator[Document | Skipped]:
    blocks = file.blocks()
    first = next(blocks)
    if OMEGAT_LINE.match(first):
        raise TermlabError(GLOSSARY)
    if tagged_format(first):
        yield from read_tagged(file, options)
        return
    if _is_table(first):
        yield from read_table(file, options)
        return
    pieces = filter(None, map(clean, _pieces(chain([first], blocks))))
    for text in pieces if options.in_pieces else ["\n".join(pieces)]:
        yield Document(text, file.name)


def _is_table(text: str) -> bool:
    """Web of Science and Excel both save tables with tabs as `.txt`."""
    header = text[:2000].partition("\n")[0].split("\t")
    return len(header) > 1 and all(header[:2]) and bool(named(header, TEXT))


def _pieces(blocks: Iterator[str]) -> Iterator[str]:
    """Cut a huge text at paragraph ends, or failing that at the next best place."""
    text = ""
    for block in blocks:
        text += block
        if len(text) > PIECE:
            ends = (text.rfind(end, PIECE // 2) for end in ("\n\n", ".\n", "\n", ". ", " "))
            cut = next((at + 1 for at in ends if at > 0), len(text))
            yield text[:cut]
            text = text[cut:]
    yield text
