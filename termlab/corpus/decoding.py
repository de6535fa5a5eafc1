"""From bytes to text and XML."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO, Any

from termlab.errors import TermlabError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
BLOCK = 1 << 22
NOT_TEXT = "not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8"
UTF_8_SEQUENCE = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
NOT_IN_XML = re.compile(rb"[\x01-\x08\x0b\x0c\x0e-\x1f]|&#x0*(?:[0-8bBcCeEfF]|1[0-9a-fA-F]);")
"""Control characters, which XML forbids and CAT tools write all the same."""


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
    for block in iter(partial(_read_block, stream), b""):
        if not decoder and not block.isascii():
            decoder = codecs.getincrementaldecoder(_encoding(block))()
        try:
            text = decoder.decode(block, len(block) < BLOCK) if decoder else block.decode()
        except UnicodeError:
            raise TermlabError(NOT_TEXT) from None
        if "\0" in text and text.count("\0") > len(text) / 100:
            raise TermlabError(NOT_TEXT)
        yield newlines.decode(text.replace("\ufeff", "").replace("\0", ""))
    yield newlines.decode("", final=True)


def _read_block(stream: IO[bytes]) -> bytes:
    """Read on, two bytes at a time, to where no character of UTF-8 or UTF-16 is cut in two."""
    parts = [stream.read(BLOCK)]
    while parts[-1][-1:] >= b"\x80" and len(parts) < 100_000:
        parts.append(stream.read(2))
    return b"".join(parts)


def _encoding(block: bytes) -> str:
    from charset_normalizer import from_bytes

    # However odd a text looks, it is UTF-8 if it decodes as that: so no limit to the "mess".
    matches = from_bytes(block, 1, 16, threshold=float("inf"), cp_isolation=ENCODINGS)
    found = {name for match in matches for name in match.could_be_from_charset}
    encoding = next((name for name in ENCODINGS if name in found), "utf_8")
    if encoding == "cp1252" and len(UTF_8_SEQUENCE.findall(block)) > 1:
        raise TermlabError(
            "partly UTF-8 and partly not, so accents would be garbled; save it again"
        )
    return encoding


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
        huge_tree=True,  # SDLXLIFF holds the whole original in one element
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(NOT_IN_XML.sub(b" ", decode(data).lstrip().encode()), parser)
    except etree.XMLSyntaxError as error:
        raise TermlabError(f"not well-formed XML: {' '.join(error.msg.split())}") from None
    etree.strip_elements(root, etree.Entity, with_tail=False)
    return root


def local_name(element: Any) -> str:
    """Return an element's name without its namespace."""
    return element.tag.rpartition("}")[2]
