"""The review's keyboard card. `review.js` draws it, and sends one request at a time."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from threading import RLock
from typing import Any

import anywidget

from termlab.alignment.translations import Usage
from termlab.ranking import concordance_lines
from termlab.review import Review
from termlab.termbase import STATUSES, Entry
from termlab.termbase.decisions import SaveError
from termlab.widgets import fragments
from termlab.widgets.controls import asset, one_line
from termlab.widgets.segments import marked, segments_html

QUEUE = 8
FIXED = 3  # the card and the next two keep their places, so that quick keys meet what was shown
CONTEXTS = 12
SEGMENTS = 3  # for each translation
EASY_SEGMENT = 70  # characters
FIELDS = ("translation", "definition", "status", "note", "synonym_of")
VERDICTS = {None: "", True: "accepted", False: "rejected"}

Message = dict[str, Any]


@dataclass
class Window:
    """What one browser tab is looking at."""

    queue: list[str] = field(default_factory=list)
    """The card's term, and those that come next."""
    seen: int = 0
    """The file's last change when that term came up."""
    skipped: set[str] = field(default_factory=set)
    refused: Message | None = None
    """A request that would overwrite another window's change, until the user confirms it."""


class Card(anywidget.AnyWidget):
    """The card moves on only when a decision is in the file, and never changes by itself."""

    _esm = asset("review.js")
    _css = asset("review.css")

    def __init__(self, review: Review, after: Callable[[Message], None]) -> None:
        """`after` is called with each request, once it has its answer."""
        super().__init__()
        self.review, self._after = review, after
        self._windows: dict[str, Window] = defaultdict(Window)
        self._rows: dict[str, int] = {}
        self._contexts = lru_cache(QUEUE)(self._contexts_html)
        self._lock = RLock()  # Jupyter serves each tab in a thread of its own
        self._active = review.author
        self._refill(Window(), wait=True)  # slow the first time, so it is done while the cell runs
        self.on_msg(lambda _, request, __: self.answer(request))

    def answer(self, request: Message) -> None:
        """Do what a window asks, and send it the card as it then is."""
        with self._lock:
            name = self.review.author = request["window"]
            window, reply = self._windows[name], {"window": name, "id": request.get("id")}
            if request["action"] != "ping":
                self._active = name
            try:
                self.review.log.refresh()
                reply |= self._act(window, request)
                if not window.queue:
                    self._refill(window)
                self.send(reply | {"card": self._card(window)})
                if self._refill(window):
                    self.send({"window": name, "card": self._card(window)})
            except Exception as error:
                kind = "stopped" if isinstance(error, SaveError) else "error"
                self.send(reply | {kind: one_line(error)})
            self._after(request)

    def ask(self, action: str, term: str) -> None:
        """Make a request on behalf of the window that was used last."""
        self.answer({"window": self._active, "action": action, "term": term})

    def _act(self, window: Window, request: Message) -> Message:
        """Return what to tell the user."""
        review, action, term = self.review, request["action"], request.get("term", "")
        if action in ("ping", "touch", "download"):
            return {}
        refused, window.refused = window.refused, None
        if action == "overrule":
            window.seen = review.log.last_id
            return self._act(window, refused) if refused else {}
        if action == "change":
            return self._change(window, request)
        if action == "undo":
            if not (term := review.undo()):
                return {"said": "Nothing is left to undo in this window."}
            self._open(window, term)
            return {"said": f"Took back the last change to “{term}”."}
        if action == "add":
            review.add(term)
            return {"said": f"Saved: “{self._open(window, term)}” is accepted."}
        if action == "open":
            self._open(window, term)
        elif action == "skip":
            window.skipped.add(term)
            self._leave(window, term)
        return {"said": ""}

    def _change(self, window: Window, request: Message) -> Message:
        review, term, edits = self.review, request["term"], dict(request["fields"])
        if theirs := self._overwritten(window, term, edits):
            window.refused = request
            return {"conflict": f"Not saved: another window has {theirs}."}
        if (accepted := edits.pop("accepted", None)) is None:
            review.edit(term, **edits)
            return {"said": f"Saved: the change to “{review.log.form(term)}”."}
        review.decide(term, accepted)
        self._leave(window, term)
        return {"said": f"Saved: “{review.log.form(term)}” is {VERDICTS[accepted]}."}

    def _overwritten(self, window: Window, term: str, edits: Message) -> str:
        """Say which change of another window, since the card came up, the edits would replace."""
        log = self.review.log
        state = log.states.get(term, {})
        if edits.get("status") or edits.get("synonym_of"):
            edits = edits | {"accepted": True}
        for change in log.history.get(term, ()):
            if change["id"] > window.seen and change.get("author") != self.review.author:
                for name in edits.keys() & change.keys() & state.keys():
                    if change[name] == state[name] != edits[name]:
                        if name == "accepted":
                            return f"{VERDICTS[state[name]]} “{term}”"
                        return f"set its {name.replace('_', ' ')} to “{state[name]}”"
        return ""

    def _open(self, window: Window, asked: str) -> str:
        term, row = self.review.find(asked)
        self._rows[term] = row
        window.queue = [term, *(other for other in window.queue if other != term)]
        window.seen = self.review.log.last_id
        return term

    def _leave(self, window: Window, term: str) -> None:
        window.queue = self._undecided([other for other in window.queue if other != term])
        window.seen = self.review.log.last_id

    def _undecided(self, terms: list[str]) -> list[str]:
        return [term for term in terms if "accepted" not in self.review.log.states.get(term, ())]

    def _refill(self, window: Window, *, wait: bool = False) -> bool:
        """Put the likeliest terms behind the fixed ones, and tell whether the queue has changed."""
        review, before = self.review, window.queue
        rows = review.upcoming(QUEUE + len(window.skipped), wait=wait).tolist()
        stored = review.terms_by_row()
        best = {stored.get(row) or review.proposal(row).term: row for row in rows}
        self._rows |= best
        if not before and window.skipped >= best.keys():
            window.skipped = set()  # only they are left
        fixed = before[:1] + self._undecided(before[1:FIXED])
        others = [term for term in best if term not in window.skipped and term not in fixed]
        window.queue = (fixed + others)[:QUEUE]
        if not before:
            window.seen = review.log.last_id
        return window.queue != before

    def _card(self, window: Window) -> Message:
        log = self.review.log
        verdicts = [state.get("accepted") for state in log.states.values()]
        card = {
            "tally": f"{verdicts.count(True):,} accepted · {verdicts.count(False):,} rejected",
            "next": [log.form(term) for term in window.queue[1:]],
            "statuses": ["", *STATUSES],
        }
        if not window.queue:
            return card
        term = window.queue[0]
        entry = self.review.entry(term, row := self._rows[term])
        proposed = self.review.proposal(row, term)
        choices = list(filter(None, [proposed.translation, *proposed.alternatives]))[:9]
        verdict = VERDICTS[log.states.get(term, {}).get("accepted")]
        if verdict and log.history[term][-1].get("author") != self.review.author:
            verdict += " in another window" * (log.history[term][-1]["id"] > window.seen)
        is_in_segments = proposed.confidence is not None and proposed.in_memory is None
        return card | {
            "term": term,
            "verdict": verdict,
            "facts": _facts(entry, "segment" if is_in_segments else "document"),
            "fields": {"form": entry.term} | {name: entry[name] for name in FIELDS},
            "choices": [] if choices == [entry.translation] else choices,
            "contexts": self._contexts(term, row, entry.translation),
        }

    def _contexts_html(self, term: str, row: int, translation: str) -> str:
        """Return the memory's segments, this translation's first, and the term's contexts."""
        review, entry = self.review, self.review.proposal(row, term)
        if review.translations is not None and (entry.translation or entry.alternatives):
            usages = list(map(_easy_segments_first, review.translations.usages(row)))
            usages.sort(key=lambda usage: usage.translation != translation)
            lead = segments_html(usages, entry.forms, SEGMENTS)
            if not entry.in_memory:  # the memory is the corpus
                return lead
        else:
            lead = f'<p class="tl-example">{marked(entry.example, entry.forms)}</p>'
        lines = concordance_lines(review.ranking.counts, row, width=70, limit=CONTEXTS)
        quotes = "".join(map(fragments.quote, lines))
        return lead + fragments.heading("In context") * bool(lines) + quotes


def _easy_segments_first(usage: Usage) -> Usage:
    easy = sorted(usage.segments, key=lambda one: abs(len(one.source) - EASY_SEGMENT))
    return usage._replace(segments=easy)


def _facts(entry: Entry, unit: str) -> str:
    documents = f"{entry.documents:,} {unit}{'s' * (entry.documents != 1)}"
    count = f"{entry.frequency:,}× in {documents}" if entry.frequency else "not in the text"
    is_guessed = bool(entry.alternatives) and not entry.translation
    kind = "" if entry.kind == "term" else entry.kind
    memory = "translated in several ways" * entry.inconsistent
    memory += "not in the memory" * (entry.in_memory is False)
    memory = memory or "unsure translation: a digit picks it" * is_guessed
    forms = [form for form in entry.forms[:5] if form != entry.term]
    return " · ".join(filter(None, [count, kind, entry.long_form, memory, *forms]))
