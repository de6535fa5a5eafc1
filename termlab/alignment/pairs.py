"""Segment pairs from a memory, from Python, or from a document and its translation."""

import logging
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, Union

import numpy as np

from termlab.alignment.sentences import Likeness, pair_sentences
from termlab.arrays import run_starts
from termlab.corpus import (
    Corpus,
    Document,
    Segment,
    clean_line,
    find_language_code,
    guess_language,
    iter_documents,
    language_code,
    language_of,
    languages_of,
    list_files,
    paths_in,
    read_segments,
    read_text,
)
from termlab.errors import TermlabError
from termlab.files import PathLike, recording_reads
from termlab.languages import get_language
from termlab.tokens import tokenise

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

Pairs: TypeAlias = Union[PathLike, Iterable[PathLike | tuple[str, str] | Segment], "pd.DataFrame"]


def read_pairs(pairs: Pairs, source: str, target: str) -> tuple[list[Segment], Corpus, Corpus]:
    """Return the segments, and their two sides as corpora with a document for each segment."""
    languages = language_code(source), language_code(target)
    items: Any = _frame_pairs(pairs, languages) if hasattr(pairs, "columns") else pairs
    items = list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]
    with recording_reads() as files:
        if paths := paths_in(items) or paths_in(pairs):
            segments = _read_files(paths, source, target)
        else:
            segments = [one for one in map(_segment, items, count(1)) if one.source and one.target]
    if not segments:
        raise TermlabError("there is no segment with a translation; give pairs of strings or files")
    sides = []
    for side, (lang, name) in enumerate(zip(languages, ("source", "target"), strict=True)):
        documents = [Document(one.target if side else one.source, one.origin) for one in segments]
        found = language_of("\n".join(one.text for one in documents), lang)
        if found not in (None, lang):
            raise TermlabError(f"the {name} segments are in {found}, not {lang}; correct --{name}")
        sides.append(Corpus(documents, lang, files=frozenset(files)))
    return segments, sides[0], sides[1]


def _read_files(paths: list[Path], source: str, target: str) -> list[Segment]:
    """Read memories, or else documents in the one language and their translations in the other."""
    languages = language_code(source), language_code(target)
    if len(paths) < 2 or len(set(languages)) < 2 or any(map(_is_memory, list_files(paths))):
        return read_segments(paths, source, target)
    sides: dict[str, list[Document]] = {lang: [] for lang in languages}
    for path in paths:
        documents = list(iter_documents(path))
        sides[guess_language([one.text for one in documents], languages)] += documents
    if missing := [lang for lang in languages if not sides[lang]]:
        raise TermlabError(f"none of the files is a memory, and none is a document in {missing[0]}")
    return _pair_documents(*(Corpus(sides[lang], lang) for lang in languages))


def _is_memory(path: Path) -> bool:
    if path.suffix.lower() == ".txt":  # a table if nearly each line has a tab
        lines = read_text(path).strip().splitlines()
        return sum("\t" in line.strip() for line in lines) > 0.9 * len(lines)
    try:
        return path.suffix.lower() == ".zip" or languages_of(path) is not None
    except TermlabError:
        return False


def _pair_documents(source: Corpus, target: Corpus) -> list[Segment]:
    """Return the sentences of a text and of its translation in pairs, without the unmatched."""
    left, right = (
        tokenise([one.text for one in side.documents], get_language(side.lang))
        for side in (source, target)
    )
    pairs = pair_sentences(Likeness((left, right), (left.sentence, right.sentence)))
    if not len(pairs):
        names = " and ".join(side.documents[0].source for side in (source, target))
        raise TermlabError(f"{names} do not seem to translate each other")
    sentences = []
    for side, tokens in (source, left), (target, right):
        first = np.flatnonzero(run_starts(tokens.sentence))
        starts, ends = tokens.offset[first], tokens.end[np.append(first[1:], 0) - 1]
        spans = zip(tokens.document[first], starts, ends, strict=True)
        sentences.append([side.documents[at].text[a:b] for at, a, b in spans])
    document = right.document[run_starts(right.sentence)]  # errors are mended in the translation
    segments = []
    for a, b, c, d in pairs.tolist():
        file = target.documents[document[c]].source
        number = c + 1 - int(document.searchsorted(document[c]))
        texts = " ".join(sentences[0][a : b + 1]), " ".join(sentences[1][c : d + 1])
        segments.append(Segment(*texts, f"{file}:{number}", file, number))
    paired = (pairs[:, 1] - pairs[:, 0] + 1).sum()
    log.info("paired %d of the %d source sentences", paired, len(sentences[0]))
    return segments


def _segment(pair: object, number: int) -> Segment:
    if isinstance(pair, Segment):
        return pair
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise TermlabError(f"segment {number} is not a pair of a source and a target string")
    source, target = (clean_line(text) if isinstance(text, str) else "" for text in pair)
    return Segment(source, target, f"segment {number}", number=number)


def _frame_pairs(frame: Any, languages: tuple[str, str]) -> Iterable[tuple]:
    """Take the columns named for the languages, or "source" and "target", or the only two."""
    named = {find_language_code(str(name)) or str(name).lower(): name for name in frame.columns}
    for wanted in (languages, ("source", "target"), tuple(named)):
        if len(wanted) == 2 and named.keys() >= set(wanted):
            return zip(*(frame[named[name]] for name in wanted), strict=True)
    raise TermlabError(f"of the columns {list(frame.columns)}, name two {' and '.join(languages)}")
