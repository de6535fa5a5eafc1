"""The segments of a translation memory behind each of a term's translations."""

import re
from collections.abc import Sequence
from itertools import islice

import ipywidgets as w
import numpy as np

from termlab.alignment import Alignment
from termlab.alignment.translations import Usage
from termlab.display import escape
from termlab.widgets.controls import Panel, row, text_box
from termlab.widgets.fragments import note

MOST_SEGMENTS = 200  # for each translation
REPORT_SEGMENTS = 3
REPORT_TERMS = 300


class TranslationExplorer(Panel):
    """Lists the terms that are translated in several ways, and opens the segments of any term."""

    def __init__(self, pairs: Alignment) -> None:
        super().__init__()
        self.pairs = pairs
        self._mixed = pairs.inconsistencies()
        options = [(_summary(term, usages), term) for term, usages in self._mixed.items()]
        self.terms = w.Select(options=options, rows=min(max(len(options), 2), 6))
        self.terms.layout = {"width": "auto", "display": None if options else "none"}
        self.other = text_box("Any other term", placeholder="in any inflection, then Enter")
        self.segments = w.HTML(layout={"max_height": "340px", "overflow": "auto"})
        self.on(self.terms, do=lambda: self.open_term(self.terms.value))
        self.on(self.other, do=lambda: self.open_term(self.other.value))
        self._count = note(f"Terms with several translations: {len(options):,}")
        self.show(w.HTML(self._count), self.terms, row(self.other), self.status, self.segments)
        self.open_term(self.terms.value or "")

    def open_term(self, term: str) -> None:
        if term.strip():
            html = self._html(term, self.pairs.usages(term), MOST_SEGMENTS)
            self.segments.value = html or note(f"The memory has no translation of “{term}”.")

    def static(self) -> str:
        return self._count + "".join(
            f"<details><summary>{escape(_summary(term, usages))}</summary>"
            f"{self._html(term, usages, REPORT_SEGMENTS)}</details>"
            for term, usages in islice(self._mixed.items(), REPORT_TERMS)
        )

    def _html(self, term: str, usages: list[Usage], limit: int) -> str:
        forms = self.pairs.counts.spellings(np.array([self.pairs.row(term)]))[0]
        return segments_html(usages, forms, limit)


def segments_html(usages: list[Usage], forms: Sequence[str], limit: int) -> str:
    """Return up to `limit` segment pairs for each translation of a term with these forms."""
    parts = []
    for usage in usages:
        count = f"{len(usage.segments):,}×" + f", {limit} shown" * (len(usage.segments) > limit)
        parts.append(f'<p class="tl-usage"><b>{escape(usage.translation)}</b> · {count}</p>')
        parts += [
            f'<div class="tl-pair"><p>{marked(one.source, forms)}</p>'
            f"<p>{marked(one.target, usage.forms)} "
            f'<span class="tl-note">{escape(one.origin)}</span></p></div>'
            for one in usage.segments[:limit]
        ]
    return "".join(parts)


def marked(text: str, forms: Sequence[str]) -> str:
    """Return the text as HTML with these spellings marked, all but short ones in compounds too.

    >>> marked("Rotorblatt & ID, not idea", ["rotor", "ID"])
    '<mark>Rotor</mark>blatt &amp; <mark>ID</mark>, not idea'
    """
    spellings = (
        re.escape(form) if len(form) > 2 else rf"(?<![a-z]){re.escape(form)}(?![a-z])"
        for form in sorted(filter(None, forms), key=len, reverse=True)
    )
    parts = map(escape, re.split(f"({'|'.join(spellings) or '(?!)'})", text, flags=re.IGNORECASE))
    return "".join(f"<mark>{part}</mark>" if at % 2 else part for at, part in enumerate(parts))


def _summary(term: str, usages: list[Usage]) -> str:
    return f"{term} → " + ", ".join(f"{one.translation} ({len(one.segments):,})" for one in usages)
