"""How often the first translation is right, beside plain Dice: `python -m benchmarks.alignment`.

A gold term counts if one of its pairs occurs, as whole words in any letter case, in three segments
or more. It is right if any form of the first translation is one of its gold translations. A term
that is no candidate is wrong. The aligner's constants were chosen on a third of the terms, picked
by a seeded hash; "held out" is the rest.
"""

import json
import re
import time
import zlib
from collections import Counter, defaultdict

import pandas as pd

import termlab as tl
from benchmarks.common import data_folder
from termlab.corpus import clean_line, read_text
from termlab.termbase import Entry

CORPORA = {"tico19-en-fr": "fr", "sap-en-de": "de"}
MIN_SEGMENTS = 3
SEED = 7


def words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+|[^\w\s]", clean_line(text).lower()))


def sequences(text: str) -> set[tuple[str, ...]]:
    all_words = words(text)
    return {all_words[at : at + n] for at in range(len(all_words)) for n in range(1, 7)}


def load(name: str) -> tuple[list[tuple[str, str]], dict, dict]:
    """Return the segment pairs, each gold term's translations, and those of plain Dice."""
    folder = data_folder() / "parallel" / name
    lines = read_text(next(folder.glob("segments.jsonl*"))).strip().split("\n")
    pairs = [(row["en"], row[CORPORA[name]]) for row in map(json.loads, lines)]
    sources, targets = ([sequences(text) for text in side] for side in zip(*pairs, strict=True))
    listed = defaultdict(set)
    for line in read_text(folder / "pairs.tsv").splitlines():
        term, translation, _ = line.split("\t")
        listed[words(term)].add(words(translation))

    in_target = Counter(sequence for segment in targets for sequence in segment)
    gold, dice = {}, {}
    for term, translations in listed.items():
        segments = [targets[at] for at, source in enumerate(sources) if term in source]
        together = Counter(sequence for segment in segments for sequence in segment)
        if any(together[translation] >= MIN_SEGMENTS for translation in translations):
            gold[term] = translations
            dice[term] = max(
                (n / (len(segments) + in_target[sequence]), len(sequence), sequence)
                for sequence, n in together.items()
                if sequence[0].isalnum() and sequence[-1].isalnum()
            )[2]
    return pairs, gold, dice


def is_held_out(term: tuple[str, ...]) -> bool:
    return zlib.crc32(" ".join(term).encode(), SEED) % 3 > 0


def judge(name: str) -> list[dict]:
    pairs, gold, dice = load(name)
    started = time.process_time()
    entries = tl.align(pairs, source="en", target=CORPORA[name], top="all").entries()
    seconds = time.process_time() - started
    print(f"{name}: {len(pairs):,} segments, {len(entries):,} terms, {seconds:.1f} CPU seconds")
    by_form = {words(form): entry for entry in reversed(entries) for form in entry["forms"]}
    rows = []
    for term, translations in gold.items():
        entry = by_form.get(term, Entry("", confidence=0))
        forms = set(map(words, entry.translation_forms))
        rows.append(
            {
                "corpus": name,
                "multi-word": sum(map(str.isalnum, term)) - term.count("-") > 1,
                "held out": is_held_out(term),
                "confidence": entry.confidence,
                "termlab": bool(forms & translations),
                "citation form alone": words(entry.translation) in translations,
                "plain Dice": dice[term] in translations,
            }
        )
    return rows


def main() -> None:
    terms = pd.DataFrame([row for name in CORPORA for row in judge(name)])
    parts = {
        "all": terms,
        "held out": terms[terms["held out"]],
        "multi-word": terms[terms["multi-word"]],
        "multi-word, held out": terms[terms["multi-word"] & terms["held out"]],
        **dict(list(terms.groupby("corpus"))),
        "confidence from 0.5": terms[terms["confidence"] >= 0.5],
        "confidence below 0.5": terms[terms["confidence"] < 0.5],
    }
    systems = ["termlab", "citation form alone", "plain Dice"]
    table = [{"terms": len(part), **part[systems].mean()} for part in parts.values()]
    print(pd.DataFrame(table, list(parts)).round(3).to_string())


if __name__ == "__main__":
    main()
