"""What stands in a text but is no prose: inline code, placeholders and formulas in LaTeX.

They stay in a document, so that its sentences can be quoted. The tagger sees underscores instead.
"""

import re

GAP = "{…}"
"""Stands for a variable, a cross-reference or a formula whose text is not in the file."""
CODE = re.compile(r"(?<![\w`])`[^\s`](?:[^`\n]{0,300}[^\s`])?`")
NOT_PROSE = re.compile(
    rf"""(?=[`%{{$<])(?: {CODE.pattern}
    | (?<!\d)%(?: (?:\(\w+\)|\d+\$)?[-+#0]?\d*(?:\.\d+)?l{{0,2}}[sdifuxXcrgeE@](?![^\W\d]{{2}})
                | \d\d?(?!\w) | [A-Z][A-Z_]{{2,}}%? )
    | [%$]?\{{\{{ [^{{}}\n]{{0,200}} \}}\}} | \{{% [^{{}}\n]{{0,200}} %\}}
    | \{{\w+,\ ?(?:plural|select)\w*,\ ?\S+(?=\ ?\{{)
    | [%$]?\{{ [^{{}}\s]{{0,80}} (?:,\ ?\w+){{0,2}} \}} | \$\([\w.]+\)
    | \$(?=[^$\n]{{0,40}}[\\^])\S[^$\n]{{0,120}}(?<!\ )\$ | \$[A-Za-z_]\w+
    | </?[A-Za-z][\w.:-]*\ ?/?>
    )(?:[-']?\w)*""",
    re.VERBOSE,
)


def as_code(text: str, after: str = "") -> str:
    """Put inline code in backticks, apart from a word that it comes `after`."""
    code = " ".join(text.replace("`", " ").split())
    space = " " * bool(re.match(r"[\w`]", after[-1:]))
    return f"{space}`{code[:300].strip()}`" if code else ""


def without_code(text: str) -> str:
    """Return a text of the same length, with underscores for code and placeholders.

    >>> without_code("Call `sync()` for %(count)d print jobs of ${user}.")
    'Call ________ for _________ print jobs of _______.'
    """
    if not any(mark in text for mark in "`%{$<"):
        return text

    def blank(found: re.Match[str]) -> str:
        before = text[found.start() - 1 : found.start()]
        return (" " * (before.isalnum() or before == "-")).ljust(len(found[0]), "_")

    return NOT_PROSE.sub(blank, text)
