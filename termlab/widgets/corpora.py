"""Choosing or uploading a corpus."""

import os
import time
from pathlib import Path, PureWindowsPath
from tempfile import mkdtemp
from typing import Any

import pandas as pd

from termlab.charts import is_static
from termlab.corpus import Corpus, read_corpus
from termlab.languages import BUILT_IN, get_language
from termlab.widgets import blocks
from termlab.widgets.blocks import Block
from termlab.widgets.panel import Panel
from termlab.widgets.rows import FrameRows

GUESS = "guess"
UPLOADS = Path("uploads")


class CorpusChooser(Panel):
    """Type a path or upload files, and see what was read and what was left out.

    `corpus` follows the choice. Uploads are kept in a new folder under `uploads`.
    """

    actions = (*Panel.actions, "start_upload", "upload", "finish_upload")

    def __init__(self, source: Any, lang: str | None = None) -> None:
        path = os.fspath(source) if isinstance(source, str | os.PathLike) else ""
        super().__init__(path=path, lang=lang or GUESS)
        self._source = source
        self._load(self.values)

    def set(self, **values: Any) -> None:
        self._load(self.values | values)
        super().set(**values)

    def start_upload(self) -> None:
        UPLOADS.mkdir(exist_ok=True)
        self._folder = UPLOADS / Path(mkdtemp(prefix=time.strftime("%Y-%m-%d-"), dir=UPLOADS)).name

    def upload(self, data: bytes = b"", *, name: str, start: int) -> None:
        """Write one part of a file."""
        with (self._folder / PureWindowsPath(name).name).open("ab" if start else "xb") as file:
            file.write(data)

    def finish_upload(self) -> None:
        self.set(path=str(self._folder), lang=GUESS)

    def blocks(self) -> list[Block]:
        corpus = self.corpus
        languages = list(dict.fromkeys([GUESS, *BUILT_IN, self.values["lang"]]))
        choosers = blocks.controls(
            self.control("text", "path", "Another file or folder (press Enter to read it)"),
            self.control("select", "lang", "Language", options=languages),
            ["Upload", {}],
        )
        figures: dict[str, int | str] = {
            "documents": len(corpus),
            "words": corpus.words,
            "language": get_language(corpus.lang).name,
            "duplicates": self._duplicates,
            "left out": len(corpus.skipped),
        }
        skipped = [blocks.heading("Left out"), self.table("skipped", self._skipped, size=5)]
        return [
            "" if is_static() else choosers,
            blocks.stats(figures),
            self.table("documents", self._documents, size=8, twin_rows=500),
            *(skipped if corpus.skipped else []),
        ]

    def _load(self, values: dict[str, Any]) -> None:
        path = values["path"].strip().strip('"')  # as a file manager copies it
        lang = None if values["lang"] == GUESS else values["lang"]
        self.corpus: Corpus = read_corpus(path or self._source, lang=lang)
        frame = self.corpus.to_frame().rename(columns={"duplicate_of": "duplicate of"})
        self._duplicates = len(frame) - len({document.text for document in self.corpus})
        frame.insert(1, "begins", [_beginning(document.text) for document in self.corpus])
        self._documents = FrameRows(frame.loc[:, (frame != "").any()].drop(columns="language"))
        self._skipped = FrameRows(pd.DataFrame(self.corpus.skipped, columns=["source", "reason"]))


def _beginning(text: str) -> str:
    line = text[:71].partition("\n")[0]
    return line if len(line) <= 70 else line.rsplit(" ", 1)[0] + " …"
