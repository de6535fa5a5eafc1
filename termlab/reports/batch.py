"""A parameter file: the settings of one report, or of a batch of them."""

import re
from pathlib import Path
from typing import Any

from termlab.errors import TermlabError
from termlab.projects.parameters import PROJECT_FILE, checked, merged, read_yaml
from termlab.reports.plans import Report


def read_batch(path: Path, overrides: dict[str, Any]) -> tuple[str, list[Report]]:
    """Return the file's title and reports.

    Each entry under `reports` adds to the keys above it, and the overrides come last.
    """
    shared = read_yaml(path)
    if not isinstance(shared.get("reports", {}), dict):
        raise TermlabError(f"the reports in {path} must be a mapping from names to parameters")
    entries = shared.pop("reports", None)
    title = str(shared.pop("title", "")) if entries else ""
    reports, project = [], path.parent if path.name == PROJECT_FILE else None
    for name, own in ({str(k): v for k, v in entries.items()} if entries else {"": {}}).items():
        if entries and not (re.fullmatch(r"\w[\w.-]*", name) and isinstance(own, dict)):
            raise TermlabError(
                f"a report needs a plain folder name and a mapping; {name!r} has not"
            )
        keys = merged(*(checked(one, path) for one in (shared, own)), overrides)
        if not keys.get("corpus") and not project:
            raise TermlabError(f"{path} names no corpus{f' for {name}' * bool(name)}; add corpus:")
        own_title, pages = keys.pop("title", ""), keys.pop("pages", ())
        reports.append(Report(keys, own_title, name, pages, project))
    return title or path.stem, reports
