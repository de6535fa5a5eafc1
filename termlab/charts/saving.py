"""Charts as files for a paper."""

import json
from pathlib import Path

from termlab.charts.style import INK, Chart
from termlab.errors import choose
from termlab.files import PathLike, written_whole

PNG_SCALE = 3  # about 300 dots per inch at the width of a page


def save(chart: Chart, path: PathLike) -> None:
    """Write a chart as .svg, .png or .pdf, in black on white whatever the page's theme."""
    import vl_convert

    converters = {
        ".svg": lambda spec: vl_convert.vegalite_to_svg(spec).encode(),
        ".png": lambda spec: vl_convert.vegalite_to_png(spec, scale=PNG_SCALE),
        ".pdf": vl_convert.vegalite_to_pdf,
    }
    convert = choose(converters, Path(path).suffix.lower(), "chart format")
    spec = chart.to_dict()
    data = spec.pop("datasets", {})
    spec = json.loads(json.dumps(spec).replace(f'"{INK}"', '"black"'))
    spec |= {"datasets": data, "background": "white"}
    spec.setdefault("config", {})["font"] = "Liberation Sans, Arial, sans-serif"
    with written_whole(path) as draft:
        draft.write_bytes(convert(spec))
