"""What the notebooks work out from a project: rankings, comparisons, translations and findings."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from termlab.alignment import Alignment, align, extract_with_memory
from termlab.alignment.pairs import read_pairs
from termlab.checking import Findings, check
from termlab.corpus import Source, languages_of, list_files, paths_in, read_corpus
from termlab.errors import TermlabError, choose
from termlab.evaluation import Evaluation, evaluate, name_systems, read_gold
from termlab.languages import get_language
from termlab.measures import get_measure
from termlab.projects.stored import StoredProject, as_paths, is_in_report
from termlab.ranker import DEFAULT_MEASURE
from termlab.ranking import Ranking, Settings, extract
from termlab.ranking.fusion import vote
from termlab.references import SequenceReference, choose_fields, name_sources
from termlab.samples import sample
from termlab.termbase import TermList, read_known, read_terms

TOOLS = ("rainbow", "termsuite", "sketch-engine")
ALPHAS = (5, 10, 25, 50, 100)
# For each need: what it is, and the sample that has it, with its corpus and its other files.
SAMPLES: dict[str, tuple[str, str, str, dict[str, list[str]]]] = {
    "gold": ("a gold list", "womens-studies", "abstracts.jsonl", {"gold": ["gold.tsv"]}),
    "two-golds": ("two gold lists", "brexit", "articles", {"gold": ["gold-a.tsv", "gold-b.tsv"]}),
    "termbase": ("a termbase", "parallel", "segments.tmx", {"termbases": ["termbase.csv"]}),
    "target": ("a translation memory and a target language", "parallel", "segments.tmx", {}),
}


class Project(StoredProject):
    """A corpus with its gold lists, reference and settings. Results are made when first needed.

    >>> Project().has("gold"), Project(sample("brexit") / "articles").has("gold")
    (True, False)
    """

    @cached_property
    def terms(self) -> Ranking:
        is_aligned_anyway = is_in_report() and self.has("target")
        return self.align().ranking if is_aligned_anyway else self.extract()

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
        key = sorted((default | settings).items())
        return self._once(key, lambda: extract(self.text, **self.keywords(**own)))

    def align(self, target: str | None = None) -> Alignment:
        """Give the terms the translations of the memory, or of the corpus if it is one."""
        lang, target = self.text.lang, str(target or self.target)

        def translate() -> Alignment:
            if self.memory:
                return extract_with_memory(self.text, self.memory, target, **self.keywords())
            return align(self.corpus, source=lang, target=target, **self.keywords())

        return self._once(target, translate)

    def findings(self, *, by_termbases: bool) -> Findings:
        """Check the corpus, as a translation if it is one: by the termbases, or else by itself."""
        termbases = self.termbases if by_termbases else None
        if self.target and self._is_bilingual:
            return check(self.corpus, termbases, source=self.text.lang, target=self.target)
        return check(self.text, termbases)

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
    def gold_lists(self) -> dict[str, TermList]:
        """They take `list_options` only if no other list does, or if they are unclear without."""
        if self.lists or self.termbases or self.settings.get("known"):
            with suppress(TermlabError):
                return read_gold(self.gold, lang=self.text.lang)
        lists = self._read_lists(self.gold) if self.list_options else self.gold
        return read_gold(lists, lang=self.text.lang)

    def evaluate(self, systems: Any = None, **options: Any) -> Evaluation:
        """Evaluate these systems, or all, by the project's protocol."""
        systems = self.compared if systems is None else systems
        return evaluate(systems, self.gold_lists, lang=self.text.lang, **self.protocol | options)

    @cached_property
    def evaluation(self) -> Evaluation:
        return self.evaluate()

    def protocol_but(self, option: str) -> dict[str, Any]:
        return {name: value for name, value in self.protocol.items() if name != option}

    def has_gold_terms(self, **options: Any) -> bool:
        """Tell whether any gold term is left under these options of `evaluate`."""
        try:
            self.evaluate(["term"], **options)
        except TermlabError:
            return False
        return True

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

        what, name, corpus, files = SAMPLES[need]
        note = f"This needs {what}, so it shows the sample “{name}”."
        display(HTML(f"<blockquote><b>{note}</b> Notebook 1 takes yours.</blockquote>"))
        given: Any = {key: [sample(name) / one for one in some] for key, some in files.items()}
        target = "de" if name == "parallel" else None
        return Project(sample(name) / corpus, target=target, folder=self.folder, **given)

    def check(self) -> None:
        """Read the input and validate the settings, to fail before any long work."""
        list_files(list(name_sources(self.reference or {}).values()))
        Settings.of(self.text.lang, **self.keywords()).other_fields()
        voters: dict[str, Any] = dict(self._lists)
        for name, own in (self.systems or {}).items():
            for voter in own.get("vote", ()):
                choose(voters, voter, "system to vote")
            if "vote" not in own:
                Settings.of(self.text.lang, **self.keywords(**own)).other_fields()
            voters[name] = own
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

    def _once(self, key: object, make: Callable[[], Any]) -> Any:
        """A report makes each result once. In a live notebook, a measure may have been edited."""
        results = vars(self).setdefault("_results", {}) if is_in_report() else {}
        if repr(key) not in results:
            results[repr(key)] = make()
        return results[repr(key)]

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
    def _lists(self) -> dict[str, TermList]:
        return self._read_lists(self.lists or {})

    def _read_lists(self, files: Any) -> dict[str, TermList]:
        named = files if isinstance(files, dict) else name_systems(as_paths(files))
        options = {"lang": self.text.lang, **self.list_options}
        return {name: read_terms(path, **options) for name, path in named.items()}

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
