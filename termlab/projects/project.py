"""A project: what its file or a notebook's parameters describe, worked out when first needed."""

import os
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

from termlab.alignment import Alignment, align, extract_with_memory
from termlab.alignment.pairs import read_pairs
from termlab.checking import Findings, check
from termlab.corpus import Corpus, Source, languages_of, list_files, paths_in, read_corpus
from termlab.display import escape
from termlab.errors import TermlabError, choose
from termlab.evaluation import Evaluation, GoldLists, evaluate, name_systems, read_gold
from termlab.files import shipped_folder
from termlab.languages import get_language
from termlab.measures import get_measure
from termlab.projects.notebooks import show_cell_progress
from termlab.projects.parameters import changed, merged, read_project, write_project
from termlab.ranker import DEFAULT_MEASURE
from termlab.ranking import LIMITS, Ranking, Settings, extract
from termlab.ranking.fusion import vote
from termlab.references import SequenceReference, choose_fields, name_sources
from termlab.samples import sample
from termlab.termbase import TermList, read_known, read_terms

T = TypeVar("T")

REVIEW_FILE = "review.db"
TOOLS = ("rainbow", "termsuite", "sketch-engine")
ALPHAS = (5, 10, 25, 50, 100)
PROTOCOL_KEYS = ("match", "combine", "recall_base", "names", "length", "top")
SAMPLES = {
    "gold": ("a gold list", "womens-studies", "abstracts.jsonl", ["gold.tsv"]),
    "two-golds": ("two gold lists", "brexit", "articles", ["gold-a.tsv", "gold-b.tsv"]),
    "termbase": ("a termbase", "parallel", "segments.tmx", []),
    "target": ("a translation memory and a target language", "parallel", "segments.tmx", []),
}

_shared: dict[str, Any] = {}


