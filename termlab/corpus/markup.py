"""HTML, EPUB, DITA and DocBook: the text that a reader sees, without menus and listings."""

import html
import posixpath
import re
from typing import NamedTuple
from urllib.parse import unquote

from termlab.corpus.cleaning import clean, clean_paragraphs, with_title
from termlab.corpus.decoding import Element, decode_declared, local_name, parse_xml
from termlab.corpus.placeholders import GAP, as_code
from termlab.corpus.sources import REPORT, File
from termlab.errors import TermlabError
from termlab.languages.language import word_set


class Markup(NamedTuple):
    """The elements of a format that are not simply text."""

    dropped: str
    """An XPath, as `code` and `notes` are."""
    code: str
    notes: str = "/.."
    """Footnotes, which would cut their sentence in two."""
    blocks: frozenset[str] = frozenset()
    inline: frozenset[str] = frozenset()
    """If given, all other elements are blocks."""


def any_of(names: str) -> str:
    """Return the XPath of the elements with one of these names."""
    return "|".join(f"//{name}" for name in names.split())


HTML = Markup(
    dropped=any_of("head script style noscript template svg nav select button rt textarea")
    + """| //footer[not(ancestor::article or ancestor::blockquote)] | //title
    | //sup[a] | //a[sup and not(text())] | //a[.='¶' or .='#' or contains(@class, 'footnote')]
    | //*[@hidden or @role='navigation' or @role='banner' or @role='contentinfo']
    | //pre[code or @class or span or string-length() < string-length(/*) div 2]""",
    code=any_of("code kbd samp tt var") + "| //dt[contains(@class, 'sig-object')]",
    blocks=word_set("""
        address article aside blockquote br caption dd details div dl dt fieldset figcaption figure
        footer form h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table td th tr ul
    """),
)
DITA = Markup(
    dropped=any_of("""
        prolog topicmeta titlealts related-links codeblock msgblock screen pre syntaxdiagram data
        draft-comment required-cleanup indexterm alt desc[parent::xref] foreign svg-container
    """),
    code=any_of("""
        codeph filepath cmdname apiname parmname option varname userinput systemoutput msgph synph
        xmlelement xmlatt
    """),
    notes="//fn",
    inline=word_set("""
        b i u sup sub tt ph keyword term q cite xref tm uicontrol wintitle shortcut text image fn
        abbreviated-form indexterm data draft-comment line-through em strong menucascade
    """),
)
DOCBOOK = Markup(
    dropped=any_of("""
        programlisting screen synopsis cmdsynopsis funcsynopsis classsynopsis indexterm remark
        refmeta bibliography mediaobject inlinemediaobject equation informalequation titleabbrev
        journal-meta contrib-group aff permissions ref-list
    """)
    + "| //*[contains(name(), 'info')][not(contains(name(), 'informal'))]"
    "/*[not(self::title or self::subtitle or self::abstract)]",
    code=any_of("""
        code literal command filename option parameter function varname envar classname methodname
        constant computeroutput userinput replaceable systemitem type tag sgmltag keycap uri email
        citerefentry structname structfield token prompt property errorcode package
    """),
    notes="//footnote",
    inline=word_set("""
        emphasis phrase link ulink olink xref quote abbrev acronym application productname orgname
        trademark firstterm foreignphrase citetitle citation superscript subscript guilabel anchor
        guibutton guimenu guimenuitem guisubmenu guiicon accel keycombo wordasword indexterm remark
        footnote inlineequation inlinemediaobject personname firstname surname hardware glossterm
        menuchoice
        italic bold sc sub sup ext-link
    """),
)
"""The last line of `dropped` and `inline` is for JATS, whose root is an `article` too."""
XML_ROOTS = {
    **dict.fromkeys(word_set("dita topic concept task reference troubleshooting map"), DITA),
    **dict.fromkeys(word_set("bookmap glossentry glossgroup"), DITA),
    **dict.fromkeys(word_set("set book part article chapter appendix preface glossary"), DOCBOOK),
    **dict.fromkeys(word_set("section sect1 sect2 sect3 refentry"), DOCBOOK),
}
BLANKS = f"""{any_of("math inlineequation")} | //xref[not(node())] | //*[@keyref][not(node())]"""
"""What stands for words that the file does not hold."""
BLOCK_END = "\u2029"
ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?"""
INLINE_TAG, BLOCK_TAG = (
    re.compile(rf"</?(?:jats:)?(?:{'|'.join(names)}){ATTRIBUTES}>", re.I)
    for names in (
        word_set("a b bold em font i img inf italic sc span strong sub sup u"),
        HTML.blocks,
    )
)
CODE_TAG = re.compile(rf"<(code|tt|kbd|samp){ATTRIBUTES}>([^<]*)</\1>")
OMEGAT_TAG = re.compile(r"</?([a-z]{1,3})\d+/?>")
ENTITY = re.compile(r"&#?\w+;")


def without_tags(text: str) -> str:
    r"""Drop the HTML that databases and translation tools leave in plain text.

    >>> without_tags("CO<sub>2</sub> &amp; <i>E. coli</i><br>at p<0.05")
    'CO2 & E. coli\n\nat p<0.05'
    """
    if "<" in text:
        text = BLOCK_TAG.sub("\n\n", INLINE_TAG.sub("", text))
        text = CODE_TAG.sub(lambda code: as_code(code[2]), text)
        text = OMEGAT_TAG.sub(lambda tag: " " * (tag[1] == "br"), text)
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def read_html(file: File) -> str:
    return html_text(decode_declared(file.read()))


def read_epub(file: File) -> str:
    """Read the chapters in their order, as one document."""
    book = file.package()
    path = parse_xml(book.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
    contents, chapters = parse_xml(book.read(path)), []
    items = {item.get("id"): item.get("href") for item in contents.iter("{*}item")}
    if {"META-INF/rights.xml", "META-INF/license.lcpl"} & set(book.namelist()):
        raise TermlabError("protected by DRM; ask for a copy without it")
    for entry in contents.iter("{*}itemref"):
        href = unquote(items.get(entry.get("idref")) or "")
        try:
            page = book.read(posixpath.normpath(posixpath.join(posixpath.dirname(path), href)))
            chapters.append(html_text(decode_declared(page), has_title=False))
        except (KeyError, TermlabError):
            file.skip(f"{file.name}/{href}", "missing or damaged")
    return "\n".join(filter(None, chapters))


def read_xml(file: File) -> str:
    """Read DITA or DocBook. Files that this one includes are read only if they are given too."""
    root = file.xml()
    by_suffix = DITA if file.suffix.startswith(".dita") else None
    if not (markup := by_suffix or XML_ROOTS.get(local_name(root))):
        raise TermlabError(f"XML, but <{local_name(root)}> is neither DITA nor DocBook")
    for term in root.iterfind(".//{*}glossentry/{*}glossterm"):
        term.tag = "title"  # anywhere else it is part of a sentence
    return element_text(root, markup)


def html_text(page: str, *, has_title: bool = True) -> str:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    # The parser would stop at the first end, and take XHTML's empty elements for open ones.
    page = re.sub(r"(?i)</(?:html|body)\s*>|<(?:title|script|style|textarea)\b[^<>]*/>", "", page)
    root = etree.fromstring(page.encode(), parser)
    if root is None:
        return ""
    if fatal := parser.error_log.filter_from_fatals():
        raise TermlabError(f"broken HTML: {fatal[0].message.strip()}")
    if root.xpath("head/meta[@name='generator' and starts-with(@content, 'termlab')]"):
        raise TermlabError(REPORT)
    # A page's title mostly repeats its heading, with the name of the site.
    title = root.findtext("head/title") if has_title and root.find(".//h1") is None else ""
    return with_title(title or "", element_text(root, HTML))


def element_text(root: Element, markup: Markup) -> str:
    """Return the clean text of a tree, with a line for each block. The tree is changed."""
    from lxml import etree

    for element in root.iter("{*}*") if root.nsmap else ():
        element.tag = local_name(element)
    for element in root.xpath(markup.dropped):
        element.clear(keep_tail=True)
    for element in root.xpath(BLANKS):
        element.clear(keep_tail=True)
        element.text = GAP
    for step in root.xpath("(//menucascade | //menuchoice)/*[following-sibling::*]"):
        step.tail = " > "
    for note in root.xpath(markup.notes):
        moved = etree.SubElement(root, "p")
        moved.text, moved[:], note.text = note.text, note[:], None
    code = set(root.xpath(markup.code))
    parts, walk = [""], etree.iterwalk(root, ("start", "end"))
    for event, element in walk:
        tag, text = element.tag, (element.text if event == "start" else element.tail) or ""
        if event == "start" and element in code:
            walk.skip_subtree()
            text = as_code("".join(element.itertext()), after=parts[-1])
        elif event == "start" and tag in ("pre", "literallayout", "lines"):
            text = clean(text).replace("\n", BLOCK_END)
        if tag in markup.blocks or (
            markup.inline and tag not in markup.inline and element not in code
        ):
            text = BLOCK_END + text
        parts += [text] if text else []
    return clean_paragraphs("".join(parts).split(BLOCK_END))
