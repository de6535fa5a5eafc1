"""The top 100 of a German and a French corpus, to be read: python -m benchmarks.citation_forms"""

from collections import defaultdict

import termlab as tl
from benchmarks.common import acter_texts, data_folder
from termlab.candidates import term_keys
from termlab.languages import get_language

TOP = 100


def repeats(terms: list[str], texts: list[str], lang: str) -> str:
    """Compare by tagless keys, which do not share the rows' own idea of what one term is."""
    groups = defaultdict(list)
    for term, key in zip(terms, term_keys(texts, lang).tolist(), strict=True):
        groups[key].append(term)
    alike = [" = ".join(some) for some in groups.values() if len(some) > 1]
    return f"{len(terms) - len(groups)} {'; '.join(alike)}"


def without_function_words(term: str, lang: str) -> str:
    words = term.replace("'", "' ").split()
    return " ".join(word for word in words if word not in get_language(lang).stop_words)


def main() -> None:
    sources = {
        "de": data_folder() / "fields/bundestag-de/brexit.jsonl.gz",
        "fr": acter_texts("fr", "wind"),
    }
    for lang, source in sources.items():
        default = tl.extract(tl.read_corpus(source, lang=lang))
        for ranking in default, default.rescore("c-value", add_one=True):
            terms = ranking.where(top=TOP).terms
            print(f"\n{ranking.signature}\n{'; '.join(terms)}")
            print("repeats:", repeats(terms, terms, lang))
            bare = [without_function_words(term, lang) for term in terms]
            print("alike but for function words:", repeats(terms, bare, lang))


if __name__ == "__main__":
    main()
