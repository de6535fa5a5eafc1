"""A project is one folder: a parameter file, the review, uploads and the notebooks."""

from termlab.projects.folders import open_project
from termlab.projects.parameters import PROJECT_FILE, is_project
from termlab.projects.project import Project

__all__ = ["PROJECT_FILE", "Project", "is_project", "open_project"]
