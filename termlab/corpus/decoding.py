"""From bytes to text and XML."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from html.entities import name2codepoint
from typing import TYPE_CHECKING, TypeAlias

from termlab.errors import TermlabError

if TYPE_CHECKING:
    from lxml.etree import _Element

Element: TypeAlias = "_Element"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman",
             "cp850", "cp1250", "cp1251", "cp1253", "cp1254", "cp932", "gb18030")  # fmt: skip
BLOCK = 1 << 20
NOT_TEXT = "not text in a known encoding; save it as UTF-8"
ASCII_RUN = re.compile(rb"(?<![\x01-\x7f])[\x01-\x7f]{160,}")
UTF_8_ACCENT = re.compile(rb"\xc3[\x9f-\xbf]|\xe2\x80[\x80-\xbf]")
DECLARATION = re.compile(
    rb"""(?:<\?xml|<meta|"Content-Type)[^>\n]*(?:encoding|charset)=["']?([\w-]+)""", re.I
)
XML_SLIP = re.compile(
    rb"""<!\[CDATA\[.*?(?:\]\]>|\Z) | &(?P<entity>[A-Za-z_][\w.-]*); | &(?!\#)
    | &\#(?P<control>0*(?:[0-8]|1[124-9]|2\d|3[01]) | x0*(?:[0-8bBcCeEfF]|1[0-9a-fA-F]));""",
    re.VERBOSE | re.DOTALL,
)
CONTROLS_TO_SPACES = bytes(32 if n < 32 and n not in b"\t\n\r" else n for n in range(256))


def decode(data: bytes) -> str:
    r"""Return the text, without a byte-order mark and with `\n` as the line end.

    >>> decode("Grüße\r\n".encode("cp1252")), decode("Grüße\r".encode("utf-16"))
    ('Grüße\n', 'Grüße\n')
    """
    return "".join(decode_blocks([data]))


def decode_blocks(blocks: Iterable[bytes]) -> Iterator[str]:
    """Decode a stream, in the encoding of its first block that is not plain ASCII."""
    line_ends, decoder = io.IncrementalNewlineDecoder(None, translate=True), None
    try:
        for block in blocks:
            if not decoder and (not block.isascii() or b"\0" in block):
                encoding = "utf-8-sig" if _is_utf_8(block) else _detect_encoding(block)
                decoder = codecs.getincrementaldecoder(encoding)()
            yield line_ends.decode(decoder.decode(block) if decoder else block.decode())
        yield line_ends.decode(decoder.decode(b"", final=True) if decoder else "", final=True)
    except UnicodeError:
        raise TermlabError(NOT_TEXT) from None


def _is_utf_8(block: bytes) -> bool:
    """Tell valid UTF-8 with more than ASCII in it. A block may end inside a letter."""
    with suppress(UnicodeError):
        return b"\0" not in block and not codecs.utf_8_decode(block)[0].isascii()
    return False


def _detect_encoding(block: bytes) -> str:
    import chardet

    sample = ASCII_RUN.sub(lambda run: run[0][:80] + run[0][-80:], block)  # it would drown accents
    guesses = chardet.detect_all(
        sample, ignore_threshold=True, max_bytes=2 * BLOCK, include_encodings=ENCODINGS
    )
    # An accent or two may fit several encodings equally well, and this one is the commonest.
    head_start: dict[str | None, float] = {"Windows-1252": min(0.02, 1 / (len(sample) + 1))}
    best = max(guesses, key=lambda one: one["confidence"] + head_start.get(one["encoding"], 0))
    encoding = best["encoding"] or ""
    if not encoding or (b"\0" * 4 in sample):
        raise TermlabError(NOT_TEXT)
    if not encoding.lower().startswith(("utf", "gb", "cp9")) and UTF_8_ACCENT.search(sample):
        raise TermlabError("partly UTF-8 and partly not, which garbles accents; save it again")
    return encoding


def decode_declared(data: bytes) -> str:
    """Decode an XML, HTML or PO file, in the encoding other than Unicode that it may declare.

    An editor that saves a file as UTF-8 leaves its declaration behind, which then does not count.
    """
    name = found[1].decode().lower() if (found := DECLARATION.search(data[:4000])) else "utf"
    if not name.startswith(("utf", "charset", "unicode")) and not _is_utf_8(data):
        with suppress(LookupError, UnicodeError):  # the declaration may be wrong
            data = data.decode(name).encode()
    return decode(data)


def parse_xml(data: bytes, on_damage: Callable[[str], None] | None = None) -> Element:
    """Return the root element, read in the declared encoding. Nothing is fetched.

    The file's own entities are expanded, and one from another file becomes a placeholder. Broken
    markup is an error, or else is told to `on_damage` and read past.

    >>> parse_xml(b'<!DOCTYPE a [<!ENTITY b "rotor">]><a>&b;&#11;&product; R&D</a>').text
    'rotor {product} R&D'
    """
    from lxml import etree

    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",
        no_network=True,
        huge_tree=True,  # SDLXLIFF holds the whole original in one element
        remove_comments=True,
        remove_pis=True,
        recover=True,
    )
    root = etree.fromstring(_mended(decode_declared(data).encode()).lstrip() or b" ", parser)
    if fatal := parser.error_log.filter_from_fatals():  # later ones mostly follow from the first
        damage = f"not well-formed XML at line {fatal[0].line}: {fatal[0].message.splitlines()[0]}"
        if root is None or not on_damage or any("LIMIT" in one.type_name for one in fatal):
            raise TermlabError(damage)
        on_damage(damage)
    return root


def _mended(xml: bytes) -> bytes:
    """Replace what XML forbids and tools write all the same: control characters, a bare "&"."""
    known = {b"amp", b"lt", b"gt", b"quot", b"apos", *re.findall(rb"<!ENTITY\s+(\S+)\s+[\"']", xml)}

    def mend(slip: re.Match[bytes]) -> bytes:
        if (name := slip["entity"]) and name not in known:
            code = name2codepoint.get(name.decode())
            return b"&#%d;" % code if code else b"{%s}" % name
        return b" " if slip["control"] else b"&amp;" if slip[0] == b"&" else slip[0]

    return XML_SLIP.sub(mend, xml.translate(CONTROLS_TO_SPACES))


def local_name(element: Element) -> str:
    """Return an element's name without its namespace."""
    return element.tag.rpartition("}")[2]
