"""Taggers and citation forms: `python -m benchmarks.languages [accuracy|speed|terms|forms]`.

The exit status is 1 if a figure misses its bound.
"""

import logging
import sys
import time
from collections.abc import Iterator

import spacy
from spacy.tokens import Doc

import termlab as tl
from benchmarks.common import (
    ACTER_DOMAINS,
    ACTER_LANGUAGES,
    acter_gold,
    acter_texts,
    data_folder,
    read_gold,
    score,
)
from termlab.candidates import term_keys
from termlab.errors import choose
from termlab.languages import BUILT_IN
from termlab.tokens import TAG, SpacyTagger, Tagger, Tokens, get_tagger, tokenise
from training.tagged_text import TEACHERS
from training.treebanks import as_tokens, read_treebank, treebank_files

Row = tuple[str, bool]


def accuracy() -> Iterator[Row]:
    """Share of right tags on the test part, given its tokens; at most 1.5 points behind."""
    for lang, language in BUILT_IN.items():
        nlp = spacy.load(TEACHERS[lang], exclude=["ner"])  # the parser refines the English tags
        for path in treebank_files(lang, "test"):
            sentences = read_treebank(path)
            gold = as_tokens(sentences)
            docs = nlp.pipe(Doc(nlp.vocab, [word for word, _ in words]) for words in sentences)
            spacy_tags = [TAG.get(token.pos_, 0) for doc in docs for token in doc]
            own, peer = (
                100 * (gold.tag == tags).mean() for tags in (get_tagger(language)(gold), spacy_tags)
            )
            yield f"{path.parent.name:18} termlab {own:.1f}  spaCy {peer:.1f}", own >= peer - 1.5


def speed() -> Iterator[Row]:
    """Tokens a CPU second on the same tokens, models loaded; at least 40 times spaCy's."""
    for lang, language in BUILT_IN.items():
        corpus = tl.read_corpus(data_folder() / f"general/{lang}.jsonl.gz", lang=lang)
        text = "\n".join(document.text for document in corpus.documents)[:600_000]
        own, peer = (
            _tokens_a_second(tagger, tokenise([text], language))
            for tagger in (get_tagger(language), SpacyTagger(TEACHERS[lang]))
        )
        yield (
            f"{lang}  termlab {own:,.0f}  spaCy {peer:,.0f}  {own / peer:.0f}x",
            own >= 40 * peer,
        )


def terms() -> Iterator[Row]:
    """Average precision of C-value on ACTER; at most 0.01 behind that on spaCy's tags."""
    for lang in ACTER_LANGUAGES:
        for domain in ACTER_DOMAINS:
            own, peer = (
                _average_precision(lang, domain, tagger) for tagger in (None, TEACHERS[lang])
            )
            yield f"{lang} {domain}  termlab {own:.3f}  spaCy {peer:.3f}", own >= peer - 0.01


def forms() -> Iterator[Row]:
    """The top 100 of a German and a French corpus, to be read; no term may stand twice."""
    brexit = data_folder() / "fields/bundestag-de/brexit.jsonl.gz"
    for lang, source in ("de", brexit), ("fr", acter_texts("fr", "wind")):
        top = tl.extract(tl.read_corpus(source, lang=lang), top=100).terms
        yield "; ".join(top), len(set(term_keys(top, lang).tolist())) == len(top)


def _tokens_a_second(tagger: Tagger, tokens: Tokens) -> float:
    start = time.process_time()
    tagger(tokens)
    return len(tokens) / (time.process_time() - start)


def _average_precision(lang: str, domain: str, tagger: str | None) -> float:
    corpus = tl.read_corpus(acter_texts(lang, domain), lang=lang)
    ranking = tl.extract(corpus, measure="c-value", add_one=True, tagger=tagger, cache=False)
    return score(ranking.shortlist(), read_gold(acter_gold(lang, domain)))["AP"]


def main() -> None:
    logging.disable(logging.WARNING)  # notes on documents in other languages
    parts = {part.__name__: part for part in (accuracy, speed, terms, forms)}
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
