"""The review on screen: the card, and beside it the decisions, the text and the download."""

import logging
from collections.abc import Sequence
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import ipywidgets as w
import pandas as pd

from termlab.corpus import language_tag
from termlab.errors import TermlabError
from termlab.files import PathLike
from termlab.review import Review
from termlab.termbase import FORMATS, entry_columns, read_termbase
from termlab.widgets.card import Card, Message
from termlab.widgets.controls import Download, Panel, row, text_box
from termlab.widgets.fragments import note
from termlab.widgets.paging import table
from termlab.widgets.reading_view import ReadingView

LISTED = 200
REPORT_COLUMNS = ["term", "translation", "definition", "status", "note", "frequency", "example"]
FORMAT_NAMES = {
    "xlsx": "Excel",
    "tbx": "TBX, for most CAT tools",
    "tbx3": "TBX, version 3",
    "multiterm": "MultiTerm XML, for Trados",
    "memoq": "memoQ CSV",
    "iate": "IATE table",
    "csv": "CSV",
    "tsv": "TSV",
    "omegat": "OmegaT glossary",
    "deepl": "DeepL glossary",
    "jsonl": "JSON Lines",
}


class Reviewer(Panel):
    """Runs a review from the keyboard. The card names its keys.

    The download offers to merge the terms into one of the `termbases`.
    """

    def __init__(self, review: Review, termbases: Sequence[PathLike] = ()) -> None:
        super().__init__()
        self.review, self.card = review, Card(review, self._update)
        self.reading = ReadingView(self, self.card)
        self.tabs = w.Tab(
            [self._decisions_tab(), self.reading, self._download_tab(termbases)],
            titles=["Decisions", "Read", "Download"],
        )
        self.on(self.tabs, do=self._draw)
        self._drawn = -1
        self.add_class("tl-reviewer")
        side = w.VBox([self.tabs, self.status]).add_class("tl-side")
        self.show(w.HBox([self.card, side]).add_class("tl-desk"))

    def static(self) -> str:
        review = self.review
        entries = review.entries(examples=True)
        shown = "The accepted terms" if entries else "The terms to review first"
        entries = entries or list(map(review.proposal, review.upcoming(LISTED).tolist()))
        columns = entry_columns(entries, REPORT_COLUMNS)
        frame = pd.DataFrame({name: values for name, values in columns.items() if any(values)})
        return note(f"{shown}. To review them, run: termlab review") + table(frame).static()

    def _decisions_tab(self) -> w.VBox:
        self.search = w.Text(description="Find", placeholder="any decision")
        verdicts = [("all", None), ("accepted", True), ("rejected", False)]
        self.verdict = w.Dropdown(description="Show", options=verdicts, index=0)
        self.decisions, self._count = w.Select(rows=12), w.HTML()
        self.on(self.search, self.verdict, do=self._list_decisions)
        self.decisions.observe(self._open, "value")
        return w.VBox([row(self.search, self.verdict), self.decisions, self._count])

    def _download_tab(self, termbases: Sequence[PathLike]) -> w.VBox:
        formats = [(FORMAT_NAMES.get(name, name), name) for name in FORMAT_NAMES | FORMATS]
        self.format = w.Dropdown(description="Format", options=formats)
        known = self.review.log.target_lang or ""
        self.target_lang = text_box("Language of the translations", known, "such as de or pt-BR")
        choices = [(Path(path).name, Path(path)) for path in termbases]
        self.into = w.Dropdown(description="Merge into", options=[("nothing", ""), *choices])
        self.upload = w.FileUpload(description="Upload")
        self._uploads = TemporaryDirectory()
        self.on(self.upload, do=self._take_termbase, label="Reading the termbase")
        w.dlink((self.into, "index"), (self.format, "disabled"), bool)  # it keeps its own format
        self.download = Download(self, self._write)
        upload = row(self.upload, w.HTML(note("a client's termbase to merge into")))
        controls = row(self.format, self.target_lang, self.into), upload, self.download
        return w.VBox(controls).add_class("tl-form")

    def _open(self, _: object) -> None:
        if self.decisions.value:
            self.card.ask("open", self.decisions.value)

    def _take_termbase(self) -> None:
        for file in self.upload.value:
            path = Path(mkdtemp(dir=self._uploads.name), Path(file["name"]).name)
            path.write_bytes(file["content"])
            self.say(f"{path.name} has {len(read_termbase(path)):,} concepts.")
            self.into.options = [*self.into.options, (path.name, path)]
            self.into.value = path

    def _update(self, request: Message) -> None:
        """Follow the card, or another window."""
        if request["action"] == "download":
            self.tabs.selected_index = 2
            self.download.button.click()
        if self._drawn != self.review.log.last_id or request["action"] == "skip":
            self._drawn = self.review.log.last_id
            self._draw()

    def _draw(self) -> None:
        if self.tabs.selected_index == 0:
            self._list_decisions()
        elif self.tabs.selected_index == 1:
            self.reading.draw()

    def _list_decisions(self) -> None:
        """List the decisions that match the search, the newest first."""
        states, query = self.review.log.states, self.search.value.strip()
        terms = list(reversed(states))
        if (wanted := self.verdict.value) is not None:
            terms = [term for term in terms if states[term].get("accepted") == wanted]
        if query:
            exact, part = self.review.find(query)[0], query.casefold()
            terms = [one for one in terms if one == exact or part in self._words(one)]
            terms.sort(key=lambda term: term != exact)
        with self.decisions.hold_trait_notifications():
            self.decisions.options = [(self._label(term), term) for term in terms[:LISTED]]
            self.decisions.index = None
        some = f"The newest {LISTED} of {len(terms):,}. " * (len(terms) > LISTED)
        self._count.value = note(f"{some}Click one to change it." if terms else "None so far.")

    def _words(self, term: str) -> str:
        remark = self.review.log.states[term].get("note", "")
        return f"{term}\n{self._label(term)}\n{remark}".casefold()

    def _label(self, term: str) -> str:
        log = self.review.log
        state = log.states[term]
        sign = {True: "✓", False: "✗", None: "?"}[state.get("accepted")]
        signs = {"translation": "→", "synonym_of": "=", "status": "·"}
        details = (f"{mark} {state[name]}" for name, mark in signs.items() if state.get(name))
        return " ".join([sign, log.form(term), *details])

    def _write(self, folder: Path) -> Path:
        review, into = self.review, self.into.value or None
        if not (count := len(review.accepted)):
            raise TermlabError("the glossary is empty; accept a term first")
        if into:
            is_writable = any(into.suffix.lower() in one.suffixes for one in FORMATS.values())
            format, name = None, f"{into.stem}-merged{into.suffix if is_writable else '.xlsx'}"
        else:
            job = review.path.parent.name if review.path.stem == "review" else review.path.stem
            format, name = self.format.value, f"{job}-terms{FORMATS[self.format.value].suffixes[0]}"
        target_lang = self.target_lang.value.strip()
        log, messages = logging.getLogger("termlab"), BufferingHandler(capacity=100)
        log.addHandler(messages)  # such as that the client's status outweighs the review's
        try:
            review.export(folder / name, format=format, target_lang=target_lang, into=into)
        finally:
            log.removeHandler(messages)
        is_translated = any(state.get("translation") for state in review.log.states.values())
        if target_lang and is_translated and not review.log.target_lang:
            review.log.set_target_lang(language_tag(target_lang))
        done = f"Wrote {name}, with the {count:,} accepted term{'s' * (count > 1)}"
        self.say("; ".join([done, *(one.getMessage() for one in messages.buffer)]) + ".")
        return folder / name
