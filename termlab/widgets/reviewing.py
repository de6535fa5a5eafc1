"""Reviewing terms from the keyboard. The keys themselves are handled in `review.js`."""

from base64 import b64encode
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from termlab.charts import is_static
from termlab.corpus import language_code
from termlab.errors import TermlabError
from termlab.ranking import make_entries
from termlab.review import Review
from termlab.termbase import FORMATS, Entry, entry_columns
from termlab.widgets import blocks
from termlab.widgets.blocks import Block
from termlab.widgets.panel import Panel
from termlab.widgets.rows import FrameRows
from termlab.widgets.terms import concordance

CARDS = 25  # sent ahead, so that no key waits for the kernel
RECENT = 5
TWIN_TERMS = 200
SUFFIXES = {"tbx3": ".tbx", "deepl": ".tsv"}  # for the formats that have none of their own

Card = dict[str, Any]


class Reviewer(Panel):
    """A accepts, R rejects, U undoes and D downloads. E, T and N edit a term's form, translation
    and note, and the digits choose among its translations. Every key is saved at once."""

    actions = (*Panel.actions, "decide", "edit", "undo", "download")

    def __init__(self, review: Review) -> None:
        super().__init__(format="xlsx", target_lang="")
        self.review = review
        self._counts = review.ranking.counts
        self._cards: dict[int, Card] = {}
        self._restored = -1

    def decide(self, id: int, accept: bool) -> None:
        self.review.decide(id, accept=accept)

    def edit(self, id: int, **edits: str) -> None:
        self.review.edit(id, **edits)

    def undo(self) -> None:
        """Take back the last change, and bring its term to the front."""
        term = self.review.undo()
        self._restored = self.review.find(term)[1] if term else -1

    def download(self) -> dict[str, str]:
        if not self.review.accepted:
            raise TermlabError("the glossary is empty; accept a term first")
        format, lang = FORMATS[self.values["format"]], self.values["target_lang"].strip()
        name = self.review.path.stem + (SUFFIXES.get(format.name) or format.suffixes[0])
        with TemporaryDirectory() as folder:
            path = Path(folder, name)
            target_lang = language_code(lang) if lang else None
            self.review.export(path, format=format.name, target_lang=target_lang)
            return {"name": name, "data": b64encode(path.read_bytes()).decode()}

    def blocks(self) -> list[Block]:
        decided = self.review.decisions()
        accepted = sum(bool(one.selected) for one in decided)
        tally = blocks.stats({"accepted": accepted, "rejected": len(decided) - accepted})
        if is_static():
            return [tally, *self._twin_blocks()]
        recent = (
            ["p", f"✓ {one.term}"] if one.selected else blocks.note(f"✗ {one.term}")
            for one in decided[: -RECENT - 1 : -1]
        )
        restored = self._fill([self._restored] if self._restored >= 0 else [])
        review = {
            "cards": self._fill(self.review.upcoming(CARDS).tolist()),
            "restored": restored[0] if restored else None,
            "tally": tally,
            "recent": [blocks.heading("Last decided"), ["div", *recent]] if decided else [],
        }
        language = self.control(
            "text", "target_lang", "Language of your translations", placeholder="such as de"
        )
        return [
            ["Review", review],
            blocks.controls(
                self.control("select", "format", "Download as", options=list(FORMATS)),
                "" if self.review.translations else ["div", language],
                blocks.note(f"Every decision is saved in {self.review.path.name}."),
            ),
        ]

    def _fill(self, rows: list[int]) -> list[Card]:
        """Return these rows' cards, with the user's edits in them."""
        if new := [row for row in rows if row not in self._cards]:
            self._cards.update(zip(new, map(self._card, new, self._entries(new)), strict=True))

        def edits(row: int) -> dict[str, str]:
            entry = self.review.entry(*self.review.find(row))
            return {"form": entry.term, "translation": entry.translation, "note": entry.note}

        return [self._cards[row] | edits(row) for row in rows]

    def _entries(self, some: list[int]) -> list[Entry]:
        rows, translations = np.array(some, int), self.review.translations
        scores = self.review.ranking.all_scores[rows]
        entries = make_entries(self._counts, rows, scores, rows >= 0, examples=True)
        pairs = translations.translate(rows, examples=True) if translations else [{}] * len(rows)
        return [replace(entry, **pair) for entry, pair in zip(entries, pairs, strict=True)]

    def _card(self, row: int, entry: Entry) -> Card:
        documents = f"{entry['documents']:,} document{'s' * (entry['documents'] != 1)}"
        facts = [f"{entry['frequency']:,}× in {documents}", *entry["forms"][:6]]
        best = entry.translation
        choices = list(filter(None, [best, *entry.alternatives]))[:9]
        numbered = (["span", ["kbd", str(n)], f" {one}"] for n, one in enumerate(choices, 1))
        translated = entry.translation_forms
        return {
            "id": row,
            "proposed": {"form": entry["term"], "translation": best, "note": ""},
            "choices": choices,
            "head": [["h3", entry["term"]], blocks.note(" · ".join(facts))],
            "body": [
                ["div.controls", *numbered] if len(choices) > 1 else "",
                blocks.note("The text translates it inconsistently." * bool(entry.inconsistent)),
                _marked(entry["example"], entry["forms"]),
                _marked(entry.example_translation, translated),
                blocks.heading("In context"),
                concordance(self._counts, row, 6),
            ],
        }

    def _twin_blocks(self) -> list[Block]:
        entries = self.review.entries(examples=True) or self._entries(
            self.review.upcoming(TWIN_TERMS).tolist()
        )
        frame = pd.DataFrame(entry_columns(entries)).filter(
            ["term", "translation", "note", "frequency", "example"]
        )
        shown = "The accepted terms" if self.review.accepted else "The terms to review first"
        return [
            blocks.note(f"{shown}. To accept and reject them, open the workbench: termlab lab."),
            self.table("terms", FrameRows(frame)),
        ]


def _marked(sentence: str, forms: list[str]) -> Block:
    form = max((form for form in forms if form in sentence), key=len, default="")
    if not form:
        return ["p.example", sentence]
    before, _, after = sentence.partition(form)
    return ["p.example", before, ["mark", form], after]
