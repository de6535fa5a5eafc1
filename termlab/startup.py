"""Settings for a process that is termlab's own: a command, or a report's kernel."""

import gc
import sys


def speed_up() -> None:
    gc.set_threshold(100_000)  # the many small lists of a long ranking hold no cycles
    # jsonschema, which Altair and Jupyter import, spends two seconds on this optional grammar.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
