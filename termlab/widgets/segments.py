"""The segments of a translation memory behind each of a term's translations."""

import re
from collections.abc import Sequence

import ipywidgets as w
import pandas as pd

from termlab.alignment import Alignment
from termlab.display import escape
from termlab.termbase import Entry
from termlab.widgets.controls import Panel, row, text_box

MOST_SEGMENTS = 200  # for each translation
REPORT_SEGMENTS = 3
REPORT_TERMS = 300
PAIR = "display: grid; grid-template-columns: 1fr 1fr; gap: 12px; padding: 3px 0"


class TranslationExplorer(Panel):
    """Lists the terms that are translated in several ways, and opens the segments of any term."""

    def __init__(self, pairs: Alignment) -> None:
        super().__init__()
        self.pairs = pairs
        entries = pairs.shortlist().entries()
        self._mixed = [entry for entry in entries if entry.inconsistent]
        options = [(_summary(entry), entry.term) for entry in self._mixed]
        self.terms = w.Select(options=options, rows=min(max(len(options), 2), 6))
        self.terms.layout = {"width": "auto", "display": None if options else "none"}
        self.other = text_box("Any other term", placeholder="in any inflection, then Enter")
        self.segments = w.HTML(layout={"max_height": "340px", "overflow": "auto"})
        self.on(self.terms, lambda: self.open_term(self.terms.value), "Finding the segments")
        self.on(self.other, lambda: self.open_term(self.other.value), "Finding the segments")
        self.show(w.HTML(self._count()), self.terms, row(self.other), self.status, self.segments)
        self.open_term(self.terms.value or "")

    def open_term(self, term: str) -> None:
        if term.strip():
            self.segments.value = self._html(self.pairs[term], MOST_SEGMENTS)

    def static(self) -> str:
        return self._count() + "".join(
            f"<details><summary>{escape(_summary(entry))}</summary>"
            f"{self._html(entry, REPORT_SEGMENTS)}</details>"
            for entry in self._mixed[:REPORT_TERMS]
        )

    def _count(self) -> str:
        return f'<p class="tl-note">Terms with several translations: {len(self._mixed):,}</p>'

    def _html(self, entry: Entry, limit: int) -> str:
        return segments_html(self.pairs.segments(entry.term), entry, limit)


def segments_html(concordance: pd.DataFrame, entry: Entry, limit: int) -> str:
    """Return up to `limit` segment pairs for each translation, under the commonest one first."""
    parts = []
    segments = concordance.drop_duplicates()
    for translation, count in segments["translation"].value_counts().items():
        shown = f", the first {limit}" * (count > limit)
        title = f"<b>{escape(translation or 'no clear translation')}</b> · {count:,}×{shown}"
        parts.append(f'<p style="margin-top: 8px; background: var(--wash)">{title}</p>')
        parts += [
            f'<div style="{PAIR}"><p>{marked(one.source, [entry.term, *entry.forms])}</p>'
            f'<p>{marked(one.target, [translation])} <span class="tl-note">'
            f"{escape(one.segment)}</span></p></div>"
            for one in segments[segments["translation"] == translation][:limit].itertuples()
        ]
    return "".join(parts)


def marked(text: str, forms: Sequence[str]) -> str:
    """Return the text as HTML, with a mark on each of these spellings.

    >>> marked("Rotors & a rotor", ["rotor", "rotors"])
    '<mark>Rotors</mark> &amp; a <mark>rotor</mark>'
    """
    spellings = map(re.escape, sorted(filter(None, forms), key=len, reverse=True))
    parts = map(escape, re.split(f"({'|'.join(spellings) or '(?!)'})", text, flags=re.IGNORECASE))
    return "".join(f"<mark>{part}</mark>" if at % 2 else part for at, part in enumerate(parts))


def _summary(entry: Entry) -> str:
    return f"{entry.term} → {', '.join([entry.translation, *entry.alternatives])}"
