"""How many gold terms the wide net holds, and at what size: python -m benchmarks.net"""

import re
from pathlib import Path
from statistics import mean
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


def cast(source: Path, lang: str) -> tl.Ranking:
    """Return the whole net. Its order does not matter here."""
    corpus = tl.read_corpus(source, lang=lang)
    return tl.extract(corpus, measure="vote", measures=["frequency"], top="all")


def per_word(net: tl.Ranking) -> float:
    return len(net) / net.counts.size


def acter() -> None:
    figures = []
    with TemporaryDirectory() as folder:
        for lang in ACTER_LANGUAGES:
            for domain in ACTER_DOMAINS:
                net, path = cast(acter_texts(lang, domain), lang), Path(folder, "net.jsonl")
                net.export(path)
                figures.append(
                    (score_file(path, acter_gold(lang, domain))["ceiling"], per_word(net))
                )
                show(f"ACTER {lang} {domain}", *figures[-1])
    show("ACTER, mean", *map(mean, zip(*figures, strict=True)))


def german() -> None:
    folder = data_folder() / "gold/ttc-wind-de"
    net = cast(folder / "docs.jsonl.gz", "de")
    text = " ".join(document.text for document in net.counts.corpus).lower()
    spellings = {form.lower() for forms in net.forms for form in forms}
    found = (occurrences(term, text) for term in tl.read_terms(folder / "terms.tsv"))
    held = [not spellings.isdisjoint(forms) for forms in found if forms]
    show(f"ttc-wind-de, {len(held)} terms", mean(held), per_word(net))


def occurrences(lemmas: str, text: str) -> list[str]:
    """Find a term that is listed as lemmas: its words in a row, with or without an ending."""
    words = (re.escape(word) + "(?:e[mnrs]?|[nsr])?" for word in lemmas.lower().split())
    return re.findall(rf"(?<![\w-]){' '.join(words)}(?![\w-])", text)


def show(name: str, held: float, size: float) -> None:
    print(f"{name:24}{held:8.1%} of the gold terms{size:8.2f} candidates a word")


if __name__ == "__main__":
    acter()
    german()
