"""The built-in taggers against spaCy's: `python -m benchmarks.tagging [accuracy|speed|terms]`.

The exit status is 1 if a figure misses its bound.
"""

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import termlab as tl
from benchmarks.common import (
    ACTER_DOMAINS,
    ACTER_LANGUAGES,
    acter_gold,
    acter_texts,
    data_folder,
    score_file,
)
from termlab.errors import choose
from termlab.languages import BUILT_IN
from termlab.tokens import SpacyTagger, Tagger, Tokens, get_tagger, tokenise
from training.tagged_text import TEACHERS
from training.treebanks import as_tokens, read_treebank, treebank_files

Row = tuple[str, bool]


def accuracy() -> Iterator[Row]:
    """Share of right tags on the test part, given its tokens; at most 1.5 points behind."""
    for lang, language in BUILT_IN.items():
        for path in treebank_files(lang, "test"):
            gold = as_tokens(read_treebank(path))
            own, spacy = (
                100 * (tagger(gold) == gold.tag).mean()
                for tagger in (get_tagger(language), SpacyTagger(TEACHERS[lang]))
            )
            yield f"{path.parent.name:18} termlab {own:.1f}  spaCy {spacy:.1f}", own >= spacy - 1.5


def speed() -> Iterator[Row]:
    """Tokens a CPU second on the same tokens, models loaded; at least 40 times spaCy's."""
    for lang, language in BUILT_IN.items():
        corpus = tl.read_corpus(data_folder() / f"general/{lang}.jsonl.gz", lang=lang)
        text = "\n".join(document.text for document in corpus.documents)[:600_000]
        own, spacy = (
            _tokens_a_second(tagger, tokenise([text], language))
            for tagger in (get_tagger(language), SpacyTagger(TEACHERS[lang]))
        )
        yield (
            f"{lang}  termlab {own:,.0f}  spaCy {spacy:,.0f}  {own / spacy:.0f}x",
            own >= 40 * spacy,
        )


def terms() -> Iterator[Row]:
    """Average precision of C-value on ACTER; at most 0.01 behind that on spaCy's tags."""
    for lang in ACTER_LANGUAGES:
        for domain in ACTER_DOMAINS:
            own, spacy = (
                _average_precision(lang, domain, tagger) for tagger in (None, TEACHERS[lang])
            )
            yield f"{lang} {domain}  termlab {own:.3f}  spaCy {spacy:.3f}", own >= spacy - 0.01


def _tokens_a_second(tagger: Tagger, tokens: Tokens) -> float:
    start = time.process_time()
    tagger(tokens)
    return len(tokens) / (time.process_time() - start)


def _average_precision(lang: str, domain: str, tagger: str | None) -> float:
    corpus = tl.read_corpus(acter_texts(lang, domain), lang=lang)
    ranking = tl.extract(corpus, measure="c-value", add_one=True, tagger=tagger, cache=False)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "terms.jsonl"
        ranking.export(path)
        return score_file(path, acter_gold(lang, domain))["ap"]


def main() -> None:
    parts = {part.__name__: part for part in (accuracy, speed, terms)}
    missed = False
    for name in sys.argv[1:] or parts:
        part = choose(parts, name, "part")
        print(part.__doc__)
        for line, passed in part():
            print(" ", line, "" if passed else " MISSED", flush=True)
            missed |= not passed
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
