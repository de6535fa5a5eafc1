"""How a chart reaches the page: through JupyterLab's own Vega, or a report's inlined copy.

Altair's default fetches Vega from the web, so importing this module replaces it.
"""

import json
import os
from typing import Any
from uuid import uuid4

import altair as alt

# The newest version that JupyterLab draws by itself. termlab's charts keep within it.
MIME_TYPE = "application/vnd.vegalite.v5+json"
SCHEMA = "https://vega.github.io/schema/vega-lite/v5.json"
EMBED_OPTIONS = {"renderer": "svg", "actions": False}


def is_static() -> bool:
    """Tell whether the output is for a report, where there is no kernel."""
    return os.environ.get("TERMLAB_STATIC", "0") not in ("", "0")


def vega_script() -> str:
    """Return the script element that a page needs once, ahead of its static charts."""
    import vl_convert

    return f"<script>{vl_convert.javascript_bundle()}</script>"  # type: ignore[call-arg]


def script_json(data: Any) -> str:
    r"""Write JSON that cannot end the script element that holds it.

    >>> print(script_json("</script>"))
    "\u003c/script>"
    """
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return text.replace("<", r"\u003c")


def render(spec: dict[str, Any], **_: Any) -> Any:
    text = {"text/plain": "<Chart>"}
    if not is_static():
        spec = spec | {"$schema": SCHEMA}
        return text | {MIME_TYPE: spec}, {MIME_TYPE: {"embed_options": EMBED_OPTIONS}}
    host = f"tl-{uuid4().hex}"
    return text | {
        "text/html": f'<div id="{host}" class="tl-chart tex2jax_ignore mathjax_ignore"></div>'
        f'<script type="module">vegaEmbed("#{host}", {script_json(spec)}, '
        f"{script_json(EMBED_OPTIONS)});</script>"
    }


alt.renderers.register("termlab", render)
if alt.renderers.active == "default":
    alt.renderers.enable("termlab")
