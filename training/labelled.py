"""The model-labelled term lists in labels/, joined with their texts from TERMLAB_DATA."""

import gzip
import json
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from benchmarks.common import data_folder
from termlab.corpus import Corpus, Document, clean_line
from termlab.termbase import Entry, TermList

LABELS = Path(__file__).parent / "labels"
KINDS = {"S": "term", "C": "term", "O": "term", "N": "name", "I": "identifier"}


class Subject(NamedTuple):
    """All labelled texts on one subject in one language."""

    name: str
    corpus: Corpus
    terms: dict[str, list[str]]
    """By the guideline's letters. Without "I", nobody looked for identifiers."""
    source: str

    @property
    def gold(self) -> TermList:
        entries = (
            Entry(term, kind=KINDS[letter]) for letter in self.terms for term in self.terms[letter]
        )
        return TermList(tuple(entries))

    @property
    def fold(self) -> int:
        """0 or 1. A subject's translations have its name, and so its fold."""
        return crc32(self.name.encode()) % 2


def labelled_texts(lang: str) -> list[dict]:
    return list(map(json.loads, (LABELS / f"{lang}.jsonl").read_text("utf-8").splitlines()))


def subjects() -> list[Subject]:
    """Return the subjects of all languages."""
    texts = defaultdict(list)
    for path in sorted(LABELS.glob("*.jsonl")):
        for text in labelled_texts(path.stem):
            texts[path.stem, text["subject"]].append(text)
    return [join(lang, name, some) for (lang, name), some in texts.items()]


def join(lang: str, name: str, texts: list[dict]) -> Subject:
    documents, terms = [], defaultdict(list)
    for text in texts:
        rows = source_lines(text["source"])
        lines = (line for row, first, end in text["lines"] for line in rows[row][first:end])
        documents.append(Document("\n".join(map(clean_line, lines))))
        for letter, listed in text["terms"].items():
            terms[letter] += filter(None, listed.split(" | "))
    return Subject(name, Corpus(documents, lang), dict(terms), texts[-1]["source"])


@cache
def source_lines(source: str) -> list[list[str]]:
    """Return the title and the lines of each row of a file in the data folder, but blank ones."""
    with gzip.open(data_folder() / f"{source}.jsonl.gz", "rt", encoding="utf-8") as file:
        rows = ([row.get("title") or "", *row["text"].split("\n")] for row in map(json.loads, file))
        return [[line for line in lines if line.strip()] for lines in rows]
