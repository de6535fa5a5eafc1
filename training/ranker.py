"""Train the shipped ranker on ACTER, ACL RD-TEC 2.0 and GENIA: python -m training.ranker"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import termlab as tl
from benchmarks.common import ACTER_DOMAINS, ACTER_LANGUAGES, acter_gold, acter_texts, data_folder
from termlab.ranker.model import SHIPPED, Model


class Example(NamedTuple):
    domain: str
    corpus: tl.Corpus
    terms: Path
    terms_and_names: Path
    unannotated: Path | None = None


def examples() -> Iterator[Example]:
    for domain in ACTER_DOMAINS:
        for lang in ACTER_LANGUAGES:
            texts, terms = acter_texts(lang, domain), acter_gold(lang, domain)
            corpus, more = tl.read_corpus(texts, lang=lang), texts.parents[1] / "unannotated_texts"
            yield Example(domain, corpus, terms, terms.with_stem(f"{terms.stem}_nes"), more)
    gold = data_folder() / "gold"
    for domain, texts, terms in [
        ("acl", gold / "acl-rd-tec-2/docs.jsonl", gold / "acl-rd-tec-2/terms.tsv"),
        ("genia", gold / "genia/docs.jsonl.gz", gold / "genia/terms-attested.tsv"),
    ]:
        yield Example(domain, tl.read_corpus(texts, lang="en"), terms, terms)


def train(corpora: list[Example]) -> Model:
    """Each domain weighs the same, however many languages it comes in."""
    domains = [one.domain for one in corpora]
    return tl.train(
        [(one.corpus, one.terms_and_names, one.unannotated) for one in corpora],
        weights=[1 / domains.count(domain) for domain in domains],
    )


if __name__ == "__main__":
    train(list(examples())).save(SHIPPED)
