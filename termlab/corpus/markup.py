"""HTML and Markdown: the text that a reader sees, without menus and code."""

import html
import re
from collections.abc import Iterator

from termlab.corpus.cleaning import clean, clean_paragraphs, with_title
from termlab.corpus.document import Document, Options
from termlab.corpus.sources import File
from termlab.errors import TermlabError

BLOCKS = (
    "address article aside blockquote br caption dd details div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table td th tr ul"
)
NOT_TEXT = """
    //title | //script | //style | //noscript | //template | //svg | //math | //nav | //select
    | //button | //rt | //pre[code] | //footer[not(ancestor::article or ancestor::blockquote)]
    | //*[@hidden or @role='navigation' or @role='banner' or @role='contentinfo']
    | //sup[a]
"""
FRONT_MATTER = re.compile(r"\A---\n\w[\w-]*:.*?\n(---|\.\.\.)\n", re.S)
OWN_REPORT = "a page of a termlab report, not a document"
BLOCK_END = "\u2029"
ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?"""
INLINE_TAG, BLOCK_TAG = (
    re.compile(rf"</?(?:jats:)?(?:{'|'.join(names.split())}){ATTRIBUTES}>", re.I)
    for names in ("a b bold em font i img inf italic sc span strong sub sup u", BLOCKS)
)
OMEGAT_TAG = re.compile(r"</?([a-z]{1,3})\d+/?>")
ENTITY = re.compile(r"&#?\w+;")


def without_tags(text: str) -> str:
    r"""Drop the HTML that databases and translation tools leave in plain text.

    >>> without_tags("CO<sub>2</sub> &amp; <i>E. coli</i><br>at p<0.05")
    'CO2 & E. coli\n\nat p<0.05'
    """
    if "<" in text:
        text = BLOCK_TAG.sub("\n\n", INLINE_TAG.sub("", text))
        text = OMEGAT_TAG.sub(lambda tag: " " * (tag[1] == "br"), text)
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def read_html(file: File, options: Options) -> Iterator[Document]:
    yield Document(_visible_text(file.text()), file.name)


def read_markdown(file: File, options: Options) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    text = FRONT_MATTER.sub("", file.text().replace("\u00a0", " "))
    yield Document(_visible_text(markdown.render(text)), file.name)


def _visible_text(page: str) -> str:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root = etree.fromstring(page.encode(), parser)
    if root is None:
        return ""
    if fatal := parser.error_log.filter_from_fatals():
        raise TermlabError(f"broken HTML: {fatal[0].message.strip()}")
    if root.xpath("head/meta[@name='generator' and starts-with(@content, 'termlab')]"):
        raise TermlabError(OWN_REPORT)
    title = root.findtext("head/title") or ""
    for element in root.xpath(NOT_TEXT):
        element.clear(keep_tail=True)
    blocks = set(BLOCKS.split())
    parts: list[str] = []
    for event, element in etree.iterwalk(root, ("start", "end")):
        text = (element.text if event == "start" else element.tail) or ""
        if element.tag == "pre" and event == "start":
            text = clean(text).replace("\n", BLOCK_END)
        parts.append(BLOCK_END + text if element.tag in blocks else text)
    text = clean_paragraphs("".join(parts).split(BLOCK_END))
    # A page's title mostly repeats its heading, with the name of the site.
    return text if root.find(".//h1") is not None else with_title(title, text)
