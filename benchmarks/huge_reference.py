"""The rates of each step of `termlab reference build`, and what they mean for 16.5 billion words.

Pruning is tried at a smaller scale, as its error goes with the words per phrase that is kept.
"""

from time import process_time
from unittest.mock import patch

from benchmarks.common import data_folder
from termlab.candidates import make_shards, shards
from termlab.corpus import iter_documents
from termlab.languages import get_language
from termlab.references import counting

WORDS = 16_500_000_000
GERMAN = ["fields/tib-de", "general/de.jsonl.gz", "fields/bundestag-de/by-committee.jsonl.gz"]
SMALL_LIMIT = 300_000


def timed(work):
    start = process_time()
    return work(), process_time() - start


def main() -> None:
    count = counting.SequenceCounter(get_language("de"), wanted=None, cache=False)
    documents = iter_documents([data_folder() / path for path in GERMAN], lang="de")
    pieces, reading = timed(lambda: list(make_shards(one._replace(domain="") for one in documents)))
    tallies, tallying = timed(lambda: list(map(count, pieces)))
    exact, merging = timed(lambda: counting.merge_fields(tallies)[""])
    print(f"{exact.size:,} words, {len(exact.keys):,} distinct phrases")
    for step, seconds in {"read": reading, "count": tallying, "merge": merging}.items():
        hours = seconds * WORDS / exact.size / 3600
        print(
            f"{step:6}{exact.size / seconds / 1e6:5.1f} million words a second, {hours:.1f} hours"
        )

    scale = counting.MAX_PHRASES / SMALL_LIMIT
    with (
        patch.object(counting, "MAX_PHRASES", SMALL_LIMIT),
        patch.object(shards, "SHARD_CHARACTERS", 50_000),
    ):
        small = make_shards(piece.document for shard in pieces for piece in shard)
        pruned = counting.merge_fields(map(count, small))[""]
    lost = exact.counts - pruned.counts_of(exact.keys)
    for name, error in {"stated": pruned.undercount, "found": lost.max()}.items():
        print(
            f"largest undercount {name}: {error / exact.size / scale * 1e6:.2f} per million words"
        )


if __name__ == "__main__":
    main()
