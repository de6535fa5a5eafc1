"""One term of a ranking: what it is, where it occurs, and why it has its score."""

import ipywidgets as w
import numpy as np
import pandas as pd

from termlab.display import escape
from termlab.ranking import Ranking, concordance_lines, find_variants, make_entries
from termlab.references import ContrastiveCounts
from termlab.widgets import fragments
from termlab.widgets.controls import Panel
from termlab.widgets.fragments import Bar, quote
from termlab.widgets.paging import Table

FIELDS_SHOWN = 3
LINES_SHOWN = 3
SPELLINGS_SHOWN = 10
LINKED_SHOWN = 6
LINE_WIDTH, PASSAGE_WIDTH = 50, 600
"""The characters on either side of a term."""


class TermDetails(Panel):
    """Three tabs. Only the one that is open is worked out."""

    def __init__(self) -> None:
        super().__init__()
        self._term: tuple[Ranking, int] | None = None
        self.summary, self.passage, self.working_out = w.HTML(), w.HTML(), w.HTML()
        self.contexts = Table(4, self._open_passage)
        pages = [self.summary, w.VBox([self.contexts, self.passage]), self.working_out]
        self.tabs = w.Tab(pages, titles=["Term", "All contexts", "Why this score"])
        self.on(self.tabs, do=self._draw)
        self.show(self.tabs, self.status)

    def pick(self, term: tuple[Ranking, int] | None) -> None:
        """Show a row of a ranking's counts, or nothing."""
        self._term, self.tabs.layout.visibility = term, None if term else "hidden"
        self._draw()

    def _draw(self) -> None:
        if self._term is None:
            return
        ranking, row = self._term
        if self.tabs.selected_index == 1:
            lines = concordance_lines(ranking.counts, row, width=LINE_WIDTH, limit=None)
            texts = [("".join(line[1:]), line.document) for line in lines]
            frame = pd.DataFrame(texts, columns=["context", "document"])
            self.contexts.fill(frame, lambda at: quote(lines[at]))
        elif self.tabs.selected_index == 2:
            self.working_out.value = fragments.explanation(ranking.explain(row))
        else:
            self.summary.value = describe(ranking, row)

    def _open_passage(self, number: int) -> None:
        self.passage.value = ""
        if self._term and number >= 0:
            ranking, row = self._term
            lines = concordance_lines(ranking.counts, row, width=PASSAGE_WIDTH, limit=number + 1)
            self.passage.value = fragments.heading("In its document") + quote(lines[number])


def describe(ranking: Ranking, row: int) -> str:
    """Return a term's kind, definition, forms, variants, first contexts and rates by field."""
    counts, rows = ranking.counts, np.array([row])
    (entry,) = make_entries(
        counts, rows, ranking.all_scores[rows], rows >= 0, ranking.kinds_of(rows)
    )
    forms = " · ".join(entry.forms[:SPELLINGS_SHOWN]) + " …" * (len(entry.forms) > SPELLINGS_SHOWN)
    kind = f"{entry.kind} of {entry.long_form}" if entry.long_form else entry.kind
    lines = concordance_lines(counts, row, width=LINE_WIDTH, limit=LINES_SHOWN)
    parts = [
        f'<h3>{escape(entry.term)} <small class="tl-note">{escape(kind)}</small></h3>',
        entry.definition and f"<p>{escape(entry.definition)}</p>",
        *map(fragments.note, [f"Written as {forms}", *_variants(counts, row)]),
        fragments.heading(f"Contexts: {len(lines)} of {entry.frequency:,}"),
        *map(quote, lines),
        _by_field(counts, row) if counts.has_contrast else "",
    ]
    return fragments.div("stack", parts)


def _variants(counts: ContrastiveCounts, row: int) -> list[str]:
    variants = find_variants(counts, row)[:LINKED_SHOWN]
    terms = counts.citation_forms(np.array([variant.row for variant in variants], int))
    by_relation: dict[str, list[str]] = {}
    for variant, term in zip(variants, terms, strict=True):
        by_relation.setdefault(variant.relation, []).append(term)
    return [f"{name.capitalize()}: {' · '.join(some)}" for name, some in by_relation.items()]


def _by_field(counts: ContrastiveCounts, row: int) -> str:
    """Return a term's rate in the corpus, and in the fields that use it most."""
    contrast = counts.contrast

    def bar(name: str, frequency: int, size: int) -> Bar:
        rate = 1e6 * frequency / size
        return Bar(name, rate, f"{rate:,.{int(0 < rate < 10)}f} ({frequency:,}×)", is_other=True)

    here = bar("this corpus", contrast.target_frequency[row], contrast.target_size)
    fields = map(bar, contrast.field_names, contrast.field_frequencies[row], contrast.field_sizes)
    others = sorted(fields, key=lambda field: -field.length)
    if (absent := sum(not field.length for field in others)) > 1:
        others[-absent:] = [others[-1]._replace(label=f"{absent} other fields")]
    items = [here._replace(is_other=False), *others[:FIELDS_SHOWN]]
    return fragments.heading("Per million, by field") + fragments.bars(items)
