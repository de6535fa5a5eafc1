"""How many definitions are found, and how many are right: `python -m benchmarks.definitions`.

Recall is on the 26 definitions of Article 4 of the GDPR. Precision is on a seeded sample of 100 of
the definitions in `genres` corpora that the rules were not developed on, whose model labels are in
`definition-labels.tsv`. A definition that has no label there is printed, and counts as wrong.
"""

import re
import zlib
from pathlib import Path

import termlab as tl
from benchmarks.common import data_folder

LANGUAGES = ("en", "de", "fr", "nl")
DEVELOPED_ON = """
    3d-printing data-protection diabetes-therapy sewing en/bread-baking en/corporate-finance
    en/digital-identity en/electronic-fund-transfers en/kidney-and-urinary-diseases
    de/infection-control de/information-security de/medicines-law de/radiation-protection
    de/radio-electronics fr/consumer-credit fr/road-vehicles fr/web-accessibility
    nl/algorithm-governance nl/building nl/inland-navigation nl/pensions
"""
ARTICLE_4 = re.compile(r"(?s)\n(?:Article|Artikel) 4\n.*?\n(?:CHAP|KAP|HOOFD)")
DEFINED = re.compile(r"""(?m)^\(?\d+[.)] (['"«](.+?)(?:'(?= )|["»]))""")
PER_LANGUAGE = 25


def checksum(*texts: str) -> str:
    return f"{zlib.crc32('|'.join(texts).encode()):08x}"


def recall(lang: str) -> None:
    ranking = tl.extract(data_folder() / f"genres/{lang}/data-protection.jsonl.gz", lang=lang)
    text = "\n".join(document.text for document in ranking.counts.corpus)
    defined = DEFINED.findall(ARTICLE_4.search(text)[0])
    by_row = dict(zip(ranking.rows.tolist(), ranking.entries(), strict=True))
    rows = ranking.counts.find([term for _, term in defined]).tolist()
    in_rows = sum(
        row in by_row and by_row[row].definition.startswith(quoted)
        for row, (quoted, _) in zip(rows, defined, strict=True)
    )
    asked = sum(ranking.definition(term).startswith(quoted) for quoted, term in defined)
    print(f"Article 4, {lang}: of {len(defined)}, {in_rows} in rows and {asked} by definition()")


def sample(lang: str) -> list[tuple[str, str, str]]:
    """Return a checksum, a term and its definition for some rows."""
    found = []
    for path in sorted((data_folder() / "genres" / lang).glob("*.jsonl.gz")):
        name = path.name.split(".")[0]
        if not {name, f"{lang}/{name}"}.intersection(DEVELOPED_ON.split()):
            entries = tl.extract(path, lang=lang, context=False).entries()
            pairs = {one.definition: one.term for one in reversed(entries) if one.definition}
            found += [(checksum(text), term, text) for text, term in pairs.items()]
    print(f"{lang}: {len(found)} definitions in the other corpora")
    return sorted(found)[:PER_LANGUAGE]


def main() -> None:
    for lang in LANGUAGES:
        recall(lang)
    lines = Path(__file__).with_name("definition-labels.tsv").read_text("utf-8").splitlines()
    labels = dict(line.split("\t")[::2] for line in lines)
    drawn = [one for lang in LANGUAGES for one in sample(lang)]
    for key, term, text in drawn:
        if key not in labels:
            print("no label:", key, term, text[:260], sep="\t")
    right = sum(labels.get(key) == "true" for key, _, _ in drawn)
    print(f"{right} of {len(drawn)} define their term (model-labelled)")


if __name__ == "__main__":
    main()
