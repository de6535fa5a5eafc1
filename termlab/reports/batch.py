"""A parameter file: the settings of one report, or of a batch of them."""

import os
import re
from pathlib import Path
from string import Template
from typing import Any

from termlab.corpus import read_text
from termlab.errors import TermlabError, choose
from termlab.reports.report import Report

PATHS = (str, list, dict)
KINDS: dict[str, tuple[type, ...]] = {
    "title": (str,),
    "corpus": (str, list),
    "lang": (str,),
    "target": (str,),
    "gold": (str, list),
    "reference": PATHS,
    "lists": PATHS,
    "settings": (dict,),
    "systems": (dict,),
    "protocol": (dict,),
    "pages": (list,),
}
KIND_NAMES: dict[type, str] = {str: "text", list: "a list", dict: "a mapping"}
PATH_KEYS = {"corpus", "gold", "reference", "lists", "known", "model"}


def read_batch(path: Path, overrides: dict[str, Any]) -> tuple[str, list[Report]]:
    """Return the file's title and reports.

    Each entry under `reports` adds to the keys above it, and the overrides come last.
    """
    import yaml

    try:
        shared = yaml.safe_load(read_text(path))
    except yaml.YAMLError as error:
        raise TermlabError(f"{path} is not YAML: {' '.join(str(error).split())}") from error
    if not isinstance(shared, dict) or not isinstance(shared.get("reports", {}), dict):
        raise TermlabError(f"{path} must be a mapping, as must its reports; see docs/workbench.md")
    entries = shared.pop("reports", None)
    title = str(shared.pop("title", "")) if entries else ""
    reports = []
    for name, own in ({str(k): v for k, v in entries.items()} if entries else {"": {}}).items():
        if entries and not (re.fullmatch(r"\w[\w.-]*", name) and isinstance(own, dict)):
            raise TermlabError(
                f"a report needs a plain folder name and a mapping; {name!r} has not"
            )
        keys = _merged(*(_checked(one, path) for one in (shared, own)), overrides)
        if not keys.get("corpus"):
            raise TermlabError(f"{path} names no corpus{f' for {name}' * bool(name)}; add corpus:")
        own_title, pages = keys.pop("title", ""), keys.pop("pages", ())
        reports.append(Report(keys, own_title, name, pages))
    return title or path.stem, reports


def _checked(keys: dict[str, Any], path: Path) -> dict[str, Any]:
    for key, value in keys.items():
        kinds = choose(KINDS, key, "key")
        if not isinstance(value, kinds):
            wanted = " or ".join(KIND_NAMES[kind] for kind in kinds)
            raise TermlabError(f"{key} in {path} must be {wanted}, not {value!r}")
    if not all(isinstance(one, dict) for one in keys.get("systems", {}).values()):
        raise TermlabError(f"each system in {path} must be a mapping, as in {{measure: mdp}}")
    return _with_paths(keys, path.parent)


def _with_paths(value: Any, folder: Path, is_path: bool = False) -> Any:
    """Expand the variables in paths, and start them at the parameter file's folder."""
    if isinstance(value, dict):
        return {
            str(key): _with_paths(one, folder, is_path or key in PATH_KEYS)
            for key, one in value.items()
        }
    if isinstance(value, list):
        return [_with_paths(one, folder, is_path) for one in value]
    if not is_path:
        return value
    template = Template(str(value))
    for name in template.get_identifiers():
        if name not in os.environ:
            raise TermlabError(f"set {name} for {value}, or write $$ for a dollar sign")
    return str(folder / Path(template.safe_substitute(os.environ)).expanduser())


def _merged(*layers: dict[str, Any]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            merged[key] = merged.get(key, {}) | value if key in ("settings", "protocol") else value
    return merged
