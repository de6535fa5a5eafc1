"""A notebook that has run, as one HTML file that needs nothing else."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from html import unescape
from importlib.metadata import distribution, version
from io import StringIO
from pathlib import Path
from subprocess import check_output
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from termlab.arrays import Array
from termlab.cache import remember_one
from termlab.display import download_link, script_json
from termlab.projects.notebooks import Notebook, tags
from termlab.reports.output import INDEX, checksum
from termlab.termbase import write_table
from termlab.version import __version__

HERE = Path(__file__).parent
BUNDLE = "import sys, vl_convert; sys.stdout.buffer.write(vl_convert.javascript_bundle().encode())"
TABLE = re.compile(r"<table.*?</table>", re.DOTALL)
FIGURE = re.compile(r'(?<=<td class="tl-figure">)[^<]*')
SIGNATURE = re.compile(r"(?<=>)termlab:[^<]*")


class Link(NamedTuple):
    address: str
    label: str
    summary: str = ""


def describe(address: str, notebook: Notebook) -> Link:
    """Link to a notebook's page, by its first heading and the paragraph below it."""
    first = next((cell.source for cell in notebook.cells if cell.cell_type == "markdown"), "")
    heading, _, rest = first.partition("\n")
    return Link(address, heading.lstrip("# ") or address, rest.strip().partition("\n\n")[0])


def prepare(notebooks: Iterable[Notebook]) -> None:
    """Load what these notebooks' pages will need, as it takes seconds."""
    if any("charts." in cell.source for notebook in notebooks for cell in notebook.cells):
        _vega()
    _exporter().template  # noqa: B018


def render(
    notebook: Notebook,
    title: str,
    links: Sequence[Link],
    here: str,
    downloads: Mapping[str, bytes],
    show_code: bool = False,
) -> bytes:
    """Return the page that stands at the address `here` among the links."""
    notebook.cells = [one for one in notebook.cells if "injected-parameters" not in tags(one)]
    page: dict[str, Any] = {"title": title, "links": links, "here": here, "version": __version__}
    page["show_code"] = show_code and here != INDEX
    page["css"] = (HERE / "page.css").read_text("utf-8")
    page["downloads"] = {name: checksum(data) for name, data in downloads.items()}
    html, _ = _exporter().from_notebook_node(notebook, {"page": page})
    added = scripts(html, is_lean=here == INDEX)
    return html.replace("</head>", f"{added}</head>", 1).encode("utf-8", "backslashreplace")


def scripts(html: str, *, is_lean: bool = False) -> str:
    """Return the scripts that this HTML needs. A lean page's tables neither search nor sort."""
    head = f"<script>{_vega()}</script>" if 'class="tl-chart"' in html else ""
    if "data-page-length" in html and not is_lean:
        bundle = Path(str(distribution("itables").locate_file("itables/html/dt_bundle.js")))
        head += f"<style>{bundle.with_suffix('.css').read_text('utf-8')}</style>"
        source = script_json(bundle.read_text("utf-8"))
        head += f'<script type="text/plain" id="datatables">{source}</script>'
    needs = {"charts.js": 'class="tl-chart"', "tables.js": "<table", "terms.js": 'id="terms"'}
    sources = ((HERE / name).read_text("utf-8") for name, sign in needs.items() if sign in html)
    return head + "".join(f'<script type="module">{source}</script>' for source in sources)


def table_files(table: pd.DataFrame, stem: str, signature: str) -> dict[str, bytes]:
    """Return a table's CSV file and its LaTeX file, by their names."""
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{stem}.{suffix}") for suffix in ("csv", "tex")]
        for path in paths:
            write_table(table, path, signature=signature)
        return {path.name: path.read_bytes() for path in paths}


def take_messages(notebook: Notebook) -> list[str]:
    """Take the warnings and progress bars out of a notebook, and return the warnings."""
    messages = []
    for cell in notebook.cells:
        for output in list(cell.get("outputs", [])):
            if output.get("name") == "stderr":
                messages += output.text.splitlines()
                cell.outputs.remove(output)
            elif any("jupyter.widget" in kind for kind in output.get("data", {})):
                cell.outputs.remove(output)
    return messages


def _with_table_links(html: str) -> str:
    """Put links under each table that save all its rows, as they are shown."""

    def add_links(table: re.Match[str]) -> str:
        if "<td" not in table[0]:
            return table[0]
        plain = StringIO(FIGURE.sub(lambda figure: figure[0].replace(",", ""), table[0]))
        frame = pd.read_html(plain, thousands=None, keep_default_na=False, na_values=[""])[0]
        names = (" ".join(one) if isinstance(one, tuple) else str(one) for one in frame.columns)
        frame.columns = pd.Index([re.sub(r"Unnamed: \w+", "", name).strip() for name in names])
        signature = SIGNATURE.search(html, table.end())
        files = table_files(frame, "table", unescape(signature[0]) if signature else "")
        links = map(download_link, ["CSV", "LaTeX"], files, files.values())
        return f'{table[0]}<p class="save">Save as {" ".join(links)}</p>'

    return TABLE.sub(add_links, html)


@dataclass
class _Bundle:
    code: Array


@cache
def _vega() -> str:
    """Return Vega as one script. Bundling it takes over a second, so it is kept in the cache."""

    def bundle() -> _Bundle:  # in a process of its own, since vl-convert would stop all threads
        return _Bundle(np.frombuffer(check_output([sys.executable, "-Pc", BUNDLE]), np.uint8))

    return remember_one(_Bundle, [version("vl-convert-python")], bundle).code.tobytes().decode()


@cache
def _exporter() -> Any:
    """Return nbconvert's plain exporter. Its HTMLExporter would parse each whole page again."""
    from nbconvert import TemplateExporter
    from nbconvert.filters import DataTypeFilter, Highlight2HTML

    kinds = ["text/html", "text/markdown", "image/svg+xml", "image/png", "text/plain"]
    filters = {
        "prose": _prose,
        "with_table_links": _with_table_links,
        "highlight_code": Highlight2HTML("python"),
        "filter_data_type": DataTypeFilter(display_data_priority=kinds),
    }
    return TemplateExporter(
        template_name="base",
        template_file=str(HERE / "page.html.j2"),
        raw_mimetypes=["text/html"],
        filters=filters,
    )


def _prose(markdown: str) -> str:
    """Convert Markdown, with its formulas as MathML, which browsers draw by themselves."""
    from latex2mathml.converter import convert
    from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

    class Renderer(IPythonRenderer):
        def block_math(self, body: str) -> str:
            return convert(body, display="block")

        def inline_math(self, body: str) -> str:
            return convert(body)

    return MarkdownWithMath(Renderer(escape=False, exclude_anchor_links=True)).render(markdown)
