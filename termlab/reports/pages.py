"""A notebook that has run, as one HTML file that needs nothing else."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from termlab.projects.notebooks import Notebook
from termlab.version import __version__

HERE = Path(__file__).parent
MARK = '<meta content="termlab'
"""The start of the element by which termlab knows its own pages."""


class Link(NamedTuple):
    address: str
    label: str
    summary: str = ""


def describe(name: str, notebook: Notebook) -> Link:
    """Link to a notebook's page, by its first heading and the paragraph below it."""
    first = next((cell.source for cell in notebook.cells if cell.cell_type == "markdown"), "")
    heading, _, rest = first.partition("\n")
    return Link(f"{name}.html", heading.lstrip("# ") or name, rest.strip().partition("\n\n")[0])


def render(
    notebook: Notebook, title: str, links: Sequence[Link], here: str, *, show_code: bool
) -> str:
    """Write the page that stands at the address `here` among the links."""
    from termlab.charts import vega_script
    from termlab.widgets import table_script

    page: dict[str, Any] = {"title": title, "links": links, "here": here, "version": __version__}
    page["show_code"] = show_code
    page["css"] = (HERE / "page.css").read_text("utf-8")
    html, _ = _exporter().from_notebook_node(notebook, {"page": page})
    script = vega_script() if "vegaEmbed(" in html else ""
    script += table_script() if "data-page-length" in html else ""
    return html.replace("</head>", f"{script}</head>", 1)


def is_own_page(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return MARK.encode() in file.read(300)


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


@cache
def _exporter() -> Any:
    from nbconvert import HTMLExporter

    return HTMLExporter(
        template_name="base",
        template_file=str(HERE / "page.html.j2"),
        filters={"prose": _prose},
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
