"""MDP with the shipped fields, with and without the near ones: python -m benchmarks.core_terms"""

import tempfile
import time
from pathlib import Path

import termlab as tl
from benchmarks.common import ACTER_DOMAINS, acter_gold, acter_texts, data_folder, score_file
from termlab.references import ReferenceTable, shipped_path


def average_precision(ranking: tl.Ranking, gold: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        ranked = Path(folder, "ranked.jsonl")
        ranking.where(top="all").export(ranked)
        return score_file(ranked, gold)["ap"]


def main() -> None:
    acl, studies, brexit = (
        data_folder() / "gold/acl-rd-tec-2",
        tl.sample("womens-studies"),
        tl.sample("brexit"),
    )
    targets = [
        (f"ACTER {d}", "en", acter_texts("en", d), acter_gold("en", d)) for d in ACTER_DOMAINS
    ]
    targets += [
        ("ACL RD-TEC", "en", acl / "docs.jsonl", acl / "terms.tsv"),
        ("womens-studies", "en", studies / "abstracts.jsonl", studies / "gold.tsv"),
        ("brexit", "de", brexit / "articles", brexit / "gold-a.tsv"),
    ]
    for name, lang, texts, gold in targets:
        corpus = tl.read_corpus(texts, lang=lang)
        print(f"\n{name}")
        for label, reference in [("all fields", tl.shipped_reference(lang)), ("default", None)]:
            ranking = tl.extract(corpus, measure="mdp", reference=reference)
            top = ", ".join(ranking.where(top=15))
            print(f"  {label}: AP {average_precision(ranking, gold):.3f}; {top}")
        left_out = ranking.counts.contrast.left_out
        print(f"  {len(left_out)} left out: {', '.join(left_out)}")

    for lang in ("en", "de", "fr", "nl"):
        start = time.process_time()
        table = ReferenceTable.load(shipped_path(lang))
        table.tallies(table.keys[:: len(table.keys) // 50_000])
        seconds, megabytes = time.process_time() - start, shipped_path(lang).stat().st_size / 1e6
        print(f"{table.summary()}: {megabytes:.1f} MB; load and 50,000 look-ups {seconds:.2f} s")


if __name__ == "__main__":
    main()
