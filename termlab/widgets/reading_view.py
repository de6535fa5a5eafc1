"""The corpus page by page, with its terms marked. Selecting words adds them to the review."""

import html
from itertools import groupby

import anywidget
import ipywidgets as w
import numpy as np
import traitlets

from termlab.arrays import run_starts
from termlab.candidates import find_in_text
from termlab.display import escape
from termlab.tokens import tokenise
from termlab.widgets.card import Card
from termlab.widgets.controls import Panel, asset, button
from termlab.widgets.fragments import note

PAGE_TOKENS = 1500
SHORT_TOKENS = 60  # documents shorter than this on average, such as segments, share their pages


class Page(anywidget.AnyWidget):
    _esm = asset("reading_view.js")
    html = traitlets.Unicode().tag(sync=True)
    number = traitlets.Int().tag(sync=True)


class ReadingView(w.VBox):
    def __init__(self, panel: Panel, card: Card) -> None:
        self._review, self._counts = card.review, card.review.ranking.counts
        tokens, documents = self._counts.tokens, self._counts.corpus.documents
        first = np.flatnonzero(run_starts(tokens.sentence))
        part = tokens.document[first] * (len(tokens) > SHORT_TOKENS * len(documents))
        within = (first - first[np.searchsorted(part, part)]) // PAGE_TOKENS
        self._borders = np.append(first[run_starts(part) | run_starts(within)], len(tokens))

        firsts = tokens.document[self._borders[:-1]].tolist()
        options = []
        for name, run in groupby(documents[at].source or f"document {at + 1}" for at in firsts):
            pages = len(list(run))
            options += [name + f" ({at + 1} of {pages})" * (pages > 1) for at in range(pages)]
        numbered = [(name, number) for number, name in enumerate(options)]
        self.document = w.Dropdown(layout={"flex": "1", "min_width": "0"}, options=numbered)
        self.suggestions = w.Checkbox(False, description="Underline suggestions", indent=False)
        self.page = Page()
        self.page.on_msg(lambda _, request, __: card.ask(request["action"], request["term"]))
        back, on = button("‹", "Previous page"), button("›", "Next page")
        panel.on(back, do=lambda: self._turn(-1))
        panel.on(on, do=lambda: self._turn(1))
        panel.on(self.document, self.suggestions, do=self.draw, label="Marking the terms")
        hint = w.HTML(note("Select words to add them. Click a term to open it."))
        super().__init__([w.HBox([self.document, back, on]), hint, self.page, self.suggestions])

    def draw(self) -> None:
        if (number := self.document.value) is None:
            return
        counts, log = self._counts, self._review.log
        start, stop = self._borders[number : number + 2]
        borders = start + np.flatnonzero(run_starts(counts.tokens.document[start:stop]))
        text = "\n".join(counts.quote(borders, np.append(borders[1:], stop)))
        terms = [term for term, state in log.states.items() if state.get("accepted")]
        kinds = dict.fromkeys(terms, "tl-accepted")
        if self.suggestions.value:
            ranking, at = self._review.ranking, counts.mentions.start
            rows = np.intersect1d(
                counts.term[(at >= start) & (at < stop)], ranking.rows[ranking.selected]
            )
            rows = np.setdiff1d(rows, np.fromiter(self._review.verdicts(), int))
            kinds |= dict.fromkeys(counts.citation_forms(rows), "tl-suggested")
        with self.page.hold_sync():
            self.page.html, self.page.number = self._marked(text, kinds), number

    def _marked(self, text: str, kinds: dict[str, str]) -> str:
        """Mark each term with its class. Where terms overlap, an accepted or a longer one wins."""
        terms, language = list(kinds), self._counts.language
        tokens = tokenise([text], language)
        found = find_in_text(terms, tokens, language)
        columns = tokens.offset[found.start], tokens.end[found.end - 1], found.phrase
        spans = [(start, end, terms[at]) for start, end, at in zip(*columns, strict=True)]
        is_taken, kept = np.zeros(len(text), bool), []
        for start, end, term in sorted(spans, key=lambda one: (kinds[one[2]], one[0] - one[1])):
            if not is_taken[start:end].any():
                is_taken[start:end] = True
                kept.append((start, end, term))
        parts, done = [], 0
        for start, end, term in sorted(kept):
            mark = f'<mark class="{kinds[term]}" data-term="{html.escape(term)}">'
            parts += [escape(text[done:start]), mark, escape(text[start:end]), "</mark>"]
            done = end
        return "".join(parts) + escape(text[done:])

    def _turn(self, step: int) -> None:
        self.document.index = min(max(self.document.index + step, 0), len(self._borders) - 2)
