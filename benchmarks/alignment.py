"""Quality and speed of the alignment: `python -m benchmarks.alignment [--release FOLDER]`.

A gold term counts if one of its pairs occurs, as whole words in any letter case, in three segments
or more. It is right if the first translation, or a form of it, is one of its gold translations. A
term that is no candidate is wrong. FOLDER holds an earlier termlab, to time beside this one.
"""

import argparse
import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import pandas as pd

import termlab as tl
from benchmarks.common import data_folder
from termlab.corpus import clean_line, read_text
from termlab.termbase import Entry

CORPORA = {"tico19-en-fr": "fr", "sap-en-de": "de"}
MIN_SEGMENTS = 3
MISALIGNED = {*range(461, 735), *range(1085, 1121)}
"""The TICO-19 pairs whose French side belongs to another row."""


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
        forms = set(map(words, [entry.translation, *entry.translation_forms]))
        rows.append(
            {
                "corpus": name,
                "multi-word": sum(map(str.isalnum, term)) - term.count("-") > 1,
                "confidence": entry.confidence,
                "termlab": bool(forms & translations),
                "citation form alone": words(entry.translation) in translations,
                "plain Dice": dice[term] in translations,
            }
        )
    return rows


def first_translations() -> None:
    terms = pd.DataFrame([row for name in CORPORA for row in judge(name)])
    parts = {
        "all": terms,
        "multi-word": terms[terms["multi-word"]],
        **dict(list(terms.groupby("corpus"))),
        "confidence from 0.5": terms[terms["confidence"] >= 0.5],
        "confidence below 0.5": terms[terms["confidence"] < 0.5],
    }
    systems = ["termlab", "citation form alone", "plain Dice"]
    table = [{"terms": len(part), **part[systems].mean()} for part in parts.values()]
    print(pd.DataFrame(table, list(parts)).round(3).to_string())


def misaligned_pairs(pairs: list[tuple[str, str]]) -> None:
    def dropped(some: list[tuple[str, str]]) -> set[int]:
        memory = tl.align(some, source="en", target="fr", measure="frequency").translator.memory
        return set((~memory.is_aligned).nonzero()[0].tolist())

    for size in 600, len(pairs):
        out, wrong = dropped(pairs[:size]), MISALIGNED.intersection(range(size))
        print(
            f"of the first {size} pairs, dropped {len(out - wrong)} of {size - len(wrong)} correct"
            f" and {len(out & wrong)} of {len(wrong)} misaligned"
        )
    sources, targets = zip(*pairs[-600:], strict=True)
    try:
        print("off by one row: kept", 599 - len(dropped(list(zip(sources, targets[1:])))))  # noqa: B905
    except tl.TermlabError as error:
        print("off by one row:", error)


def sentences(pairs: list[tuple[str, str]], lang: str) -> None:
    """Write the pairs as two documents that each lack a twentieth, and pair them again."""
    chance, pairs = random.Random(1), [(clean_line(a), clean_line(b)) for a, b in pairs]
    sides = [[pair[side] for pair in pairs if chance.random() > 0.05] for side in (0, 1)]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, "source.md"), Path(folder, "target.md")]
        for path, lines in zip(paths, sides, strict=True):
            path.write_text("\n\n".join(lines), "utf-8")
        found = tl.align(paths, source="en", target=lang, measure="frequency")
    segments = found.translator.memory.segments
    right = sum(any(one.source in a and one.target in b for a, b in pairs) for one in segments)
    print(f"two documents, en to {lang}: {right} of {len(segments)} pairs lie within a true pair")


def speed(pairs: list[tuple[str, str]], release: Path | None) -> None:
    """Time the command on TICO-19 over and over, each copy with rare words of its own.

    The small memory is ranked without context, as the large one is by default.
    """
    common = dict(Counter(re.findall(r"\w+", str(pairs))).most_common(4000))

    def renamed(text: str, copy: int) -> str:
        return re.sub(r"\w{6,}", lambda m: m[0] + "abcdefg"[copy] * (m[0] not in common), text)

    rows = [[renamed(text, copy) for text in pair] for copy in range(7) for pair in pairs]
    with tempfile.TemporaryDirectory() as folder:
        for size in len(rows) // 10, len(rows):
            memory = Path(folder, "memory.csv")
            pd.DataFrame(rows[:size], columns=["en", "fr"]).to_csv(memory, index=False)
            command = [sys.executable, "-m", "termlab", "align", memory, "--source", "en"]
            command += ["--target", "fr", "-o", Path(folder, "pairs.csv")]
            for code in filter(None, [Path.cwd(), release]):
                alone = {"LOKY_MAX_CPU_COUNT": "1", "OMP_NUM_THREADS": "1", "PYTHONPATH": str(code)}
                alone["TERMLAB_CACHE"] = tempfile.mkdtemp(dir=folder)
                before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
                line = command + ["--no-context"] * (code != release and size < len(rows))
                subprocess.run(
                    line, cwd=code, env=os.environ | alone, check=True, capture_output=True
                )
                seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
                words = sum(len(row[0].split()) for row in rows[:size])
                print(f"{code.name}: {words:,} source words in {seconds:.1f} CPU seconds")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--release", type=Path)
    release, tico = parser.parse_args().release, load("tico19-en-fr")[0]
    first_translations()
    misaligned_pairs(tico)
    sentences(tico[max(MISALIGNED) + 1 :], "fr")
    sentences(load("sap-en-de")[0], "de")
    speed(tico, release)
