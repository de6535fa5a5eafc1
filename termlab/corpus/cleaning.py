"""One spelling for text that looks the same.

Most text is clean already, so each pass comes after a check that costs far less than the pass.
"""

import re
import unicodedata
from collections.abc import Iterable

from termlab.corpus.placeholders import CODE
from termlab.corpus.unwrapping import SOFT_HYPHEN, join_all, unwrap

PLAIN = {
    **dict.fromkeys("’‘‚‛ʼʹʻ＇ꞌ", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("\u2010\u2011", "-"),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆĳĲ"},
}
APOSTROPHE = re.compile(rf"({CODE.pattern})|(?<=[^\W\d_])[´`′](?=[^\W\d_])|(?<=s)´(?= )")
"""An accent or prime that was typed for an apostrophe, outside code."""
ACCELERATOR = re.compile(
    rf"""({CODE.pattern} | https?://\S+ | &\w+; | (?<!\w)\w&\w(?!\w))
    | \ ?\(&\w\) | (?<![^\s(\["'])&(?=[^\W\d_]{{2}})
    | (?<=[^\W\d_])&(?=[a-zà-ÿ]{{2,}}(?![\w=])) | (?<=[^\W\d_]{{3}})&(?=[a-z]\b)""",
    re.VERBOSE,
)
"""The "&" of "&Print" and "E&xit", but not that of "R&D", an address or code."""
LONGEST_LABEL = 300
MISLABELLED = str.maketrans("\x80\x8c\x91\x92\x93\x94\x96\x97\x9c", "€Œ''\"\"–—œ")
"""Windows-1252 in a file that declares Latin-1."""
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def clean(text: str, *, is_wrapped: bool = False) -> str:
    r"""Return text with single spaces, and a line break only after a heading, paragraph or item.

    Whether the lines are wrapped is told from their lengths, unless `is_wrapped` says so.

    >>> clean("  The ﬁrst\u00a0women’s  co\u00adoperative\r\n\r\nNotes")
    "The first women's cooperative\nNotes"
    """
    return unwrap(_plain_lines(text), is_wrapped).replace(SOFT_HYPHEN, "")


def clean_line(text: str) -> str:
    """Clean a title, a segment or a paragraph, in which a line break is only a space."""
    if text.isascii() and text.isprintable() and not ("  " in text or "&" in text or "`" in text):
        return text.strip()
    return join_all(_plain_lines(text)).replace(SOFT_HYPHEN, "")


def clean_paragraphs(paragraphs: Iterable[str]) -> str:
    """Clean text from a format that marks its paragraphs, so that nothing is left to guess."""
    return "\n".join(filter(None, map(clean_line, paragraphs)))


def with_title(title: str, text: str) -> str:
    r"""Make the title the first line of a clean text, unless the text starts with it.

    >>> with_title("Wind", "Wind\nIt blows."), with_title("Wind", "Wind blows.")
    ('Wind\nIt blows.', 'Wind\nWind blows.')
    """
    title = clean_line(title)
    if title and text.startswith(title):
        rest = text[len(title) :]
        runs_on = title.count(" ") >= 3 and rest[:1] == " " and rest[1].isupper()
        if runs_on or rest.removeprefix(".")[:1] in ("", "\n") or rest.startswith(". "):
            text = rest.removeprefix(".").lstrip()
    return f"{title}\n{text}".strip()


def _plain_lines(text: str) -> list[str]:
    if not text.isascii():
        for odd, plain in PLAIN.items():
            if odd in text:
                text = text.replace(odd, plain)
    lines = text.splitlines()
    if any(mark in text for mark in "´`′&"):
        lines = list(map(_without_typing_marks, lines))
    lines = [unicodedata.normalize("NFC", line) for line in lines]  # most need no work
    return [
        line.strip() if line.isprintable() and "  " not in line else _visible(line)
        for line in lines
    ]


def _without_typing_marks(line: str) -> str:
    if "´" in line or "`" in line or "′" in line:
        line = APOSTROPHE.sub(lambda found: found[1] or "'", line)
    return ACCELERATOR.sub(r"\1", line) if "&" in line and len(line) < LONGEST_LABEL else line


def _visible(line: str) -> str:
    """Drop invisible characters, but for a soft hyphen at the end, and make spaces single."""
    visible = " ".join(line.split())
    if not visible.isprintable():
        visible = COLOUR_CODE.sub("", visible).translate(MISLABELLED)
        for character in set(visible):
            if not character.isprintable():
                is_format = unicodedata.category(character) == "Cf"
                visible = visible.replace(character, "" if is_format else " ")
        visible = unicodedata.normalize("NFC", " ".join(visible.split()))
    return visible + SOFT_HYPHEN * (bool(visible) and line.rstrip().endswith(SOFT_HYPHEN))
