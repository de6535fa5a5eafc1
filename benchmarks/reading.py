"""What cleaning and the language check cost beside merely parsing the files."""

import gzip
import json
import logging
from collections.abc import Callable
from time import process_time
from timeit import repeat

from benchmarks.common import data_folder
from termlab.corpus import clean, iter_documents, read_corpus


def seconds(work: Callable[[], object]) -> float:
    return min(repeat(work, timer=process_time, number=1, repeat=5))


def main() -> None:
    logging.disable(logging.WARNING)
    folder = data_folder() / "fields/tib-en"

    def parse() -> list[str]:
        files = (gzip.decompress(path.read_bytes()) for path in sorted(folder.iterdir()))
        return [json.loads(line)["text"] for data in files for line in data.splitlines()]

    texts, floor = parse(), seconds(parse)
    print(read_corpus(folder).summary())
    for name, spent in {
        "gunzip and parse JSON": floor,
        "clean the texts": seconds(lambda: list(map(clean, texts))),
        "read, without the language check": seconds(lambda: list(iter_documents(folder))),
        "read, guess and check the language": seconds(lambda: read_corpus(folder)),
    }.items():
        print(f"{name:36}{spent:6.2f} s{spent / floor:6.1f} x")


if __name__ == "__main__":
    main()
