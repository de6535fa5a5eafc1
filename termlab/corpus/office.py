"""Word, PowerPoint and OpenDocument files, as they read with all tracked changes accepted."""

import posixpath
import re
from zipfile import ZipFile

from termlab.corpus.decoding import Element, local_name, parse_xml
from termlab.corpus.markup import Markup, any_of, element_text
from termlab.corpus.placeholders import GAP
from termlab.corpus.sources import File
from termlab.errors import TermlabError

SYMBOL_FONT = dict(
    zip(
        "abcdefghijklmnopqrstuvwxyzDFGLPQSWXY£³±°´",
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζΔΦΓΛΠΘΣΩΞΨ≤≥±°×",
        strict=True,
    )
)
CHARACTERS = {"noBreakHyphen": "-", "oMath": GAP, "object": GAP} | dict.fromkeys(
    ("tab", "ptab", "br", "cr", "s", "line-break"), " "
)
CODE_FONT = re.compile(r"Consolas|Courier|Menlo|Monaco|Lucida Console|\b(Mono|Code)\b")
PLAIN_WORDS = re.compile(r"(?:\b[^\W\d_]+,? ){5}")
OFFICE = Markup(
    # A fallback repeats a text box for old versions of Word. A `fld` is a slide's number or date.
    dropped=any_of("del moveFrom Fallback pPr fld rt")
    + """| //sp[nvSpPr//ph[@type='ftr' or @type='hdr' or @type='dt']]
    | //p[pPr/pStyle[@val='SourceCode' or @val='Code' or @val='HTMLPreformatted']]""",
    code="//r[@code or rPr/rStyle[contains(@val, 'Code') or @val='VerbatimChar']]",
    notes="//txbxContent",
    blocks=frozenset({"p"}),
)
OPEN_DOCUMENT = Markup(
    dropped=any_of("tracked-changes annotation note-citation table-of-content title desc")
    + "| //p[@style-name='Preformatted_20_Text'] | //binary-data | //page-number",
    code="//span[starts-with(@style-name, 'Source') or @style-name='Teletype']",
    notes="//note-body | //text-box",
    blocks=frozenset({"p", "h"}),
)


def read_docx(file: File) -> str:
    """Read the body with its tables and text boxes, then the notes; no headers or comments."""
    package = file.package()
    (body,) = _related(package, "", "officeDocument").values()
    parts = [body, *_related(package, body, "footnotes", "endnotes").values()]
    return _text(package, parts, OFFICE)


def read_pptx(file: File) -> str:
    """Read each slide, then its speaker's notes; no footers."""
    package = file.package()
    (deck,) = _related(package, "", "officeDocument").values()
    slides, parts = _related(package, deck, "slide"), []
    for key in parse_xml(package.read(deck)).xpath("//*[local-name()='sldId']/@*"):
        if slide := slides.get(key):
            parts += [slide, *_related(package, slide, "notesSlide").values()]
    return _text(package, parts, OFFICE)


def read_odt(file: File) -> str:
    package = file.package()
    if any(b"encryption-data" in package.read(n) for n in package.namelist() if "manifest.x" in n):
        raise TermlabError("encrypted; save it without a password")
    return _text(package, ["content.xml"], OPEN_DOCUMENT)


def _related(package: ZipFile, part: str, *kinds: str) -> dict[str, str]:
    """Return the names of the parts of these kinds that a part refers to, by their id."""
    folder, name = posixpath.split(part)
    if (index := posixpath.join(folder, "_rels", f"{name}.rels")) not in package.namelist():
        return {}
    return {
        one.get("Id"): posixpath.normpath(posixpath.join("/", folder, one.get("Target")))[1:]
        for one in parse_xml(package.read(index))
        if one.get("Type").rpartition("/")[2] in kinds
    }


def _text(package: ZipFile, parts: list[str], markup: Markup) -> str:
    roots = [_simplified(parse_xml(package.read(part))) for part in parts]
    _mark_code([run for root in roots for run in root.iter("{*}r")])
    return "\n".join(filter(None, (element_text(root, markup) for root in roots)))


def _mark_code(runs: list[Element]) -> None:
    """Mark the runs in a typewriter font, unless they are prose or most of the text is so set."""
    typed = {}
    for run in runs:
        fonts = (one.get("typeface") or one.get("ascii", "") for one in run.iterfind("{*}rPr/*"))
        if any(map(CODE_FONT.search, fonts)):
            typed[run] = run.findtext("{*}t", "")
    if typed and 2 * len("".join(typed.values())) < sum(len(r.findtext("{*}t", "")) for r in runs):
        for run, text in typed.items():
            if not PLAIN_WORDS.search(text):
                run.set("code", "")


def _simplified(root: Element) -> Element:
    """Spell out the elements that stand for characters, and join a drop cap to its word."""
    is_open_document = local_name(root) == "document-content"
    based_on: dict[str, str] = {}  # OpenDocument's automatic styles, which come first
    for element in list(root.iter("{*}*")):
        name = local_name(element)
        for key, value in element.items():
            element.set(key.rpartition("}")[2], based_on.get(value, value))
        if name == "style":
            based_on[element.get("name")] = element.get("parent-style-name", "")
        if not is_open_document:  # only `t` holds text; the rest is indentation
            element.text, element.tail = element.text if name == "t" else None, None
        if name == "sym" and element.get("font") == "Symbol":
            element.text = SYMBOL_FONT.get(chr(int(element.get("char"), 16) & 0xFF), " ")
        elif name in CHARACTERS:
            element.text, element[:] = CHARACTERS[name], []
    for frame in root.findall(".//{*}p/{*}pPr/{*}framePr[@dropCap]"):
        letter = frame.getparent().getparent()
        if frame.get("dropCap") != "none" and (rest := letter.getnext()) is not None:
            rest[:0] = letter.findall("{*}r")
    return root
