"""One row of a glossary, and how it reads as text."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, TypedDict

LIST_SEPARATOR = " | "


class Entry(TypedDict, total=False):
    """A term with what is known of it. Tables have their columns in this order."""

    rank: int
    term: str
    translation: str
    confidence: float
    inconsistent: bool
    alternatives: list[str]
    score: float
    frequency: int
    documents: int
    forms: list[str]
    translation_forms: list[str]
    selected: bool
    pos: str
    """The Universal Dependencies tag of the term's head."""
    example: str
    example_translation: str
    source: str
    """Where the example is from."""
    note: str


class Glossary(NamedTuple):
    """All that a writer is given."""

    entries: Sequence[Entry]
    lang: str
    target_lang: str | None
    signature: str


def columns_of(entries: Sequence[Entry]) -> list[str]:
    """Return the keys in use: `Entry`'s in their order, then any others."""
    used = {"term"}.union(*entries)
    known = [name for name in Entry.__annotations__ if name in used]
    return known + sorted(used.difference(known))


def as_text(value: Any) -> str:
    """Return a value as one line.

    >>> as_text(["rotor", "rotors"]), as_text(True), as_text(2 / 3), as_text("a\\tb\\n")
    ('rotor | rotors', 'yes', '0.666667', 'a b')
    """
    if isinstance(value, str):
        if value.isprintable():
            return value
        return " ".join("".join(map(_writable, value)).split())
    if isinstance(value, list | tuple):
        return LIST_SEPARATOR.join(map(as_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.6g}"
    return "" if value is None else str(value)


def _writable(character: str) -> str:
    """Replace what XML, DeepL or UTF-8 cannot hold: controls, surrogates, non-characters."""
    code = ord(character)
    banned = code < 0x20 or 0x7F <= code < 0xA0 or 0xD800 <= code < 0xE000
    return " " if banned or code in (0xFFFE, 0xFFFF) else character


def remark(entry: Entry, keys: Sequence[str]) -> str:
    """Put into one comment the values that a format has no field for.

    >>> remark({"term": "rotor", "frequency": 3, "inconsistent": False}, ["frequency", "note"])
    'frequency: 3'
    """
    values = ((key, entry.get(key)) for key in keys)
    texts = ((key, as_text(value)) for key, value in values if value is not False)
    return "; ".join(f"{key.replace('_', ' ')}: {text}" for key, text in texts if text)


def forms_in(remark: str) -> list[str]:
    """Return the forms that a `remark` lists.

    >>> forms_in("pos: NOUN; forms: rotor | rotors; source: a.txt")
    ['rotor', 'rotors']
    """
    found = re.search(r"(?:^|; )forms: (.+?)(?:; [a-z ]+: |$)", remark)
    return found[1].split(LIST_SEPARATOR) if found else []
