"""A project's folder: finding or making it, keeping uploads in it, and keeping clients apart."""

import logging
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

from termlab.corpus import language_code, list_files
from termlab.errors import TermlabError
from termlab.files import written_whole
from termlab.measures import get_measure
from termlab.projects.notebooks import copy_notebooks
from termlab.projects.parameters import PROJECT_FILE, is_project, merged
from termlab.projects.project import Project
from termlab.projects.stored import as_paths, resolved

log = logging.getLogger(__name__)

PROJECTS = Path("termlab-notebooks")
DEFAULT = "default"
UPLOADS = "uploads"


def open_project(
    corpus: Sequence[Path] = (), folder: Path | None = None, **choices: Any
) -> Project:
    """Return the project for `[CORPUS] [--folder PROJECT]`, with its file and notebooks in place.

    The choices are keys of the project's file, and are saved there unless they are None.
    """
    paths = resolved(corpus)
    if len(paths) == 1 and is_project(paths[0]) and not folder:
        paths, folder = [], paths[0]
    changes = _checked(merged(choices), paths)
    project = Project(folder=folder or _find_folder(paths))
    if paths:
        changes["corpus"] = _corpus_for(project, paths)
    if changes or not is_project(project.folder):
        project.save(**changes)
    copy_notebooks(project.folder)
    return Project(folder=project.folder)


def repointed(project: Project, path: Path) -> list[Path]:
    """Return the project's corpus with this path in place of all but the uploads.

    A project that holds anything of one client's is refused another's corpus.
    """
    if not project.follows_file:
        return [path]
    list_files([path])
    _check_outside(project.folder, path.resolve())
    own, uploads = _own_and_uploads(project)
    if (staying := [one for one in own if one.exists()]) != own:  # a part of it has moved
        return [*staying, path, *uploads]
    has_files = own and (uploads or project.memory or project.termbases or project.gold)
    if (project.has_review or has_files) and not _is_same_job(own or uploads, [path]):
        raise TermlabError(
            f"this project is for {project.name}; for another corpus, run: termlab lab {path}"
        )
    return [path, *uploads]


def keep_upload(project: Project, name: str, content: bytes) -> Path:
    """Write an uploaded file into the project, never over another, and return its path."""
    stem, dot, suffixes = PureWindowsPath(name).name.partition(".")
    for number in count(1):
        numbered = f"{stem}{f' ({number})' * (number > 1)}{dot}{suffixes}"
        path = Path(project.folder or "", UPLOADS, numbered).absolute()
        if not path.exists() or (path.is_file() and path.read_bytes() == content):
            break
    with written_whole(path) as draft:
        draft.write_bytes(content)
    return path


def _checked(choices: dict[str, Any], corpus: list[Path]) -> dict[str, Any]:
    """Find what slips can be found without reading the corpus."""
    settings = choices.get("settings", {})
    files = [choices.get(key) for key in ("gold", "memory", "termbases")] + [settings.get("known")]
    for paths in [corpus, *map(as_paths, files)]:
        list_files(paths)
    if "measure" in settings:
        get_measure(settings["measure"])
    codes = {key: language_code(choices[key]) for key in ("lang", "target") if key in choices}
    return {key: value for key, value in choices.items() if value} | codes


def _find_folder(corpus: list[Path]) -> Path:
    """Return the folder of the project that has this corpus, or else a free one."""
    if not corpus:
        return Path() if is_project(Path()) else PROJECTS / DEFAULT
    projects = dict(_projects_here())
    for folder, own in projects.items():
        if set(own) == set(corpus):
            return folder
    for folder, own in projects.items():
        if [path.name for path in own if not path.exists()] == [path.name for path in corpus]:
            log.warning("this is a new project; if %s moved here, add --folder %s", own[0], folder)
    name = re.sub(r"[^\w.]+", "-", "-".join(corpus[0].parts[-3:]))[-60:].strip("-.") or "project"
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(PROJECTS / one for one in names if not (PROJECTS / one).exists())


def _projects_here() -> Iterator[tuple[Path, list[Path]]]:
    """Yield each project that the working directory is or holds, and its corpus without uploads."""
    for folder in filter(is_project, [Path(), *sorted(PROJECTS.glob("*"))]):
        try:
            yield folder, _own_and_uploads(Project(folder=folder))[0]
        except TermlabError as error:
            log.warning("passed over a project: %s", error)


def _own_and_uploads(project: Project) -> tuple[list[Path], list[Path]]:
    """Split a project's corpus into the paths that were given, and the files that were uploaded."""
    corpus = resolved(project.parameters.get("corpus"))
    uploads = [path for path in corpus if path.is_relative_to(project.folder / UPLOADS)]
    return [path for path in corpus if path not in uploads], uploads


def _corpus_for(project: Project, given: list[Path]) -> list[Path]:
    """Return what the project's corpus is to be. It may move, grow or shrink, but no more."""
    for path in given:
        _check_outside(project.folder, path)
    own, uploads = _own_and_uploads(project)
    if not _is_same_job(own or uploads, given):
        raise TermlabError(
            f"{project.folder} is the project of {project.corpus[0]}; give another corpus another "
            f"--folder, or, if it is the same job, change the corpus in its {PROJECT_FILE}"
        )
    return list(dict.fromkeys(given + uploads))


def _is_same_job(old: list[Path], new: list[Path]) -> bool:
    """Tell whether a corpus has only moved, grown or shrunk."""
    staying, now = {path for path in old if path.exists()}, set(resolved(new))
    return staying <= now or bool(now and now <= staying)


def _check_outside(folder: Path, corpus: Path) -> None:
    if folder.is_relative_to(corpus) and PROJECTS.name not in folder.relative_to(corpus).parts:
        raise TermlabError(f"the project would be read as a part of {corpus}; put it outside")
