"""Reports: the notebooks, run on a project and written as HTML."""

from termlab.reports.batch import read_batch
from termlab.reports.building import Report, write_reports
from termlab.reports.summary import by_length, findings, overlap, scores, side_by_side
from termlab.reports.term_page import term_list

__all__ = [
    "Report",
    "by_length",
    "findings",
    "overlap",
    "read_batch",
    "scores",
    "side_by_side",
    "term_list",
    "write_reports",
]
