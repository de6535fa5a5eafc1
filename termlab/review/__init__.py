"""Accepting and rejecting terms, with a ranking that learns from it."""

from termlab.review.review import Review

__all__ = ["Review"]
