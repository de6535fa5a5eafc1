"""Markup that is written as plain text: Markdown, MDX, reStructuredText and subtitles."""

import re
import textwrap
from typing import Any

from termlab.corpus.cleaning import clean_line, clean_paragraphs
from termlab.corpus.markup import BLOCK_END, html_text, without_tags
from termlab.corpus.placeholders import GAP, as_code
from termlab.corpus.sources import File
from termlab.languages.language import word_set

FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+) *\n(?:#.*\n|\n)*[\w\[\"-]+ ?[:=\]](?s:.*?)\n(\1|\.\.\.) *\n"
)
EXTENSION = re.compile(
    r"""^\ *:::.*$ | ^\ *(?:!!!|\?\?\?\+?|===)\ .*\n+((?:(?:\ {4}.*)?\n)*) | ^\$\$[^$]+\$\$
    | \ \{\ ?[#.][\w .#-]+\}\ *$ | \[!(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION)\] | ^:\ +""",
    re.VERBOSE | re.MULTILINE,
)
"""Admonitions, formulas, anchors and definition lists, as site generators write them."""
JSX = re.compile(
    r"""(`+[^`\n]*`+ | ^\ *```(?s:.*?)^\ *```) | ^(?:import|export)\ .*(?:\n.+)*
    | \{/\*(?s:.*?)\*/\}
    | </?[A-Z][\w.]*(?:"[^"]*"|(?:\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})|[^<>{"])*+>""",
    re.VERBOSE | re.MULTILINE,
)
RST_SIGN = re.compile(r"^ *\.\. (?:[\w:-]+::|_[\w .-]+:)|\s:[\w:]+:`\S|^={4,}\n(?s:.*?)``\w", re.M)
DIRECTIVE = re.compile(r"\.\. +(?:\w+:)?([\w-]+) ?::(.*(?:\n +:[\w-]+:.*)*)((?s:.*))")
NOT_PROSE = word_set("""
    code code-block sourcecode console highlight literalinclude include raw math toctree index meta
    doctest testcode testoutput testsetup graphviz digraph graph mermaid uml plot ipython image
    autosummary productionlist parsed-literal contents csv-table role
""")
"""The directives whose content is not text."""
PROSE_ROLES = word_set("ref doc term guilabel menuselection abbr dfn download numref")
NOT_READ = word_set("""
    comment literal_block doctest_block math_block raw substitution_definition footnote_reference
    citation_reference label field_name option_group classifier image
""")
CUE_TIMES = re.compile(r"^ *[\d:.,]+ *--> *[\d:.,]+.*\n((?:(?!.*-->).*\S.*\n)*)", re.M)
SPEAKER = re.compile(r"^(?:[-–]|>>)? ?(?:[A-Z][A-Z .]+: )?")
CUE_MARKUP = re.compile(r"<rt>.*?</rt>|<[^<>\n]*>|\{\\[^{}]*\}|\[[^\[\]]*\]|[♪♫]|(?<=\n)\d+\n$")


def read_markdown(file: File) -> str:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    text = FRONT_MATTER.sub("", re.sub("[\0\u00a0]", " ", file.text()) + "\n")
    if file.suffix == ".mdx":
        markdown.disable("code")  # here indented text is no listing
        text = JSX.sub(lambda found: found[1] or "", text)
    text = re.sub(r"\[\^[\w-]+\]:?", "", text)  # a footnote's mark
    text = EXTENSION.sub(lambda found: "\n" + textwrap.dedent(found[1] or ""), text)
    return html_text(markdown.render(text))


def is_rst(text: str) -> bool:
    """Tell reStructuredText, which projects such as Django save as `.txt`."""
    head = text[:20_000]
    return ("`" in head or ".. " in head) and bool(RST_SIGN.search(head))


def read_rst(file: File) -> str:
    source = re.sub(r"(?<!\S)\S{1000,}", GAP, file.text())  # docutils is slow on embedded data
    return clean_paragraphs(_rst_text(source).split(BLOCK_END))


def _rst_text(source: str) -> str:
    from docutils import frontend, utils
    from docutils.parsers.rst import Parser

    settings: Any = frontend.get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.syntax_highlight, settings.line_length_limit = "none", len(source) * 8
    document = utils.new_document("", settings)
    Parser().parse(source, document)
    return _node_text(document, document.substitution_defs)


def _node_text(node: Any, substitutions: dict[str, Any], before: str = "") -> str:
    """Return a node's prose. Sphinx's directives and roles come as errors that quote them."""
    from docutils.nodes import Inline

    match node.tagname:
        case "#text":
            return node.astext()
        case "literal" | "math":
            return as_code(node.astext(), before)
        case "title_reference" if " " not in node.astext():
            return as_code(node.astext(), before)
        case "substitution_reference":
            meaning = substitutions.get(node["refname"])
            return (meaning.astext() if meaning else "") or GAP
        case "problematic":
            return _role_text(node.astext())
        case "system_message":
            quoted = node[-1].astext() if node["level"] > 2 and len(node) > 1 else ""
            return _directive_text(quoted)
        case name if name in NOT_READ:
            return ""
    text = ""
    for child in node.children:
        text += _node_text(child, substitutions, text[-1:])
    return text if isinstance(node, Inline) else BLOCK_END + text + BLOCK_END


def _role_text(source: str) -> str:
    if not (role := re.fullmatch(r":(?:[\w+.-]+:)*([\w-]+):`(.+?)(\s<[^<>]+>)?`", source, re.S)):
        return ""
    name, text, target = role.groups()
    if name not in PROSE_ROLES:
        return as_code(text.rpartition(".")[2] if text[0] == "~" else text.lstrip(".!"))
    return text if target or name not in ("ref", "doc", "numref") else GAP


def _directive_text(source: str) -> str:
    if not (directive := DIRECTIVE.match(source)):
        return re.sub(r"[|+=\n]+|-{2,}", BLOCK_END, source.replace("``", "`"))  # a broken table
    name, argument, content = directive.groups()
    content = textwrap.dedent(content)
    if name.startswith(("seealso", "version", "deprecated")):  # their text may start at once
        content = re.sub(r"^[\s\d.]+", "", argument) + content
    return _rst_text(content) if name not in NOT_PROSE and content.strip() else ""


def read_subtitles(file: File) -> str:
    """Read SRT or WebVTT. A sentence may run through several cues, but a new speaker ends it."""
    parts: list[str] = []
    last = ""
    for cue in CUE_TIMES.findall(file.text() + "\n"):
        marked = re.sub(r"<v[ .][^<>]*>", "- ", cue)
        for line in map(clean_line, without_tags(CUE_MARKUP.sub("", marked)).split("\n")):
            speech = SPEAKER.sub("", line)
            if speech and speech != last:  # rolling captions repeat their last line
                is_new = speech != line or (last.endswith((".", "!", "?")) and line[0].isupper())
                parts += BLOCK_END if is_new else "\n", speech
                last = speech
    return clean_paragraphs("".join(parts).split(BLOCK_END))
