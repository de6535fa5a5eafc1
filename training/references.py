"""Build the shipped reference tables: python -m training.references [LANG...]"""

import sys

import termlab as tl
from benchmarks.common import data_folder
from termlab.references.shipped import shipped_path

TIB = {
    "credit": "Counts of the TIB subject indexing data by D'Souza et al., sciknoworg/tib-sid",
    "licence": "CC BY-SA 4.0",
}
WIKIPEDIA = {
    "credit": "Counts of text by Wikipedia's authors, as sampled in kevinlu1248/pyate",
    "licence": "CC BY-SA",
}


def main(languages: list[str]) -> None:
    data = data_folder()
    recipes = {
        "en": (data / "fields/tib-en", TIB),
        "de": (data / "fields/tib-de", TIB),
        "fr": ({"general": data / "general/fr.jsonl.gz"}, WIKIPEDIA),
        "nl": ({"general": data / "general/nl.jsonl.gz"}, WIKIPEDIA),
    }
    for lang in languages or recipes:
        source, origin = recipes[lang]
        table = tl.build_reference(source, lang=lang, cache=False, **origin)
        table.save(shipped_path(lang))
        print(f"{table.summary()}: {shipped_path(lang).stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(sys.argv[1:])
