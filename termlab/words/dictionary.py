"""simplemma's word lists, which give one lemma for each form whatever its part of speech."""

from collections.abc import Callable, Mapping
from functools import cache

from termlab.files import RESOURCES
from termlab.languages import Language

LookUp = Callable[[str], str | None]


def dictionary(language: Language) -> LookUp:
    """Return the function from a form, in its exact letter case, to its lemma or None."""
    return lemmas_by_form(language).get


@cache
def lemmas_by_form(language: Language) -> Mapping[str, str]:
    from simplemma.strategies import DefaultDictionaryFactory

    try:
        return DefaultDictionaryFactory().get_dictionary(language.code)
    except ValueError:  # a language that simplemma lacks
        return {}


def general_frequencies(lang: str) -> dict[str, float]:
    """Return each case-folded word's share of general text. It is empty if wordfreq has none."""
    import wordfreq

    return wordfreq.get_frequency_dict(lang) if lang in wordfreq.available_languages() else {}


def read_table(name: str, language: Language) -> list[list[str]]:
    """Return the rows of one of the small tables that `training.word_lists` writes."""
    path = RESOURCES / f"{name}-{language.code}.tsv"
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return [line.split("\t") for line in lines]
