"""Train the shipped ranker on ACTER, ACL RD-TEC 2.0 and GENIA: python -m training.ranker"""

from collections.abc import Iterator
from typing import Any

import termlab as tl
from benchmarks.common import ACTER_DOMAINS, ACTER_LANGUAGES, acter_gold, acter_texts, data_folder
from termlab.measures.learned.model import SHIPPED


def examples() -> Iterator[tuple[str, tuple[Any, ...]]]:
    """Yield each corpus's domain, and the example as `termlab.train` takes it."""
    for domain in ACTER_DOMAINS:
        for lang in ACTER_LANGUAGES:
            texts, terms = acter_texts(lang, domain), acter_gold(lang, domain)
            with_names = terms.with_stem(f"{terms.stem}_nes")
            more = texts.parents[1] / "unannotated_texts"
            yield domain, (tl.read_corpus(texts, lang=lang), with_names, more)
    acl, genia = data_folder() / "gold/acl-rd-tec-2", data_folder() / "gold/genia"
    yield "acl", (tl.read_corpus(acl / "docs.jsonl", lang="en"), acl / "terms.tsv")
    yield (
        "genia",
        (tl.read_corpus(genia / "docs.jsonl.gz", lang="en"), genia / "terms-attested.tsv"),
    )


if __name__ == "__main__":
    tl.train([example for _, example in examples()]).save(SHIPPED)
