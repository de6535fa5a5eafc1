"""A project as it is stored: its parameters, the corpus that they name, and its review's file."""

import os
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any, Self
from zlib import crc32

from termlab.corpus import Corpus, read_corpus
from termlab.display import escape
from termlab.errors import TermlabError
from termlab.files import shipped_folder
from termlab.projects.notebooks import show_cell_progress
from termlab.projects.parameters import Parameters, changed, merged, read_project, write_project
from termlab.ranking import LIMITS
from termlab.samples import sample

REVIEW_FILE = "review.db"

_in_this_report: dict[str, dict[str, Any]] = {}
"""The attributes of each project that a report's notebooks have opened, so they share its work."""


@dataclass(repr=False)
class StoredProject:
    """With a `folder`, its file supplies whatever is not given here, unless the corpus is another.

    Without a corpus it is the English sample, and only then has it the sample's gold list.
    """

    corpus: Any = None
    lang: str | None = None
    gold: Any = None
    reference: Any = None
    settings: Parameters = field(default_factory=dict)
    """The further keywords of `extract`, and `text_column`."""
    lists: Any = None
    """Other tools' output: files, or a mapping from names to files."""
    systems: dict[str, Parameters] | None = None
    """Named settings to compare, in place of the two papers' methods."""
    protocol: Parameters = field(default_factory=dict)
    """The options of `evaluate`."""
    _: KW_ONLY
    fields: list[str] | None = None
    """The fields of the reference that are ticked. None leaves the choice to termlab."""
    balance: bool = False
    """Whether each ticked field is sampled down to the smallest."""
    memory: Any = None
    """Translation memories, unless the corpus is one."""
    target: str | None = None
    termbases: Any = None
    """The client's own: their terms are hidden from the ranking."""
    list_options: Parameters = field(default_factory=dict)
    """The `column`, `header` and `numbers` of `read_terms`, for lists that are ambiguous."""
    folder: Any = None

    def __post_init__(self) -> None:
        given = {one.name: getattr(self, one.name) for one in fields(self) if one.name != "folder"}
        self.parameters = {name: one for name, one in given.items() if one not in (None, False, {})}
        self.folder = self.folder and Path(self.folder).expanduser().resolve()
        stored = read_project(self.folder) if self.folder else {}
        own, filed = resolved(self.corpus), resolved(stored.get("corpus"))
        self.follows_file = bool(self.folder) and own in ([], filed)
        if self.follows_file:
            self.parameters = merged(stored, self.parameters, {"title": None, "pages": None})
            vars(self).update(self.parameters)
        self.watchers: list[Callable[[], None]] = []
        """Called when the project gets another corpus."""
        self.is_sample = not self.corpus
        if self.is_sample:
            folder = sample("womens-studies")
            self.corpus, self.gold = folder / "abstracts.jsonl", self.gold or folder / "gold.tsv"
            self.lang = None  # a language that was chosen waits for the corpus
        for name in "corpus", "gold", "memory", "termbases":
            setattr(self, name, as_paths(getattr(self, name)))
        if is_in_report():
            key = repr([self.folder, self.parameters])
            self.__dict__ = _in_this_report.setdefault(key, vars(self))
        elif self.folder:
            show_cell_progress()

    @property
    def name(self) -> str:
        return _listed([one.stem if one.is_file() else one.resolve().name for one in self.corpus])

    @cached_property
    def text(self) -> Corpus:
        if (gone := [path for path in self.corpus if not path.exists()]) and self.follows_file:
            raise TermlabError(
                f"the corpus {gone[0]} is gone; if it has moved, give its new path in notebook 1, "
                f"or run: termlab lab NEW_PATH --folder {self.folder}"
            )
        column = self.settings.get("text_column")
        return read_corpus(self.corpus, lang=self.lang, text_column=column)

    def save(self, check: Callable[[Self], Any] | None = None, **changes: Any) -> None:
        """Take on other parameters, and write them to the project's file if it has one.

        `check` first gets the project as it would be. If that fails, nothing changes.
        """
        if "settings" in changes:
            dropped = self.settings.keys() - self.settings_with(**changes["settings"]).keys()
            changes["settings"] = dict.fromkeys(dropped) | changes["settings"]
        new = type(self)(**changed(self.parameters, changes))
        if "text" in vars(self) and not changes.keys() & {"corpus", "lang"}:
            new.text = self.text
        if check:
            check(new)
        if self.follows_file:
            write_project(self.folder, changes)
        kept = {name: getattr(self, name) for name in ("folder", "follows_file", "watchers")}
        self.__dict__ = vars(new) | kept

    def set_corpus(self, corpus: list[Path], lang: str | None = None) -> None:
        """Save another corpus, if it can be read, and tell the watchers."""
        if not corpus and self.has_review:
            raise TermlabError("this project has a review, so it must keep a part of its corpus")
        before = vars(self).get("text")
        self.save(lambda new: new.text, corpus=corpus, lang=lang)
        if before and before.lang != self.text.lang:
            self.save(fields=None)
        for watcher in self.watchers:
            watcher()

    def settings_with(self, **changes: Any) -> Parameters:
        """Return the settings with these changes. Another measure or preset drops the options."""
        kept = {*LIMITS, "tagger", "text_column", "context"}
        kept |= set() if "preset" in changes else {"preset", "pattern"}
        measure = self.settings.get("measure")
        is_other = "preset" in changes or changes.get("measure", measure) != measure
        given = {name: one for name, one in self.settings.items() if name in kept or not is_other}
        return given | changes

    @property
    def has_review(self) -> bool:
        return self.follows_file and (self.folder / REVIEW_FILE).exists()

    def review_file(self, *target: str) -> Path:
        """Return the project's review.db. A corpus that is not its folder's gets another file."""
        if self.follows_file and not self.is_sample:
            return self.folder / REVIEW_FILE
        where = crc32(ascii(resolved(self.corpus)).encode())
        name = "-".join([self.name[:30], f"{where:08x}", self.text.lang, *target])
        return Path(self.folder or "", f"{name}.db")

    def summary(self) -> str:
        is_sample = self.corpus[0].resolve().is_relative_to(shipped_folder("data").resolve())
        caveat = ". This sample is synthetic and its gold is model-labelled, so it proves nothing."
        return self.text.summary() + caveat * is_sample

    def __repr__(self) -> str:
        return f"<Project: {self.name}>"

    def _ipython_display_(self) -> None:
        """Show the project, and keep that true when it gets another corpus."""
        from IPython.display import HTML, display

        if handle := display(HTML(self._repr_html_()), display_id=True):
            self.watchers.append(lambda: handle.update(HTML(self._repr_html_())))

    def _repr_html_(self) -> str:
        try:
            summary = self.summary()
        except TermlabError as error:
            summary = str(error)
        if is_in_report() or not self.folder:
            return f"<p><b>{escape(self.name)}</b>: {escape(summary)}</p>"
        paths = (one.name if one.is_relative_to(self.folder) else str(one) for one in self.corpus)
        corpus = "the sample" if self.is_sample else _listed(list(paths))
        apart = "" if self.follows_file else " (for this notebook alone: no choice is saved)"
        return (
            f"<p>Project <b>{escape(self.folder.name)}</b> · corpus <b>{escape(corpus)}</b>{apart}"
            f"<br>{escape(summary)}</p>"
        )


def as_paths(given: Any) -> list[Path]:
    """Return one path or several as a list. The readers would take a list of strings for texts."""
    several = [given] if isinstance(given, str | os.PathLike) else given or []
    if not isinstance(several, Iterable):
        raise TermlabError(f"expected a path or a list of paths, not {given!r}")
    return [Path(one).expanduser() for one in several]


def resolved(given: Any) -> list[Path]:
    return [path.resolve() for path in as_paths(given)]


def is_in_report() -> bool:
    return bool(os.environ.get("TERMLAB_SHARE_WORK"))


def _listed(names: list[str]) -> str:
    return ", ".join(names[:3]) + f" and {len(names) - 3:,} more" * (len(names) > 3)
