"""The two sides of the segment pairs, as a corpus each."""

import os
from collections.abc import Iterable
from typing import Any

from termlab.corpus import (
    Corpus,
    Document,
    Segment,
    clean_line,
    find_language_code,
    language_code,
    language_of,
    read_segments,
)
from termlab.errors import TermlabError


def read_sides(pairs: Any, source: str, target: str) -> tuple[Corpus, Corpus]:
    """Return two corpora in which the documents of the same number translate each other."""
    languages = language_code(source), language_code(target)
    if hasattr(pairs, "columns"):
        pairs = _frame_pairs(pairs, languages)
    items = [pairs] if isinstance(pairs, str | os.PathLike) else list(pairs)
    if items and all(isinstance(item, str | os.PathLike) for item in items):
        segments = read_segments(items, *languages)
    else:
        segments = [
            pair for pair in map(_segment, items, range(1, len(items) + 1)) if all(pair[:2])
        ]
    if not segments:
        raise TermlabError("there is no segment with a translation; give pairs of strings or files")
    sources, targets, origins, *_ = zip(*segments, strict=True)
    left = _side(sources, origins, languages[0], "source")
    return left, _side(targets, origins, languages[1], "target")


def _side(texts: tuple[str, ...], origins: tuple[str, ...], lang: str, name: str) -> Corpus:
    found = language_of("\n".join(texts), lang)
    if found not in (None, lang):
        raise TermlabError(f"the {name} segments are in {found}, not {lang}; correct --{name}")
    return Corpus(list(map(Document, texts, origins)), lang)


def _segment(pair: Any, number: int) -> Segment:
    if isinstance(pair, Segment):
        return pair
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise TermlabError(f"segment {number} is not a pair of a source and a target string")
    source, target = (clean_line(text) if isinstance(text, str) else "" for text in pair)
    return Segment(source, target, f"segment {number}")


def _frame_pairs(frame: Any, languages: tuple[str, str]) -> Iterable[tuple]:
    """Take the columns named for the languages, or "source" and "target", or the only two."""
    named = {find_language_code(str(name)) or str(name).lower(): name for name in frame.columns}
    for wanted in (languages, ("source", "target"), tuple(named)):
        if len(wanted) == 2 and named.keys() >= set(wanted):
            return zip(*(frame[named[name]] for name in wanted), strict=True)
    raise TermlabError(f"of the columns {list(frame.columns)}, name two {' and '.join(languages)}")
