"""Tagged sentences for the taggers to learn from: treebanks, and plain text tagged by spaCy."""

import gzip
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.common import data_folder
from termlab.arrays import run_starts
from termlab.corpus import clean
from termlab.files import written_whole
from termlab.languages import get_language
from termlab.tokens import TAGS, SpacyTagger, tokenise
from training.treebanks import Sentence, as_tokens

TEACHERS = {
    "en": "en_core_web_md",
    "de": "de_core_news_md",
    "fr": "fr_core_news_md",
    "nl": "nl_core_news_md",
}
# How many tokens to draw from which files.
PLAIN_TEXT = {
    "en": {"fields/tib-en/*": 550_000, "fields/oa-stm-en/*": 250_000, "general/en.*": 200_000},
    "de": {
        "fields/tib-de/*": 600_000,
        "fields/bundestag-de/by-*": 100_000,
        "general/de.*": 300_000,
    },
    "fr": {"general/fr.*": 1_300_000},
    "nl": {"general/nl.*": 1_300_000},
}
WIKI_MARKUP = re.compile(r"'{2,}|^[*#:; ]+", re.MULTILINE)


def teacher_sentences(lang: str, cache: Path) -> list[Sentence]:
    """Return a seeded sample of plain text, split by termlab and tagged by spaCy."""
    path = cache / f"{TEACHERS[lang]}.json"
    if not path.exists():
        sentences = list(_sample(lang))
        tokens = as_tokens([[(word, "X") for word in words] for words in sentences])
        tags = iter(SpacyTagger(TEACHERS[lang])(tokens))
        tagged = [[(word, TAGS[next(tags)]) for word in words] for words in sentences]
        with written_whole(path) as draft:
            draft.write_text(json.dumps(tagged), "utf-8")
    return [[(word, tag) for word, tag in words] for words in json.loads(path.read_bytes())]


def _sample(lang: str) -> Iterator[list[str]]:
    for pattern, wanted in PLAIN_TEXT[lang].items():
        texts = [text for path in sorted(data_folder().glob(pattern)) for text in _texts(path)]
        tokens = tokenise(texts, get_language(lang))
        starts = np.flatnonzero(run_starts(tokens.sentence))
        sentences = np.split(tokens.word, starts[1:])
        random.Random(0).shuffle(sentences)
        for sentence in sentences:
            if wanted > 0 and 3 <= len(sentence) <= 100:
                wanted -= len(sentence)
                yield [tokens.vocabulary[word] for word in sentence]


def _texts(path: Path) -> Iterator[str]:
    with gzip.open(path) as lines:
        for row in map(json.loads, lines):
            text = re.sub("={2,}", "\n", WIKI_MARKUP.sub("", row["text"]))
            yield "\n".join(map(clean, text.splitlines()))
