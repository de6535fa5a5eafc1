"""Presets: the settings that reproduce a published method."""

from collections.abc import Callable
from dataclasses import dataclass

from termlab.languages import Language
from termlab.measures import DEFAULT_MEASURE
from termlab.tokens import Tagger


@dataclass(frozen=True)
class Preset:
    """Defaults for `extract`. What the user sets comes first."""

    measure: str = DEFAULT_MEASURE
    pattern: str | None = None
    tagger: Tagger | None = None
    min_freq: int | None = None
    tagged_reference: bool = False


def mdp_paper(language: Language) -> Preset:
    """Kubo et al.: their two patterns, and tagged fields sampled to the target's size."""
    return Preset(
        measure="mdp",
        pattern="<ADJ|NOUN|PROPN>*<NOUN|PROPN>+|<ADJ>*<NOUN|PROPN>+<ADP>*<NOUN|PROPN>+",
        tagged_reference=True,
    )


PRESETS: dict[str, Callable[[Language], Preset]] = {"mdp-paper": mdp_paper}
