"""A chart in a notebook, on a report's page, and as a file.

Altair's default fetches Vega from the web, so importing this module replaces it.
"""

import json
import re
from pathlib import Path
from typing import Any

import altair as alt

from termlab.charts.style import INK, Chart
from termlab.display import download_link, is_static, script_json
from termlab.errors import choose
from termlab.files import PathLike, written_whole

Spec = dict[str, Any]

# The newest version that JupyterLab draws by itself. termlab's charts keep within it.
MIME_TYPE = "application/vnd.vegalite.v5+json"
SCHEMA = "https://vega.github.io/schema/vega-lite/v5.json"
PNG_SCALE = 3  # about 300 dots per inch at the width of a page
OPACITY = re.compile(r'(<path(?![^>]*-opacity=)[^>]*) (opacity="[\d.]+")')
"""That of a shape. In a PDF it would take a layer for each, and twenty times the space."""
EMBED_OPTIONS = {
    "renderer": "svg",
    "scaleFactor": {"png": PNG_SCALE},
    "actions": {"export": True, "source": False, "compiled": False, "editor": False},
}


def save(chart: Chart, path: PathLike) -> None:
    """Write a chart as .svg, .png or .pdf, in black on white whatever the page's theme."""
    data = convert(chart.to_dict(), Path(path).suffix.lower())
    about = getattr(chart, "usermeta", None)
    signature = about.get("signature") if isinstance(about, dict) else None
    with written_whole(path, getattr(signature, "files", ())) as draft:
        draft.write_bytes(data)


def convert(spec: Spec, suffix: str) -> bytes:
    """Return a chart's file of this kind."""
    import vl_convert

    converters = {
        ".svg": str.encode,
        ".png": lambda svg: vl_convert.svg_to_png(svg, scale=PNG_SCALE),
        ".pdf": lambda svg: vl_convert.svg_to_pdf(OPACITY.sub(r"\1 fill-\2 stroke-\2", svg)),
    }
    from_svg = choose(converters, suffix, "chart format")
    if "layer" in spec:
        spec = spec | {"layer": [one for one in spec["layer"] if not _is_invisible(one)]}
    looks = {name: part for name, part in spec.items() if name != "datasets"}
    spec = spec | json.loads(json.dumps(looks).replace(f'"{INK}"', '"black"'))
    spec["config"] = spec.get("config", {}) | {"font": "Liberation Sans, Arial, sans-serif"}
    return from_svg(vl_convert.vegalite_to_svg(spec | {"background": "white"}))


def _is_invisible(layer: Spec) -> bool:
    """Tell a layer that is only there for its tooltips."""
    return isinstance(mark := layer.get("mark"), dict) and mark.get("opacity") == 0


def render(spec: Spec, **_: Any) -> Any:
    text = {"text/plain": "<Chart>"}
    if not is_static():
        spec = spec | {"$schema": SCHEMA}
        return text | {MIME_TYPE: spec}, {MIME_TYPE: {"embed_options": EMBED_OPTIONS}}
    # reports/charts.js draws it, and makes the SVG and the PNG. A browser cannot make a PDF.
    pdf = download_link("PDF", "chart.pdf", convert(spec, ".pdf"))
    return text | {
        "text/html": f'<figure><script type="application/json">{script_json(spec)}</script>'
        '<div class="tl-chart"></div><p class="save">Save as <a href="#" data-kind="svg">SVG</a> '
        f'<a href="#" data-kind="png">PNG</a> {pdf}</p></figure>'
    }


alt.renderers.register("termlab", render)
if alt.renderers.active == "default":
    alt.renderers.enable("termlab")
