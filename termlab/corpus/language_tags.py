"""The names, codes and tags of languages, as langcodes reads them."""

import re
from contextlib import suppress
from functools import lru_cache

from termlab.errors import TermlabError
from termlab.languages import BUILT_IN

NAMED_IN = (*BUILT_IN, "es", "it", "pt", "pl")
"""The languages in which a language's name may be written."""


@lru_cache(1000)
def find_language_tag(name: str) -> str | None:
    """Return the tag, with any region, for a language's code, tag or name, or else None.

    >>> [find_language_tag(name) for name in ("EN_gb", "Deutsch", "Portuguese (Brazil)", "Notes")]
    ['en-GB', 'de', 'pt-BR', None]
    """
    if name in BUILT_IN:
        return name
    import langcodes

    language, _, rest = " ".join(re.findall(r"[^\W_]+", name)).partition(" ")
    with suppress(ValueError):
        if len(language) > 3:
            region = _code_named("territory", rest) or _code_named("script", rest) or rest
            in_parts = f"{_code_named('language', language) or 'und'}-{region}".strip("-")
            name = _code_named("language", name) or in_parts
        tag = langcodes.get(name.strip())
        is_word = len(language) == 3 and not rest and tag.language not in NAMED_IN  # "cat", "ind"
        if tag.is_valid() and len(tag.language or "") == 2 and not (tag.extlangs or is_word):
            return tag.to_tag()
    return None


def _code_named(kind: str, name: str) -> str | None:
    """Return the code for exactly this name. langcodes also takes "Germany" for "German"."""
    from language_data.names import name_to_code

    for lang in NAMED_IN:
        code = name_to_code(kind, name.replace("_", " "), lang)
        if code and code != name_to_code(kind, name.replace("_", " ")[:-1], lang):
            return code
    return None


def find_language_code(name: str) -> str | None:
    """Return the two-letter code for "EN", "en-GB" or "English", or else None."""
    return code_of_tag(find_language_tag(name) or "") or None


def code_of_tag(tag: str) -> str:
    """Return "de" for "de-AT". Norwegian is Bokmål, as spaCy has it."""
    code = tag.partition("-")[0]
    return "nb" if code == "no" else code


def language_tag(name: str) -> str:
    """Return what `find_language_tag` does, or fail."""
    if tag := find_language_tag(str(name)):
        return tag
    raise TermlabError(
        f"unknown language {name!r}; give a two-letter code, such as {', '.join(BUILT_IN)}"
    )


def language_code(name: str) -> str:
    """Return the two-letter code, or fail.

    >>> language_code("en-GB"), language_code("DE"), language_code("French")
    ('en', 'de', 'fr')
    """
    return code_of_tag(language_tag(name))


def language_name(code: str) -> str:
    if code in BUILT_IN:
        return BUILT_IN[code].name
    import langcodes

    return langcodes.get(code).display_name()