@dataclass(repr=False)
class Project:
    """A corpus with its gold lists, reference and settings.

    With a `folder`, its file supplies whatever is not given here, unless the corpus is another.
    Without a corpus it is the English sample, and only then has it the sample's gold list.

    >>> Project().has("gold"), Project(sample("brexit") / "articles").has("gold")
    (True, False)
    """

    corpus: Any = None
    lang: str | None = None
    gold: Any = None
    reference: Any = None
    settings: dict[str, Any] = field(default_factory=dict)
    """The further keywords of `extract`, and `text_column`."""
    lists: Any = None
    """Other tools' output: files, or a mapping from names to files."""
    systems: dict[str, dict[str, Any]] | None = None
    """Named settings to compare, in place of the two papers' methods."""
    protocol: dict[str, Any] = field(default_factory=dict)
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
    list_options: dict[str, Any] = field(default_factory=dict)
    """The `column`, `header` and `numbers` of `read_terms`, for lists that are ambiguous."""
    folder: Any = None

    def __post_init__(self) -> None:
        given = {one.name: getattr(self, one.name) for one in fields(self) if one.name != "folder"}
        self.parameters = {name: one for name, one in given.items() if one not in (None, False, {})}
        self.folder = self.folder and Path(self.folder).expanduser().resolve()
        stored = read_project(self.folder) if self.folder else {}
        own = [path.resolve() for path in as_paths(self.corpus)]
        filed = [path.resolve() for path in as_paths(stored.get("corpus"))]
        self.follows_file = bool(self.folder) and own in ([], filed)
        if self.follows_file:
            self.parameters = merged(stored, self.parameters, {"title": None, "pages": None})
            vars(self).update(self.parameters)
        self.watchers: list[Callable[[], None]] = []
        """Called when the project gets another corpus."""
        if self.folder and not _is_in_report():
            show_cell_progress()
        self.is_sample = not self.corpus
        if self.is_sample:
            self.corpus, gold = _sample_files("gold")
            self.lang, self.gold = None, self.gold or gold  # a language waits for the corpus
        for name in "corpus", "gold", "memory", "termbases":
            setattr(self, name, as_paths(getattr(self, name)))
        if not isinstance(self.lists, dict):
            self.lists = name_systems(as_paths(self.lists)) if self.lists else {}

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
        options = {"lang": self.lang, "text_column": self.settings.get("text_column")}
        return _once([self.corpus, options], lambda: read_corpus(self.corpus, **options))

    @cached_property
    def terms(self) -> Ranking:
        is_aligned_anyway = _is_in_report() and self.has("target")
        return self.align().ranking if is_aligned_anyway else self.extract()

    def save(self, check: Callable[["Project"], Any] | None = None, **changes: Any) -> None:
        """Take on other parameters, and write them to the project's file if it has one.

        `check` first gets the project as it would be. If that fails, nothing changes.
        """
        new = Project(**changed(self.parameters, changes))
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

    @property
    def has_review(self) -> bool:
        return self.follows_file and (self.folder / REVIEW_FILE).exists()

    def settings_changes(self, **changes: Any) -> dict[str, Any]:
        """Return what to save for these settings: also None for the options that they drop."""
        kept = self.settings_with(**changes)
        return {name: None for name in self.settings if name not in kept} | changes

    def settings_with(self, **changes: Any) -> dict[str, Any]:
        """Return the settings with these changes. Another measure or preset drops the options."""
        kept = {*LIMITS, "tagger", "text_column", "context"}
        kept |= set() if "preset" in changes else {"preset", "pattern"}
        measure = self.settings.get("measure")
        is_other = "preset" in changes or changes.get("measure", measure) != measure
        given = {name: one for name, one in self.settings.items() if name in kept or not is_other}
        return given | changes

    def keywords(self, **own: Any) -> dict[str, Any]:
        """Return the keywords of `extract`: the project's, with these changes."""
        given = {"reference": self._chosen_fields, **self.settings_with(**own)}
        given.pop("text_column", None)
        if self.termbases or (self.list_options and given.get("known")):
            given["known"] = self._known(given.get("known"))
        return given

    def extract(self, **own: Any) -> Ranking:
        """Rank with other settings."""
        settings = self.settings_with(**own)
        default = {} if "preset" in settings else {"measure": DEFAULT_MEASURE}
        key = [self._key, sorted((default | settings).items())]
        return _once(key, lambda: extract(self.text, **self.keywords(**own)))

    def by(self, *measures: str) -> dict[str, Ranking]:
        """Rank by each measure, but for those that lack a reference to work with."""
        return {
            name: self.terms.rescore(name)
            for name in measures
            if self.has("reference") or not get_measure(name).uses_reference
        }

    def by_alpha(self) -> dict[str, Ranking]:
        """Rank by MDP-alpha, for each alpha that Kubo et al. try."""
        return {f"alpha {alpha}": self.terms.rescore("mdp-alpha", alpha=alpha) for alpha in ALPHAS}

    @cached_property
    def tools(self) -> dict[str, Any]:
        """The three methods of Brkic Bakaric et al., and the lists of other tools."""
        presets = TOOLS if self.has("reference") else TOOLS[:1]
        return name_systems({name: self.extract(preset=name) for name in presets}, self._lists)

    @cached_property
    def compared(self) -> dict[str, Any]:
        """All systems: by default the project's own ranking, and the methods of both papers."""
        if not self.systems:
            others = self.by("mdp", "uc", "c-value", "flr")
            return name_systems({self.terms.measure.name: self.terms} | others, self.tools)
        found: dict[str, Any] = {}
        for name, own in self.systems.items():
            voters = [choose(self._lists | found, one, "system") for one in own.get("vote", ())]
            found[name] = vote(voters, lang=self.text.lang) if voters else self.extract(**own)
        return name_systems(found, self._lists)

    @cached_property
    def gold_lists(self) -> GoldLists:
        def read() -> GoldLists:
            lists, options = name_systems(self.gold), {"lang": self.text.lang, **self.list_options}
            if self.list_options:
                lists = {name: read_terms(path, **options) for name, path in lists.items()}
            return read_gold(lists, lang=self.text.lang)

        return _once([self._key, "gold", self.gold], read)

    def evaluate(self, systems: Any = None, **options: Any) -> Evaluation:
        """Evaluate these systems, or all, by the project's protocol."""
        systems = self.compared if systems is None else systems
        return evaluate(systems, self.gold_lists, lang=self.text.lang, **self.protocol | options)

    def protocol_but(self, option: str) -> dict[str, Any]:
        return {name: value for name, value in self.protocol.items() if name != option}

    def has_gold_terms(self, **options: Any) -> bool:
        """Tell whether any gold term is left under these options of `evaluate`."""
        try:
            self.evaluate(["term"], **options)
        except TermlabError:
            return False
        return True

    @cached_property
    def evaluation(self) -> Evaluation:
        key = [self._key, self.gold, self.settings, self.lists, self.systems, self.protocol]
        return _once(key, self.evaluate)

    def align(self, target: str | None = None) -> Alignment:
        """Give the terms the translations of the memory, or of the corpus if it is one."""
        lang, target = self.text.lang, str(target or self.target)

        def translate() -> Alignment:
            if self.memory:
                return extract_with_memory(self.text, self.memory, target, **self.keywords())
            return align(self.corpus, source=lang, target=target, **self.keywords())

        return _once([self._key, self.settings, self.memory, target], translate)

    def findings(self, *, by_termbases: bool) -> Findings:
        """Check the corpus, as a translation if it is one: by the termbases, or else by itself."""
        termbases = self.termbases if by_termbases else None
        if self.target and self._is_bilingual:
            return check(self.corpus, termbases, source=self.text.lang, target=self.target)
        return check(self.text, termbases)

    def review_file(self, *target: str) -> Path:
        """Return the project's review.db. A corpus that is not its folder's gets another file."""
        if self.follows_file and not self.is_sample:
            return self.folder / REVIEW_FILE
        where = crc32(ascii([path.resolve() for path in self.corpus]).encode())
        name = "-".join([self.name[:30], f"{where:08x}", self.text.lang, *target])
        return Path(self.folder or "", f"{name}.db")

    def has(self, need: str) -> bool:
        """Tell whether there is a "gold" list, a "reference", a "termbase", a "target" language,
        or "two-golds" that share a term."""
        tests: dict[str, Callable[[], Any]] = {
            "gold": lambda: self.gold,
            "two-golds": lambda: self.gold[1:] and self.has_gold_terms(combine="intersection"),
            "termbase": lambda: self.termbases,
            "target": lambda: self.target and (self.memory or self._is_bilingual),
            "reference": lambda: (
                self.reference or SequenceReference({}).covers(get_language(self.text.lang))
            ),
        }
        return bool(choose(tests, need, "need")())

    def or_sample(self, need: str) -> "Project":
        """Return the project if it has what `has` asks for, or else a sample, saying so."""
        if self.has(need):
            return self
        from IPython.display import HTML, display

        what, name, *_ = SAMPLES[need]
        note = f"This needs {what}, so it shows the sample “{name}”."
        display(HTML(f"<blockquote><b>{note}</b> Notebook 1 takes yours.</blockquote>"))
        corpus, gold = _sample_files(need)
        target = "de" if name == "parallel" else None
        termbases = corpus.with_name("termbase.csv") if need == "termbase" else None
        return Project(corpus, gold=gold, target=target, termbases=termbases, folder=self.folder)

    def check(self) -> None:
        """Read the input and validate the settings, to fail before any long work."""
        list_files(list(name_sources(self.reference or {}).values()))
        for option in self.list_options:
            choose(dict.fromkeys(["column", "header", "numbers"]), option, "list option")
        self._check_settings()
        voters = dict(self._lists)
        for name, settings in (self.systems or {}).items():
            for voter in settings.get("vote", ()):
                choose(voters, voter, "system to vote")
            if "vote" not in settings:
                self._check_settings(**settings)
            voters[name] = settings
        for option in self.protocol:
            choose(dict.fromkeys(PROTOCOL_KEYS), option, "protocol key")
        self.check_files()
        if self.target and not self.memory and not self.follows_file:
            read_pairs(self.corpus, self.text.lang, self.target)

    def check_files(self) -> None:
        """Read the gold lists, the termbases and the translation memory."""
        if self.gold:
            self.evaluate(["term"])
        list_files([*self.termbases, *self.memory])
        self._known()
        if self.target and (self.memory or any(map(languages_of, list_files(self.corpus)))):
            read_pairs(self.memory or self.corpus, self.text.lang, self.target)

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
        if _is_in_report() or not self.folder:
            return f"<p><b>{escape(self.name)}</b>: {escape(summary)}</p>"
        paths = (one.name if one.is_relative_to(self.folder) else str(one) for one in self.corpus)
        corpus = "the sample" if self.is_sample else _listed(list(paths))
        apart = "" if self.follows_file else " (for this notebook alone: no choice is saved)"
        return (
            f"<p>Project <b>{escape(self.folder.name)}</b> · corpus <b>{escape(corpus)}</b>{apart}"
            f"<br>{escape(summary)}</p>"
        )

    def _check_settings(self, **own: Any) -> None:
        Settings.of(self.text.lang, **self.keywords(**own)).other_fields()

    @property
    def _key(self) -> list[Any]:
        """What decides a ranking, besides the settings."""
        return [self.corpus, self.lang, self.reference, self.fields, self.balance, self.termbases]

    @cached_property
    def _is_bilingual(self) -> bool:
        """Whether the corpus is its own memory. If not, the user types the translations."""
        try:
            return bool(read_pairs(self.corpus, self.text.lang, str(self.target)))
        except TermlabError:
            return False

    @cached_property
    def _chosen_fields(self) -> Any:
        if not self.fields and not self.balance:
            return self.reference
        language = get_language(self.text.lang)
        return choose_fields(self.reference, language, self.fields, balance=self.balance)

    @cached_property
    def _lists(self) -> dict[str, Any]:
        options = {"lang": self.text.lang, **self.list_options}
        return {name: read_terms(path, **options) for name, path in self.lists.items()}

    def _known(self, more: Any = None) -> TermList:
        """Return the terms of the termbases, and of these other lists."""
        others = more if isinstance(more, list) else [more] * bool(more)
        layout = {name: one for name, one in self.list_options.items() if name != "numbers"}
        return read_known([*self.termbases, *others], self.text.lang, **layout)


