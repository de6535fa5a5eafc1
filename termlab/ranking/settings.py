"""What `extract` was asked for, checked in one place."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self
from zlib import crc32

from termlab.candidates import CandidateFinder, TagPattern
from termlab.errors import TermlabError, check_flag, check_number, choose
from termlab.languages import get_language
from termlab.measures import Measure, get_measure
from termlab.ranker import check_kinds
from termlab.ranking.presets import PRESETS, Preset
from termlab.references import Reference, SequenceReference, TaggedReference, name_sources
from termlab.termbase import read_known

LIMITS = (
    "min_freq", "min_length", "max_length", "min_score", "top_percent", "top", "known", "kind",
)  # fmt: skip
WISHES = ("context", "names", "kind")  # they stay when the measure changes


@dataclass(frozen=True)
class Settings:
    """Make one with `Settings.of`, from the keywords of `extract`.

    >>> Settings.of("en", preset="rainbow", top=10).updated(min_freq=3).described()
    {'lang': 'en', 'preset': 'rainbow', 'measure': 'frequency', 'min_freq': 3, 'top': 10}
    """

    lang: str
    preset: str | None = None
    pattern: str | None = None
    tagger: object = None
    reference: Mapping[str, object] = field(default_factory=dict)
    """The user's other fields, by name."""
    cache: bool = True
    measure: str = Preset.measure
    options: Mapping[str, Any] = field(default_factory=dict)
    """The measure's own, such as `alpha`."""
    names: bool = False
    context: bool = True
    min_freq: int | None = None
    min_length: int | None = None
    max_length: int | None = None
    min_score: float | None = None
    top_percent: float | None = None
    top: int | str | None = None
    """A number of rows, or "all"."""
    known: tuple[str, ...] = ()
    """Terms to hide, in any inflection. Longer terms that hold them stay."""
    kind: tuple[str, ...] = ()
    """The kinds of row to keep, or else all."""
    files: frozenset[Path] = field(default=frozenset(), compare=False)
    """Those that the known terms were read from."""

    @classmethod
    def of(cls, lang: str, **keywords: Any) -> Self:
        """Fill in the defaults of the preset. None leaves any default but a limit as it is."""
        given = {name: one for name, one in keywords.items() if one is not None or name in LIMITS}
        defaults = _preset(given.get("preset"), lang)
        return cls(lang, measure=defaults.measure, min_freq=defaults.min_freq).updated(**given)

    def updated(self, **keywords: Any) -> Self:
        """Change some keywords. Known terms add up, and another measure starts without options."""
        own = {one.name for one in fields(self)} - {"options"}
        changes = {name: value for name, value in keywords.items() if name in own}
        changes["measure"] = get_measure(changes.get("measure", self.measure)).name
        kept = self.options if changes["measure"] == self.measure else {}
        changes["options"] = {**kept, **{n: v for n, v in keywords.items() if n not in own}}
        if "kind" in changes:
            changes["kind"] = () if changes["kind"] is None else check_kinds(changes["kind"])
        if "reference" in changes:
            changes["reference"] = name_sources(changes["reference"])
        if (known := changes.get("known")) is not None:
            terms = read_known(known, self.lang)
            changes["known"], changes["files"] = (*self.known, *terms), self.files | terms.files
        elif "known" in changes:
            changes["known"] = ()
        return replace(self, **changes)

    def __post_init__(self) -> None:
        check_flag("names", self.names)
        check_flag("context", self.context)
        check_flag("cache", self.cache)
        for name in "min_freq", "min_length", "max_length":
            if getattr(self, name) is not None:
                check_number(name, getattr(self, name), 0, whole=True)
        if self.top not in (None, "all"):
            check_number("top (a count, or 'all')", self.top, 0, whole=True)
        if self.top_percent is not None:
            check_number("top_percent", self.top_percent, 0, 100)
        if self.min_score is not None:
            check_number("min_score", self.min_score)
        self.scorer.check(self.options)
        if self.pattern:
            TagPattern(str(self.pattern))

    @cached_property
    def scorer(self) -> Measure:
        return get_measure(self.measure)

    @property
    def measure_options(self) -> dict[str, Any]:
        """The options, with those of WISHES that the measure has a use for."""
        told = [name for name in WISHES if name in self.scorer.defaults]
        return {name: getattr(self, name) for name in told} | dict(self.options)

    @cached_property
    def method(self) -> Preset:
        """The preset. If it does not tag and the measure reads tags, only its pattern counts."""
        preset = _preset(self.preset, self.lang)
        if preset.tagger and (self.scorer.wide or "contexts" in self.scorer.inputs):
            return Preset(pattern=preset.pattern)
        return preset

    @property
    def has_own_pattern(self) -> bool:
        """Whether the user or a preset chose the candidates, which bounds any measure."""
        return bool(self.pattern or self.method.pattern)

    def finder(self) -> CandidateFinder:
        language, method = get_language(self.lang), self.method
        pattern = TagPattern(self.pattern or method.pattern or language.pattern)
        tagger = self.tagger or method.tagger
        return CandidateFinder(language, pattern, tagger, self.cache, method.lexicon)

    def other_fields(self) -> Reference:
        sources = dict(self.reference)
        if not self.method.tagged_reference:
            return SequenceReference(sources, self.cache)
        if not sources and self.scorer.uses_reference and not self.scorer.wide:
            raise TermlabError(f"the preset {self.preset} needs text as --reference PATH")
        return TaggedReference(sources, self.finder())

    def described(self, tagger: str | None = None) -> dict[str, object]:
        """Return what decides the ranking, for its signature, given the name of what tagged it."""
        parts: dict[str, object] = {"lang": self.lang, "preset": self.preset}
        parts |= {"pattern": self.pattern, "tagger": tagger, "measure": self.measure}
        parts |= self.scorer.defaults | self.measure_options
        parts |= {name: getattr(self, name) for name in LIMITS}
        parts["kind"] = ",".join(self.kind) or None
        known = sorted(set(self.known))
        parts["known"] = f"{len(known)}-{crc32(repr(known).encode()):08x}" if known else None
        return {name: value for name, value in parts.items() if value is not None}


def _preset(name: str | None, lang: str) -> Preset:
    return choose(PRESETS, name, "preset")(get_language(lang)) if name else Preset()
