"""From bytes to text and XML."""

import codecs
import io
from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO, Any

from termlab.errors import TermlabError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
BLOCK = 1 << 22
NOT_TEXT = "not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8"


def decode(data: bytes) -> str:
    r"""Return the text, without a byte-order mark and with `\n` as the line end.

    >>> decode("Grüße\r\n".encode("cp1252")), decode("Grüße\r".encode("utf-16"))
    ('Grüße\n', 'Grüße\n')
    """
    return "".join(text_blocks(io.BytesIO(data)))


def text_blocks(stream: IO[bytes]) -> Iterator[str]:
    """Decode a stream block by block. The first block that is not ASCII settles the encoding."""
    decoder = None
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for block in iter(partial(stream.read, BLOCK), b""):
        if not decoder and not block.isascii():
            decoder = codecs.getincrementaldecoder(_encoding(block))()
        try:
            text = decoder.decode(block, len(block) < BLOCK) if decoder else block.decode()
        except UnicodeError:
            raise TermlabError(NOT_TEXT) from None
        if "\0" in text and text.count("\0") > len(text) / 100:
            raise TermlabError(NOT_TEXT)
        yield newlines.decode(text.replace("\ufeff", ""))
    yield newlines.decode("", final=True)


def _encoding(block: bytes) -> str:
    from charset_normalizer import from_bytes

    end = len(block)
    if end == BLOCK:  # cut where no character is split, in UTF-8 or UTF-16
        end = next((at for at in range(end - 2, 0, -2) if block[at] < 0x80), end)
    # However odd a text looks, it is UTF-8 if it decodes as that: so no limit to the "mess".
    matches = from_bytes(block[:end], 1, 16, threshold=float("inf"), cp_isolation=ENCODINGS)
    found = {name for match in matches for name in match.could_be_from_charset}
    return next((name for name in ENCODINGS if name in found), "utf_8")


def lines_of(blocks: Iterable[str]) -> Iterator[str]:
    r"""Yield the lines of a text that comes in blocks, each with its `\n`."""
    rest = ""
    for block in blocks:
        *lines, rest = (rest + block).split("\n")
        yield from (line + "\n" for line in lines)
    if rest:
        yield rest


def parse_xml(data: bytes) -> Any:
    """Return the root element. Nothing is fetched, and no declared entity is expanded."""
    from lxml import etree

    parser = etree.XMLParser(
        encoding="utf-8",  # editors change the encoding and leave its declaration
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(decode(data).lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise TermlabError(f"not well-formed XML: {' '.join(error.msg.split())}") from None
    etree.strip_elements(root, etree.Entity, with_tail=False)
    return root


def local_name(element: Any) -> str:
    """Return an element's name without its namespace."""
    return element.tag.rpartition("}")[2]
