"""Train the shipped ranker on the labelled texts: python -m training.ranker FOLDER

The folder is that of training.context_model. Each text's context features come from the context
model that did not learn it.
"""

import logging
import sys
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

from termlab.corpus import Corpus, Document, clean_line
from termlab.ranker.context import ContextModel
from termlab.ranker.model import SHIPPED
from termlab.ranker.training import TrainingExample, fit, make_examples
from training.labelled import Subject, source_lines, subjects

EXCERPTS = {80: 1, 500: 1, 3_000: 1}
MORE_WORDS = 20_000, 50_000
TOKENS_READ = 15_000


def more_text(subject: Subject) -> list[Corpus]:
    """Return unlabelled text on every other subject, if its source has just that subject."""
    draw = crc32(f"{subject.name} {subject.corpus.lang}".encode())
    is_single = subject.source.startswith(("genres", "fields/tib"))
    if not is_single or draw % 2 or subject.corpus.lang not in ("en", "de", "fr", "nl"):
        return []
    labelled = {line for one in subject.corpus.documents for line in one.text.split("\n")}
    documents, words = [], 0
    for row in source_lines(subject.source):
        lines = [line for line in map(clean_line, row) if line not in labelled]
        if lines and words < MORE_WORDS[draw // 2 % 2]:
            documents.append(Document("\n".join(lines)))
            words += documents[-1].words
    return [Corpus(documents, subject.corpus.lang)] if words > subject.corpus.words else []


def held_out_models(folder: Path) -> list[ContextModel]:
    return [ContextModel(folder / f"without-{n}.onnx", folder / "vocabulary.npz") for n in (0, 1)]


def examples(subject: Subject, context: ContextModel) -> Iterator[TrainingExample]:
    more = more_text(subject)
    for one in make_examples(subject.corpus, subject.gold, more, context, excerpts=EXCERPTS):
        yield one._replace(most_tokens=TOKENS_READ)


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    models = held_out_models(Path(sys.argv[1]))
    fit([one for s in subjects() for one in examples(s, models[s.fold])]).save(SHIPPED)
