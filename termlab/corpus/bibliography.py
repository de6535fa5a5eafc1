"""Exports of bibliographic databases: one document per record, of its title and abstract."""

import logging
import re
from collections.abc import Iterator
from typing import Any

from termlab.corpus.cleaning import clean_line, with_title
from termlab.corpus.document import Document
from termlab.corpus.markup import without_tags
from termlab.corpus.sources import File
from termlab.errors import TermlabError

FIRST_LINES = {
    "ris": re.compile(r"^TY  [-–—] \w[\w /-]*$", re.M),
    "pubmed": re.compile(r"^PMID- \d+ *$", re.M),
    "wos": re.compile(r"\A\s*(FN .*\nVR .*\n\s*)?PT [A-Z] *$", re.M),
}
TITLE_TAGS, ABSTRACT_TAGS = ("TI", "T1", "BTI"), ("AB", "N2")
COPYRIGHT = re.compile(
    r"""
    (?:Crown\ )? (?:Copyright:?\ ?)? [©Ⓒⓒ] | (?:Crown\ )? Copyright:?\ (?:\([Cc]\)|(?:19|20)\d\d)
    | \([Cc]\)(?=\ ?(?:19|20)\d\d\b) | Copyright\ of\ .{3,200}\ is\ the\ property\ of
    | \(PsycI(?:NFO|nfo)\ Database | Published\ by\ [A-Z].{0,80}$ | All\ rights\ reserved
    | This\ article\ is\ protected\ by\ copyright
    """,
    re.VERBOSE,
)
LEADING_COPYRIGHT = re.compile(
    r"""
    (?:Copyright\ )? ©\ ?
    (?: .{0,160}?All\ rights\ reserved\.
      | .{0,160}?(?:\.|\bLtd)\ ?(?!Published)(?=[A-Z]\w*,?\ [a-z]) )  # up to the first sentence
    """,
    re.VERBOSE,
)
PROVENANCE = re.compile(r" ?\[ABSTRACT FROM \w+\]")
FORMULA = re.compile(r"\$(?=[^$]{0,40}[\\{])[^$]{1,80}\$(?: (?=-))?")
WRAPPER = re.compile(
    r"\\(?:href|textcolor)\s*\{[^{}]*\}|\\(?:text[a-z]{2}|textnormal|[mhf]box)(?=\s*\{)"
)
"""Macros of fonts and links, whose words pylatexenc would drop."""
NO_ABSTRACT = re.compile(r"\[?no abstract( available)?\.?\]?", re.I)


def plain_abstract(abstract: str) -> str:
    """Cut off the publisher's notice, and spell out formulas that are in LaTeX.

    >>> plain_abstract("Bees like Scotch© tape. © 2020 Elsevier B.V. All rights reserved.")
    'Bees like Scotch© tape.'
    """
    abstract = PROVENANCE.sub("", abstract)
    if "$" in abstract:
        abstract = FORMULA.sub(lambda found: clean_line(_from_latex(found[0])), abstract)
    if leading := LEADING_COPYRIGHT.match(abstract):
        abstract = abstract[leading.end() :].lstrip()
    for notice in COPYRIGHT.finditer(abstract, max(0, len(abstract) - 900)):
        before, after = abstract[: notice.start()].rstrip(), abstract[notice.end() :]
        is_dated = re.match(r" ?(19|20)\d\d\b", after)
        if (before[-1] in '.!?)]"' or is_dated) if before else len(after) < 100:
            return before
    return "" if NO_ABSTRACT.fullmatch(abstract) else abstract


def tagged_format(text: str) -> str | None:
    """Return which of the line-tagged formats a text is in. All three come as `.txt`, too."""
    return next((name for name, line in FIRST_LINES.items() if line.search(text[:2000])), None)


def read_tagged(file: File) -> Iterator[Document]:
    """Read RIS, PubMed's MEDLINE format or Web of Science's plain text."""
    text = file.text().replace("\u00a0", " ")  # records copied from a web page have these
    text = re.sub(r"(?m)^([A-Z][A-Z0-9]  )[–—]", r"\1-", text)  # and those from Word these
    if not (name := tagged_format(text)):
        raise TermlabError("has no RIS, PubMed or Web of Science record")
    parser_type = _parser_type(name)
    tags = [*TITLE_TAGS, *ABSTRACT_TAGS]
    mapping = {tag: tag for tag in (parser_type.START_TAG, *tags)}
    parser = parser_type(mapping=mapping, list_tags=tags, skip_unknown_tags=True)
    for number, record in enumerate(parser.parse(f"{text}\n\nER  - "), 1):  # ends an open record
        title, abstract = (
            next(("\n".join(record[tag]) for tag in some if any(record.get(tag, ""))), "")
            for some in (TITLE_TAGS, ABSTRACT_TAGS)
        )
        yield _document(title, abstract, f"{file.name}:{record.get('PMID', number)}")


def _parser_type(name: str) -> Any:
    from rispy import RisParser, WokParser

    class PubMedParser(RisParser):
        START_TAG = "PMID"

        def parse_line(self, line: str) -> tuple[Any, str]:
            tag = line[:4].strip() if line.strip() else self.END_TAG
            return tag or None, line[6:].strip()

    return {"ris": RisParser, "pubmed": PubMedParser, "wos": WokParser}[name]


def read_bibtex(file: File) -> Iterator[Document]:
    import bibtexparser
    from bibtexparser.model import Entry, ParsingFailedBlock

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # failed entries are named below
    library = bibtexparser.parse_string(file.text(), parse_stack=[])
    strings = {string.key.lower(): _joined(string.value, {}) for string in library.strings}
    for block in library.blocks:
        # Exports repeat keys and fields. The parser sets such entries aside, but they are whole.
        entry = getattr(block, "ignore_error_block", None) or block
        if isinstance(entry, Entry):
            fields = {field.key.lower(): str(field.value) for field in entry.fields}
            title, abstract = (
                _from_latex(_joined(fields.get(key, ""), strings)) for key in ("title", "abstract")
            )
            yield _document(title, abstract, f"{file.name}:{entry.key}")
        elif isinstance(entry, ParsingFailedBlock):
            file.skip(f"{file.name}:{(entry.start_line or 0) + 1}", "broken BibTeX entry")


def _joined(value: str, strings: dict[str, str]) -> str:
    """Return a BibTeX value: braced or quoted texts and the names of strings, joined by "#"."""
    import regex

    parts = regex.findall(
        r'(\{(?:\\.|[^{}\\]++|(?1))*+\})|("(?:\\.|(?1)|[^"])*+")|([^\s#]+)', value
    )
    return "".join(strings.get(name.lower(), name) or (a + b)[1:-1] for a, b, name in parts)


def _from_latex(text: str) -> str:
    if not re.search(r"[\\{~]|--|``", text):
        return text
    from pylatexenc.latex2text import LatexNodes2Text

    plain = re.sub(r"(?<!\\)([%&])", r"\\\1", WRAPPER.sub("", text))  # exports leave them bare
    try:
        return LatexNodes2Text().latex_to_text(plain)
    except Exception:  # a macro without its arguments, which must not cost the record
        return re.sub(r"\\[a-zA-Z]+|[{}$]", "", text)


def _document(title: str, abstract: str, source: str) -> Document:
    abstract = plain_abstract(clean_line(without_tags(abstract)))
    return Document(with_title(without_tags(title), abstract), source)