def as_project(source: Project | Source, **parameters: Any) -> Project:
    """Return the project itself, or one without a folder for anything that `read_corpus` reads."""
    if isinstance(source, Project):
        return source
    project = Project(paths_in(source), **parameters)
    project.text = read_corpus(source, lang=parameters.get("lang"))
    return project


def as_paths(given: Any) -> list[Path]:
    """Return one path or several as a list. The readers would take a list of strings for texts."""
    several = [given] if isinstance(given, str | os.PathLike) else given or []
    if not isinstance(several, Iterable):
        raise TermlabError(f"expected a path or a list of paths, not {given!r}")
    return [Path(one).expanduser() for one in several]


def _listed(names: list[str]) -> str:
    return ", ".join(names[:3]) + f" and {len(names) - 3:,} more" * (len(names) > 3)


def _sample_files(need: str) -> tuple[Path, list[Path]]:
    _, name, corpus, gold = SAMPLES[need]
    return sample(name) / corpus, [sample(name) / one for one in gold]


def _is_in_report() -> bool:
    return bool(os.environ.get("TERMLAB_SHARE_WORK"))


def _once(key: list[Any], make: Callable[[], T]) -> T:
    """A report's notebooks share a kernel and their work. A live one reads the files afresh."""
    if not _is_in_report():
        return make()
    if repr(key) not in _shared:
        _shared[repr(key)] = make()
    return _shared[repr(key)]
