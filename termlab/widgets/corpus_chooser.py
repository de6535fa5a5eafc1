"""Choosing or uploading a project's documents and other files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as w

from termlab.corpus import Corpus, Source, language_code, language_name
from termlab.languages import BUILT_IN
from termlab.projects import Project, as_paths, as_project, keep_upload, repointed
from termlab.widgets import fragments
from termlab.widgets.controls import Panel, button, row, text_box
from termlab.widgets.paging import Table

GUESS = "guess"


class FileList(w.VBox):
    """A box for a path and a button for uploads, above the files of one key of a project.

    `save` gets the new list. A typed path is added, unless `point` says where it goes.
    """

    def __init__(
        self,
        panel: Panel,
        project: Project,
        label: str,
        save: Callable[[list[Path]], Any],
        point: Callable[[Path], list[Path]] | None = None,
    ) -> None:
        self._panel, self._project, self._save = panel, project, save
        self._point = point or (lambda path: [*self.paths, path])
        self.path = text_box(label, placeholder="Type or paste a path, and press Enter")
        self.upload = w.FileUpload(description="Upload", multiple=True)
        self.controls, self.listed = row(self.path, self.upload), row().add_class("tl-files")
        self.paths: list[Path] = []
        panel.on(self.path, do=self._add_path, label="Reading")
        panel.on(self.upload, do=self._add_uploads, label="Reading")
        super().__init__([self.controls, self.listed])

    def draw(self, paths: list[Path]) -> None:
        self.paths = paths
        self.listed.children = [button(f"{path.name} ✕", f"Leave out {path}") for path in paths]
        for path, remove in zip(paths, self.listed.children, strict=True):
            rest = [one for one in paths if one != path]
            self._panel.on(remove, do=partial(self._save, rest), label="Reading")

    def _add_path(self) -> None:
        if text := self.path.value.strip().strip("\"'"):  # as a file manager copies it
            self._save(list(dict.fromkeys(self._point(Path(text).expanduser().absolute()))))
            self.path.value = ""

    def _add_uploads(self) -> None:
        if files := self.upload.value:
            self.upload.value = ()  # so that the same file can come again
            paths = [keep_upload(self._project, file.name, bytes(file.content)) for file in files]
            self._save(list(dict.fromkeys([*self.paths, *paths])))


class CorpusChooser(Panel):
    """Type a path or upload files, and see what was read and what was left out.

    `corpus` follows the choice. Given a project, the choice is saved in it.
    """

    def __init__(self, source: Project | Source, lang: str | None = None) -> None:
        super().__init__()
        self.project = project = as_project(source, lang=lang)
        point = partial(repointed, project)
        self.files = FileList(self, project, "File or folder", self._save, point)
        own = language_code(asked) if (asked := project.parameters.get("lang")) else GUESS
        languages = dict.fromkeys([GUESS, *BUILT_IN, own])
        self.lang = w.Dropdown(description="Language", options=list(languages), value=own)
        self.files.controls.children += (self.lang,)
        self.on(self.lang, do=lambda: self._save(self.files.paths), label="Reading")
        self.figures, self.documents, self.left_out = w.HTML(), Table(5), w.HTML()
        self.documents.offer_download()
        self.show(self.files, self.status, self.figures, self.documents, self.left_out)
        self.run(self._draw, "Reading")

    @property
    def corpus(self) -> Corpus:
        return self.project.text

    def static(self) -> str:
        return self.figures.value + self.documents.static(500) + self.left_out.value

    def _save(self, paths: list[Path]) -> None:
        lang = None if self.lang.value == GUESS else self.lang.value
        self.project.set_corpus(paths, lang)
        self._draw()

    def _draw(self) -> None:
        self.files.draw([] if self.project.is_sample else self.project.corpus)
        self.lang.disabled = self.project.is_sample and not self.project.follows_file
        corpus = self.corpus
        figures = {
            "documents": len(corpus),
            "words": corpus.words,
            "language": language_name(corpus.lang),
            "duplicates": len(corpus) - len({document.text for document in corpus}),
            "left out": len(corpus.skipped),
        }
        self.figures.value = fragments.stats(figures)
        frame = corpus.to_frame().rename(columns={"duplicate_of": "duplicate of"})
        frame.insert(1, "begins", [_beginning(one.text) for one in corpus])
        self.documents.fill(frame.loc[:, (frame != "").any()].drop(columns="language"))
        notes = [fragments.note(f"Left out {name}: {reason}") for name, reason in corpus.skipped]
        self.left_out.value = fragments.div("scroll", notes)


class FileChooser(Panel):
    """A project's gold lists, termbases and translation memories, and its target language."""

    LABELS = (
        ("termbases", "The client's termbase: its terms are hidden from the ranking"),
        ("memory", "Translation memory: it proposes translations"),
        ("gold", "Gold list: the true terms, for evaluation"),
    )

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.project = project
        self.files = {
            key: FileList(self, project, label, partial(self._save, key))
            for key, label in self.LABELS
        }
        self.target = text_box("Target language", project.target or "", "such as de")
        self.target.layout.flex = "0 0 130px"
        self.files["memory"].controls.children += (self.target,)
        self.on(self.target, do=self._save, label="Reading")
        self.show(*self.files.values(), self.status)
        self._draw()

    def _save(self, key: str = "", paths: Sequence[Path] = ()) -> None:
        target = self.target.value.strip()
        files = {key: paths} if key else {}
        self.project.save(Project.check_files, **files, target=target and language_code(target))
        self._draw()
        if self.project.memory and not target:
            self.say("The memory will be used once you name the target language.")

    def _draw(self) -> None:
        for key, files in self.files.items():
            files.draw(as_paths(self.project.parameters.get(key)))


def _beginning(text: str) -> str:
    line = text[:71].partition("\n")[0]
    return line if len(line) <= 70 else line.rsplit(" ", 1)[0] + " …"
