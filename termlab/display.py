"""Output for people: escaping, and small tables as text, HTML and LaTeX, without pandas."""

import html
import json
import os
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any

Rows = Sequence[Mapping[str, Any]]

LATEX_ESCAPES = str.maketrans(
    {one: f"\\{one}" for one in "&%$#_{}"}
    | {"[": "{[}", "*": "{*}"}  # which would be options of the line break before them
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)
BEYOND_PDFLATEX = re.compile("[«»]|[^\x00-\u017f–—‘’“”…]")
ROWS_ON_A_PAGE = 40


def is_static() -> bool:
    """Tell whether the output is for a report, where there is no kernel."""
    return os.environ.get("TERMLAB_STATIC", "0") not in ("", "0")


def show_value(value: Any) -> str:
    """Write a number with sensible digits, and anything else as it is.

    >>> [show_value(value) for value in (5444.2631, 0.625, 40.0, 0.000012345, 20000)]
    ['5444.26', '0.625', '40', '1.23e-05', '20000']
    """
    if isinstance(value, Integral) or not isinstance(value, Real):
        return str(value)
    number = float(value)
    if number.is_integer():
        return f"{number:.0f}"
    return f"{number:.2f}" if abs(number) >= 1 else f"{number:.3g}"


def escape(text: str) -> str:
    """Escape text for HTML. A dollar sign stands alone, so that Jupyter sees no formula."""
    return html.escape(text).replace("$", "<span>$</span>")


def script_json(data: Any) -> str:
    r"""Write JSON that cannot end the script element that holds it.

    >>> print(script_json("</script>"))
    "\u003c/script>"
    """
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return text.replace("<", r"\u003c")


def download_link(label: str, name: str, data: bytes) -> str:
    """Return a link that holds a whole file."""
    address = f"data:application/octet-stream;base64,{b64encode(data).decode()}"
    return f'<a download="{name}" href="{address}">{label}</a>'


def text_table(rows: Rows) -> str:
    """Align rows under their headers: numbers to the right, text to the left."""
    columns = []
    for name, first in rows[0].items() if rows else ():
        cells = [name, *(show_value(row[name]) for row in rows)]
        width = max(map(len, cells))
        pad = str.rjust if isinstance(first, Real) else str.ljust
        columns.append([pad(cell, width) for cell in cells])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def html_table(rows: Rows) -> str:
    if not rows:
        return ""
    sides = {name: "right" if isinstance(one, Real) else "left" for name, one in rows[0].items()}

    def line(tag: str, row: Mapping[str, Any]) -> str:
        cells = (
            f'<{tag} style="text-align: {side}">{escape(show_value(row[name]))}</{tag}>'
            for name, side in sides.items()
        )
        return f"<tr>{''.join(cells)}</tr>"

    head, body = line("th", {name: name for name in sides}), (line("td", row) for row in rows)
    return f"<table><thead>{head}</thead><tbody>{''.join(body)}</tbody></table>"


def latex_table(columns: Mapping[str, Sequence[Any]], signature: str = "") -> str:
    r"""Return a table with booktabs' rules, as a `longtable` if it needs several pages.

    >>> print(latex_table({"system": ["R&D_1"], "AP": [0.5]}))
    % Needs \usepackage{booktabs}.
    \begin{tabular}{lr}
    \toprule
    system & AP \\
    \midrule
    R\&D\_1 & 0.500 \\
    \bottomrule
    \end{tabular}
    """

    def cell(value: Any) -> str:
        if isinstance(value, float):
            digits = ".1e" if 0 < abs(value) < 0.0005 else ".3f"
            return format(value, digits) if value == value else "--"
        return " ".join(str(value).split()).translate(LATEX_ESCAPES)

    def side(values: Sequence[Any]) -> str:
        if len(values) and isinstance(values[0], Real):
            return "r"
        return r"p{0.25\linewidth}" if any(len(str(one)) > 30 for one in values) else "l"

    head, *body = (
        " & ".join(map(cell, row)) + r" \\"
        for row in [columns, *zip(*columns.values(), strict=True)]
    )
    sides = "".join(map(side, columns.values()))
    is_long = len(body) > ROWS_ON_A_PAGE
    kind = "longtable" if is_long else "tabular"
    engine = " and XeLaTeX or LuaLaTeX" * bool(BEYOND_PDFLATEX.search("".join([head, *body])))
    comment = f"% Needs \\usepackage{{booktabs{',longtable' * is_long}}}{engine}. {signature}"
    top = [rf"\begin{{{kind}}}{{{sides}}}", r"\toprule", head, r"\midrule" + r"\endhead" * is_long]
    return "\n".join([" ".join(comment.split()), *top, *body, r"\bottomrule", rf"\end{{{kind}}}"])
