"""`check` against case-insensitive whole-word matching: false alarms, swapped terms and speed.

python -m benchmarks.check [--unread]

`check-labels.tsv` says of each sampled finding whether it is true (model-labelled). It is a false
alarm if the approved translation is there after all, or the source does not mean the concept.
`--unread` prints the sampled findings that have no label yet.
"""

import csv
import random
import re
import sys
import tempfile
import time
from pathlib import Path
from zlib import crc32

import termlab as tl
from benchmarks.common import data_folder
from termlab.corpus import Document, read_segments
from termlab.languages import get_language
from termlab.termbase import Concept, Term, Termbase
from termlab.tokens import tag_documents

LABELS = Path(__file__).with_name("check-labels.tsv")
READ = {"termlab": 100, "whole words": 50}
SWAPS = 200


def corpora():
    """Yield a name, segments, a termbase and the target language."""
    folder = data_folder() / "formats/termbases"
    mozilla = tl.read_termbase(folder / "mozilla-en-de.tbx")
    yield "Firefox", read_segments(folder / "firefox-en-de.tsv", "en", "de"), mozilla, "de"
    folder = data_folder() / "parallel/tico19-en-fr"
    rows = [line.split("\t") for line in (folder / "pairs.tsv").read_text("utf-8").splitlines()]
    termbase = Termbase([Concept([Term(en, "en"), Term(fr, "fr")]) for en, fr, _ in rows])
    # The first half was read while the rules were written, and is partly misaligned.
    yield "TICO-19", read_segments(folder / "all.en-fr.tmx", "en", "fr")[1500:], termbase, "fr"


def run_check(pairs, termbase, target):
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "pairs.csv")).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("en", target), *pairs])
        start = time.process_time()
        findings = tl.check(path, termbase, source="en", target=target)
    return {(one.segment - 1, one.term.lower()) for one in findings}, time.process_time() - start


def whole_word(text):
    return re.compile(rf"(?<!\w){re.escape(text)}(?!\w)", re.IGNORECASE)


def string_matches(pairs, termbase, target):
    """Yield each segment and term, and the patterns of its translations that the segment has."""
    approved = {}
    for concept in termbase:
        for term in concept.terms_in("en"):
            approved.setdefault(term.text.lower(), []).extend(concept.terms_in(target))
    for term, translations in approved.items():
        wanted, patterns = whole_word(term), [whole_word(one.text) for one in translations]
        for at, (left, right) in enumerate(pairs):
            if term in left.lower() and wanted.search(left):
                yield at, term, [pattern for pattern in patterns if pattern.search(right)]


def false_alarms(name, system, findings, pairs, labels):
    """Estimate the false alarms from a sample that is drawn by checksum."""
    sample = sorted(findings, key=lambda one: crc32(repr(one).encode()))[: READ[system]]
    known = [labels.get((name, str(at), term)) for at, term in sample]
    for (at, term), label in zip(sample, known, strict=True):
        if label is None and "--unread" in sys.argv:
            print(name, at, term, *pairs[at], sep="\t")
    false, read = known.count("false"), len(known) - known.count(None)
    estimate = len(findings) * false / max(read, 1)
    print(f"{name}, {system}: {len(findings)} findings, {false} of {read} false: {estimate:.0f}")
    return estimate


def swapped_terms_found(pairs, termbase, target, matches, clean):
    """Put another concept's translation in place of the approved one, in different segments."""
    draw, pairs = random.Random(1), list(pairs)
    words = [term.text for concept in termbase for term in concept.terms_in(target)]
    chosen = {at: rest for at, *rest in draw.sample(matches, len(matches)) if rest[1]}
    swaps = [(at, *rest) for at, rest in chosen.items() if (at, rest[0]) not in clean][:SWAPS]
    for at, _, patterns in swaps:
        other = draw.choice([word for word in words if not any(p.search(word) for p in patterns)])
        for pattern in patterns:
            pairs[at] = pairs[at][0], pattern.sub(other, pairs[at][1])
    new = {at for at, _ in run_check(pairs, termbase, target)[0] - clean}
    return sum(at in new for at, *_ in swaps), len(swaps)


def speed(segments):
    """Repeat the segments, with a termbase of their 10,000 likeliest terms and translations."""
    pairs = [segment[:2] for segment in segments]
    aligned = tl.align(pairs, source="en", target="fr", measure="vote", top=20_000).to_frame()
    rows = aligned[aligned.translation != ""][["term", "translation"]].head(10_000).to_numpy()
    termbase = Termbase([Concept([Term(en, "en"), Term(fr, "fr")]) for en, fr in rows])
    pairs = (pairs * (100_000 // len(pairs) + 1))[:100_000]
    start = time.process_time()
    for lang, texts in zip(("en", "fr"), zip(*pairs, strict=True), strict=True):
        tag_documents(list(map(Document, texts)), get_language(lang))
    tagging = time.process_time() - start
    findings, checking = run_check(pairs, termbase, "fr")
    print(f"100,000 segments, {len(termbase):,} concepts, {len(findings):,} findings:", end=" ")
    print(f"{checking:.1f} s with reading, {checking / tagging:.1f} times as long as tagging")


if __name__ == "__main__":
    lines = LABELS.read_text("utf-8").splitlines()
    labels = {tuple(cells[:3]): cells[3] for cells in csv.reader(lines, delimiter="\t")}
    for name, segments, termbase, target in corpora():
        pairs = [segment[:2] for segment in segments]
        matches = list(string_matches(pairs, termbase, target))
        ours, _ = run_check(pairs, termbase, target)
        theirs = {(at, term) for at, term, found in matches if not found}
        ratio = false_alarms(name, "termlab", ours, pairs, labels)
        ratio /= max(false_alarms(name, "whole words", theirs, pairs, labels), 1)
        found, swaps = swapped_terms_found(pairs, termbase, target, matches, ours)
        print(f"{name}: {ratio:.2f} times the false alarms; found {found} of {swaps} swapped terms")
    speed(segments)
