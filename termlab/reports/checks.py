"""Finding bad input before a kernel starts."""

import logging
from pathlib import Path
from typing import Any

from termlab.corpus import list_files, read_segments
from termlab.errors import TermlabError, choose
from termlab.ranking import Settings
from termlab.references import name_sources
from termlab.reports.project import Project
from termlab.termbase import read_terms

OF_EVALUATE = ("match", "combine", "recall_base", "names", "length", "top")


def check_parameters(parameters: dict[str, Any], folder: Path) -> Project:
    """Read the input and check the settings of a report for this folder."""
    project = Project(**{name: one for name, one in parameters.items() if name != "target"})
    references = name_sources(project.reference).values() if project.reference else []
    for path in map(Path, [*project.corpus, *references]):
        list_files(path)
        if folder.resolve().is_relative_to(path.resolve()):
            raise TermlabError(
                f"the next run would read the report as a part of {path}; "
                "choose a folder outside it with -o"
            )
    logging.disable(logging.WARNING)  # the kernel will say the same
    try:
        _check_input(project, parameters.get("target"))
    finally:
        logging.disable(logging.NOTSET)
    return project


def _check_input(project: Project, target: str | None) -> None:
    lang = project.text.lang
    _check_settings(project.settings, project)
    voters = dict(project.lists)
    for name, settings in (project.systems or {}).items():
        for voter in settings.get("vote", ()):
            choose(voters, voter, "system to vote")
        if "vote" not in settings:
            _check_settings(settings, project)
        voters[name] = settings
    for path in project.lists.values():
        read_terms(path, lang=lang)
    for option in project.protocol:
        choose(dict.fromkeys(OF_EVALUATE), option, "protocol key")
    if project.gold:
        project.evaluate(["term"])
    if target:
        read_segments(project.corpus, lang, target)


def _check_settings(settings: dict[str, Any], project: Project) -> None:
    keywords = project.keywords(**settings)
    Settings.of(project.text.lang, **keywords).other_fields()
