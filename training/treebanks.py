"""Universal Dependencies treebanks as sentences of words and tags."""

import gzip
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.common import data_folder
from termlab.arrays import number
from termlab.tokens import TAG, Tokens

Sentence = list[tuple[str, str]]


def treebank_files(lang: str, part: str) -> list[Path]:
    return sorted(data_folder().glob(f"treebanks/*/{lang}_*-ud-{part}.conllu.gz"))


def read_treebank(path: Path) -> list[Sentence]:
    blocks = gzip.decompress(path.read_bytes()).decode().replace("’", "'").strip().split("\n\n")
    return [list(_written_words(block)) for block in blocks]


def _written_words(block: str) -> Iterator[tuple[str, str]]:
    """Keep "du" and "im" whole, with their first part's tag, but split "don't", as termlab does."""
    lines = (line.split("\t") for line in block.splitlines() if not line.startswith("#"))
    rows = (row for row in lines if "." not in row[0])
    for position, word, _, tag, *_ in rows:
        first, _, last = position.partition("-")
        if not last:
            yield word, tag
            continue
        parts = [next(rows) for _ in range(int(first), int(last) + 1)]
        if "".join(part[1] for part in parts) == word:
            yield from ((part[1], part[3]) for part in parts)
        else:
            yield word, parts[0][3]


def as_tokens(sentences: Sequence[Sentence]) -> Tokens:
    vocabulary, word = number(word for sentence in sentences for word, _ in sentence)
    tag = np.array([TAG.get(tag, 0) for sentence in sentences for _, tag in sentence], np.uint8)
    sentence = np.repeat(np.arange(len(sentences), dtype=np.int32), list(map(len, sentences)))
    zeros = np.zeros_like(word)
    return Tokens(vocabulary, word, tag, zeros, sentence, document=zeros, lemma=zeros - 1)
