"""A project: what a notebook's parameters describe, worked out when it is first needed."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import termlab as tl
from termlab.corpus import Corpus, read_corpus
from termlab.display import escape
from termlab.errors import TermlabError, choose
from termlab.files import shipped_folder
from termlab.languages import get_language
from termlab.measures import get_measure
from termlab.ranking import LIMITS, Ranking, extract
from termlab.references import SequenceReference, name_sources
from termlab.samples import sample
from termlab.termbase import read_terms

T = TypeVar("T")

TOOLS = ("rainbow", "termsuite", "sketch-engine")
ALPHAS = (5, 10, 25, 50, 100)
SAMPLES = {
    "gold": ("a gold list", "womens-studies", "abstracts.jsonl", ["gold.tsv"]),
    "two-golds": ("two gold lists", "brexit", "articles", ["gold-a.tsv", "gold-b.tsv"]),
}

_shared: dict[str, Any] = {}


@dataclass(repr=False)
class Project:
    """A corpus with its gold lists, reference and settings.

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

    def __post_init__(self) -> None:
        if self.corpus is None:
            own = _sample("gold")
            self.corpus, self.gold = own.corpus, self.gold or own.gold
        self.corpus, self.gold = _paths(self.corpus), _paths(self.gold)
        if not isinstance(self.lists, dict):
            self.lists = name_sources(_paths(self.lists)) if self.lists else {}

    @property
    def name(self) -> str:
        return ", ".join(name_sources(self.corpus))

    @cached_property
    def text(self) -> Corpus:
        options = {"lang": self.lang, "text_column": self.settings.get("text_column")}
        return _once([self.corpus, options], lambda: read_corpus(self.corpus, **options))

    @cached_property
    def terms(self) -> Ranking:
        return self.extract()

    def keywords(self, **own: Any) -> dict[str, Any]:
        """Return the keywords of `extract`. Another measure or preset drops the options."""
        kept = {*LIMITS, "tagger"} | (set() if "preset" in own else {"preset", "pattern"})
        is_other = "preset" in own or "measure" in own
        given = {name: one for name, one in self.settings.items() if name in kept or not is_other}
        given = {"reference": self.reference, **given, **own}
        given.pop("text_column", None)
        return given

    def extract(self, **own: Any) -> Ranking:
        """Rank with other settings."""
        given = self.keywords(**own)
        return _once([self.corpus, self.lang, given], lambda: extract(self.text, **given))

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
        return {name: self.extract(preset=name) for name in presets} | self._lists

    @cached_property
    def compared(self) -> dict[str, Any]:
        """All systems: by default the project's own ranking, and the methods of both papers."""
        if not self.systems:
            return self.by(self.terms.measure.name, "mdp", "uc", "c-value", "flr") | self.tools
        found: dict[str, Any] = {}
        for name, own in self.systems.items():
            voters = [choose(found | self._lists, one, "system") for one in own.get("vote", ())]
            found[name] = tl.vote(voters, lang=self.text.lang) if voters else self.extract(**own)
        return found | self._lists

    def evaluate(self, systems: Any = None, **options: Any) -> "tl.Evaluation":
        """Evaluate these systems, or all, by the project's protocol."""
        systems = self.compared if systems is None else systems
        return tl.evaluate(systems, self.gold, lang=self.text.lang, **self.protocol | options)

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
    def evaluation(self) -> "tl.Evaluation":
        key = [self.corpus, self.gold, self.settings, self.lists, self.systems, self.protocol]
        return _once([*key, self.lang, self.reference], self.evaluate)

    def align(self, target: str) -> "tl.Alignment":
        """Pair the terms with their translations, if the corpus is a translation memory."""
        settings = {name: one for name, one in self.settings.items() if name != "text_column"}
        languages: dict[str, Any] = {"source": self.lang or self.text.lang, "target": target}
        return tl.align(self.corpus, reference=self.reference, **languages, **settings)

    def review_file(self, *target: str) -> str:
        """Name a review after the corpus, its folder and its languages, to keep jobs apart."""
        folder = self.corpus[0].resolve().parent.name
        return "-".join([folder[:30], self.name[:30], self.text.lang, *target]) + ".db"

    def has(self, need: str) -> bool:
        """Tell whether there is a "gold" list, a "reference", or "two-golds" that share a term."""
        tests: dict[str, Callable[[], Any]] = {
            "gold": lambda: self.gold,
            "two-golds": lambda: self.gold[1:] and self.has_gold_terms(combine="intersection"),
            "reference": lambda: (
                self.reference or SequenceReference({}).covers(get_language(self.text.lang))
            ),
        }
        return bool(choose(tests, need, "need")())

    def or_sample(self, need: str) -> "Project":
        """Return the project if it has a "gold" list or "two-golds", else a sample, saying so."""
        if self.has(need):
            return self
        from IPython.display import HTML, display

        what, name, *_ = SAMPLES[need]
        note = f"This needs {what}, which {escape(self.name)} lacks, so it shows the sample {name}."
        display(HTML(f"<blockquote><b>{note}</b> Set <code>gold</code> above.</blockquote>"))
        return _sample(need)

    def summary(self) -> str:
        is_sample = self.corpus[0].resolve().is_relative_to(shipped_folder("data").resolve())
        caveat = ". This sample is synthetic and its gold is model-labelled, so it proves nothing."
        return self.text.summary() + caveat * is_sample

    def __repr__(self) -> str:
        return f"{self.name}: {self.summary()}"

    def _repr_html_(self) -> str:
        return f"<p><b>{escape(self.name)}</b>: {self.summary()}</p>"

    @cached_property
    def _lists(self) -> dict[str, Any]:
        return {name: read_terms(path, lang=self.text.lang) for name, path in self.lists.items()}


def _sample(need: str) -> Project:
    _, name, corpus, gold = SAMPLES[need]
    return Project(sample(name) / corpus, gold=[sample(name) / one for one in gold])


def _paths(given: Any) -> list[Path]:
    """Papermill passes paths as strings, and the readers take a list of strings for texts."""
    several = [given] if isinstance(given, str | os.PathLike) else given or []
    if not isinstance(several, Iterable):
        raise TermlabError(f"expected a path or a list of paths, not {given!r}")
    return [Path(one).expanduser() for one in several]


def _once(key: list[Any], make: Callable[[], T]) -> T:
    """A report's notebooks share a kernel and their work. A live one reads the files afresh."""
    if not os.environ.get("TERMLAB_SHARE_WORK"):
        return make()
    if repr(key) not in _shared:
        _shared[repr(key)] = make()
    return _shared[repr(key)]
