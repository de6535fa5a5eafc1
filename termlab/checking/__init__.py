"""Checking documents and translations: against a termbase, or against themselves."""

from termlab.checking.checker import check
from termlab.checking.findings import Finding, Findings

__all__ = ["Finding", "Findings", "check"]
