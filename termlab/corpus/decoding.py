"""From bytes to text and XML."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from termlab.errors import TermlabError

ENCODINGS = {"utf_8": "utf-8-sig", "utf_16": "utf-16", "cp1252": "cp1252"}
BLOCK = 1 << 20
NOT_TEXT = "not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8"
UTF_8_SEQUENCE = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
NOT_IN_XML = re.compile(rb"[\x01-\x08\x0b\x0c\x0e-\x1f]|&#x0*(?:[0-8bBcCeEfF]|1[0-9a-fA-F]);")
"""Control characters, which XML forbids and CAT tools write all the same."""


def decode(data: bytes) -> str:
    r"""Return the text, without a byte-order mark and with `\n` as the line end.

    >>> decode("Grüße\r\n".encode("cp1252")), decode("Grüße\r".encode("utf-16"))
    ('Grüße\n', 'Grüße\n')
    """
    with as_text(io.BytesIO(data)) as text:
        return text.read()


@contextmanager
def as_text(stream: IO[bytes]) -> Iterator[IO[str]]:
    """Decode a stream, in the encoding that charset-normalizer finds where its accents begin."""
    from charset_normalizer import from_bytes

    blocks = iter(lambda: stream.read(BLOCK) + stream.readline(BLOCK), b"")
    sample = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
    sample += b" " * (len(sample) % 2)  # a line of UTF-16 ends in mid-character
    stream.seek(0)
    # However odd a text looks, it is UTF-8 if it decodes as that: so no limit to the "mess".
    matches = from_bytes(sample, 1, 16, threshold=float("inf"), cp_isolation=list(ENCODINGS))
    found = {name for match in matches for name in match.could_be_from_charset}
    encoding = next((codec for name, codec in ENCODINGS.items() if name in found), "utf-8")
    if encoding == "cp1252" and len(UTF_8_SEQUENCE.findall(sample)) > 1:
        raise TermlabError("partly UTF-8 and partly not, which garbles accents; save it again")
    if encoding != "utf-16" and sample.count(0) > len(sample) / 100:
        raise TermlabError(NOT_TEXT)
    try:
        yield io.TextIOWrapper(stream, encoding)
    except UnicodeError:
        raise TermlabError(NOT_TEXT) from None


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
