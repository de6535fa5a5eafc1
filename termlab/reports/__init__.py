"""What the notebooks work on, their copies for the workbench, and the reports made from them."""

from termlab.reports.batch import read_batch
from termlab.reports.notebooks import copy_notebooks
from termlab.reports.project import Project
from termlab.reports.report import Report, write_reports
from termlab.reports.summary import by_length, findings, overlap, scores, side_by_side

__all__ = [
    "Project",
    "Report",
    "by_length",
    "copy_notebooks",
    "findings",
    "overlap",
    "read_batch",
    "scores",
    "side_by_side",
    "write_reports",
]
