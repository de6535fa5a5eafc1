"""The top 100 of a German and a French corpus, to be read: python -m benchmarks.citation_forms"""

from collections import Counter

import termlab as tl
from benchmarks.common import acter_texts, data_folder
from termlab.counts import phrase_keys

TOP = 100


def main() -> None:
    sources = {
        "de": data_folder() / "fields/bundestag-de/brexit.jsonl.gz",
        "fr": acter_texts("fr", "wind"),
    }
    for lang, source in sources.items():
        default = tl.extract(tl.read_corpus(source, lang=lang))
        for ranking in default, default.rescore("c-value", add_one=True):
            terms = ranking.where(top=TOP).terms
            # Keys know neither tags nor case, so they do not share the rows' idea of a term.
            keys = phrase_keys(terms, lang).tolist()
            times = Counter(keys)
            alike = [term for term, key in zip(terms, keys, strict=True) if times[key] > 1]
            print(f"\n{ranking.signature}\n{'; '.join(terms)}")
            print(f"repeats: {len(terms) - len(times)} {'; '.join(alike)}")


if __name__ == "__main__":
    main()
