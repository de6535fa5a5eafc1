"""Plain text files."""

from collections.abc import Iterator

from termlab.corpus.cleaning import clean
from termlab.corpus.document import Document, Options
from termlab.corpus.sources import File

PIECE = 4_000_000


def read_plain(file: File, options: Options) -> Iterator[Document]:
    pieces = filter(None, map(clean, _pieces(file.blocks())))
    for text in pieces if options.in_pieces else ["\n".join(pieces)]:
        yield Document(text, file.name)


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
