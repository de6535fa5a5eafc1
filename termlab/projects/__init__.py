"""A project is one folder: a parameter file, the review, uploads and the notebooks."""

from termlab.projects.folders import keep_upload, open_project, repointed
from termlab.projects.parameters import PROJECT_FILE, is_project
from termlab.projects.project import Project, as_project
from termlab.projects.stored import REVIEW_FILE, as_paths

__all__ = [
    "PROJECT_FILE",
    "REVIEW_FILE",
    "Project",
    "as_paths",
    "as_project",
    "is_project",
    "keep_upload",
    "open_project",
    "repointed",
]
