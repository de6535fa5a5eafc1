"""Parameter files: that of a project, and those of reports."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from string import Template
from typing import Any

import yaml

from termlab.corpus import decode
from termlab.errors import TermlabError, choose
from termlab.files import written_whole

Parameters = dict[str, Any]

PROJECT_FILE = "project.yaml"
FORMAT = 1
HEADER = "# A termlab project. You may edit this file; comments go when a widget saves a choice.\n"
KINDS: dict[str, tuple[type, ...]] = {
    "title": (str,),
    "corpus": (str, list),
    "lang": (str,),
    "gold": (str, list),
    "reference": (str, list, dict),
    "fields": (list,),
    "balance": (bool,),
    "settings": (dict,),
    "memory": (str, list),
    "target": (str,),
    "termbases": (str, list),
    "lists": (str, list, dict),
    "list_options": (dict,),
    "systems": (dict,),
    "protocol": (dict,),
    "pages": (list,),
}
KIND_NAMES = {str: "text", list: "a list", dict: "a mapping", bool: "true or false"}
OPTIONS = {
    "list_options": ("column", "header", "numbers"),
    "protocol": ("match", "combine", "recall_base", "names", "length", "top"),
}
PATH_KEYS = {"corpus", "gold", "reference", "memory", "termbases", "lists", "known", "model"}


def is_project(folder: Path) -> bool:
    """Tell a project from a corpus, which may hold another program's project.yaml."""
    path = folder / PROJECT_FILE
    return path.is_file() and bool(re.search(r"^format:", decode(path.read_bytes()), re.MULTILINE))


def read_yaml(path: Path) -> Parameters:
    """Return the keys of a parameter file as they stand, but for its format."""
    try:
        keys = yaml.safe_load(decode(path.read_bytes()))
    except OSError as error:
        raise TermlabError(f"cannot read {path}: {error.strerror}") from error
    except yaml.YAMLError as error:
        raise TermlabError(f"{path} is not YAML: {' '.join(str(error).split())}") from error
    if not isinstance(keys, dict):
        raise TermlabError(f"{path} must be a mapping, as in `corpus: texts`")
    if (found := keys.pop("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        raise TermlabError(f"{path} has format {found!r}, not {FORMAT}; upgrade termlab")
    return keys


def checked(keys: Parameters, path: Path) -> Parameters:
    """Return the keys of this file with whole paths, or fail on one of the wrong kind."""
    keys = merged(keys)
    for key, value in keys.items():
        if not isinstance(value, kinds := choose(KINDS, key, "key")):
            wanted = " or ".join(KIND_NAMES[kind] for kind in kinds)
            raise TermlabError(f"{key} in {path} must be {wanted}, not {value!r}")
    for key, known in OPTIONS.items():
        for option in keys.get(key, ()):
            choose(dict.fromkeys(known), option, f"{key} key")
    if not all(isinstance(one, dict) for one in keys.get("systems", {}).values()):
        raise TermlabError(f"each system in {path} must be a mapping, as in {{measure: mdp}}")
    return _map_paths(keys, lambda text: str(path.parent / _expanded(text)))


def merged(*layers: Parameters) -> Parameters:
    """Let each layer replace the keys of those before it, but add to `settings` and `protocol`.

    >>> merged({"lang": "de", "settings": {"top": 9}}, {"lang": None, "settings": {"names": True}})
    {'settings': {'top': 9, 'names': True}}
    """
    found: Parameters = {}
    for layer in layers:
        for key, value in layer.items():
            adds = key in ("settings", "protocol") and isinstance(value, dict)
            found[key] = found.get(key, {}) | value if adds else value
    return {key: value for key, value in found.items() if value is not None}


def changed(keys: Parameters, changes: Parameters) -> Parameters:
    """Merge changes into the keys. An empty value removes its key, and None removes a setting."""
    found, asked = merged(keys, changes), changes.get("settings") or {}
    settings = found.get("settings", {}).items()
    found["settings"] = {
        name: one for name, one in settings if one is not None or name not in asked
    }
    return {key: value for key, value in found.items() if value}


def read_project(folder: Path) -> Parameters:
    """Return the parameters of the project in this folder; none if it has no file yet."""
    path = folder / PROJECT_FILE
    return checked(read_yaml(path), path) if path.exists() else {}


def write_project(folder: Path, changes: Parameters) -> None:
    """Change some keys of a project's file, as `changed` does."""

    def as_text(given: Any) -> str:
        path = Path(given).expanduser().resolve()
        near = path.relative_to(folder) if path.is_relative_to(folder) else path
        text = near.as_posix().replace("$", "$$")
        return f"./{text}" if text.startswith("~") else text

    folder, path = folder.resolve(), folder / PROJECT_FILE
    keys = changed(read_yaml(path) if path.exists() else {}, _map_paths(changes, as_text))
    text = yaml.safe_dump({"format": FORMAT} | keys, allow_unicode=True, sort_keys=False)
    with written_whole(path) as draft:
        draft.write_text(HEADER + text, "utf-8")


def _map_paths(value: Any, convert: Callable[[str], str], is_path: bool = False) -> Any:
    if isinstance(value, dict):
        return {
            str(key): _map_paths(one, convert, is_path or key in PATH_KEYS)
            for key, one in value.items()
        }
    if isinstance(value, list | tuple):
        return [_map_paths(one, convert, is_path) for one in value]
    return convert(str(value)) if is_path and value is not None else value


def _expanded(text: str) -> Path:
    template = Template(text)
    for name in template.get_identifiers():
        if name not in os.environ:
            raise TermlabError(f"set {name} for {text}, or write $$ for a dollar sign")
    whole = template.safe_substitute(os.environ)
    return Path(whole).expanduser() if whole.startswith("~") else Path(whole)
