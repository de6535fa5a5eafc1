"""Settings for a process that is termlab's own: a command, or a kernel that it starts."""

import gc
import sys


def speed_up(collect_after: int = 100_000) -> None:
    gc.set_threshold(collect_after)  # the many small lists of a long ranking hold no cycles
    # jsonschema, which Altair and Jupyter import, spends two seconds on this optional grammar.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


if __name__ == "__main__":  # as PYTHONSTARTUP, which a notebook's kernel runs
    speed_up()
